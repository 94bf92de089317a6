import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { DAMPER_STEP, Damper } from '../math/Damper.js';

/** The room to lag in changes within a frame, so a frame is followed in up to this many steps. */
const MOST_STEPS = 12;
/** A value that is above its goal crops nothing, so it is given this many times that excess as more room to lag in. */
const SPARE_ROOM = 10;

const goal = /* @__PURE__ */ new Vector3();

/** How far a camera backs away, or its lens widens. It eases toward what is wanted, and keeps above the least that will do. */
export class Allowance {
  readonly #damper = new Damper();
  /** What was last wanted, and how far that was above the least. */
  #wanted = 0;
  #room = Infinity;

  get value(): number {
    return this.#damper.value.x;
  }

  /** Follows for some seconds, or with `Infinity` at once. */
  follow(wanted: number, least: number, damping: number, seconds: number): number {
    const target = Math.max(wanted, least);
    if (seconds === Infinity) this.#damper.jump(goal.set(target, 0, 0));
    else this.#ease(target, target - least, damping, seconds);
    this.#wanted = target;
    this.#room = target - least;
    return this.value;
  }

  #ease(wanted: number, room: number, damping: number, seconds: number): void {
    const isLimited = room + this.#room < Infinity;
    const steps = isLimited ? clamp(Math.ceil(seconds / DAMPER_STEP), 1, MOST_STEPS) : 1;
    for (let step = 1; step <= steps; step++) {
      const toCome = 1 - step / steps;
      goal.set(lerp(wanted, this.#wanted, toCome), 0, 0);
      const below = isLimited ? lerp(room, this.#room, toCome) : room;
      this.#damper.follow(goal, seconds / steps, damping, below + SPARE_ROOM * Math.max(this.value - goal.x, 0));
    }
  }
}
