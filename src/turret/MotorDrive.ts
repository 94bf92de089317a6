import type { Ray } from 'three';
import { Quat } from '../math/Quat.js';
import { Aim, type Stance } from './Aim.js';
import type { Linkage } from './Linkage.js';
import { Motor } from './Motor.js';
import type { MotorTurretOptions } from './options.js';
import { type Engagement, type Solution, solveAim } from './solveAim.js';
import type { TurretDrive } from './TurretDrive.js';
import type { TurretModel } from './TurretModel.js';
import { turnAbout } from './TurretPart.js';

const RIGHT_ANGLE = Math.PI / 2;

const yawTurn = /* @__PURE__ */ new Quat();
const pitchTurn = /* @__PURE__ */ new Quat();
const pose = /* @__PURE__ */ new Aim();
/** The angles from the last `plan`, whatever the limits. */
const planned = { yaw: 0, pitch: 0 };

/** A yaw motor and a pitch motor. One that was not given is held at 0. */
export class MotorDrive implements TurretDrive {
  readonly yaw: Motor;
  readonly pitch: Motor;
  readonly #hasYaw: boolean;
  readonly #model: TurretModel;

  constructor(model: TurretModel, { yaw, pitch }: MotorTurretOptions) {
    const held = { object: model.base.object, min: 0, max: 0 };
    this.yaw = new Motor('yaw', yaw ?? held);
    this.pitch = new Motor('pitch', pitch ?? held);
    this.#hasYaw = yaw !== undefined;
    this.#model = model;
  }

  get yawAngle(): number {
    return this.yaw.now.position;
  }

  get pitchAngle(): number {
    return this.pitch.now.position;
  }

  get arrived(): boolean {
    return this.yawAngle === this.yaw.goal.position && this.pitchAngle === this.pitch.goal.position;
  }

  plan(engagement: Engagement, isHigh: boolean, solution: Solution): boolean {
    if (this.#tryStance(engagement, this.#hasYaw ? 'facing' : 'fixed', isHigh, solution)) return true;
    if (!this.#mayReachOver(solution)) return false;
    return (
      this.#tryStance(engagement, 'away', isHigh, solution) || this.#tryStance(engagement, 'facing', isHigh, solution)
    );
  }

  timeToTurn(): number {
    return Math.max(this.yaw.timeToReach(planned.yaw), this.pitch.timeToReach(planned.pitch));
  }

  engage(): void {
    const { yaw, pitch } = this;
    yaw.goal.position = yaw.limits.choose(planned.yaw, yaw.stopAngle);
    pitch.goal.position = pitch.limits.clamp(planned.pitch);
  }

  standDown(): void {
    const { yaw, pitch } = this;
    const rest = yaw.settings.max - yaw.settings.min === Infinity ? yaw.limits.wrap(0, yaw.stopAngle) : 0;
    yaw.goal.position = yaw.limits.choose(yaw.limits.clamp(rest), yaw.stopAngle);
    pitch.goal.position = pitch.limits.clamp(0);
  }

  advance(delta: number): boolean {
    const { base, barrel, linkage } = this.#model;
    this.yaw.advance(delta);
    this.pitch.advance(delta);
    if (base === barrel) {
      turnAbout(linkage.up, this.yawAngle, yawTurn);
      return base.turnBy(yawTurn.setProduct(yawTurn, turnAbout(linkage.pitchAxis, this.pitchAngle, pitchTurn)));
    }
    const yawed = base.turnTo(this.yaw.now);
    return barrel.turnTo(this.pitch.now) || yawed;
  }

  getBore(target: Ray): Ray {
    return pose.setAngles(this.yawAngle, this.pitchAngle).getBore(this.#model.linkage, target);
  }

  /** Solves for one stance, and sets `planned`. Returns whether it hits and the limits allow it. */
  #tryStance(engagement: Engagement, stance: Stance, isHigh: boolean, solution: Solution): boolean {
    const hits = solveAim(engagement, stance, isHigh, solution);
    const canYaw = this.#planYaw(solution);
    const isUpright = this.#planPitch(solution, engagement.linkage);
    return hits && canYaw && (isUpright ? this.pitch.limits.contains(planned.pitch) : this.#planTippedOver(stance));
  }

  /** Returns whether the limits allow it. */
  #planYaw({ isValid, anyYaw, sinYaw, cosYaw }: Solution): boolean {
    const { limits, stopAngle } = this.yaw;
    planned.yaw = isValid && !anyYaw ? limits.wrap(Math.atan2(sinYaw, cosYaw), stopAngle) : limits.clamp(stopAngle);
    return limits.contains(planned.yaw);
  }

  /** Returns whether the barrel stays short of the vertical. */
  #planPitch({ isValid, anyPitch, sinPitch, cosPitch }: Solution, { levelPitch }: Linkage): boolean {
    let angle = Math.atan2(sinPitch, cosPitch);
    // Within a half turn of level, so that the barrel goes over the top for a point above and under for one below.
    if (Math.abs(angle - levelPitch) > Math.PI) angle -= Math.sign(angle) * 2 * Math.PI;
    if (!isValid || anyPitch) angle = this.pitch.limits.clamp(this.pitch.stopAngle);
    planned.pitch = angle;
    return Math.abs(angle - levelPitch) <= RIGHT_ANGLE;
  }

  /** Fits a planned pitch that is past the vertical to the limits, and returns whether they allow it. */
  #planTippedOver(stance: Stance): boolean {
    const { pitch } = this;
    const { levelPitch } = this.#model.linkage;
    let angle = planned.pitch;
    // Only a limit that says so lets a turret face away with its barrel upside down: an absent one does not.
    if (!pitch.limits.contains(angle)) angle = pitch.limits.wrap(angle, pitch.stopAngle);
    const isAllowed = pitch.limits.contains(angle) && (stance !== 'away' || this.#tipsOver(angle > levelPitch));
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
    const travel = upper ? this.pitch.settings.max - levelPitch : levelPitch - this.pitch.settings.min;
    return travel > RIGHT_ANGLE && travel < Infinity;
  }
}
