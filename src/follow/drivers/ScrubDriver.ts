import { clamp, wrap } from '../../core/range.js';
import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
import { ClockSpring } from './ClockSpring.js';
import type { Driver } from './Driver.js';

/** Eases the clock toward a progress. */
export class ScrubDriver implements Driver {
  /** The progress to reach, and the pass that it is in. */
  #goal: number;
  #pass: number;
  readonly #spring = new ClockSpring();

  constructor({ pass, progress }: TimeSample) {
    this.#pass = pass;
    this.#goal = progress;
  }

  /** Sets the progress to reach. If it `wraps`, that may be any number, and is reached the shorter way from the last. */
  aim(progress: number, wraps: boolean): void {
    const goal = wraps ? wrap(progress, 1) : clamp(progress, 0, 1);
    if (wraps) this.#pass += Math.round(this.#goal - goal);
    this.#goal = goal;
  }

  advance(delta: number, { clock }: Shot, now: TimeSample, { smoothing }: FollowSettings): number {
    const goal = clock.timeFromProgress(clock.once ? 0 : this.#pass, this.#goal);
    return this.#spring.pull(now.time, goal, goal, clock.duration, delta, smoothing);
  }

  rate({ clock }: Shot, { smoothing }: FollowSettings): number {
    return this.#spring.rate(clock.duration, smoothing);
  }

  retime(passes: number): void {
    this.#pass += passes;
  }
}
