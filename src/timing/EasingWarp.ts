import type { Easing } from '../core/easings.js';
import { clamp } from '../core/range.js';
import { badNumber } from '../input/check.js';
import { bisect } from '../math/search.js';
import { solveRising } from '../math/solve.js';
import { OPENING_CUT_SHARE } from './cutInstants.js';
import type { Timeline } from './Timeline.js';

/** Warps the time in which a pass moves, and leaves each hold as long as it says. */
export class EasingWarp {
  readonly #easing: Easing;
  /** The seconds that are not spent in holds. */
  readonly #moving: number;
  /** For each hold, after one of no length at the start: when it begins, eased and not, and all the holding so far. */
  readonly #easedStarts = [0];
  readonly #starts = [0];
  readonly #held = [0];

  constructor(easing: Easing, { stretches, times, seconds }: Timeline) {
    let held = 0;
    // The instant of a cut counts as a hold, or an easing that sets off slowly would draw it out.
    stretches.list.forEach(({ isHold }, i) => {
      const start = i && times[i];
      const span = times[i + 1] - start;
      if (!isHold && span > 3 * OPENING_CUT_SHARE * seconds) return;
      this.#easedStarts.push(start);
      held += span;
      this.#held.push(held);
    });
    this.#easing = easing;
    this.#moving = seconds - held;
    for (let i = 1; i < this.#held.length; i++)
      this.#starts.push(Math.max(this.#undoAfter(i - 1, this.#easedStarts[i]), this.#starts[i - 1]));
  }

  ease(time: number): number {
    const hold = bisect(this.#starts, time, 0, this.#starts.length - 1);
    const waited = time - this.#starts[hold];
    if (waited < this.#lengthOf(hold)) return this.#easedStarts[hold] + waited;
    const share = clamp((time - this.#held[hold]) / this.#moving || 0, 0, 1);
    const eased = this.#easing(share);
    if (!Number.isFinite(eased)) badNumber(`easing(${share})`, eased);
    return this.#held[hold] + clamp(eased, 0, 1) * this.#moving;
  }

  /** The inverse of `ease`. */
  undo(easedTime: number): number {
    const hold = bisect(this.#easedStarts, easedTime, 0, this.#starts.length - 1);
    const waited = easedTime - this.#easedStarts[hold];
    return waited <= this.#lengthOf(hold) ? this.#starts[hold] + waited : this.#undoAfter(hold, easedTime);
  }

  #lengthOf(hold: number): number {
    return hold && this.#held[hold] - this.#held[hold - 1];
  }

  #undoAfter(hold: number, easedTime: number): number {
    const share = (easedTime - this.#held[hold]) / this.#moving;
    const isInside = share > 0 && share < 1 - 1e-15;
    return isInside ? this.#held[hold] + this.#moving * solveRising(this.#easing, share, 0, 1) : easedTime;
  }
}
