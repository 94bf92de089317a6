import type { Object3D } from 'three';
import { outOfRange } from '../input/check.js';
import { Quat } from '../math/Quat.js';
import type { ModelAxes } from './ModelAxes.js';
import type { WorkingPose } from './Pose.js';
import type { WorldPose } from './WorldPose.js';

/** An object that a camera looks through, wherever others have moved it. */
export class Viewpoint {
  readonly #source: WorldPose;
  readonly #label: string;
  /** What to multiply its quaternion by, for the camera's nose to face the same way. Undefined if nothing. */
  readonly #turn: Quat | undefined;

  /** `label` names the source in errors, and `owner` whatever moves the camera. Throws a `TypeError` if it would chase itself. */
  constructor(source: WorldPose, camera: Object3D, nose: ModelAxes, label: string, owner: string) {
    for (let node: Object3D | null = source.writer.object; node; node = node.parent)
      if (node === camera)
        throw new TypeError(
          `${label} is the ${owner}'s own camera, or moves with it: use a spare camera as a stand-in`,
        );
    const own = source.nose.toQuaternion(new Quat());
    this.#source = source;
    this.#label = label;
    this.#turn = own.equals(nose.toQuaternion(new Quat())) ? undefined : nose.adapt(own);
  }

  /** Fills in the world pose in which the camera sees what the source does. Throws a `RangeError` if that is nowhere. */
  read(pose: WorkingPose): void {
    const { position, quaternion } = this.#source.read(pose);
    const sum = position.x + position.y + position.z + quaternion.w;
    if (!Number.isFinite(sum)) outOfRange(`a part of the ${this.#label}'s pose`, sum, 'a finite number');
    if (this.#turn) quaternion.setProduct(quaternion, this.#turn);
  }
}
