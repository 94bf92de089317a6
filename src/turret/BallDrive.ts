import { type Ray, Vector3 } from 'three';
import { wrapAngle } from '../core/range.js';
import { angleBetween, NO_TURN, Quat } from '../math/Quat.js';
import { Aim } from './Aim.js';
import { Cone } from './Cone.js';
import { type Engagement, type Solution, solveAim } from './solveAim.js';
import type { TurretDrive } from './TurretDrive.js';
import type { TurretModel } from './TurretModel.js';

/** A unit bore that rises or falls by more than this has no heading of its own. */
const VERTICAL = 1 - 1e-12;

/** Holds good from `plan` or `standDown` to the end of that update. */
const goal = /* @__PURE__ */ new Quat();
const detour = /* @__PURE__ */ new Quat();
const direction = /* @__PURE__ */ new Vector3();
const rimAim = /* @__PURE__ */ new Aim();

/** One object that turns the direct way, about any axis. Its goal is a yaw and a pitch, which keeps its horizon level. */
export class BallDrive implements TurretDrive {
  readonly #model: TurretModel;
  /** From rest, in mount space, as is `goal`. */
  readonly #turn = new Quat();
  #speed = 0;
  /** Null while it would forbid nothing. */
  #cone: Cone | null = null;

  constructor(model: TurretModel) {
    this.#model = model;
  }

  /** Radians a second, and how many radians the bore may swing from rest. */
  setLimits(speed: number, coneAngle: number): void {
    this.#speed = speed;
    this.#cone = coneAngle < Math.PI ? (this.#cone ?? new Cone(this.#model.linkage)).setAngle(coneAngle) : null;
  }

  get arrived(): boolean {
    return this.#turn.equals(goal);
  }

  get yawAngle(): number {
    const { x, y, z } = this.#swing(this.#turn, direction).applyMatrix3(this.#model.linkage.mountToAxes);
    return Math.abs(z) > VERTICAL ? wrapAngle(this.#twist()) : Math.atan2(y, x);
  }

  get pitchAngle(): number {
    const { x, y, z } = this.#swing(this.#turn, direction).applyMatrix3(this.#model.linkage.mountToAxes);
    return this.#model.linkage.levelPitch + Math.atan2(z, Math.sqrt(x * x + y * y));
  }

  plan(engagement: Engagement, isHigh: boolean, solution: Solution): boolean {
    const hits = solveAim(engagement, 'facing', isHigh, solution);
    if (!solution.isValid || (solution.anyYaw && solution.anyPitch)) goal.copy(this.#turn);
    else this.#setGoal(solution);
    return hits && (this.#cone === null || this.#cone.contains(this.#swing(goal, direction)));
  }

  timeToTurn(): number {
    const turn = this.#turn;
    const isBlocked = this.#cone?.isClear(turn, goal) === false;
    if (isBlocked) this.#cone?.detour(turn, goal, detour);
    const angle = isBlocked ? angleBetween(turn, detour) + angleBetween(detour, goal) : angleBetween(turn, goal);
    return angle > 0 ? angle / this.#speed : 0;
  }

  engage(solution: Solution): void {
    if (!solution.isValid || !this.#cone?.restrain(this.#swing(goal, direction))) return;
    rimAim.solve(this.#model.linkage, direction, 0, 'facing');
    this.#setGoal(rimAim);
  }

  standDown(): void {
    goal.copy(NO_TURN);
  }

  advance(delta: number): boolean {
    const turn = this.#turn;
    let maxAngle = delta > 0 ? this.#speed * delta : 0;
    if (maxAngle > 0 && this.#cone?.isClear(turn, goal) === false) {
      const detourAngle = angleBetween(turn, this.#cone.detour(turn, goal, detour));
      turn.setToward(turn, detour, 1, maxAngle);
      maxAngle -= detourAngle;
    }
    if (maxAngle > 0 && isSurelyWithin(turn, goal, maxAngle)) turn.copy(goal);
    else if (maxAngle > 0) turn.setToward(turn, goal, 1, maxAngle);
    return this.#model.base.turnBy(turn);
  }

  getBore(target: Ray): Ray {
    target.origin.copy(this.#model.linkage.restBore.origin).applyQuaternion(this.#turn);
    this.#swing(this.#turn, target.direction);
    return target;
  }

  #setGoal(aim: Aim): void {
    if (aim.anyYaw) aim.setAngles(this.#twist(), Math.atan2(aim.sinPitch, aim.cosPitch));
    aim.getTurn(this.#model.linkage, goal);
  }

  /** Radians turned about up. For a level mount that is its yaw, even when the bore is vertical. */
  #twist(): number {
    return 2 * Math.atan2(this.#model.linkage.up.dot(this.#turn), this.#turn.w);
  }

  /** The bore's direction after a turn. */
  #swing(turn: Quat, target: Vector3): Vector3 {
    return target.copy(this.#model.linkage.restBore.direction).applyQuaternion(turn);
  }
}

/**
 * Spares a mount that is keeping up the cost of measuring its angle. Two unit quaternions a chord apart differ by
 * 4·asin(chord / 2) radians, which is never more than π chords.
 */
function isSurelyWithin(a: Quat, b: Quat, angle: number): boolean {
  const chordSq = (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2 + (a.w - b.w) ** 2;
  return Math.PI ** 2 * chordSq <= angle * angle;
}
