import { type Matrix4, type Quaternion, Ray, Vector3 } from 'three';

/** Below this sine, a direction counts as vertical. Rotations stored as float32 are ten times closer than that. */
const VERTICAL = 1e-6;

/**
 * The fixed dimensions of a turret at rest, in mount space: the base's parent's axes, with the origin on the yaw pivot.
 *
 * However the parts are scaled, pitching keeps the bore in one upright plane. Yaw swings that plane onto the target,
 * and pitch is then a flat problem within it. Points of the plane are given by how far ahead and how high they are.
 */
export class Linkage {
  /** The yaw axis. */
  readonly up: Vector3;
  /** The bore's heading, at right angles to `up`. */
  readonly front = new Vector3();
  /** Where positive yaw takes `front`. */
  readonly left = new Vector3();
  /** How far to the left of the yaw axis the plane lies. */
  side = 0;
  /** Where the pitch axis meets the plane. */
  hingeAhead = 0;
  hingeHeight = 0;
  /** One barrel unit along the bore, and one toward where pitch lifts it. A scaled base stretches and shears these. */
  alongAhead = 0;
  alongHeight = 0;
  aboveAhead = 0;
  aboveHeight = 0;
  /** The muzzle from the hinge, in those two units. */
  muzzleAlong = 0;
  muzzleAbove = 0;
  /** The pitch at which the bore is level. */
  level = 0;
  /** The axis of positive pitch, in the coordinates of the barrel's parent. */
  readonly pitchAxis = new Vector3(-1, 0, 0);
  /** The muzzle and the bore's direction. */
  readonly restBore = new Ray();
  /** True while a part is scaled to nothing, which leaves the rest unmeasured. */
  collapsed = true;

  constructor(up: Vector3) {
    this.up = up;
  }

  /**
   * Hinge space has the axes of the barrel's parent, with the origin on the pitch pivot. `bore` and `rest`, the
   * barrel's rotation, are given in it, and `hingeToMount` leads out of it.
   */
  measure(bore: Ray, rest: Quaternion, hingeToMount: Matrix4): void {
    this.collapsed = hingeToMount.determinant() === 0 || !(bore.direction.lengthSq() > 0);
    if (this.collapsed) return;
    const { up, front, left, pitchAxis } = this;
    const linear = hingeToMount.clone().setPosition(0, 0, 0);
    const hingeUp = up.clone().transformDirection(linear.clone().invert());
    const heading = levelHeading(bore.direction, hingeUp, rest, up);
    pitchAxis.crossVectors(heading, hingeUp);
    front.copy(heading).applyMatrix4(linear).projectOnPlane(up).normalize();
    left.crossVectors(up, front);
    this.level = -Math.atan2(bore.direction.dot(hingeUp), bore.direction.dot(heading));

    const hinge = bore.origin.clone().projectOnVector(pitchAxis).applyMatrix4(hingeToMount);
    this.side = hinge.dot(left);
    this.hingeAhead = hinge.dot(front);
    this.hingeHeight = hinge.dot(up);

    const along = bore.direction.clone();
    const above = pitchAxis.clone().cross(along);
    this.muzzleAlong = bore.origin.dot(along);
    this.muzzleAbove = bore.origin.dot(above);
    this.alongAhead = along.applyMatrix4(linear).dot(front);
    this.alongHeight = along.dot(up);
    this.aboveAhead = above.applyMatrix4(linear).dot(front);
    this.aboveHeight = above.dot(up);
    this.restBore.copy(bore).applyMatrix4(hingeToMount);
  }
}

/**
 * The level direction that a bore heads in. A vertical bore has none, so it gets the one that keeps the barrel's own
 * `top` upright, or failing that the barrel's +Z or +Y.
 */
function levelHeading(direction: Vector3, up: Vector3, rest: Quaternion, top: Vector3): Vector3 {
  const tipped = top.clone().multiplyScalar(-direction.dot(up));
  const standIns = [tipped, new Vector3(0, 0, 1), new Vector3(0, 1, 0)].map((axis) => axis.applyQuaternion(rest));
  const headings = [direction.clone(), ...standIns].map((axis) => axis.projectOnPlane(up));
  return (headings.find((heading) => heading.length() > VERTICAL) as Vector3).normalize();
}
