import { Quaternion, type Ray, type Vector3 } from 'three';
import { wrapAngle } from '../core/range.js';
import { Aim } from './Aim.js';
import type { Drive } from './Drive.js';
import { Motor } from './Motor.js';
import type { MotorTurretOptions } from './options.js';
import type { Rig } from './Rig.js';
import type { Solver } from './Solver.js';

const RIGHT_ANGLE = Math.PI / 2;

const yawTurn = /* @__PURE__ */ new Quaternion();
const pitchTurn = /* @__PURE__ */ new Quaternion();

/** A yaw motor and a pitch motor. One that was not given is held at 0. */
export class MotorDrive implements Drive {
  readonly yaw: Motor;
  readonly pitch: Motor;
  readonly hasYaw: boolean;
  readonly hasPitch: boolean;

  readonly #rig: Rig;
  readonly #pose: Aim;

  constructor(rig: Rig, { yaw, pitch }: MotorTurretOptions) {
    const held = { object: rig.base.object, min: 0, max: 0 };
    this.yaw = new Motor('yaw', yaw ?? held);
    this.pitch = new Motor('pitch', pitch ?? held);
    this.hasYaw = yaw !== undefined;
    this.hasPitch = pitch !== undefined;
    this.#rig = rig;
    this.#pose = new Aim(rig.linkage);
  }

  get yawAngle(): number {
    return this.yaw.angle;
  }

  get pitchAngle(): number {
    return this.pitch.angle;
  }

  get arrived(): boolean {
    return this.yaw.angle === this.yaw.arc.goal && this.pitch.angle === this.pitch.arc.goal;
  }

  engage(solver: Solver): boolean {
    solver.aim.yawFixed = !this.hasYaw;
    let hits = this.#consider(solver, false);
    if (!hits && this.#mayReachOver(solver.aim)) hits = this.#consider(solver, true) || this.#consider(solver, false);
    this.yaw.arc.chooseBearing();
    this.pitch.arc.chooseAngle();
    return hits;
  }

  standDown(): void {
    const yaw = this.yaw.arc;
    const pitch = this.pitch.arc;
    yaw.wanted = pitch.wanted = 0;
    if (yaw.max - yaw.min === Infinity) yaw.admits();
    yaw.chooseAngle();
    pitch.chooseAngle();
  }

  advance(delta: number): boolean {
    const { yaw, pitch } = this;
    const { base, barrel, linkage } = this.#rig;
    yaw.advance(delta);
    pitch.advance(delta);
    turnOf(yaw, linkage.up, yawTurn);
    turnOf(pitch, linkage.pitchAxis, pitchTurn);
    if (base === barrel) return base.turnBy(yawTurn.multiply(pitchTurn));
    const yawed = base.turnBy(yawTurn);
    return barrel.turnBy(pitchTurn) || yawed;
  }

  getBore(target: Ray): Ray {
    const pose = this.#pose;
    pose.cosYaw = Math.cos(this.yaw.angle);
    pose.sinYaw = Math.sin(this.yaw.angle);
    pose.cosPitch = Math.cos(this.pitch.angle);
    pose.sinPitch = Math.sin(this.pitch.angle);
    return pose.getBore(target);
  }

  /** Puts one of the two solutions to the motors, and returns whether it hits and their limits allow it. */
  #consider(solver: Solver, overTheTop: boolean): boolean {
    const { aim } = solver;
    const yaw = this.yaw.arc;
    const pitch = this.pitch.arc;
    const { level } = this.#rig.linkage;
    aim.overTheTop = overTheTop;
    const hits = solver.solve();
    const anyYaw = aim.anyYaw || !solver.solved;
    const anyPitch = aim.anyPitch || !solver.solved;
    const elevation = wrapAngle(Math.atan2(aim.sinPitch, aim.cosPitch) - level);
    yaw.wanted = anyYaw ? Math.max(yaw.min, Math.min(yaw.from, yaw.max)) : Math.atan2(aim.sinYaw, aim.cosYaw);
    pitch.wanted = anyPitch ? pitch.from : level + elevation;
    if (!hits || !yaw.admits()) return false;
    // Only a limit that says so lets the barrel turn upside down: an absent one does not.
    const upright = Math.abs(elevation) <= RIGHT_ANGLE;
    if (upright || !overTheTop) return pitch.contains() || (!upright && pitch.admits());
    return pitch.admits() && Number.isFinite(pitch.wanted > level ? pitch.max : pitch.min);
  }

  /** Whether the second solution is worth solving: the barrel can pass the vertical, or the point is close above it. */
  #mayReachOver({ ahead }: Aim): boolean {
    const { min, max } = this.pitch.arc;
    const { level, hingeAhead, muzzleAbove, aboveAhead, alongAhead } = this.#rig.linkage;
    const tipsOver = (max > level + RIGHT_ANGLE && max < Infinity) || (min < level - RIGHT_ANGLE && min > -Infinity);
    const overhang = Math.abs(muzzleAbove) * (Math.abs(aboveAhead) + Math.abs(alongAhead)) - hingeAhead;
    return this.hasYaw && (tipsOver || ahead < overhang);
  }
}

function turnOf(motor: Motor, axis: Vector3, target: Quaternion): void {
  target.setFromAxisAngle(axis, motor.angle);
}
