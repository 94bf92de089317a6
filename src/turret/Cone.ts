import { Vector3 } from 'three';
import { NO_TURN, Quat } from '../math/Quat.js';
import { slerp } from '../math/slerp.js';
import type { Linkage } from './Linkage.js';

/** The cosine of the angle from dead astern within which a forbidden target does not draw the bore round the rim. */
const ASTERN = Math.SQRT1_2;
const SLACK = 1e-12;
const HALVINGS = 16;

const blocked = /* @__PURE__ */ new Quat();
const middle = /* @__PURE__ */ new Quat();

/** The directions that a ball mount's bore may take. Turns are rotations from rest, in the axes of its parent. */
export class Cone {
  #cosine = -1;
  #sine = 0;
  readonly #linkage: Linkage;
  /** A unit vector at right angles to the cone's axis, toward the last direction chosen; zero if that lay on the axis. */
  readonly #side = new Vector3();

  constructor(linkage: Linkage) {
    this.#linkage = linkage;
  }

  /** The half-angle in radians, below π. */
  setAngle(angle: number): this {
    this.#cosine = Math.cos(angle);
    this.#sine = Math.sin(angle);
    return this;
  }

  /** Whether a unit direction is inside. */
  contains(direction: Vector3): boolean {
    return direction.dot(this.#linkage.restBore.direction) >= this.#cosine - SLACK;
  }

  /** Moves a unit direction that is outside the cone onto its rim, and returns whether it had to. */
  restrain(direction: Vector3): boolean {
    const axis = this.#linkage.restBore.direction;
    const side = this.#side;
    const outside = !this.contains(direction);
    if (!outside || direction.dot(axis) > -ASTERN || side.lengthSq() === 0) this.#turnSideToward(direction);
    if (!outside) return false;
    if (side.lengthSq() === 0) this.#turnSideToward(direction.set(0, 1, 0).applyMatrix3(this.#linkage.axesToMount));
    direction.copy(axis).multiplyScalar(this.#cosine).addScaledVector(side, this.#sine);
    return true;
  }

  /**
   * Whether the bore stays inside all along the direct turn between two turns that are inside.
   *
   * A turn q swings the bore by an angle whose half has the squared cosine w² + (v·axis)². So q is inside where the
   * quadratic form F(q, q) = w² + (v·axis)² − cos²(angle / 2)·|q|² is not negative, and every mix of `a` and `b` is
   * inside when F(a, b) ≥ −√(F(a, a)·F(b, b)).
   */
  isClear(a: Quat, b: Quat): boolean {
    const { x, y, z } = this.#linkage.restBore.direction;
    const rim = (1 + this.#cosine) / 2;
    const twistA = a.x * x + a.y * y + a.z * z;
    const twistB = b.x * x + b.y * y + b.z * z;
    const roomA = Math.max(0, a.w * a.w + twistA * twistA - rim);
    const roomB = Math.max(0, b.w * b.w + twistB * twistB - rim);
    const dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const mixed = (a.w * b.w + twistA * twistB - rim * dot) * (dot < 0 ? -1 : 1);
    return mixed >= -Math.sqrt(roomA * roomB) - SLACK;
  }

  /**
   * The turn to make for when the direct way to `goal` leaves the cone: the goal, drawn toward rest just far enough to
   * be in the clear. There always is one, because the way between rest and any turn inside stays inside.
   */
  detour(from: Quat, goal: Quat, target: Quat): Quat {
    target.copy(NO_TURN);
    blocked.copy(goal);
    for (let i = 0; i < HALVINGS; i++) {
      slerp(blocked, target, 0.5, middle);
      (this.isClear(from, middle) ? target : blocked).copy(middle);
    }
    return target;
  }

  #turnSideToward(direction: Vector3): void {
    const axis = this.#linkage.restBore.direction;
    const length = this.#side.crossVectors(axis, direction).cross(axis).length();
    this.#side.multiplyScalar(length > SLACK ? 1 / length : 0);
  }
}
