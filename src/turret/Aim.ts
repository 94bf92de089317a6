import type { Ray, Vector3 } from 'three';
import type { Linkage } from './Linkage.js';

/** A point this close to an axis, as a share of its distance squared, lies on it. */
const ON_AXIS = 1e-12;
/** Below this distance squared, a point's direction is only rounding noise. */
const AT_PIVOT = 1e-18;

/**
 * Where to point: a yaw and a pitch, and the geometry between them and the bore. It knows nothing of limits or time.
 * Angles are held as cosine and sine, which solving gives without trigonometry.
 */
export class Aim {
  cosYaw = 1;
  sinYaw = 0;
  cosPitch = 1;
  sinPitch = 0;
  /** Whether any angle would do as well, as for yaw under a point straight overhead. The old one is then kept. */
  anyYaw = false;
  anyPitch = false;
  /** Whether the bore passes through the point, beyond the muzzle. If not, the angles come as close as they can. */
  exact = false;
  /** How far ahead of the yaw axis the point is, once yawed. */
  ahead = 0;
  /** Asks for the second of the two solutions: facing away, with the barrel reaching back over the top. */
  overTheTop = false;
  /** For a turret that cannot yaw. */
  yawFixed = false;

  readonly #linkage: Linkage;

  constructor(linkage: Linkage) {
    this.#linkage = linkage;
  }

  /** Lays the bore through a point in mount space. */
  atPoint(point: Vector3): void {
    this.#solve(point, 1);
  }

  /** Lays the bore parallel to a direction in mount space. */
  alongDirection(direction: Vector3): void {
    this.#solve(direction, 0);
  }

  /** The muzzle and the bore's direction at these angles, in mount space. The direction is not of unit length. */
  getBore(target: Ray): Ray {
    this.#place(target.origin, 1);
    this.#place(target.direction, 0);
    return target;
  }

  /**
   * Each axis is the same problem. A line that passes the axis at `offset` reaches the point (x, y) after a run of
   * √(x² + y² − offset²), so the turn is the complex quotient (x + iy) / (run + i·offset).
   * `w` is 1 for a point and 0 for a direction, on which offsets have no effect.
   */
  #solve(point: Vector3, w: 0 | 1): void {
    const linkage = this.#linkage;
    const x = point.dot(linkage.front);
    const y = point.dot(linkage.left);
    const height = point.dot(linkage.up);
    const side = w * linkage.side;
    const radiusSq = x * x + y * y;
    const slack = ON_AXIS * (radiusSq + height * height) + AT_PIVOT;
    const runSq = radiusSq - side * side;
    const run = Math.sqrt(Math.max(0, runSq));
    const ahead = this.yawFixed ? x : this.overTheTop ? -run : run;
    this.ahead = ahead;
    this.anyYaw = radiusSq <= slack;
    if (!this.anyYaw && !this.yawFixed) {
      const scale = 1 / Math.sqrt(radiusSq * (ahead * ahead + side * side));
      this.cosYaw = (x * ahead + y * side) * scale;
      this.sinYaw = (y * ahead - x * side) * scale;
    }
    this.exact = this.yawFixed ? (y - side) * (y - side) <= slack : runSq >= -slack;
    this.#solvePitch(point, w);
  }

  #solvePitch(point: Vector3, w: 0 | 1): void {
    const linkage = this.#linkage;
    const { alongAhead, alongHeight, aboveAhead, aboveHeight } = linkage;
    const ahead = this.ahead - w * linkage.hingeAhead;
    const height = point.dot(linkage.up) - w * linkage.hingeHeight;
    const perArea = 1 / (alongAhead * aboveHeight - aboveAhead * alongHeight);
    const x = (ahead * aboveHeight - height * aboveAhead) * perArea;
    const y = (height * alongAhead - ahead * alongHeight) * perArea;
    const above = w * linkage.muzzleAbove;
    const radiusSq = x * x + y * y;
    const runSq = radiusSq - above * above;
    const run = Math.sqrt(Math.max(0, runSq));
    this.anyPitch = radiusSq <= AT_PIVOT;
    if (!this.anyPitch) {
      const scale = 1 / Math.sqrt(radiusSq * (run * run + above * above));
      this.cosPitch = (x * run + y * above) * scale;
      this.sinPitch = (y * run - x * above) * scale;
    }
    this.exact &&= runSq > AT_PIVOT && run > w * linkage.muzzleAlong;
  }

  /** The muzzle (`w` is 1) or the bore's direction (`w` is 0): pitched in the plane, then yawed with it. */
  #place(target: Vector3, w: 0 | 1): void {
    const { cosYaw, sinYaw, cosPitch, sinPitch } = this;
    const linkage = this.#linkage;
    const { front, left, up } = linkage;
    const restAlong = w === 1 ? linkage.muzzleAlong : 1;
    const restAbove = w * linkage.muzzleAbove;
    const along = restAlong * cosPitch - restAbove * sinPitch;
    const above = restAlong * sinPitch + restAbove * cosPitch;
    const ahead = w * linkage.hingeAhead + along * linkage.alongAhead + above * linkage.aboveAhead;
    const height = w * linkage.hingeHeight + along * linkage.alongHeight + above * linkage.aboveHeight;
    const x = ahead * cosYaw - w * linkage.side * sinYaw;
    const y = ahead * sinYaw + w * linkage.side * cosYaw;
    target.x = x * front.x + y * left.x + height * up.x;
    target.y = x * front.y + y * left.y + height * up.y;
    target.z = x * front.z + y * left.z + height * up.z;
  }
}
