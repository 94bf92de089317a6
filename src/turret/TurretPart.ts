import { type Bone, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { checkObject3D, readRotation } from '../input/points.js';
import { NO_TURN, Quat } from '../math/Quat.js';
import { isUnplaced } from '../scene/sceneGraph.js';
import { BoneAnimation } from './BoneAnimation.js';
import type { Motion } from './chase.js';

const pose = /* @__PURE__ */ new Quat();
const axisTurn = /* @__PURE__ */ new Quat();

const AXES = ['x', 'y', 'z'] as const;

/** An object that the turret turns, and the rotation that it had to begin with. */
export class TurretPart {
  readonly object: Object3D;
  /** The option that named the object, for error messages. */
  readonly label: string;
  readonly rest = new Quat();
  /** Only a bone shares its rotation. That of any other object is the turret's alone. */
  #animation: BoneAnimation | null = null;
  /** What its motor turns it about, in its parent's coordinates. */
  #axis = new Vector3();
  /** The only Euler angle that changes, if that axis is X, Y or Z and the rest pose is turned about no other. */
  #eulerAxis: (typeof AXES)[number] | undefined;
  #eulerSign = 1;
  #eulerAtRest = 0;

  constructor(object: unknown, label: string) {
    this.object = checkObject3D(object, label);
    this.label = label;
    this.rest.copy(readRotation(this.object.quaternion, `${label}.quaternion`));
  }

  /** Whether an animation holds it away from rest. */
  get isAnimated(): boolean {
    return this.#animation !== null && !this.#animation.pose.equals(this.rest);
  }

  /** Takes the object over. One that was placed by its matrix alone would be wiped by the first `updateMatrix`. */
  adopt(): void {
    const { object } = this;
    if (!object.matrixAutoUpdate && isUnplaced(object)) {
      object.applyMatrix4(new Matrix4());
      this.rest.copy(readRotation(object.quaternion, `${this.label}.quaternion`));
    }
    if ((object as Bone).isBone) this.#animation = new BoneAnimation(this.rest);
  }

  /** From the object's coordinates at rest to its parent's, with the origin moved to the point that it turns about. */
  restMatrix(): Matrix4 {
    const { pivot, scale } = this.object;
    const matrix = new Matrix4().compose(new Vector3(), new Quaternion().copy(this.rest), scale);
    return pivot ? matrix.multiply(new Matrix4().makeTranslation(pivot.clone().negate())) : matrix;
  }

  /** Sets the unit axis for `turnTo`. */
  setAxis(axis: Vector3): void {
    const { rest } = this;
    const name = AXES.find((name) => AXES.every((other) => other === name || (axis[other] === 0 && rest[other] === 0)));
    this.#axis = axis;
    this.#eulerAxis = this.#animation ? undefined : name;
    this.#eulerSign = name ? Math.sign(axis[name]) : 1;
    this.#eulerAtRest = name ? 2 * Math.atan2(rest[name], rest.w) : 0;
  }

  /**
   * Does what `turnBy` does, for a motor's angle about the axis. Where it can it writes the Euler angle, because three
   * gets a quaternion from that far sooner than the other way round.
   */
  turnTo({ position: angle }: Motion): boolean {
    const name = this.#eulerAxis;
    if (name === undefined) return this.turnBy(axisTurn.setTurned(NO_TURN, this.#axis, angle));
    const { object } = this;
    const { rotation } = object;
    const turned = this.#eulerAtRest + this.#eulerSign * angle;
    const x = name === 'x' ? turned : 0;
    const y = name === 'y' ? turned : 0;
    const z = name === 'z' ? turned : 0;
    const moved = rotation.x !== x || rotation.y !== y || rotation.z !== z;
    if (moved) rotation.set(x, y, z);
    if (!object.matrixAutoUpdate) object.updateMatrix();
    return moved;
  }

  /** Turns the object from rest, or from its animation, by `turn` in its parent's coordinates. Returns whether that moved it. */
  turnBy(turn: Quat): boolean {
    const { object } = this;
    if (this.#animation) this.#animation.addTurn(turn, object.quaternion, pose);
    else pose.setProduct(turn, this.rest);
    const { quaternion } = object;
    const moved = !pose.equals(quaternion);
    // Each write recomputes the object's Euler angles, so an idle turret makes none.
    if (moved) quaternion.copy(pose);
    if (!object.matrixAutoUpdate) object.updateMatrix();
    return moved;
  }
}
