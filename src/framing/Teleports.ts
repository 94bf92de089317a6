import { Vector3 } from 'three';
import { STEP_SPAN } from './StepFilter.js';

/** A step is a teleport if it is longer than some allowance, plus this many times the steps before it. */
const SURGE = 4;
/** A step repeats a teleport if it differs by less than this share. */
const ALIKE = 0.5;

const step = /* @__PURE__ */ new Vector3();

/** Tells a subject's teleports from its steps. */
export class Teleports {
  /** The longest recent step, and the seconds until that is forgotten. */
  #longest = 0;
  #longestFor = 0;
  /** The last teleport, and the seconds until that is forgotten. */
  readonly #leap = new Vector3();
  #leapFor = 0;

  /** Notes a step that took `seconds`, and returns whether it was a teleport. `speed` is how fast the subject has been going. */
  note(from: Vector3, to: Vector3, seconds: number, speed: number, allowance: number): boolean {
    const length = step.subVectors(to, from).length();
    const isLong = length > allowance + SURGE * Math.max(this.#longest, speed * seconds);
    this.#longestFor -= seconds;
    this.#leapFor -= seconds;
    // A leap that repeats is the step of a subject that is simply fast.
    if (isLong && !(this.#leapFor > 0 && step.distanceTo(this.#leap) < ALIKE * length)) {
      this.#leap.copy(step);
      this.#leapFor = STEP_SPAN;
      return true;
    }
    if (length >= this.#longest || this.#longestFor < 0) {
      this.#longest = length;
      this.#longestFor = STEP_SPAN;
    }
    return false;
  }
}
