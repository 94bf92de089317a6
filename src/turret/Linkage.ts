import { Matrix3, type Matrix4, type QuaternionLike, Ray, Vector3 } from 'three';

/** Below this sine, a direction counts as vertical. Rotations stored as float32 are ten times closer than that. */
const VERTICAL = 1e-6;

/**
 * The dimensions of a turret at rest, in mount space: the axes of the base's parent, with the origin on the yaw pivot.
 *
 * However the parts are scaled, pitching keeps the bore in one upright plane. Yaw swings that plane onto the target,
 * and pitch is then a flat problem within it. Points of the plane are given by how far ahead and how high they are.
 */
export class Linkage {
  /** The yaw axis, and the axis of positive pitch in the coordinates of the barrel's parent. */
  readonly up: Vector3;
  readonly pitchAxis = new Vector3(-1, 0, 0);
  /** From (front, left, up) to mount space. Front is the bore's level heading, and positive yaw takes it left. */
  readonly axesToMount = new Matrix3();
  /** From (along, above, 1) the bore, in barrel units from the hinge, to (ahead, height, 1) in the plane, and back. */
  readonly barrelToPlane = new Matrix3();
  readonly planeToBarrel = new Matrix3();
  /** How far to the left of the yaw axis the plane lies. */
  side = 0;
  /** The muzzle from the hinge, in barrel units. */
  muzzleAlong = 0;
  muzzleAbove = 0;
  /** How far ahead of the yaw axis a point may be, and still be hit facing away with the barrel short of vertical. */
  overhang = 0;
  /** The pitch at which the bore is level. */
  levelPitch = 0;
  /** True while a part is scaled to nothing, which leaves the rest unmeasured. */
  collapsed = true;
  /** The muzzle and the bore's direction. */
  readonly restBore = new Ray();

  constructor(up: Vector3) {
    this.up = up;
  }

  /** Turns a vector in mount space into its (front, left, up), in place. */
  toAxes(vector: Vector3): Vector3 {
    const e = this.axesToMount.elements;
    const { x, y, z } = vector;
    vector.x = e[0] * x + e[1] * y + e[2] * z;
    vector.y = e[3] * x + e[4] * y + e[5] * z;
    vector.z = e[6] * x + e[7] * y + e[8] * z;
    return vector;
  }

  /**
   * Hinge space has the axes of the barrel's parent, with the origin on the pitch pivot. `bore` and `rest`, the
   * barrel's rotation, are given in it, and `hingeToMount` leads out of it.
   */
  measure(bore: Ray, rest: QuaternionLike, hingeToMount: Matrix4): void {
    this.collapsed = hingeToMount.determinant() === 0 || !(bore.direction.lengthSq() > 0);
    if (this.collapsed) return;
    const { up, pitchAxis } = this;
    const { origin, direction } = bore;
    const linear = hingeToMount.clone().setPosition(0, 0, 0);
    const hingeUp = up.clone().transformDirection(linear.clone().invert());
    const heading = levelHeading(direction, hingeUp, rest, up);
    pitchAxis.crossVectors(heading, hingeUp);
    const front = heading.clone().applyMatrix4(linear).projectOnPlane(up).normalize();
    this.axesToMount.fromArray([...front, ...up.clone().cross(front), ...up]);
    const above = pitchAxis.clone().cross(direction);
    const hinge = this.toAxes(origin.clone().projectOnVector(pitchAxis).applyMatrix4(hingeToMount));
    const [alongUnit, aboveUnit] = [direction, above].map((unit) => this.toAxes(unit.clone().applyMatrix4(linear)));
    this.barrelToPlane.set(alongUnit.x, aboveUnit.x, hinge.x, alongUnit.z, aboveUnit.z, hinge.z, 0, 0, 1);
    this.planeToBarrel.copy(this.barrelToPlane).invert();
    this.side = hinge.y;
    this.muzzleAlong = origin.dot(direction);
    this.muzzleAbove = origin.dot(above);
    this.overhang = Math.abs(this.muzzleAbove) * (Math.abs(aboveUnit.x) + Math.abs(alongUnit.x)) - hinge.x;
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
