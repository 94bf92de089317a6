import { Quaternion, type Ray, Vector3 } from 'three';
import { stepRotation } from '../adapters/rotation.js';
import { wrapAngle } from '../core/range.js';
import { angleBetween } from '../core/rotation.js';
import type { Aim } from './Aim.js';
import { Cone } from './Cone.js';
import type { Drive } from './Drive.js';
import type { Rig } from './Rig.js';
import type { Solver } from './Solver.js';

const direction = /* @__PURE__ */ new Vector3();
const waypoint = /* @__PURE__ */ new Quaternion();

/** One object that turns the direct way, about any axis. Its goal is a yaw and a pitch, which keeps its horizon level. */
export class BallDrive implements Drive {
  /** Radians a second. */
  speed = 0;
  readonly cone: Cone;
  arrived = true;

  readonly #rig: Rig;
  /** Both are rotations from rest, in mount space. */
  readonly #turn = new Quaternion();
  readonly #goal = new Quaternion();

  constructor(rig: Rig) {
    this.cone = new Cone(rig.linkage);
    this.#rig = rig;
  }

  get yawAngle(): number {
    // The mount's left side still has a heading when the bore is vertical.
    const { front, left, up } = this.#rig.linkage;
    this.#swing(this.#turn);
    if (Math.abs(direction.dot(up)) > 1 - 1e-12) direction.copy(left).applyQuaternion(this.#turn).cross(up);
    return Math.atan2(direction.dot(left), direction.dot(front));
  }

  get pitchAngle(): number {
    const { up, level } = this.#rig.linkage;
    const height = this.#swing(this.#turn).dot(up);
    return wrapAngle(level + Math.atan2(height, direction.cross(up).length()));
  }

  engage(solver: Solver): boolean {
    const { aim } = solver;
    const hits = solver.solve();
    if (!solver.solved) {
      this.#goal.copy(this.#turn);
      return false;
    }
    this.#setGoal(aim);
    if (this.cone.angle >= Math.PI || !this.cone.restrain(this.#swing(this.#goal))) return hits;
    aim.alongDirection(direction);
    this.#setGoal(aim);
    return false;
  }

  standDown(): void {
    this.#goal.identity();
  }

  advance(delta: number): boolean {
    const turn = this.#turn;
    const goal = this.#goal;
    if (delta > 0) {
      if (this.cone.angle >= Math.PI || this.cone.isClear(turn, goal)) this.#stepToward(goal, delta);
      else this.#stepAround(delta);
    }
    this.arrived = turn.equals(goal);
    return this.#rig.base.turnBy(turn);
  }

  getBore(target: Ray): Ray {
    const { restBore } = this.#rig.linkage;
    target.origin.copy(restBore.origin).applyQuaternion(this.#turn);
    target.direction.copy(this.#swing(this.#turn));
    return target;
  }

  #stepToward(goal: Quaternion, delta: number): void {
    stepRotation(this.#turn, goal, this.speed * delta, this.#turn);
  }

  #stepAround(delta: number): void {
    const turn = this.#turn;
    this.cone.detour(turn, this.#goal, waypoint);
    const spare = this.speed * delta - angleBetween(turn, waypoint);
    if (spare > 0) stepRotation(waypoint, this.#goal, spare, turn);
    else this.#stepToward(waypoint, delta);
  }

  /** The bore's direction after a turn. Valid until the next call. */
  #swing(turn: Quaternion): Vector3 {
    return direction.copy(this.#rig.linkage.restBore.direction).applyQuaternion(turn);
  }

  /** The pitch about −left, then the yaw about up. */
  #setGoal({ cosYaw, sinYaw, cosPitch, sinPitch }: Aim): void {
    const { front, left, up } = this.#rig.linkage;
    // A half angle lies along both (1 + cos, sin) and (sin, 1 − cos). Each is taken where it does not vanish.
    const yawW = cosYaw > 0 ? 1 + cosYaw : sinYaw;
    const yawV = cosYaw > 0 ? sinYaw : 1 - cosYaw;
    const pitchW = cosPitch > 0 ? 1 + cosPitch : sinPitch;
    const pitchV = cosPitch > 0 ? sinPitch : 1 - cosPitch;
    const scale = 1 / Math.sqrt((yawW * yawW + yawV * yawV) * (pitchW * pitchW + pitchV * pitchV));
    const aboutUp = yawV * pitchW * scale;
    const aboutLeft = -yawW * pitchV * scale;
    const aboutFront = yawV * pitchV * scale;
    this.#goal.set(
      aboutUp * up.x + aboutLeft * left.x + aboutFront * front.x,
      aboutUp * up.y + aboutLeft * left.y + aboutFront * front.y,
      aboutUp * up.z + aboutLeft * left.z + aboutFront * front.z,
      yawW * pitchW * scale,
    );
  }
}
