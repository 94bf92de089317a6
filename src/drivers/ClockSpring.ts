/** A spring never quite arrives. This one aims past a still goal by this share of the way, and stops on reaching it. */
const OVERAIM = 1e-3;

/** A critically damped spring on the clock, solved exactly so that frame rate does not matter. */
export class ClockSpring {
  /** In passes for each unit of phase, so that both outlast a change of pace. */
  #velocity = 0;
  #beyond = 0;
  #stillGoal = Number.NaN;

  /** How fast it is moving the clock, in seconds a second. */
  rate(duration: number, smoothing: number): number {
    return smoothing && (2 * this.#velocity * duration) / smoothing;
  }

  /** The seconds by which the clock runs on from `time` in `delta`, while the goal moves evenly from `start` to `goal`. */
  pull(time: number, start: number, goal: number, duration: number, delta: number, smoothing: number): number {
    // At this rate the spring closes 59% of a gap in `smoothing`, and all of it in under five times that.
    const phase = Math.min((2 * delta) / smoothing || 0, 1e3);
    if (!(phase > 0)) return 0;
    if (phase === 1e3) start = goal;
    const gap = (time - start) / duration;
    const drift = (goal - start) / duration / phase;
    if (goal !== this.#stillGoal || this.#beyond * gap < 0)
      this.#beyond = drift === 0 ? OVERAIM * (gap + Math.sign(gap) * Math.abs(this.#velocity)) : 0;
    this.#stillGoal = drift === 0 ? goal : Number.NaN;

    // Behind a moving goal the spring settles at a lag of twice the drift. What differs from that dies away.
    const rest = this.#beyond + 2 * drift;
    const pull = this.#velocity - drift + gap + rest;
    const decay = Math.exp(-phase);
    const left = (gap + rest + pull * phase) * decay - rest;
    const velocity = (this.#velocity - drift - pull * phase) * decay + drift;
    // A goal that is put in its way is passed and come back to, where stopping on it would be a jolt.
    const arrives = !drift && !(left * gap > 0) && !(Math.abs(velocity) > 2 * Math.abs(this.#beyond));
    this.#velocity = arrives ? 0 : velocity;
    return goal + (arrives ? 0 : left * duration) - time;
  }
}
