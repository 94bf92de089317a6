import { type Matrix4, type QuaternionLike, Ray, Vector3 } from 'three';

// Offsets into `Linkage.sizes`. The first four are unit vectors.
/** The yaw axis. */
export const UP = 0;
/** The bore's heading, at right angles to up. */
export const FRONT = 3;
/** Where positive yaw takes the front. */
export const LEFT = 6;
/** The axis of positive pitch, in the coordinates of the barrel's parent. */
export const PITCH_AXIS = 9;
/** How far to the left of the yaw axis the plane lies. */
export const SIDE = 12;
/** Ahead and height of the point where the pitch axis meets the plane. */
export const HINGE = 13;
/** Ahead and height of one barrel unit along the bore. A scaled base stretches it. */
export const ALONG = 15;
/** The same for one unit above the bore, the way that pitch lifts it. A scaled base also shears it. */
export const ABOVE = 17;
/** The muzzle from the hinge, along and above, in those units. */
export const MUZZLE = 19;
/** The pitch at which the bore is level. */
export const LEVEL = 21;
const SIZE = 22;

/** Below this sine, a direction counts as vertical. Rotations stored as float32 are ten times closer than that. */
const VERTICAL = 1e-6;

/**
 * The dimensions of a turret at rest, in mount space: the axes of the base's parent, with the origin on the yaw pivot.
 *
 * However the parts are scaled, pitching keeps the bore in one upright plane. Yaw swings that plane onto the target,
 * and pitch is then a flat problem within it. Points of the plane are given by how far ahead and how high they are.
 */
export class Linkage {
  /** One flat array, because every frame reads all of it. */
  readonly sizes = new Float64Array(SIZE);
  /** True while a part is scaled to nothing, which leaves the rest unmeasured. */
  collapsed = true;
  /** The muzzle and the bore's direction. */
  readonly restBore = new Ray();

  constructor(up: Vector3) {
    this.sizes.set([...up], UP);
    this.sizes[PITCH_AXIS] = -1;
  }

  /**
   * Hinge space has the axes of the barrel's parent, with the origin on the pitch pivot. `bore` and `rest`, the
   * barrel's rotation, are given in it, and `hingeToMount` leads out of it.
   */
  measure(bore: Ray, rest: QuaternionLike, hingeToMount: Matrix4): void {
    this.collapsed = hingeToMount.determinant() === 0 || !(bore.direction.lengthSq() > 0);
    if (this.collapsed) return;
    const { sizes } = this;
    const { origin, direction } = bore;
    const up = new Vector3().fromArray(sizes, UP);
    const linear = hingeToMount.clone().setPosition(0, 0, 0);
    const hingeUp = up.clone().transformDirection(linear.clone().invert());
    const heading = levelHeading(direction, hingeUp, rest, up);
    const pitchAxis = heading.clone().cross(hingeUp);
    const above = pitchAxis.clone().cross(direction);
    const hinge = origin.clone().projectOnVector(pitchAxis).applyMatrix4(hingeToMount);
    const front = heading.clone().applyMatrix4(linear).projectOnPlane(up).normalize();
    const left = up.clone().cross(front);
    const inPlane = (vector: Vector3): number[] => [vector.dot(front), vector.dot(up)];

    sizes.set([...front], FRONT);
    sizes.set([...left], LEFT);
    sizes.set([...pitchAxis], PITCH_AXIS);
    sizes[SIDE] = hinge.dot(left);
    sizes.set(inPlane(hinge), HINGE);
    sizes.set(inPlane(direction.clone().applyMatrix4(linear)), ALONG);
    sizes.set(inPlane(above.clone().applyMatrix4(linear)), ABOVE);
    sizes.set([origin.dot(direction), origin.dot(above)], MUZZLE);
    sizes[LEVEL] = -Math.atan2(direction.dot(hingeUp), direction.dot(heading));
    this.restBore.copy(bore).applyMatrix4(hingeToMount);
  }
}

/**
 * The level direction that a bore heads in. A vertical bore has none, so it gets the one that keeps the barrel's own
 * `top` upright, or failing that the barrel's +Z or +Y.
 */
function levelHeading(direction: Vector3, up: Vector3, rest: QuaternionLike, top: Vector3): Vector3 {
  const tipped = top.clone().multiplyScalar(-direction.dot(up));
  const standIns = [tipped, new Vector3(0, 0, 1), new Vector3(0, 1, 0)].map((axis) => axis.applyQuaternion(rest));
  const headings = [direction.clone(), ...standIns].map((axis) => axis.projectOnPlane(up));
  return (headings.find((heading) => heading.length() > VERTICAL) as Vector3).normalize();
}
