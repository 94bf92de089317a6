import { type Bone, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { checkObject3D, readRotation } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import { isUnplaced } from '../scene/sceneGraph.js';
import { BoneAnimation } from './BoneAnimation.js';

const pose = /* @__PURE__ */ new Quat();

/** An object that the turret turns, and the rotation that it had to begin with. */
export class TurretPart {
  readonly object: Object3D;
  /** The option that named the object, for error messages. */
  readonly label: string;
  readonly rest = new Quat();
  /** Only a bone shares its rotation. That of any other object is the turret's alone. */
  #animation: BoneAnimation | null = null;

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

  /** Turns the object from rest, or from its animation, by `turn` in its parent's coordinates. Returns whether that moved it. */
  turnBy(turn: Quat): boolean {
    const { object } = this;
    if (this.#animation) this.#animation.addTurn(turn, object.quaternion, pose);
    else pose.setProduct(turn, this.rest);
    const moved = !pose.equals(object.quaternion);
    // Each write recomputes the object's Euler angles, so an idle turret makes none.
    if (moved) object.quaternion.copy(pose);
    if (!object.matrixAutoUpdate) object.updateMatrix();
    return moved;
  }
}
