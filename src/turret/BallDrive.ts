import { type Ray, Vector3 } from 'three';
import { wrapAngle } from '../core/range.js';
import { angleBetween, NO_TURN, Quat } from '../math/Quat.js';
import { slerp } from '../math/slerp.js';
import { Aim } from './Aim.js';
import { Cone } from './Cone.js';
import { type Engagement, type Solution, solveAim } from './solveAim.js';
import type { TurretDrive } from './TurretDrive.js';
import type { TurretModel } from './TurretModel.js';

/** A unit bore that rises or falls by more than this has no heading of its own. */
const VERTICAL = 1 - 1e-12;

/** The turn to make for. All ball mounts share it, so it holds only from `plan` or `standDown` to the end of that update. */
const goal = /* @__PURE__ */ new Quat();
const detour = /* @__PURE__ */ new Quat();
const direction = /* @__PURE__ */ new Vector3();
const rimAim = /* @__PURE__ */ new Aim();

/** One object that turns the direct way, about any axis. Its goal is a yaw and a pitch, which keeps its horizon level. */
export class BallDrive implements TurretDrive {
  readonly #model: TurretModel;
  /** The present rotation from rest, in the axes of the object's parent. */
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
    const { x, y, z } = this.#model.linkage.toAxes(this.#swing(this.#turn, direction));
    return Math.abs(z) > VERTICAL ? wrapAngle(this.#twist()) : Math.atan2(y, x);
  }

  get pitchAngle(): number {
    const { x, y, z } = this.#model.linkage.toAxes(this.#swing(this.#turn, direction));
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
      slerp(turn, detour, 1, turn, maxAngle);
      maxAngle -= detourAngle;
    }
    if (maxAngle > 0) turnToward(turn, goal, maxAngle);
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

/** Turns `turn` the shorter way toward `goal`, by at most `maxAngle` radians. Unlike `slerp`, it needs no arc cosine. */
function turnToward(turn: Quat, goal: Quat, maxAngle: number): void {
  const { x, y, z, w } = turn;
  const dot = x * goal.x + y * goal.y + z * goal.z + w * goal.w;
  // The part of the goal at right angles to the turn. Its length is the sine of half the angle between them.
  const norm = x * x + y * y + z * z + w * w;
  const px = norm * goal.x - dot * x;
  const py = norm * goal.y - dot * y;
  const pz = norm * goal.z - dot * z;
  const pw = norm * goal.w - dot * w;
  const gapSq = px * px + py * py + pz * pz + pw * pw;
  const sine = maxAngle < Math.PI ? Math.sin(maxAngle / 2) : Infinity;
  if (gapSq <= sine * sine) {
    turn.copy(goal);
    return;
  }
  const along = Math.sqrt(1 - sine * sine);
  const across = (dot < 0 ? -sine : sine) / Math.sqrt(gapSq);
  turn.x = along * x + across * px;
  turn.y = along * y + across * py;
  turn.z = along * z + across * pz;
  turn.w = along * w + across * pw;
}
