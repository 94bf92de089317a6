/** Anything with three coordinates, such as three's `Vector3`. */
export interface Xyz {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Anything with a quaternion's four components. */
export interface Xyzw extends Xyz {
  readonly w: number;
}

/** Where a vector result goes. One `set` call writes it, so the target may also be an input. */
export interface XyzTarget {
  set(x: number, y: number, z: number): this;
}

/** Where a quaternion result goes. One `set` call writes it, so the target may also be an input. */
export interface XyzwTarget {
  set(x: number, y: number, z: number, w: number): this;
}
