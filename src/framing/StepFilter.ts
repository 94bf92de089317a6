import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { falloff } from '../math/falloff.js';
import { Smoother } from './Smoother.js';

/** The steps of a physics engine or a network are at most this many seconds apart. */
export const STEP_SPAN = 0.26;
/** The distance covered is smoothed over this many seconds. Any more would fall behind a car that speeds up. */
const SMOOTHING = 0.14;
/** A stutter under this share of a step is only the curve of smooth motion. */
const SMOOTH = 0.05;
/** The length of a step is forgotten over about this many seconds. */
const MEMORY = 3;
/** Even motion is ahead of the steps as often as behind. This share of a step later, it is always behind. */
const DELAY = 0.55;
/** It lets go of a point as the share by which that is changing its speed goes from the first to the second. */
const STEADY = 0.05;
const UNSTEADY = 0.25;
/** Steady steps ripple that share by about this many times the square of their period, in seconds. */
const RIPPLE = 12;

const step = /* @__PURE__ */ new Vector3();
const jolt = /* @__PURE__ */ new Vector3();

/**
 * Evens out a point that moves in steps, as under a physics engine. That shows as repeated stutters: a jolt one way, and
 * then one back. The result is towed behind the point, on a line of at most two steps. So smooth motion and a single leap
 * pass unchanged, and it never leads the point into the wall or the floor that has stopped it.
 */
export class StepFilter {
  /** From the point to where it would be if it moved evenly. */
  readonly correction = new Vector3();
  /** In x: the distance that the point has covered. Smoothing this, and not its position, works alike in bends. */
  readonly #covered = new Vector3();
  readonly #smoother = new Smoother(SMOOTHING);
  readonly #last = new Vector3();
  readonly #velocity = new Vector3();
  /** How far the point last was from where its velocity led. */
  readonly #jolt = new Vector3();
  /** The last sizeable stutter, which may yet be repeated, and the seconds that are left for that. */
  #stutter = 0;
  #stutterFor = 0;
  /** The largest one that has been repeated, which is the length of a step. */
  #stride = 0;

  /** Starts afresh. */
  jump(point: Vector3): void {
    this.#last.copy(point);
    this.#smoother.jump(this.#covered.set(0, 0, 0));
    this.#velocity.copy(this.#jolt.copy(this.correction.set(0, 0, 0)));
    this.#stutter = this.#stride = 0;
  }

  /** The correction is no longer than `reach`. */
  follow(point: Vector3, seconds: number, reach: number): void {
    if (!(seconds > 0)) return;
    this.#covered.x += step.subVectors(point, this.#last).length();
    this.#last.copy(point);
    this.#noteStutter(seconds);
    const ahead = this.#covered.x - this.#smoother.follow(this.#covered, seconds).x;
    const speed = this.#smoother.velocity.x;
    const period = clamp(this.#stride / speed || 0, 0, STEP_SPAN);
    const trust = falloff(this.#smoother.unrest - RIPPLE * period * period, STEADY, UNSTEADY);
    const stride = trust * period * speed;
    const longest = Math.min(2 * stride, reach);
    const line = clamp(Math.min(DELAY * stride, longest / 2) + ahead, 0, longest);
    this.correction.sub(step).clampLength(0, line);
  }

  /** Compares `step` with the ones before it. */
  #noteStutter(seconds: number): void {
    jolt.copy(step).addScaledVector(this.#velocity, -seconds);
    const size = Math.min(jolt.length(), this.#jolt.length());
    const stutter = jolt.dot(this.#jolt) < 0 && size > SMOOTH * step.length() ? size : 0;
    this.#stutterFor -= seconds;
    if (this.#stutterFor < 0) this.#stutter = 0;
    this.#stride = Math.max(this.#stride * Math.exp(-seconds / MEMORY), Math.min(stutter, this.#stutter));
    if (stutter > this.#stutter / 2) {
      this.#stutter = stutter;
      this.#stutterFor = STEP_SPAN;
    }
    this.#velocity.copy(step).divideScalar(seconds);
    this.#jolt.copy(jolt);
  }
}
