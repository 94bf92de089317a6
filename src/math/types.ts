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

/** Where a vector result goes. */
export interface XyzTarget {
  x: number;
  y: number;
  z: number;
}
