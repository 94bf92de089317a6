import { type Ray, Vector3 } from 'three';
import { wrapAngle } from '../core/range.js';
import { NO_TURN, Quat } from '../math/Quat.js';
import { Cone } from './Cone.js';
import type { Drive } from './Drive.js';
import { FRONT, LEFT, LEVEL, type Linkage, UP } from './Linkage.js';
import type { Part } from './Part.js';
import type { Rig } from './Rig.js';
import { aim, type Solver } from './Solver.js';

/** A unit bore that rises or falls by more than this has no heading of its own. */
const VERTICAL = 1 - 1e-12;

/** Holds good from `engage` or `standDown` to the end of that update. */
const goal = /* @__PURE__ */ new Quat();
const waypoint = /* @__PURE__ */ new Quat();
const direction = /* @__PURE__ */ new Vector3();
const axis = /* @__PURE__ */ new Vector3();
/** How much further the mount may turn in this frame. It steps as `stepRotation` does, by the same code. */
const allowance = { share: 1, maxAngle: 0 };

/** One object that turns the direct way, about any axis. Its goal is a yaw and a pitch, which keeps its horizon level. */
export class BallDrive implements Drive {
  /** Radians a second. */
  speed = 0;
  /** Null while it would forbid nothing. */
  cone: Cone | null = null;

  readonly #part: Part;
  readonly #linkage: Linkage;
  /** From rest, in mount space, as is `goal`. */
  readonly #turn = new Quat();
  #coneAngle = Math.PI;

  constructor({ base, linkage }: Rig) {
    this.#part = base;
    this.#linkage = linkage;
  }

  get coneAngle(): number {
    return this.#coneAngle;
  }

  set coneAngle(angle: number) {
    this.#coneAngle = angle;
    this.cone = angle < Math.PI ? (this.cone ?? new Cone(this.#linkage)).setAngle(angle) : null;
  }

  get arrived(): boolean {
    return this.#turn.equals(goal);
  }

  get yawAngle(): number {
    const height = this.#swing(this.#turn).dot(this.#axis(UP));
    if (Math.abs(height) > VERTICAL) return wrapAngle(this.#twist());
    return Math.atan2(direction.dot(this.#axis(LEFT)), direction.dot(this.#axis(FRONT)));
  }

  get pitchAngle(): number {
    const up = this.#axis(UP);
    const height = this.#swing(this.#turn).dot(up);
    return this.#linkage.sizes[LEVEL] + Math.atan2(height, direction.cross(up).length());
  }

  engage(solver: Solver): boolean {
    const hits = solver.solve('facing');
    if (!solver.solved || (aim.anyYaw && aim.anyPitch)) goal.copy(this.#turn);
    else this.#takeAim();
    if (!solver.solved || !this.cone?.restrain(this.#swing(goal))) return hits;
    aim.solve(this.#linkage, direction, 0, 'facing');
    this.#takeAim();
    return false;
  }

  standDown(): void {
    goal.copy(NO_TURN);
  }

  advance(delta: number): boolean {
    const { cone } = this;
    const turn = this.#turn;
    if (delta > 0) {
      allowance.maxAngle = this.speed * delta;
      if (cone !== null && !cone.isClear(turn, goal))
        turn.setToward(turn, cone.detour(turn, goal, waypoint), allowance);
      if (allowance.maxAngle > 0) turn.setToward(turn, goal, allowance);
    }
    return this.#part.turnBy(turn);
  }

  getBore(target: Ray): Ray {
    target.copy(this.#linkage.restBore);
    target.origin.applyQuaternion(this.#turn);
    target.direction.applyQuaternion(this.#turn);
    return target;
  }

  #takeAim(): void {
    if (aim.anyYaw) {
      const yaw = this.#twist();
      aim.cosYaw = Math.cos(yaw);
      aim.sinYaw = Math.sin(yaw);
    }
    aim.getTurn(this.#linkage, goal);
  }

  /** Radians turned about up. For a level mount that is its yaw, even when the bore is vertical. */
  #twist(): number {
    const { x, y, z, w } = this.#turn;
    const { sizes } = this.#linkage;
    return 2 * Math.atan2(x * sizes[UP] + y * sizes[UP + 1] + z * sizes[UP + 2], w);
  }

  /** The bore's direction after a turn. Valid until the next call. */
  #swing(turn: Quat): Vector3 {
    return direction.copy(this.#linkage.restBore.direction).applyQuaternion(turn);
  }

  /** One of the linkage's axes. Valid until the next call. */
  #axis(offset: number): Vector3 {
    return axis.fromArray(this.#linkage.sizes, offset);
  }
}
