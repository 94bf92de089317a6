import type { Object3D } from 'three';
import { wrapAngle } from '../core/range.js';
import { badNumber } from '../input/check.js';
import { declareOptions, readChanges, readOptions } from '../input/options.js';
import { AngleLimits } from './AngleLimits.js';
import { chase, chaseTime, Motion } from './chase.js';
import { isJump, SHORTEST_SAMPLE } from './jump.js';
import { MOTOR_OPTIONS, type MotorSettings, type TurretMotor, type TurretMotorOptions } from './options.js';

/** Past this acceleration or speed no frame could show a difference, but braking distances would overflow. */
const INSTANT = 1e30;

const next = /* @__PURE__ */ new Motion();
const standstill = /* @__PURE__ */ new Motion();

export interface Motor extends MotorSettings {}

/** One angle that follows a goal, within limits, a speed and an acceleration. Angles are radians from rest. */
export class Motor implements TurretMotor {
  static readonly options = /* @__PURE__ */ declareOptions(Motor, MOTOR_OPTIONS);
  readonly __v_skip = true;
  readonly object: Object3D;
  readonly settings: MotorSettings;
  readonly limits: AngleLimits;
  readonly now = new Motion();
  /** Inside the limits. Moving with it, and not just toward it, leaves no lag behind a moving target or on a turning hull. */
  readonly goal = new Motion();

  readonly #label: 'yaw' | 'pitch';
  #lastGoal = 0;
  #lastSample = 0;

  constructor(label: 'yaw' | 'pitch', { object, ...options }: TurretMotorOptions) {
    this.#label = label;
    this.object = object;
    this.settings = readOptions(MOTOR_OPTIONS, options, `${label}.`);
    this.#checkOrder(this.settings);
    this.limits = new AngleLimits(this.settings);
    this.now.position = this.goal.position = this.#lastGoal = this.limits.clamp(0);
  }

  /** Where it would stop if it braked now. */
  get stopAngle(): number {
    return this.settings.acceleration === Infinity ? this.now.position : this.#stopOf(this.now);
  }

  set(options: Partial<MotorSettings>): this {
    const changes = readChanges(MOTOR_OPTIONS, this.settings, options, `${this.#label}.`);
    if (!changes) return this;
    this.#checkOrder({ ...this.settings, ...changes });
    Object.assign(this.settings, changes);
    // Turns made while there were no limits need not be unwound.
    const outside = this.now.position - this.limits.clamp(this.now.position);
    if (this.#label === 'yaw') this.now.position -= outside - wrapAngle(outside);
    return this;
  }

  /** Moves toward the goal for `delta` seconds. */
  advance(delta: number): void {
    if (delta <= 0) return;
    if (delta >= SHORTEST_SAMPLE) this.#watchGoal(delta);
    if (this.settings.acceleration < INSTANT) this.#accelerate(delta);
    else this.#step(delta);
  }

  /** Seconds that it would take to get to an angle and stop, or to keep up with it if that is its goal already. */
  timeToReach(angle: number): number {
    const { now, goal } = this;
    const { speed, acceleration } = this.settings;
    const gap = Math.abs(angle - now.position);
    if (speed === 0 || acceleration >= INSTANT) return gap > 0 ? gap / speed : 0;
    standstill.position = angle;
    return chaseTime(
      now,
      angle === goal.position && Math.abs(goal.velocity) < speed ? goal : standstill,
      speed,
      acceleration,
    );
  }

  #checkOrder({ min, max }: MotorSettings): void {
    if (min > max) badNumber(`${this.#label}.min`, min, `at most ${this.#label}.max (${max})`);
  }

  #stopOf({ position, velocity }: Motion): number {
    return position + (velocity * Math.abs(velocity)) / (2 * this.settings.acceleration);
  }

  #watchGoal(delta: number): void {
    const { goal } = this;
    const sample = (goal.position - this.#lastGoal) / delta;
    if (!isJump(sample ** 2, goal.velocity ** 2, (sample - this.#lastSample) ** 2)) goal.velocity = sample;
    this.#lastGoal = goal.position;
    this.#lastSample = sample;
  }

  #step(delta: number): void {
    const { now, goal } = this;
    const { speed } = this.settings;
    const gap = goal.position - now.position;
    now.position = Math.max(now.position - speed * delta, Math.min(goal.position, now.position + speed * delta));
    now.velocity = now.position === goal.position ? goal.velocity : Math.sign(gap) * Math.min(speed, INSTANT);
  }

  #accelerate(delta: number): void {
    const { now, settings } = this;
    const { speed, acceleration } = settings;
    // A motor that new limits have left outside drives back in, and goes no further out.
    const min = Math.min(settings.min, now.position);
    const max = Math.max(settings.max, now.position);
    const stop = this.#stopOf(chase(now, this.goal, speed, acceleration, delta, next));
    if (stop < min || stop > max) {
      // Keeping up with the goal would leave no room to brake, so make for the limit instead.
      standstill.position = stop < min ? settings.min : settings.max;
      chase(now, standstill, speed, acceleration, delta, next);
    }
    now.position = Math.max(min, Math.min(next.position, max));
    now.velocity = now.position === next.position ? next.velocity : 0;
  }
}
