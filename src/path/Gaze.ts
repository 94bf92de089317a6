import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { clamp, wrapAngle } from '../core/range.js';
import { Compass } from '../math/Compass.js';
import type { WaypointPath } from './WaypointPath.js';

// Angles in radians.
/** The share of a climb or a dive that the view follows. With all of it, a staircase would show only sky. */
const TILT = 0.45;
/** A way that is steeper than this has no heading worth following. */
const SHEER = 1.3;
/** A view within this of where it is heading counts as facing ahead. */
const AHEAD = 0.35;
/** A view further than this from where it is heading has lost sight of the way. */
const BLIND = 1;
/** Facing ahead is worth the turn there and back if it lasts for this share of the way. */
const WORTHWHILE = 0.4;
/** The way is lost if it is out of sight for as far as the view reaches, or for this share of a short move. */
const MOSTLY = 0.7;
const MOST_KEYS = 4000;

/** A move along a way, from one view to another. */
export interface Journey {
  readonly way: WaypointPath;
  /** How far along the way it is, at a share of the move. */
  readonly distanceAt: (share: number) => number;
  /** The directions of the views at its ends. An end with none faces ahead. */
  readonly first: Vector3 | undefined;
  readonly last: Vector3 | undefined;
  readonly up: Vector3;
  /** How far on the place is that it faces. */
  readonly reach: number;
  /** The radians that the view would turn, if it turned as fast as it may for the whole move. */
  readonly mostTurn: number;
  /** How many times it may change its rate of turn. */
  readonly steps: number;
}

/** One angle of the view, as evenly spaced keys, from the first view through the wanted ones to the last. */
class Angle {
  /** What it would be with no view to leave or to meet. */
  readonly free: number[];
  readonly keys: number[];

  constructor(wanted: readonly number[], first: number | undefined, last: number | undefined, stride: number) {
    const follow = (angles: readonly number[], from = angles[0]): number[] =>
      angles.map((angle) => (from = clamp(angle, from - stride, from + stride)));
    // One pass lags and the other leads, so their mean sees a corner coming.
    const leading = follow([...wanted].reverse()).reverse();
    this.free = follow(wanted).map((lagging, key) => (lagging + leading[key]) / 2);
    const near = (angle: number, end: number | undefined, keys: number): number =>
      end === undefined ? angle : clamp(angle, end - stride * keys, end + stride * keys);
    const count = wanted.length - 1;
    this.keys = this.free.map((angle, key) => near(near(angle, first, key), last, count - key));
  }

  /** The quadratic B-spline of the keys. Its slope is continuous, no steeper than theirs, and 0 at both ends. */
  at(share: number): number {
    const { keys } = this;
    const last = keys.length - 1;
    const place = share * keys.length - 0.5;
    const nearest = Math.round(place);
    const t = place - nearest + 0.5;
    const key = keys[clamp(nearest, 0, last)];
    const before = keys[clamp(nearest - 1, 0, last)];
    const after = keys[clamp(nearest + 1, 0, last)];
    return key + ((1 - t) * (1 - t) * (before - key) + t * t * (after - key)) / 2;
  }
}

/** Where a person would look on a journey: away from one view, at a place some way on, and round to the next view, at a limited rate. */
export class Gaze {
  /** Radians to the left, unwrapped, and radians upward. */
  readonly yaw: Angle;
  readonly pitch: Angle;
  /** Whether the plain turn from view to view loses sight of the way for long, and there is room to turn ahead and back. */
  readonly isWorthwhile: boolean;
  readonly #compass: Compass;

  constructor({ way, distanceAt, first, last, up, reach, mostTurn, steps }: Journey) {
    const compass = new Compass(up);
    const count = clamp(Math.round(steps), 4, MOST_KEYS);
    const end = distanceAt(1);
    const yaws: number[] = [];
    const pitches: number[] = [];
    const pitchOf = (direction: Vector3): number => Math.PI / 2 - direction.angleTo(up);
    const yawNear = (yaw: number, direction: Vector3): number =>
      yaw + (wrapAngle(compass.headingOf(direction.clone().normalize()) - yaw) || 0);
    const firstYaw = first && yawNear(0, first);
    for (let key = 0, yaw = firstYaw ?? 0; key < count; key++) {
      const from = Math.min(distanceAt((key + 0.5) / count), Math.max(end - reach / 2, distanceAt(0)));
      const chord = way.getPointAtDistance(Math.min(from + reach, end)).sub(way.getPointAtDistance(from));
      if (Math.abs(pitchOf(chord)) < SHEER) yaw = yawNear(yaw, chord);
      yaws.push(yaw);
      pitches.push(TILT * pitchOf(chord));
    }
    const stride = mostTurn / count;
    this.yaw = new Angle(yaws, firstYaw, last && yawNear(yaws[count - 1], last), stride);
    this.pitch = new Angle(pitches, first && pitchOf(first), last && pitchOf(last), stride / 2);
    this.#compass = compass;

    const { keys, free } = this.yaw;
    const facing = keys.filter((yaw, key) => Math.abs(yaw - free[key]) < AHEAD).length;
    const leavesInTime = [
      [keys[0], firstYaw],
      [this.pitch.keys[0], first && pitchOf(first)],
    ].every(([planned, given]) => given === undefined || planned === given);
    const isBlind = (yaw: number, key: number): boolean => {
      if (firstYaw === undefined || !first || !last) return true;
      const share = (key + 0.5) / count;
      const across = yaw - lerp(firstYaw, yawNear(firstYaw, last), share);
      return Math.hypot(across, this.pitch.free[key] - lerp(pitchOf(first), pitchOf(last), share)) > BLIND;
    };
    const blindShare = free.filter(isBlind).length / count;
    const losesWay = blindShare > Math.min(reach / (end - distanceAt(0)), MOSTLY);
    this.isWorthwhile = losesWay && leavesInTime && facing >= WORTHWHILE * count;
  }

  /** Whether it has done with leaving the first view, and has yet to turn to the last. */
  isFreeAt(share: number): boolean {
    return [this.yaw, this.pitch].every(({ keys, free }) => {
      const key = Math.min(Math.floor(share * keys.length), keys.length - 1);
      return keys[key] === free[key];
    });
  }

  directionAt(share: number): Vector3 {
    const { left, up, forward } = this.#compass.zero;
    const [yaw, pitch] = [this.yaw.at(share), this.pitch.at(share)];
    const level = new Vector3().addScaledVector(left, Math.sin(yaw)).addScaledVector(forward, Math.cos(yaw));
    return level.multiplyScalar(Math.cos(pitch)).addScaledVector(up, Math.sin(pitch));
  }
}
