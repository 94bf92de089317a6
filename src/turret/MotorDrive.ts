import type { Ray } from 'three';
import { Quat } from '../math/Quat.js';
import { Aim, type Stance } from './Aim.js';
import type { Drive } from './Drive.js';
import { ABOVE, ALONG, HINGE, LEVEL, MUZZLE, PITCH_AXIS, UP } from './Linkage.js';
import { Motor } from './Motor.js';
import type { MotorTurretOptions } from './options.js';
import type { Rig } from './Rig.js';
import { aim, type Solver } from './Solver.js';

const RIGHT_ANGLE = Math.PI / 2;

const yawTurn = /* @__PURE__ */ new Quat();
const pitchTurn = /* @__PURE__ */ new Quat();
const pose = /* @__PURE__ */ new Aim();

/** A yaw motor and a pitch motor. One that was not given is held at 0. */
export class MotorDrive implements Drive {
  readonly yaw: Motor;
  readonly pitch: Motor;
  readonly hasYaw: boolean;
  readonly hasPitch: boolean;

  readonly #rig: Rig;

  constructor(rig: Rig, { yaw, pitch }: MotorTurretOptions) {
    const held = { object: rig.base.object, min: 0, max: 0 };
    this.yaw = new Motor('yaw', yaw ?? held);
    this.pitch = new Motor('pitch', pitch ?? held);
    this.hasYaw = yaw !== undefined;
    this.hasPitch = pitch !== undefined;
    this.#rig = rig;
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
    let hits = this.#consider(solver, this.hasYaw ? 'facing' : 'fixed');
    if (!hits && this.#mayReachOver()) hits = this.#consider(solver, 'away') || this.#consider(solver, 'facing');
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
    const { base, barrel } = this.#rig;
    yaw.advance(delta);
    pitch.advance(delta);
    this.#getTurn(yaw, UP, yawTurn);
    this.#getTurn(pitch, PITCH_AXIS, pitchTurn);
    if (base === barrel) return base.turnBy(yawTurn.setProduct(yawTurn, pitchTurn));
    const yawed = base.turnBy(yawTurn);
    return barrel.turnBy(pitchTurn) || yawed;
  }

  getBore(target: Ray): Ray {
    pose.cosYaw = Math.cos(this.yaw.angle);
    pose.sinYaw = Math.sin(this.yaw.angle);
    pose.cosPitch = Math.cos(this.pitch.angle);
    pose.sinPitch = Math.sin(this.pitch.angle);
    return pose.getBore(this.#rig.linkage, target);
  }

  /** Puts one solution to the motors, and returns whether it hits and their limits allow it. */
  #consider(solver: Solver, stance: Stance): boolean {
    const yaw = this.yaw.arc;
    const pitch = this.pitch.arc;
    const level = this.#rig.linkage.sizes[LEVEL];
    const hits = solver.solve(stance);
    if (aim.anyYaw || !solver.solved) yaw.wantStop();
    else yaw.wanted = Math.atan2(aim.sinYaw, aim.cosYaw);
    if (aim.anyPitch || !solver.solved) pitch.wantStop();
    else {
      // Within a half turn of level, so that the barrel goes over the top for a point above and under for one below.
      const angle = Math.atan2(aim.sinPitch, aim.cosPitch);
      pitch.wanted = Math.abs(angle - level) > Math.PI ? angle - Math.sign(angle) * 2 * Math.PI : angle;
    }
    if (!hits || !yaw.admits()) return false;
    if (Math.abs(pitch.wanted - level) <= RIGHT_ANGLE) return pitch.contains();
    // Only a limit that says so lets a turret face away with its barrel upside down: an absent one does not.
    const angle = pitch.wanted;
    if ((pitch.contains() || pitch.admits()) && (stance !== 'away' || this.#tipsOver(pitch.wanted > level)))
      return true;
    pitch.wanted = angle;
    return false;
  }

  /** Whether facing away is worth solving: the barrel can pass the vertical, or the point is nearly above it. */
  #mayReachOver(): boolean {
    const { sizes } = this.#rig.linkage;
    const overhang = Math.abs(sizes[MUZZLE + 1]) * (Math.abs(sizes[ABOVE]) + Math.abs(sizes[ALONG])) - sizes[HINGE];
    return this.hasYaw && (aim.ahead < overhang || this.#tipsOver(true) || this.#tipsOver(false));
  }

  /** Whether the upper or the lower pitch limit is set, and lies past the vertical. */
  #tipsOver(upper: boolean): boolean {
    const level = this.#rig.linkage.sizes[LEVEL];
    const travel = upper ? this.pitch.arc.max - level : level - this.pitch.arc.min;
    return travel > RIGHT_ANGLE && travel < Infinity;
  }

  /** A motor's angle as a rotation about one of the linkage's axes. */
  #getTurn({ angle }: Motor, axis: number, target: Quat): void {
    const { sizes } = this.#rig.linkage;
    const sine = Math.sin(angle / 2);
    target.x = sizes[axis] * sine;
    target.y = sizes[axis + 1] * sine;
    target.z = sizes[axis + 2] * sine;
    target.w = Math.cos(angle / 2);
  }
}
