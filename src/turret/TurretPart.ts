import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { checkObject3D, readRotation } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import { isUnplaced } from '../scene/sceneGraph.js';

const pose = /* @__PURE__ */ new Quat();

/** An object that the turret turns, and the rotation that it had to begin with. */
export class TurretPart {
  readonly object: Object3D;
  /** The option that named the object, for error messages. */
  readonly label: string;
  readonly rest = new Quat();

  constructor(object: unknown, label: string) {
    this.object = checkObject3D(object, label);
    this.label = label;
    this.rest.copy(readRotation(this.object.quaternion, `${label}.quaternion`));
  }

  /** Takes over an object that was placed by its matrix alone, which the first `updateMatrix` would otherwise wipe. */
  adoptMatrix(): void {
    const { object } = this;
    if (object.matrixAutoUpdate || !isUnplaced(object)) return;
    object.applyMatrix4(new Matrix4());
    this.rest.copy(readRotation(object.quaternion, `${this.label}.quaternion`));
  }

  /** From the object's coordinates at rest to its parent's, with the origin moved to the point that it turns about. */
  restMatrix(): Matrix4 {
    const { pivot, scale } = this.object;
    const matrix = new Matrix4().compose(new Vector3(), new Quaternion().copy(this.rest), scale);
    return pivot ? matrix.multiply(new Matrix4().makeTranslation(pivot.clone().negate())) : matrix;
  }

  /** Turns the object from rest by `turn`, a rotation in its parent's coordinates. Returns whether that moved it. */
  turnBy(turn: Quat): boolean {
    const { object } = this;
    const moved = !pose.setProduct(turn, this.rest).equals(object.quaternion);
    // Each write recomputes the object's Euler angles, so an idle turret makes none.
    if (moved) object.quaternion.copy(pose);
    if (!object.matrixAutoUpdate) object.updateMatrix();
    return moved;
  }
}
