import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { Damper } from '../math/Damper.js';
import { falloff } from '../math/falloff.js';
import { Smoother } from './Smoother.js';

/** The steps of a physics engine or a network are at most this many seconds apart. */
export const STEP_SPAN = 0.26;
/** The distance covered is smoothed over this many seconds. Any more would fall behind a car that speeds up. */
const SMOOTHING = 0.14;
/** A stutter under this share of a step is only the curve of smooth motion. */
const SMOOTH = 0.05;
/** The length of a step is forgotten over about this many seconds, and altogether once it is under this share of a move. */
const MEMORY = 3;
const FORGOTTEN = 0.01;
/** Even motion is ahead of the steps as often as behind. This share of a step later, it is always behind. */
const DELAY = 0.55;
/** It lets go of a point as the share by which that is changing its speed goes from the first to the second. */
const STEADY = 0.05;
const UNSTEADY = 0.25;
/** Steady steps ripple that share by about this many times the square of their period, in seconds. */
const RIPPLE = 12;
/** The lead makes up for at most this many seconds. Steps that are further apart show at every frame rate. */
const MOST_LEAD = 0.04;
/** A camera hides a wrong lead of up to this share of its damping. */
const HIDDEN = 0.15;
/** The lead is smoothed over the first of these many seconds, and given up over the second once the steps stop. */
const LEADING = 0.12;
const YIELDING = 0.04;

const step = /* @__PURE__ */ new Vector3();
const jolt = /* @__PURE__ */ new Vector3();
const goal = /* @__PURE__ */ new Vector3();

/**
 * Evens out a point that moves in steps, as under a physics engine. That shows as repeated stutters: a jolt one way, and
 * then one back. An even point is towed behind it, on a line of at most two steps, so smooth motion and a single leap
 * pass unchanged. A frame rate that hides the steps has no such delay, so a smooth lead makes up for it.
 */
export class StepFilter {
  /** From the point to where it would be if it moved evenly. */
  readonly correction = new Vector3();
  /** Its two parts: from the point to the end of the line, and the lead. */
  readonly #tow = new Vector3();
  readonly #lead = new Damper();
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
  /** The velocity of its last move, the seconds that this took, and the seconds since. */
  readonly #pace = new Vector3();
  #gap = 0;
  #wait = 0;

  /** The part of the correction that is a guess. Without it, the point is never in the wall or the floor that has stopped it. */
  get lead(): Vector3 {
    return this.#lead.value;
  }

  /** Starts afresh. */
  jump(point: Vector3): void {
    this.#last.copy(point);
    this.#velocity.copy(this.#jolt.set(0, 0, 0));
    this.#stutter = 0;
    this.#rest();
  }

  /** The correction is no longer than `reach`. `damping` is that of the camera which follows it. */
  follow(point: Vector3, seconds: number, reach: number, damping: number): void {
    if (!(seconds > 0)) return;
    const length = step.subVectors(point, this.#last).length();
    this.#last.copy(point);
    this.#noteStutter(seconds);
    if (this.#stutter === 0 && this.#stride <= FORGOTTEN * length) {
      if (this.#covered.x > 0) this.#rest();
      return;
    }
    this.#covered.x += length;
    this.#tow.sub(step).clampLength(0, this.#measureLine(seconds, reach));
    this.correction.addVectors(this.#tow, this.#followLead(seconds, reach, damping));
  }

  /** Leaves the point as it is, which costs next to nothing, until it stutters. */
  #rest(): void {
    this.#smoother.jump(this.#covered.set(0, 0, 0));
    this.#lead.jump(this.#tow.copy(this.correction.set(0, 0, 0)));
    this.#stride = this.#gap = this.#wait = 0;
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

  /** The length of line that leaves its end moving evenly. */
  #measureLine(seconds: number, reach: number): number {
    const ahead = this.#covered.x - this.#smoother.follow(this.#covered, seconds).x;
    const speed = this.#smoother.velocity.x;
    const period = clamp(this.#stride / speed || 0, 0, STEP_SPAN);
    const trust = falloff(this.#smoother.unrest - RIPPLE * period * period, STEADY, UNSTEADY);
    const stride = trust * period * speed;
    const longest = Math.min(2 * stride, reach);
    return clamp(Math.min(DELAY * stride, longest / 2) + ahead, 0, longest);
  }

  /** Makes up for the line, and for the wait since the last step. */
  #followLead(seconds: number, reach: number, damping: number): Vector3 {
    this.#wait += seconds;
    if (step.lengthSq() > 0) {
      this.#pace.copy(step).divideScalar(this.#wait);
      this.#gap = this.#wait;
      this.#wait = 0;
    }
    const isStepping = this.#stride > 0 && this.#wait < Math.min(2 * this.#gap, STEP_SPAN);
    const longest = Math.min(reach, Math.min(MOST_LEAD, HIDDEN * damping) * this.#pace.length());
    goal.copy(this.#pace).multiplyScalar(isStepping ? this.#wait : 0);
    return this.#lead.follow(goal.sub(this.#tow).clampLength(0, longest), seconds, isStepping ? LEADING : YIELDING);
  }
}
