import type { Ray } from 'three';
import { NO_TURN, Quat } from '../math/Quat.js';
import { Aim, type Stance } from './Aim.js';
import type { Linkage } from './Linkage.js';
import { Motor } from './Motor.js';
import type { MotorTurretOptions } from './options.js';
import type { Servo } from './Servo.js';
import { type Engagement, type Solution, solveAim } from './solveAim.js';
import type { TurretDrive } from './TurretDrive.js';
import type { TurretModel } from './TurretModel.js';

const RIGHT_ANGLE = Math.PI / 2;

const turn = /* @__PURE__ */ new Quat();
const pose = /* @__PURE__ */ new Aim();
/** The angles from the last `plan` of any turret, whatever the limits. */
const planned = { yaw: 0, pitch: 0 };

/** A yaw motor and a pitch motor. One that was not given is held at 0. */
export class MotorDrive implements TurretDrive {
  readonly motors: { readonly yaw: Motor; readonly pitch: Motor };
  readonly #yaw: Servo;
  readonly #pitch: Servo;
  readonly #hasYaw: boolean;
  readonly #model: TurretModel;

  constructor(model: TurretModel, { yaw, pitch }: MotorTurretOptions) {
    const held = { object: model.base.object, min: 0, max: 0 };
    this.motors = { yaw: new Motor('yaw', yaw ?? held), pitch: new Motor('pitch', pitch ?? held) };
    this.#yaw = this.motors.yaw.servo;
    this.#pitch = this.motors.pitch.servo;
    this.#hasYaw = yaw !== undefined;
    this.#model = model;
  }

  get yawAngle(): number {
    return this.#yaw.position;
  }

  get pitchAngle(): number {
    return this.#pitch.position;
  }

  get arrived(): boolean {
    return this.#yaw.position === this.#yaw.goal && this.#pitch.position === this.#pitch.goal;
  }

  plan(engagement: Engagement, isHigh: boolean, solution: Solution): boolean {
    if (this.#tryStance(engagement, this.#hasYaw ? 'facing' : 'fixed', isHigh, solution)) return true;
    if (!this.#mayReachOver(solution)) return false;
    return (
      this.#tryStance(engagement, 'away', isHigh, solution) || this.#tryStance(engagement, 'facing', isHigh, solution)
    );
  }

  timeToTurn(): number {
    return Math.max(this.#yaw.timeToReach(planned.yaw), this.#pitch.timeToReach(planned.pitch));
  }

  engage(): void {
    this.#yaw.goal = this.#yaw.choose(planned.yaw, this.#yaw.stopAngle);
    this.#pitch.goal = this.#pitch.clamp(planned.pitch);
  }

  standDown(): void {
    const yaw = this.#yaw;
    const rest = yaw.max - yaw.min === Infinity ? yaw.wrap(0, yaw.stopAngle) : 0;
    yaw.goal = yaw.choose(yaw.clamp(rest), yaw.stopAngle);
    this.#pitch.goal = this.#pitch.clamp(0);
  }

  advance(delta: number): boolean {
    const { base, barrel, linkage } = this.#model;
    this.#yaw.advance(delta);
    this.#pitch.advance(delta);
    if (base === barrel) {
      turn.setTurned(NO_TURN, linkage.pitchAxis, this.pitchAngle);
      return base.turnBy(turn.setTurned(turn, linkage.up, this.yawAngle));
    }
    const yawed = base.turnTo(this.#yaw);
    return barrel.turnTo(this.#pitch) || yawed;
  }

  getBore(target: Ray): Ray {
    return pose.setAngles(this.yawAngle, this.pitchAngle).getBore(this.#model.linkage, target);
  }

  /** Solves for one stance, and sets `planned`. Returns whether it hits and the limits allow it. */
  #tryStance(engagement: Engagement, stance: Stance, isHigh: boolean, solution: Solution): boolean {
    const hits = solveAim(engagement, stance, isHigh, solution);
    const canYaw = this.#planYaw(solution);
    const isUpright = this.#planPitch(solution, engagement.linkage);
    return hits && canYaw && (isUpright ? this.#pitch.contains(planned.pitch) : this.#planTippedOver(stance));
  }

  /** Sets the planned yaw, and returns whether the limits allow it. */
  #planYaw({ isValid, anyYaw, sinYaw, cosYaw }: Solution): boolean {
    const yaw = this.#yaw;
    const { stopAngle } = yaw;
    planned.yaw = isValid && !anyYaw ? yaw.wrap(Math.atan2(sinYaw, cosYaw), stopAngle) : yaw.clamp(stopAngle);
    return yaw.contains(planned.yaw);
  }

  /** Sets the planned pitch, and returns whether the barrel stays short of the vertical. */
  #planPitch({ isValid, anyPitch, sinPitch, cosPitch }: Solution, { levelPitch }: Linkage): boolean {
    let angle = Math.atan2(sinPitch, cosPitch);
    // Within a half turn of level, so that the barrel goes over the top for a point above and under for one below.
    if (Math.abs(angle - levelPitch) > Math.PI) angle -= Math.sign(angle) * 2 * Math.PI;
    if (!isValid || anyPitch) angle = this.#pitch.clamp(this.#pitch.stopAngle);
    planned.pitch = angle;
    return Math.abs(angle - levelPitch) <= RIGHT_ANGLE;
  }

  /** Fits a planned pitch that is past the vertical to the limits, and returns whether they allow it. */
  #planTippedOver(stance: Stance): boolean {
    const pitch = this.#pitch;
    const { levelPitch } = this.#model.linkage;
    let angle = planned.pitch;
    // Only a limit that says so lets a turret face away with its barrel upside down: an absent one does not.
    if (!pitch.contains(angle)) angle = pitch.wrap(angle, pitch.stopAngle);
    const isAllowed = pitch.contains(angle) && (stance !== 'away' || this.#tipsOver(angle > levelPitch));
    if (isAllowed) planned.pitch = angle;
    return isAllowed;
  }

  /** Whether facing away is worth solving: the barrel can pass the vertical, or the point is nearly above it. */
  #mayReachOver({ ahead }: Aim): boolean {
    return this.#hasYaw && (ahead < this.#model.linkage.overhang || this.#tipsOver(true) || this.#tipsOver(false));
  }

  /** Whether the upper or the lower pitch limit is set, and lies past the vertical. */
  #tipsOver(upper: boolean): boolean {
    const { levelPitch } = this.#model.linkage;
    const travel = upper ? this.#pitch.max - levelPitch : levelPitch - this.#pitch.min;
    return travel > RIGHT_ANGLE && travel < Infinity;
  }
}
