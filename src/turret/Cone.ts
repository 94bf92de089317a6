import { Quaternion, Vector3 } from 'three';
import { slerpRotation } from '../adapters/rotation.js';
import type { Linkage } from './Linkage.js';

/** The cosine of the angle from dead astern within which a forbidden target does not draw the bore round the rim. */
const ASTERN = Math.SQRT1_2;
const SLACK = 1e-12;
const HALVINGS = 16;

const REST = /* @__PURE__ */ new Quaternion();
const outward = /* @__PURE__ */ new Vector3();
const blocked = /* @__PURE__ */ new Quaternion();
const middle = /* @__PURE__ */ new Quaternion();

/** The directions that a ball mount's bore may take. Turns are rotations from rest, in mount space. */
export class Cone {
  /** The half-angle in radians. From π up, it forbids nothing. */
  angle = Math.PI;
  #cosine = -1;
  #sine = 0;
  readonly #linkage: Linkage;
  /** At right angles to the cone's axis, toward the last direction chosen. */
  readonly #side = new Vector3();

  constructor(linkage: Linkage) {
    this.#linkage = linkage;
  }

  setAngle(angle: number): void {
    this.angle = angle;
    this.#cosine = Math.cos(Math.min(angle, Math.PI));
    this.#sine = Math.sin(Math.min(angle, Math.PI));
  }

  /** Moves a unit direction that is outside the cone onto its rim, and returns whether it had to. */
  restrain(direction: Vector3): boolean {
    const axis = this.#linkage.restBore.direction;
    const side = this.#side;
    const along = direction.dot(axis);
    const outside = along < this.#cosine - SLACK;
    outward.copy(direction).addScaledVector(axis, -along);
    const keepsSide = outside && along < -ASTERN && side.lengthSq() > SLACK;
    if (!keepsSide) side.copy(outward);
    if (!outside) return false;
    if (side.lengthSq() <= SLACK * SLACK) side.copy(this.#linkage.left);
    side.addScaledVector(axis, -side.dot(axis)).normalize();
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
  isClear(a: Quaternion, b: Quaternion): boolean {
    const axis = this.#linkage.restBore.direction;
    const rim = (1 + this.#cosine) / 2;
    const twistA = a.x * axis.x + a.y * axis.y + a.z * axis.z;
    const twistB = b.x * axis.x + b.y * axis.y + b.z * axis.z;
    const roomA = Math.max(0, a.w * a.w + twistA * twistA - rim);
    const roomB = Math.max(0, b.w * b.w + twistB * twistB - rim);
    const dot = a.dot(b);
    const mixed = (a.w * b.w + twistA * twistB - rim * dot) * (dot < 0 ? -1 : 1);
    return mixed >= -Math.sqrt(roomA * roomB) - SLACK;
  }

  /**
   * The turn to make for when the direct way to `goal` leaves the cone: the goal, drawn toward rest just far enough to
   * be in the clear. There always is one, because the way between rest and any turn inside stays inside.
   */
  detour(from: Quaternion, goal: Quaternion, target: Quaternion): Quaternion {
    target.copy(REST);
    blocked.copy(goal);
    for (let i = 0; i < HALVINGS; i++) {
      slerpRotation(blocked, target, 0.5, middle);
      (this.isClear(from, middle) ? target : blocked).copy(middle);
    }
    return target;
  }
}
