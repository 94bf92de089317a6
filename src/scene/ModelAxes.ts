import type { Object3D, Vector3 } from 'three';
import { Frame } from '../math/Frame.js';
import { Quat } from '../math/Quat.js';
import { defaultForward } from './facing.js';

/** Which way a model faces, as a frame in its own coordinates. */
export class ModelAxes extends Frame {
  /** Takes the model's nose to +Z and its top to +Y. */
  readonly #undo: Quat;

  /** `forward` is the nose, a unit vector. `top` counts only where that is not along Z: there the top is +Y. */
  constructor(forward: Vector3, top: Vector3) {
    super();
    this.forward.copy(forward);
    this.#undo = this.level(Math.abs(forward.z) > 0.999 ? this.up : top)
      .toQuaternion(new Quat())
      .invert();
  }

  /** The rotation that lines the model up with a frame. */
  align(frame: Frame, target: Quat): Quat {
    return this.adapt(frame.toQuaternion(target));
  }

  /** The same for a frame's rotation, in place. */
  adapt(rotation: Quat): Quat {
    return rotation.setProduct(rotation, this.#undo);
  }
}

/** The axes of an object, whose nose is by default the one that three gives its kind. */
export function axesOf(object: Object3D, forward: Vector3 = defaultForward(object)): ModelAxes {
  return new ModelAxes(forward, object.up);
}
