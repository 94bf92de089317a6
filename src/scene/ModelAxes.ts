import type { Object3D, Vector3 } from 'three';
import { Frame } from '../math/Frame.js';
import { Quat } from '../math/Quat.js';
import { defaultForward } from './facing.js';

/** Which way a model faces, as a frame in its own coordinates. */
export class ModelAxes extends Frame {
  readonly #undo = new Quat();

  constructor(object: Object3D, forward: Vector3 = defaultForward(object)) {
    super();
    this.fitModel(forward, object.up).toQuaternion(this.#undo).invert();
  }

  /** The rotation that lines the model up with a frame. */
  align(frame: Frame, target: Quat): Quat {
    return target.setProduct(frame.toQuaternion(target), this.#undo);
  }
}
