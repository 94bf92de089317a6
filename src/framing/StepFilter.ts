import { Vector3 } from 'three';
import { falloff } from '../math/falloff.js';
import { STEP_SPAN, StepClock } from './StepClock.js';

/** A jolt under this share of a move is only the curve of smooth motion. */
const SMOOTH = 0.05;
/** Steps are even if they differ this many times less than velocities do. */
const EVENER = 2;
/** The good that it has done is forgotten over about this many seconds, and costs this share of each move. */
const MEMORY = 3;
const UPKEEP = 0.01;
/** It guesses at most this many seconds past a step. Steps that are further apart show at every frame rate, and are trailed. */
const MOST_LEAD = 1 / 29;
/** A wrong guess is made good over about this many seconds, or over a step if that is longer. */
const MENDING = 0.05;
/** It lets go of a point as the share by which one step differs from the last goes from the first to the second. */
const STEADY = 0.4;
const UNSTEADY = 0.8;

const move = /* @__PURE__ */ new Vector3();
const step = /* @__PURE__ */ new Vector3();
const jolt = /* @__PURE__ */ new Vector3();
const before = /* @__PURE__ */ new Vector3();
const guess = /* @__PURE__ */ new Vector3();

/**
 * Evens out a point that moves in steps, as under a physics engine. It is carried on from its last step for as long as
 * that is old, so it is in the same place at any frame rate. Smooth motion and a single leap pass unchanged.
 */
export class StepFilter {
  /** From the point to where it would be if it moved evenly. */
  readonly correction = new Vector3();
  /** The same a step earlier. That is somewhere that it has been, so never in the wall or the floor that has stopped it. */
  readonly trail = new Vector3();
  /** If it has just found that the point has stopped, the seconds by which it had carried that too far. */
  overshoot = 0;
  readonly #clock = new StepClock();
  readonly #last = new Vector3();
  /** Its velocity over the last frame, how far that frame left it from where its velocity led, and its last step. */
  readonly #velocity = new Vector3();
  readonly #jolt = new Vector3();
  readonly #step = new Vector3();
  /** From 1 if that step was like the one before, to 0. */
  #steadiness = 0;
  /** The velocity that it is carried on at, for how many seconds, and what is left of the errors of earlier guesses. */
  readonly #pace = new Vector3();
  #lead = 0;
  readonly #error = new Vector3();
  /** The seconds for which it still counts as having stuttered. */
  #stutteredFor = 0;
  /** How much smaller the jolts have lately been for the correction, and its velocity. It is made only while it helps. */
  #benefit = 0;
  readonly #correctionVelocity = new Vector3();

  /** Starts afresh. */
  jump(point: Vector3): void {
    this.#last.copy(point);
    this.#velocity.copy(this.#jolt.copy(this.#step.set(0, 0, 0)));
    this.#stutteredFor = this.#benefit = 0;
    this.#correctionVelocity.set(0, 0, 0);
    this.#letGo();
  }

  /** Steps that are longer than `reach` are evened out only in part. */
  follow(point: Vector3, seconds: number, reach: number): void {
    this.overshoot = 0;
    if (!(seconds > 0)) return;
    const clock = this.#clock;
    move.subVectors(point, this.#last);
    this.#last.copy(point);
    this.#noteJolt(seconds);
    if (this.#benefit === 0) clock.doubt();
    clock.tick(move.length(), seconds);
    if (clock.count > 0) this.#noteStep();
    before.copy(this.correction);
    if (this.#benefit === 0 || (clock.count === 0 && clock.hasStopped)) this.#letGo();
    else this.#carry(seconds, reach);
    this.#noteBenefit(seconds);
  }

  #noteBenefit(seconds: number): void {
    const change = before.subVectors(this.correction, before);
    const saved =
      jolt.length() - guess.addVectors(jolt, change).addScaledVector(this.#correctionVelocity, -seconds).length();
    this.#correctionVelocity.copy(change).divideScalar(seconds);
    if (this.#benefit > 0)
      this.#benefit = Math.max(this.#benefit * Math.exp(-seconds / MEMORY) + saved - UPKEEP * move.length(), 0);
  }

  /** A stutter is a jolt one way, and then one back. */
  #noteJolt(seconds: number): void {
    jolt.copy(move).addScaledVector(this.#velocity, -seconds);
    const size = jolt.length();
    const isStutter = guess.addVectors(jolt, this.#jolt).length() < size / 2 && size > SMOOTH * move.length();
    this.#stutteredFor = isStutter ? STEP_SPAN : this.#stutteredFor - seconds;
    this.#velocity.copy(move).divideScalar(seconds);
    this.#jolt.copy(jolt);
  }

  /** Motion is stepped if it stutters and its steps are even. It is then credited with the two jolts of a stutter. */
  #noteStep(): void {
    const change = step.copy(move).divideScalar(this.#clock.count).distanceTo(this.#step);
    const isStepped = this.#stutteredFor > 0 && jolt.length() > SMOOTH * move.length() + EVENER * change;
    if (isStepped) this.#benefit = Math.max(this.#benefit, 2 * jolt.length());
    this.#steadiness = falloff(change / step.length(), STEADY, UNSTEADY);
    this.#step.copy(step);
  }

  #carry(seconds: number, reach: number): void {
    const { age, count, period } = this.#clock;
    const error = this.#error.multiplyScalar(Math.exp(-seconds / Math.max(MENDING, period)));
    const lead = age - Math.max(period - MOST_LEAD, 0);
    if (count > 0) {
      const length = this.#step.length();
      const trusted = this.#steadiness * Math.min(length, reach);
      const wasCarried = this.#pace.lengthSq() > 0;
      guess
        .copy(error)
        .addScaledVector(this.#pace, this.#lead + seconds)
        .sub(move);
      this.#pace.copy(this.#step).multiplyScalar(trusted / length / period);
      if (wasCarried) error.copy(guess).addScaledVector(this.#pace, -lead).clampLength(0, trusted);
    }
    this.#lead = lead;
    this.correction.copy(error).addScaledVector(this.#pace, lead);
    this.trail.copy(this.#pace).multiplyScalar(Math.min(age - period, 0));
  }

  #letGo(): void {
    this.overshoot = this.correction.dot(this.#pace) / this.#pace.lengthSq() || 0;
    this.correction.copy(this.trail.copy(this.#error.copy(this.#pace.set(0, 0, 0))));
  }
}
