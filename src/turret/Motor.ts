import type { Object3D } from 'three';
import { clamp, wrapAngle } from '../core/range.js';
import { targetStep } from '../core/step.js';
import { checkLimit } from '../input/check.js';
import { Arc } from './Arc.js';
import { Chaser } from './Chaser.js';
import { JUMP_CHANGE, JUMP_GROWTH, SHORTEST_SAMPLE } from './jump.js';
import { checkZeroOrMore, DEFAULT_SPEED, type TurretMotor, type TurretMotorOptions } from './options.js';

// Past these bounds no frame could show a difference, but braking distances would overflow.
/** Radians a second squared. */
const INSTANT = 1e30;
const FEEBLEST = 1e-30;
/** Radians a second. */
const FASTEST = 1e30;

const body = /* @__PURE__ */ new Chaser();

/** One angle that follows the goal of its `arc`, within a speed and an acceleration. */
export class Motor implements TurretMotor {
  readonly object: Object3D;
  readonly arc = new Arc();
  /** Radians from rest. */
  angle = 0;

  readonly #label: 'yaw' | 'pitch';
  #speed = 0;
  #acceleration = 0;
  #velocity = 0;
  /** Moving with the goal, and not just toward it, is what leaves no lag behind a moving target or on a turning hull. */
  #goalVelocity = 0;
  #lastGoal = 0;
  #lastSample = 0;

  constructor(label: 'yaw' | 'pitch', options: TurretMotorOptions) {
    const { object, speed = DEFAULT_SPEED, acceleration = Infinity, min = -Infinity, max = Infinity } = options;
    this.#label = label;
    this.object = object;
    this.speed = speed;
    this.acceleration = acceleration;
    this.arc.setLimits(min, max, label);
    this.arc.chooseAngle();
    this.angle = this.arc.from = this.#lastGoal = this.arc.goal;
  }

  get speed(): number {
    return this.#speed;
  }

  set speed(value: number) {
    this.#speed = checkZeroOrMore(value, `${this.#label}.speed`);
  }

  get acceleration(): number {
    return this.#acceleration;
  }

  set acceleration(value: number) {
    this.#acceleration = Math.max(checkLimit(value, `${this.#label}.acceleration`), FEEBLEST);
  }

  get min(): number {
    return this.arc.min;
  }

  set min(value: number) {
    this.#setLimits(value, this.max);
  }

  get max(): number {
    return this.arc.max;
  }

  set max(value: number) {
    this.#setLimits(this.min, value);
  }

  /** Moves toward the goal for `delta` seconds. */
  advance(delta: number): void {
    if (delta <= 0) return;
    if (delta >= SHORTEST_SAMPLE) this.#watchGoal(delta);
    if (this.#acceleration < INSTANT) this.#accelerate(delta);
    else this.#step(delta);
    const velocity = this.#velocity;
    this.arc.from = this.angle + (velocity * Math.abs(velocity)) / (2 * this.#acceleration);
  }

  #setLimits(min: number, max: number): void {
    const { arc, angle } = this;
    arc.setLimits(min, max, this.#label);
    if (this.#label === 'pitch') return;
    // Turns made while there were no limits need not be unwound.
    const outside = angle - clamp(angle, min, max);
    const turns = outside - wrapAngle(outside);
    this.angle -= turns;
    arc.from -= turns;
  }

  #watchGoal(delta: number): void {
    const { goal } = this.arc;
    const sample = (goal - this.#lastGoal) / delta;
    const size = Math.abs(sample);
    const change = Math.abs(sample - this.#lastSample);
    const jumped = size > JUMP_GROWTH * Math.abs(this.#goalVelocity) && change > JUMP_CHANGE * size;
    if (!jumped) this.#goalVelocity = sample;
    this.#lastGoal = goal;
    this.#lastSample = sample;
  }

  #step(delta: number): void {
    const { angle } = this;
    const { goal } = this.arc;
    // The goal is inside the limits, so a step toward it needs none.
    const next = targetStep(angle, goal, -Infinity, Infinity, this.#speed * delta);
    this.angle = next;
    this.#velocity = next === goal ? this.#goalVelocity : Math.sign(goal - angle) * Math.min(this.#speed, FASTEST);
  }

  #accelerate(delta: number): void {
    const { angle, arc } = this;
    // A motor that new limits have left outside drives back in, and goes no further out.
    const min = Math.min(arc.min, angle);
    const max = Math.max(arc.max, angle);
    const speed = this.#speed;
    const velocity = Math.max(-speed, Math.min(this.#velocity, speed));
    body.speed = speed;
    body.acceleration = this.#acceleration;
    body.position = angle;
    body.velocity = velocity;
    body.goal = arc.goal;
    body.goalVelocity = this.#goalVelocity;
    body.chase(delta);

    const stop = body.position + (body.velocity * Math.abs(body.velocity)) / (2 * body.acceleration);
    if (stop < min || stop > max) {
      // Keeping up with the goal would leave no room to brake, so make for the limit instead.
      body.position = angle;
      body.velocity = velocity;
      body.goal = stop < min ? arc.min : arc.max;
      body.goalVelocity = 0;
      body.chase(delta);
    }
    this.angle = Math.max(min, Math.min(body.position, max));
    this.#velocity = this.angle === body.position ? body.velocity : 0;
  }
}
