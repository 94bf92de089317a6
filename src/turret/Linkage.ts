import { type Matrix4, type QuaternionLike, Ray, Vector2, Vector3 } from 'three';

/** Below this sine, a direction counts as vertical. Rotations stored as float32 are ten times closer than that. */
const VERTICAL = 1e-6;

/**
 * The dimensions of a turret at rest, in mount space: the axes of the base's parent, with the origin on the yaw pivot.
 *
 * However the parts are scaled, pitching keeps the bore in one upright plane. Yaw swings that plane onto the target,
 * and pitch is then a flat problem within it. Points of the plane are given by how far ahead and how high they are.
 */
export class Linkage {
  /** The yaw axis. The four axes are unit vectors. */
  readonly up: Vector3;
  /** The bore's heading, at right angles to up, and where positive yaw takes it. */
  readonly front = new Vector3();
  readonly left = new Vector3();
  /** The axis of positive pitch, in the coordinates of the barrel's parent. */
  readonly pitchAxis = new Vector3(-1, 0, 0);
  /** Where the pitch axis meets the plane: x is ahead, y is height, and z is how far left of the yaw axis. */
  readonly hinge = new Vector3();
  /** One barrel unit along the bore, and one above it, in the plane. A scaled base stretches and shears them. */
  readonly along = new Vector2();
  readonly above = new Vector2();
  /** The muzzle from the hinge, in those two units. */
  readonly muzzle = new Vector2();
  /** The pitch at which the bore is level. */
  levelPitch = 0;
  /** True while a part is scaled to nothing, which leaves the rest unmeasured. */
  collapsed = true;
  /** The muzzle and the bore's direction. */
  readonly restBore = new Ray();

  constructor(up: Vector3) {
    this.up = up;
  }

  /**
   * Hinge space has the axes of the barrel's parent, with the origin on the pitch pivot. `bore` and `rest`, the
   * barrel's rotation, are given in it, and `hingeToMount` leads out of it.
   */
  measure(bore: Ray, rest: QuaternionLike, hingeToMount: Matrix4): void {
    this.collapsed = hingeToMount.determinant() === 0 || !(bore.direction.lengthSq() > 0);
    if (this.collapsed) return;
    const { up, front, left, pitchAxis } = this;
    const { origin, direction } = bore;
    const linear = hingeToMount.clone().setPosition(0, 0, 0);
    const hingeUp = up.clone().transformDirection(linear.clone().invert());
    const heading = levelHeading(direction, hingeUp, rest, up);
    pitchAxis.crossVectors(heading, hingeUp);
    front.copy(heading).applyMatrix4(linear).projectOnPlane(up).normalize();
    left.crossVectors(up, front);
    const above = pitchAxis.clone().cross(direction);
    const inPlane = (vector: Vector3): Vector3 => vector.set(vector.dot(front), vector.dot(up), vector.dot(left));
    inPlane(this.hinge.copy(origin).projectOnVector(pitchAxis).applyMatrix4(hingeToMount));
    this.muzzle.set(origin.dot(direction), origin.dot(above));
    this.along.copy(inPlane(direction.clone().applyMatrix4(linear)));
    this.above.copy(inPlane(above.applyMatrix4(linear)));
    this.levelPitch = -Math.atan2(direction.dot(hingeUp), direction.dot(heading));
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
