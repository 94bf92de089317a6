import type { Object3D } from 'three';
import { wrapAngle } from '../core/range.js';
import { badNumber } from '../input/check.js';
import { declareOptions, readChanges, readOptions } from '../input/options.js';
import { MOTOR_OPTIONS, type MotorSettings, type TurretMotor, type TurretMotorOptions } from './options.js';
import { Servo } from './Servo.js';

export interface Motor extends MotorSettings {}

/** A motor as users see it: its settings, which it checks and hands to a servo. */
export class Motor implements TurretMotor {
  static readonly #options = /* @__PURE__ */ declareOptions(Motor, MOTOR_OPTIONS);
  /** Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  readonly object: Object3D;
  readonly settings: MotorSettings;
  readonly servo = new Servo();
  readonly #label: 'yaw' | 'pitch';

  constructor(label: 'yaw' | 'pitch', { object, ...options }: TurretMotorOptions) {
    this.#label = label;
    this.object = object;
    this.settings = readOptions(Motor.#options, options, `${label}.`);
    this.#checkOrder(this.settings);
    Object.assign(this.servo, this.settings).start();
  }

  set(options: Partial<MotorSettings>): this {
    const changes = readChanges(MOTOR_OPTIONS, this.settings, options, `${this.#label}.`);
    if (!changes) return this;
    this.#checkOrder({ ...this.settings, ...changes });
    Object.assign(this.settings, changes);
    const servo = Object.assign(this.servo, changes);
    // Turns made while there were no limits need not be unwound.
    const outside = servo.position - servo.clamp(servo.position);
    if (this.#label === 'yaw') servo.position -= outside - wrapAngle(outside);
    return this;
  }

  #checkOrder({ min, max }: MotorSettings): void {
    if (min > max) badNumber(`${this.#label}.min`, min, `at most ${this.#label}.max (${max})`);
  }
}
