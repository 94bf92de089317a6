import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { falloff } from '../math/falloff.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import type { Swoop } from './Swoop.js';
import { turnLevel } from './turnLevel.js';
import type { Facing, WayRound } from './WayRound.js';

/** A way is looked at in this many steps. */
const STEPS = 48;
/** From the first of these radians a second to the second, turning back to the subject becomes too much of a swing. */
const GENTLE = 1.5;
const HURRIED = 3;

const clear = /* @__PURE__ */ new WorkingPose();
const planned = /* @__PURE__ */ new Vector3();
const actual = /* @__PURE__ */ new Vector3();
const across = /* @__PURE__ */ new Vector3();

/** Turns a flight that obstacles have drawn aside, so that it sees its subject where a clear flight would. */
export class FacingSubject implements Facing {
  readonly #swoop: Swoop;
  readonly #goal: WorkingPose;
  readonly #axes: ViewAxes;
  readonly #weight: number;
  /** The turn that was last measured, in radians. */
  #yaw = 0;
  #pitch = 0;

  /** `clearFlight` makes the flight as it would be with nothing in the way, and `watching` is how closely that keeps its subject. */
  constructor(way: WayRound, clearFlight: () => Swoop, goal: WorkingPose, axes: ViewAxes, watching: number) {
    this.#goal = goal;
    this.#axes = axes;
    const trial = clearFlight();
    const seconds = way.blend.duration / STEPS;
    const position = new Vector3();
    let fastest = 0;
    for (let step = 1; step <= STEPS; step++) {
      const [yaw, pitch] = [this.#yaw, this.#pitch];
      this.#measure(trial, step / STEPS, way.place(step * seconds, position));
      // A yaw that wraps round, on the subject's far side, is a step of a whole turn.
      fastest = Math.max(fastest, Math.hypot(this.#yaw - yaw, this.#pitch - pitch) / seconds);
    }
    this.#swoop = clearFlight();
    this.#weight = watching * falloff(fastest, GENTLE, HURRIED);
  }

  apply(share: number, { position, quaternion }: WorkingPose): void {
    if (!this.#weight) return;
    this.#measure(this.#swoop, share, position);
    turnLevel(quaternion, this.#weight * this.#yaw, this.#weight * this.#pitch, this.#axes);
  }

  /** Measures the turn from the clear flight's line of sight to that from a position. */
  #measure(swoop: Swoop, share: number, position: Vector3): void {
    const { up } = this.#axes;
    swoop.blend.elapsed = share * swoop.blend.duration;
    swoop.apply(clear.copy(this.#goal));
    const from = planned.subVectors(swoop.point, clear.position).normalize().dot(up);
    const to = actual.subVectors(swoop.point, position).normalize().dot(up);
    this.#yaw = Math.atan2(across.crossVectors(planned, actual).dot(up), planned.dot(actual) - from * to);
    this.#pitch = Math.asin(clamp(to, -1, 1)) - Math.asin(clamp(from, -1, 1));
  }
}
