import { Vector3 } from 'three';

/** Under a limit it has no closed form, and takes steps no longer than this many seconds. */
export const DAMPER_STEP = 1 / 119;
const MOST_STEPS = 60;
/** The rate, a second, to which it stiffens as it uses up its room. */
const FIRMEST = 30;
/** It softens again over about this many seconds. Any sooner, it could not brake, and would swing past its goal. */
const RELAXING = 0.25;

const drift = /* @__PURE__ */ new Vector3();
const trail = /* @__PURE__ */ new Vector3();
const gap = /* @__PURE__ */ new Vector3();
const pull = /* @__PURE__ */ new Vector3();
const before = /* @__PURE__ */ new Vector3();

/** A critically damped spring after a moving point. It moves alike at any frame rate, and smooths over a goal that moves in steps. */
export class Damper {
  readonly value = new Vector3();
  readonly velocity = new Vector3();
  /** A velocity that it is carried along at. It trails only by what the goal does beyond that. */
  readonly current = new Vector3();
  readonly #goal = new Vector3();
  #firmness = 0;

  /** Puts it at rest on a point. */
  jump(goal: Vector3): Vector3 {
    this.velocity.set(0, 0, 0);
    this.#firmness = 0;
    return this.value.copy(this.#goal.copy(goal));
  }

  /** Scales it and its goal about a point. */
  scaleAbout(centre: Vector3, factor: number): void {
    this.value.lerp(centre, 1 - factor);
    this.#goal.lerp(centre, 1 - factor);
  }

  /**
   * Follows for `delta` seconds a goal that has moved evenly since the last call, and trails it by `damping` seconds.
   * It stiffens as it uses up its `room`, and is never further off than that.
   */
  follow(goal: Vector3, delta: number, damping: number, room = Infinity, topSpeed = Infinity): Vector3 {
    const { value, velocity } = this;
    if (!(delta > 0)) return value.distanceTo(goal) > room ? value.sub(goal).setLength(room).add(goal) : value;
    if (value.equals(goal) && goal.equals(this.#goal) && velocity.lengthSq() === 0) return value;
    const steps = room < Infinity || topSpeed < Infinity ? Math.min(Math.ceil(delta / DAMPER_STEP), MOST_STEPS) : 1;
    const seconds = delta / steps;
    const relaxed = room < Infinity ? Math.exp(-seconds / RELAXING) : 0;
    drift.subVectors(goal, this.#goal).divideScalar(delta);
    trail.subVectors(drift, this.current);
    for (let step = 0; step < steps; step++) {
      const usedSq = gap.subVectors(value, this.#goal).lengthSq() / (room * room);
      this.#firmness = Math.max(FIRMEST * Math.min(usedSq, 1) || 0, this.#firmness * relaxed);
      const rate = Math.min(Math.max(2 / damping, this.#firmness), 1e3 / seconds);
      const left = Math.exp(-rate * seconds);
      // Behind a moving goal it settles at a lag. What differs from that dies away.
      before.copy(value);
      gap.addScaledVector(trail, 2 / rate);
      pull.copy(velocity).sub(drift).addScaledVector(gap, rate);
      gap
        .addScaledVector(pull, seconds)
        .multiplyScalar(left)
        .addScaledVector(trail, -2 / rate);
      velocity
        .sub(drift)
        .addScaledVector(pull, -rate * seconds)
        .multiplyScalar(left)
        .add(drift);
      this.#goal.addScaledVector(drift, seconds);
      const isHeld = gap.lengthSq() > room * room;
      value.addVectors(this.#goal, isHeld ? gap.setLength(room) : gap);
      if (!(isHeld || (topSpeed < Infinity && before.distanceTo(value) > topSpeed * seconds))) continue;
      velocity.subVectors(value, before).divideScalar(seconds).clampLength(0, topSpeed);
      value.copy(before).addScaledVector(velocity, seconds);
      // A goal that has leapt drags it along, but leaves it no more speed than it can stop from.
      velocity
        .sub(this.current)
        .clampLength(0, FIRMEST * room)
        .add(this.current);
    }
    this.#goal.copy(goal);
    // It comes to rest in the end, so that nothing more has to be drawn.
    const isThere = value.distanceToSquared(goal) + velocity.lengthSq() < 1e-18 * (1 + goal.lengthSq());
    return isThere || (damping === 0 && topSpeed === Infinity) ? this.jump(goal) : value;
  }
}
