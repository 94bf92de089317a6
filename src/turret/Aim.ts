import type { Ray, Vector3 } from 'three';
import type { Quat } from '../math/Quat.js';
import type { Linkage } from './Linkage.js';

/** A point this close to an axis, as a share of its distance squared, lies on it. */
const ON_AXIS = 1e-12;
/** Below this distance squared, a point's direction is only rounding noise. */
const AT_PIVOT = 1e-18;

/** Which solution for yaw: facing the point, facing away with the barrel back over the top, or with no yaw at all. */
export type Stance = 'facing' | 'away' | 'fixed';

/**
 * Where to point: a yaw and a pitch, and the geometry between them and the bore. It knows nothing of limits or time.
 * Angles are held as cosine and sine, which solving gives without trigonometry.
 */
export class Aim {
  cosYaw = 1;
  sinYaw = 0;
  cosPitch = 1;
  sinPitch = 0;
  /** Whether any angle would do as well as the 0 given, as for yaw under a point straight overhead. */
  anyYaw = false;
  anyPitch = false;
  /** Whether the bore passes through the point, beyond the muzzle. If not, the angles come as close as they can. */
  exact = false;
  /** How far ahead of the yaw axis the point is, once yawed. */
  ahead = 0;

  /** Takes a yaw and a pitch in radians. */
  setAngles(yaw: number, pitch: number): this {
    this.cosYaw = Math.cos(yaw);
    this.sinYaw = Math.sin(yaw);
    this.cosPitch = Math.cos(pitch);
    this.sinPitch = Math.sin(pitch);
    return this;
  }

  /**
   * Lays the bore through a point in mount space, or with `w` at 0 along a direction, on which offsets have no effect.
   *
   * Each axis is the same problem. A line that passes the axis at `offset` reaches the point (x, y) after a run of
   * √(x² + y² − offset²), so the turn is the complex quotient (x + iy) / (run + i·offset).
   */
  solve(linkage: Linkage, point: Vector3, w: 0 | 1, stance: Stance): void {
    const { x, y, z } = point;
    const axes = linkage.axesToMount.elements;
    const front = axes[0] * x + axes[1] * y + axes[2] * z;
    const left = axes[3] * x + axes[4] * y + axes[5] * z;
    const height = axes[6] * x + axes[7] * y + axes[8] * z;
    const side = w * linkage.side;
    const radiusSq = front * front + left * left;
    const slack = ON_AXIS * (radiusSq + height * height) + AT_PIVOT;
    const aheadSq = radiusSq - side * side;
    const fixed = stance === 'fixed';
    const ahead = fixed ? front : (stance === 'away' ? -1 : 1) * Math.sqrt(Math.max(0, aheadSq));
    const yawScale = 1 / (aheadSq > 0 ? radiusSq : Math.sqrt(radiusSq * side * side));
    const anyYaw = fixed || radiusSq <= slack;
    this.cosYaw = anyYaw ? 1 : (front * ahead + left * side) * yawScale;
    this.sinYaw = anyYaw ? 0 : (left * ahead - front * side) * yawScale;
    const inPlane = fixed ? (left - side) ** 2 <= slack : aheadSq >= -slack;

    const plane = linkage.planeToBarrel.elements;
    const along = plane[0] * ahead + plane[3] * height + plane[6] * w;
    const above = plane[1] * ahead + plane[4] * height + plane[7] * w;
    const offset = w * linkage.muzzleAbove;
    const rangeSq = along * along + above * above;
    const runSq = rangeSq - offset * offset;
    const run = Math.sqrt(Math.max(0, runSq));
    const pitchScale = 1 / (runSq > 0 ? rangeSq : Math.sqrt(rangeSq * offset * offset));
    const anyPitch = rangeSq <= AT_PIVOT;
    this.cosPitch = anyPitch ? 1 : (along * run + above * offset) * pitchScale;
    this.sinPitch = anyPitch ? 0 : (above * run - along * offset) * pitchScale;

    this.anyYaw = anyYaw;
    this.anyPitch = anyPitch;
    this.ahead = ahead;
    this.exact = inPlane && runSq > AT_PIVOT && run > w * linkage.muzzleAlong;
  }

  /** The muzzle and the bore's direction at these angles, in mount space. The direction is not of unit length. */
  getBore(linkage: Linkage, target: Ray): Ray {
    this.#place(linkage, 1, target.origin);
    this.#place(linkage, 0, target.direction);
    return target;
  }

  /** The same as one rotation in mount space, for a turret of one part: the pitch about −left, then the yaw about up. */
  getTurn(linkage: Linkage, target: Quat): Quat {
    const { cosYaw, sinYaw, cosPitch, sinPitch } = this;
    // A half angle lies along both (1 + cos, sin) and (sin, 1 − cos). Each is taken where it does not vanish.
    const yawW = cosYaw > 0 ? 1 + cosYaw : sinYaw;
    const yawV = cosYaw > 0 ? sinYaw : 1 - cosYaw;
    const pitchW = cosPitch > 0 ? 1 + cosPitch : sinPitch;
    const pitchV = cosPitch > 0 ? sinPitch : 1 - cosPitch;
    const scale = 1 / Math.sqrt((yawW * yawW + yawV * yawV) * (pitchW * pitchW + pitchV * pitchV));
    const front = yawV * pitchV;
    const left = -yawW * pitchV;
    const up = yawV * pitchW;
    const axes = linkage.axesToMount.elements;
    target.x = (axes[0] * front + axes[3] * left + axes[6] * up) * scale;
    target.y = (axes[1] * front + axes[4] * left + axes[7] * up) * scale;
    target.z = (axes[2] * front + axes[5] * left + axes[8] * up) * scale;
    target.w = yawW * pitchW * scale;
    return target;
  }

  /** The muzzle (`w` is 1) or the bore's direction (`w` is 0): pitched in the plane, then yawed with it. */
  #place(linkage: Linkage, w: 0 | 1, target: Vector3): void {
    const { cosYaw, sinYaw, cosPitch, sinPitch } = this;
    const along = w === 1 ? linkage.muzzleAlong : 1;
    const above = w * linkage.muzzleAbove;
    const side = w * linkage.side;
    const pitchedAlong = along * cosPitch - above * sinPitch;
    const pitchedAbove = along * sinPitch + above * cosPitch;
    const plane = linkage.barrelToPlane.elements;
    const ahead = plane[0] * pitchedAlong + plane[3] * pitchedAbove + plane[6] * w;
    target.x = ahead * cosYaw - side * sinYaw;
    target.y = ahead * sinYaw + side * cosYaw;
    target.z = plane[1] * pitchedAlong + plane[4] * pitchedAbove + plane[7] * w;
    target.applyMatrix3(linkage.axesToMount);
  }
}
