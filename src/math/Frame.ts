import { Matrix4, Quaternion, Vector3 } from 'three';
import { normalize } from './direction.js';
import type { Quat } from './Quat.js';
import type { Xyzw } from './types.js';

/** The sine of 70°. A direction any steeper has no heading to speak of: an upright frame would whirl about it. */
export const STEEP = 0.9397;

/** A reference this nearly along `forward` (squared sine) no longer says which way is up. */
const PARALLEL = 1e-20;

const basis = /* @__PURE__ */ new Matrix4();
const halfTurn = /* @__PURE__ */ new Quaternion();
const Y_AXIS = /* @__PURE__ */ new Vector3(0, 1, 0);
const BACKWARD = /* @__PURE__ */ new Vector3(0, 0, -1);

/** Three unit axes at right angles: +X left, +Y up and +Z forward. */
export class Frame {
  readonly left = new Vector3(1, 0, 0);
  readonly up = new Vector3(0, 1, 0);
  readonly forward = new Vector3(0, 0, 1);

  /** Keeps `forward`, and turns about it until `up` is as near `reference` as it can be. */
  level(reference: Vector3): this {
    const { left, up, forward } = this;
    if (!(left.crossVectors(reference, forward).lengthSq() > PARALLEL)) return this.#levelAnyhow();
    up.crossVectors(forward, normalize(left));
    return this;
  }

  /** Keeps `forward`, and draws `left` a share of the way toward another direction, which it spoils. */
  swingLeft(toward: Vector3, share: number): this {
    return this.level(toward.crossVectors(this.forward, this.left.lerp(toward, share)));
  }

  /** Turns about `forward` by `roll` radians. Positive lowers the right-hand side. */
  lean(roll: number): this {
    const { left, up, forward } = this;
    if (roll) up.crossVectors(forward, left.multiplyScalar(Math.cos(roll)).addScaledVector(up, Math.sin(roll)));
    return this;
  }

  /** The rotation that takes +X, +Y and +Z onto these axes. */
  toQuaternion<T extends Quat | Quaternion>(target: T): T {
    const { left, up, forward } = this;
    // This is 4w². Near a half turn it is too small to divide by, and three's slower way takes over.
    const w = 1 + left.x + up.y + forward.z;
    const scale = 0.5 / Math.sqrt(Math.max(w, 0.001));
    target.x = (up.z - forward.y) * scale;
    target.y = (forward.x - left.z) * scale;
    target.z = (left.y - up.x) * scale;
    target.w = w * scale;
    if (w < 0.001) target.copy(halfTurn.setFromRotationMatrix(basis.makeBasis(left, up, forward)));
    return target;
  }

  #levelAnyhow(): this {
    if (!(this.forward.lengthSq() > 0.5)) this.forward.set(0, 0, 1);
    return this.level(Math.abs(this.forward.y) < 0.9 ? Y_AXIS : BACKWARD);
  }
}

/** Turns a frame onto a new `forward` by the smallest rotation. One that doubles straight back keeps its up. */
export function carryFrame<T extends Frame>(frame: T, forward: Vector3): T {
  const alignment = 1 + frame.forward.dot(forward);
  if (alignment > 1e-9) frame.up.addScaledVector(frame.forward.add(forward), -frame.up.dot(forward) / alignment);
  frame.forward.copy(forward);
  return frame.level(frame.up);
}

/** The angle by which to lean a frame for its `up` to point as near `reference` as it can. */
export function rollToward(frame: Frame, reference: Vector3): number {
  return Math.atan2(-reference.dot(frame.left), reference.dot(frame.up));
}

/** Sets a frame to the axes of a rotation. */
export function frameOf<T extends Frame>(rotation: Xyzw, frame: T): T {
  frame.left.set(1, 0, 0).applyQuaternion(rotation);
  frame.up.crossVectors(frame.forward.set(0, 0, 1).applyQuaternion(rotation), frame.left);
  return frame;
}
