/** A step is a teleport if it is longer than some allowance, plus this many times the steps before it. */
const SURGE = 4;
/** Steps are remembered for this many seconds, which spans those of a physics engine or a network. */
const RECENT = 0.26;

/** Tells a subject's teleports from its steps. */
export class Teleports {
  /** The longest recent step, and the seconds until that is forgotten. */
  #step = 0;
  #stepFor = 0;

  /** Notes a step that took `seconds`, and returns whether it was a teleport. `speed` is how fast the subject has been going. */
  note(step: number, seconds: number, speed: number, allowance: number): boolean {
    const usual = Math.max(this.#step, speed * seconds);
    // A teleport counts as a step too, or a subject that is simply fast would never be found out.
    this.#stepFor -= seconds;
    if (step >= this.#step || this.#stepFor < 0) {
      this.#step = step;
      this.#stepFor = RECENT;
    }
    return step > allowance + SURGE * usual;
  }
}
