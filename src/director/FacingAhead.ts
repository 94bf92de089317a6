import { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { clamp, wrapAngle } from '../core/range.js';
import { QuickCompass } from '../math/Compass.js';
import type { Quat } from '../math/Quat.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseBlend } from '../scene/PoseBlend.js';
import type { PoseRate } from '../scene/PoseRate.js';
import { RotationBlend } from '../scene/RotationBlend.js';

/** The steepest that the view follows a climb or a dive, in radians. */
const STEEPEST = 0.6;
/** The share of a flight's time that it takes to turn onto the way, and again to turn to the view. */
const TURNING = 0.35;

const pose = /* @__PURE__ */ new WorkingPose();
const direction = /* @__PURE__ */ new Vector3();

/** The headings along a way, smoothed so that a corner is seen coming. */
export class Headings {
  /** Radians turned from one end to the other, left and right alike. */
  readonly turning: number = 0;
  readonly #yaws: number[] = [];
  readonly #pitches: number[] = [];
  readonly #length: number;
  readonly #compass: QuickCompass;

  /** `facing` is the direction to keep while the way has no heading of its own. */
  constructor(way: WaypointPath, up: Vector3, facing: Vector3) {
    this.#length = way.length;
    this.#compass = new QuickCompass(up);
    const { left, forward } = this.#compass.zero;
    const count = clamp(2 * way.waypoints.length, 8, 48);
    let yaw = Math.atan2(facing.dot(left), facing.dot(forward));
    for (let key = 0; key < count; key++) {
      const chord = way.getPointAt(Math.min((key + 1.5) / count, 1)).sub(way.getPointAt(key / count));
      const pitch = Math.PI / 2 - chord.angleTo(up);
      const turn = Math.abs(pitch) < 1.3 ? wrapAngle(Math.atan2(chord.dot(left), chord.dot(forward)) - yaw) : 0;
      yaw += turn;
      if (key > 0) this.turning += Math.abs(turn);
      this.#yaws.push(yaw);
      this.#pitches.push(clamp(pitch, -STEEPEST, STEEPEST));
    }
  }

  /** The upright rotation that takes +Z along the way, at a distance. */
  at(distance: number, target: Quat): Quat {
    const { left, up, forward } = this.#compass.zero;
    const place = (distance / this.#length) * this.#yaws.length - 0.5;
    const yaw = smoothed(this.#yaws, place);
    direction.copy(up).multiplyScalar(Math.tan(smoothed(this.#pitches, place)));
    this.#compass.face(direction.addScaledVector(left, Math.sin(yaw)).addScaledVector(forward, Math.cos(yaw)), target);
    return target;
  }
}

/** The quadratic B-spline of evenly spaced keys, which has a continuous slope and never overshoots them. */
function smoothed(keys: readonly number[], place: number): number {
  const last = keys.length - 1;
  const nearest = Math.round(place);
  const t = place - nearest + 0.5;
  const key = keys[clamp(nearest, 0, last)];
  const before = keys[clamp(nearest - 1, 0, last)];
  const after = keys[clamp(nearest + 1, 0, last)];
  return key + ((1 - t) * (1 - t) * (before - key) + t * t * (after - key)) / 2;
}

/** A flight's rotation on a long way round: it turns onto the way, faces along it, and turns to the view as it arrives. */
export class FacingAhead {
  readonly #headings: Headings;
  readonly #axes: ViewAxes;
  readonly #goal: Quat;
  readonly #duration: number;
  readonly #leaving: PoseBlend;
  readonly #arriving = new RotationBlend();

  constructor(headings: Headings, start: WorkingPose, motion: PoseRate, goal: Quat, axes: ViewAxes, duration: number) {
    this.#headings = headings;
    this.#axes = axes;
    this.#goal = goal;
    this.#duration = duration;
    this.#leaving = new PoseBlend(start, axes, TURNING * duration, motion);
  }

  /** Sets `target` to the rotation at `elapsed` seconds, and a distance along the way. */
  apply(elapsed: number, distance: number, target: Quat): void {
    const leaving = this.#leaving;
    leaving.elapsed = elapsed;
    this.#axes.nose.adapt(this.#headings.at(distance, pose.copy(leaving.from).quaternion));
    target.copy(leaving.apply(pose).quaternion);
    const arrived = 1 - (1 - elapsed / this.#duration) / TURNING;
    if (arrived > 0) this.#arriving.mix(pose.quaternion, this.#goal, smoothstep(arrived), this.#axes, target);
  }
}
