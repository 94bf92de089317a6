import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { Smoother } from './Smoother.js';

/** The steps of a physics engine or a network are at most this many seconds apart. */
export const STEP_SPAN = 0.26;
/** It takes about this many seconds to notice that steps have become shorter, and one span that they have stopped. */
const SHORTENING = 2;
/** A stutter under this share of a step is only the curve of smooth motion. */
const SMOOTH = 0.05;

const step = /* @__PURE__ */ new Vector3();
const jolt = /* @__PURE__ */ new Vector3();

/**
 * Evens out a point that moves in steps, as under a physics engine. That shows as repeated stutters: a jolt one way, and
 * then one back. It holds the point back by no more than their size, so smooth motion and a single leap pass unchanged,
 * and it never leads it into the wall or the floor that has stopped it.
 */
export class StepFilter {
  /** From the point to where it would be if it moved evenly. */
  readonly correction = new Vector3();
  readonly #smoother = new Smoother();
  readonly #last = new Vector3();
  readonly #velocity = new Vector3();
  /** The direction of its last step. */
  readonly #heading = new Vector3();
  /** How far the point last was from where its velocity led. */
  readonly #jolt = new Vector3();
  /** The size of the last stutter, and the seconds since then. */
  #stutter = 0;
  #since = Infinity;
  #mostCorrection = 0;

  /** Starts afresh. */
  jump(point: Vector3): void {
    this.#smoother.jump(this.#last.copy(point));
    this.#velocity.copy(this.#jolt.copy(this.correction.set(0, 0, 0)));
    this.#since = Infinity;
    this.#mostCorrection = 0;
  }

  /** The correction is no longer than `reach`. */
  follow(point: Vector3, seconds: number, reach: number): void {
    if (!(seconds > 0)) return;
    const least = SMOOTH * step.subVectors(point, this.#last).length();
    jolt.copy(step).addScaledVector(this.#velocity, -seconds);
    const stutter = jolt.dot(this.#jolt) < 0 ? Math.min(jolt.length(), this.#jolt.length()) : 0;
    this.#last.copy(point);
    this.#velocity.copy(step).divideScalar(seconds);
    this.#jolt.copy(jolt);
    this.#since += seconds;
    this.#mostCorrection *= Math.exp(-seconds / (this.#since < STEP_SPAN ? SHORTENING : STEP_SPAN));
    if (least > 0) this.#heading.copy(step).normalize();
    if (stutter > least) {
      if (this.#since < STEP_SPAN)
        this.#mostCorrection = Math.max(this.#mostCorrection, Math.min(stutter, this.#stutter));
      this.#stutter = stutter;
      this.#since = 0;
    }
    if (this.#mostCorrection > least) this.#smoother.follow(point, seconds);
    else this.#smoother.jump(point);
    // An even motion is ahead of the steps as often as behind. Half a step later, it is always behind.
    const most = Math.min(this.#mostCorrection, reach);
    const lag = Math.min(most, STEP_SPAN * this.#smoother.velocity.length()) / 2;
    const behind = lag + step.subVectors(point, this.#smoother.value).dot(this.#heading);
    this.correction.copy(this.#heading).multiplyScalar(-clamp(behind, 0, most));
  }
}
