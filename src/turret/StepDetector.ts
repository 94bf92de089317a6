/** Seconds. A target that rests longer than this has stopped, and is not just waiting for its next step. */
const LONGEST_STEP = 0.25;
/** After moving on this many frames in a row, a target no longer counts as stepping. */
const SMOOTH_RUN = 6;

/** Notices a target that moves on only some frames, as under a slower physics step or over a network. */
export class StepDetector {
  /** How long the last step took, or 0 if the target is not stepping. */
  step = 0;
  /** Seconds since it last moved, and on how many frames in a row it has moved. */
  #rested = 0;
  #run = 0;

  reset(): void {
    this.step = 0;
    this.#rested = 0;
  }

  /** Takes in one frame. Returns the seconds that the target's move took, or 0 if it is only waiting for its next step. */
  tick(moved: boolean, delta: number): number {
    const rested = this.#rested;
    this.#rested = moved ? 0 : rested + delta;
    if (!moved) {
      if (this.#rested > 2 * this.step) this.step = 0;
      return this.step === 0 ? delta : 0;
    }
    this.#run = rested > 0 ? 0 : Math.min(this.#run + 1, SMOOTH_RUN);
    const stepped = rested > 0 && rested < LONGEST_STEP;
    if (stepped) this.step = delta + rested;
    else if (rested > 0 || this.#run === SMOOTH_RUN) this.step = 0;
    return stepped ? this.step : delta;
  }
}
