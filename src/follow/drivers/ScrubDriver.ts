import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
import { ClockSpring } from './ClockSpring.js';
import type { Driver } from './Driver.js';

/** Eases the clock toward a progress, in the pass that it started in. */
export class ScrubDriver implements Driver {
  /** The progress to reach. */
  goal = 0;
  #pass: number;
  readonly #spring = new ClockSpring();

  constructor(pass: number) {
    this.#pass = pass;
  }

  advance(delta: number, { clock }: Shot, now: TimeSample, { smoothing }: FollowSettings): number {
    const goal = clock.timeFromProgress(clock.once ? 0 : this.#pass, this.goal);
    return this.#spring.pull(now.time, goal, goal, clock.duration, delta, smoothing);
  }

  retime(passes: number): void {
    this.#pass += passes;
  }
}
