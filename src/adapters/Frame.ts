import { type Quaternion, Vector3 } from 'three';

/** A reference this nearly along `forward` (squared sine) no longer says which way is up. */
const PARALLEL = 1e-20;

const Y_AXIS = /* @__PURE__ */ new Vector3(0, 1, 0);
const BACKWARD = /* @__PURE__ */ new Vector3(0, 0, -1);

/** Three unit axes at right angles: +X left, +Y up and +Z forward. */
export class Frame {
  readonly left = new Vector3(1, 0, 0);
  readonly up = new Vector3(0, 1, 0);
  readonly forward = new Vector3(0, 0, 1);
  /** The angle for `lean`, in radians; positive lowers the right-hand side. A field, as an argument would be boxed. */
  roll = 0;

  /** Keeps `forward`, and turns about it until `up` is as near `reference` as it can be. */
  level(reference: Vector3): this {
    const { x, y, z } = this.forward;
    let leftX = reference.y * z - reference.z * y;
    let leftY = reference.z * x - reference.x * z;
    let leftZ = reference.x * y - reference.y * x;
    const lengthSq = leftX * leftX + leftY * leftY + leftZ * leftZ;
    if (!(lengthSq > PARALLEL)) return this.#levelAnyhow();
    const scale = 1 / Math.sqrt(lengthSq);
    leftX *= scale;
    leftY *= scale;
    leftZ *= scale;
    this.left.set(leftX, leftY, leftZ);
    this.up.set(y * leftZ - z * leftY, z * leftX - x * leftZ, x * leftY - y * leftX);
    return this;
  }

  /** Turns about `forward` by `roll`. */
  lean(): this {
    if (this.roll !== 0) this.#turn();
    return this;
  }

  /** The angle by which to lean for `up` to point as near `reference` as it can. */
  rollToward(reference: Vector3): number {
    return Math.atan2(-reference.dot(this.left), reference.dot(this.up));
  }

  /** The rotation that takes +X, +Y and +Z onto these axes. */
  toQuaternion(target: Quaternion): Quaternion {
    const { left, up, forward } = this;
    // Each case is the quaternion times one of its own components: one large enough to survive rounding.
    let x = up.z - forward.y;
    let y = forward.x - left.z;
    let z = left.y - up.x;
    let w = 1 + left.x + up.y + forward.z;
    if (w < 0.01) return this.#toHalfTurn(target);
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    x *= scale;
    y *= scale;
    z *= scale;
    w *= scale;
    return target.set(x, y, z, w);
  }

  #toHalfTurn(target: Quaternion): Quaternion {
    const { left, up, forward } = this;
    if (up.y > -0.5) target.set(up.x + left.y, 1 - left.x + up.y - forward.z, forward.y + up.z, forward.x - left.z);
    else if (left.x > -0.5)
      target.set(1 + left.x - up.y - forward.z, up.x + left.y, forward.x + left.z, up.z - forward.y);
    else target.set(forward.x + left.z, forward.y + up.z, 1 - left.x - up.y + forward.z, left.y - up.x);
    return target.normalize();
  }

  #turn(): void {
    const { left, up } = this;
    const cos = Math.cos(this.roll);
    const sin = Math.sin(this.roll);
    const { x, y, z } = left;
    left.set(cos * x + sin * up.x, cos * y + sin * up.y, cos * z + sin * up.z);
    up.set(cos * up.x - sin * x, cos * up.y - sin * y, cos * up.z - sin * z);
  }

  #levelAnyhow(): this {
    if (!(this.forward.lengthSq() > 0.5)) this.forward.set(0, 0, 1);
    return this.level(Math.abs(this.forward.y) < 0.9 ? Y_AXIS : BACKWARD);
  }
}
