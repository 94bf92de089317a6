import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { decay } from '../math/decay.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import type { Clearing } from './Clearing.js';
import type { Course } from './Course.js';
import type { RunOn } from './RunOn.js';

/** Turns the plain blend of a way round, in a pose that has been put on the way at a share of the flight's time. */
export interface Facing {
  apply(share: number, pose: WorkingPose): void;
}

/** A flight's positions along a way round obstacles. It leaves from where the camera is, as fast as it is going. */
export class WayRound implements Course {
  readonly blend: PoseBlend;
  facing: Facing | undefined;
  readonly #way: WaypointPath;
  readonly #runOn: RunOn;
  /** The part of the first velocity that runs along the way. */
  readonly #speed: number;
  /** The rest of it, and where the camera is from the way's start. Each fades out over its own seconds. */
  readonly #drift: Vector3;
  readonly #offset: Vector3;
  readonly #fades = { offset: 0, drift: 0 };

  constructor(way: WaypointPath, blend: PoseBlend, runOn: RunOn, clearing: Clearing) {
    const { duration, from } = blend;
    const { velocity } = runOn.rest;
    const tangent = way.getTangentAtDistance(0);
    this.#way = way;
    this.blend = blend;
    this.#runOn = runOn;
    // Any faster, and it would overshoot the end.
    this.#speed = clamp(velocity.dot(tangent), 0, (3 * way.length) / duration);
    this.#drift = velocity.clone().addScaledVector(tangent, -this.#speed);
    this.#offset = from.position.clone().sub(way.getPointAtDistance(0));
    if (this.#offset.lengthSq() > 0) this.#fade('offset', clearing, 4);
    // Where even the hardest braking would not stay clear, the camera stops dead.
    if (this.#drift.lengthSq() > 0 && !this.#fade('drift', clearing, 8)) this.#fades.drift = 0;
  }

  apply(pose: WorkingPose): void {
    const { elapsed } = this.blend;
    this.blend.apply(pose);
    this.place(elapsed, pose.position);
    this.facing?.apply(elapsed / this.blend.duration, pose);
    this.#runOn.apply(elapsed, pose.quaternion);
  }

  /** Halves the time of a fade, so many times at most, until the flight stays clear. Returns whether it does. */
  #fade(part: 'offset' | 'drift', clearing: Clearing, halvings: number): boolean {
    const point = new Vector3();
    const longest = Math.min(this.blend.duration, 1.5);
    for (let halved = 0; halved <= halvings; halved++) {
      const seconds = longest / 2 ** halved;
      this.#fades[part] = seconds;
      if (clearing.allows((share) => this.place(share * seconds, point), true)) return true;
    }
    return false;
  }

  #distanceAt(elapsed: number): number {
    return this.#way.length + decay(-this.#way.length, this.#speed, elapsed, this.blend.duration);
  }

  /** Where it is after some seconds. */
  place(elapsed: number, target: Vector3): Vector3 {
    const { offset, drift } = this.#fades;
    this.#way.getPointAtDistance(this.#distanceAt(elapsed), target);
    if (elapsed < offset) target.addScaledVector(this.#offset, decay(1, 0, elapsed, offset));
    if (elapsed < drift) target.addScaledVector(this.#drift, decay(0, 1, elapsed, drift));
    return target;
  }
}
