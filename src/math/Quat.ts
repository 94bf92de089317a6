import type { Xyz, Xyzw } from './types.js';

/**
 * A quaternion with plain fields. three's is written through calls, and a number passed to a call that the engine
 * does not inline is allocated. In every method, any argument may be this one.
 */
export class Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  copy({ x, y, z, w }: Xyzw): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  equals(other: Xyzw): boolean {
    return this.x === other.x && this.y === other.y && this.z === other.z && this.w === other.w;
  }

  normalize(): this {
    const { x, y, z, w } = this;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    this.x = x * scale;
    this.y = y * scale;
    this.z = z * scale;
    this.w = w * scale;
    return this;
  }

  /** The opposite rotation. */
  invert(): this {
    this.w = -this.w;
    return this;
  }

  /** The rotation about a vector by its length in radians. */
  setFromVector({ x, y, z }: Xyz): this {
    const angle = Math.sqrt(x * x + y * y + z * z);
    const scale = angle && Math.sin(angle / 2) / angle;
    this.x = x * scale;
    this.y = y * scale;
    this.z = z * scale;
    this.w = Math.cos(angle / 2);
    return this;
  }

  /** The rotation `from` followed by an angle about a unit axis. */
  setTurned({ x, y, z, w }: Quat, axis: Xyz, angle: number): this {
    const sine = Math.sin(angle / 2);
    const cosine = Math.cos(angle / 2);
    this.x = cosine * x + sine * (axis.x * w + axis.y * z - axis.z * y);
    this.y = cosine * y + sine * (axis.y * w + axis.z * x - axis.x * z);
    this.z = cosine * z + sine * (axis.z * w + axis.x * y - axis.y * x);
    this.w = cosine * w - sine * (axis.x * x + axis.y * y + axis.z * z);
    return this;
  }

  /** The rotation `b` followed by `a`. */
  setProduct(a: Xyzw, b: Quat): this {
    const { x: ax, y: ay, z: az, w: aw } = a;
    const { x, y, z, w } = b;
    this.x = aw * x + ax * w + ay * z - az * y;
    this.y = aw * y + ay * w + az * x - ax * z;
    this.z = aw * z + az * w + ax * y - ay * x;
    this.w = aw * w - ax * x - ay * y - az * z;
    return this;
  }
}

/** No rotation. */
export const NO_TURN = /* @__PURE__ */ new Quat();

const outer = /* @__PURE__ */ new Quat();
const other = /* @__PURE__ */ new Quat();

/** The angle in radians, 0..π, of the shorter turn from `a` to `b`. Right for tiny angles and for float32 input. */
export function angleBetween(a: Xyzw, b: Xyzw): number {
  const { x, y, z, w } = outer.setProduct(outer.copy(a).invert(), other.copy(b));
  return 2 * Math.atan2(Math.sqrt(x * x + y * y + z * z), Math.abs(w));
}
