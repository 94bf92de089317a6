import { clamp } from '../core/range.js';

/** The steps of a physics engine or a network are at most this many seconds apart. */
export const STEP_SPAN = 0.26;
/** The period is the mean of at most this many steps. */
const MEMORY = 200;
/** A frame holds at most this many steps that can be told apart. */
const MOST_STEPS = 8;
/** Lengths, or times, that are within this share of a step are taken to be the same. */
const ALIKE = 0.25;
/** The period may be out by this many steps, shared among those that it is the mean of. */
const UNCERTAINTY = 0.5;
/** How irregular the steps have been is forgotten over about this many of them. */
const FORGETTING = 50;

/** Works out, from the length of each frame's move, when something that moves at a fixed step takes those steps. */
export class StepClock {
  /** Seconds from one step to the next. */
  period = STEP_SPAN;
  /** Seconds since the last step was due. An engine's own loop has this left over in its accumulator. */
  age = 0;
  /** How many steps the last frame held. */
  count = 0;
  /** The most seconds by which a step has lately been early or late. */
  #irregularity = 0;
  /** How many steps the period is the mean of, and the seconds since the frame that held the last. */
  #counted = 0;
  #wait = Infinity;
  /** The length of a step, that of the last frame's move, and how much longer that was than the one before. */
  #stride = 0;
  #length = 0;
  #growth = 0;

  /** Whether the next step is so late that it is not coming. */
  get hasStopped(): boolean {
    return this.age > (1 + ALIKE / 2) * this.period + 2 * this.#irregularity;
  }

  /** Makes it quick to learn another period. */
  doubt(): void {
    this.#counted = Math.min(this.#counted, 1);
    this.#irregularity = 0;
  }

  /** Notes a frame of some seconds, in which it moved by a length. */
  tick(length: number, seconds: number): void {
    this.age += seconds;
    this.#wait += seconds;
    this.count = this.#countSteps(length, seconds);
    if (this.count === 0) return;
    this.#stride = length / this.count;
    const longestWait = seconds + (this.#counted < 1 ? STEP_SPAN : 2 * this.period);
    if (this.#wait < longestWait) this.#keepTime(seconds);
    else {
      // After a pause it starts a new beat. Many pauses in a row are a longer period.
      this.#counted /= 2;
      this.age = 0;
    }
    this.#wait = 0;
  }

  #keepTime(seconds: number): void {
    const { count } = this;
    this.#counted = Math.min(this.#counted + count, MEMORY);
    this.period += (this.#wait - count * this.period) / this.#counted;
    // Frames may leave it open when the steps fall. So it errs toward later, by as much as the period may be out.
    const expected = this.age - count * this.period * (1 + UNCERTAINTY / this.#counted);
    // The step fell within this frame, and the next has not.
    this.age = clamp(expected, 0, Math.min(seconds, this.period));
    this.#irregularity = Math.max(Math.abs(expected - this.age), this.#irregularity * (1 - 1 / FORGETTING));
  }

  /** A move that grows and then shrinks by the same length, or the reverse, shows the length of a step. */
  #countSteps(length: number, seconds: number): number {
    const growth = length - this.#length;
    const change = Math.abs(growth);
    const isStutter = Math.abs(growth + this.#growth) < ALIKE * change && length < MOST_STEPS * change;
    this.#length = length;
    this.#growth = growth;
    if (length === 0) return 0;
    const byLength = length / (isStutter ? change : this.#stride);
    const byTime = seconds / this.period;
    const count = Math.round(byLength);
    if (count > 0 && Math.abs(byLength - count) < ALIKE) {
      if (Math.abs(count - byTime) < 1 + ALIKE / 2) return count;
      if (isStutter) {
        this.#counted = 0;
        return count;
      }
    }
    return this.#counted < 1 ? 1 : Math.max(Math.round(byTime), 1);
  }
}
