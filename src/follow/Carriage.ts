import type { Object3D } from 'three';
import { WorkingPose } from '../scene/Pose.js';
import { PoseWriter } from '../scene/PoseWriter.js';

const previous = /* @__PURE__ */ new WorkingPose();

/** An object that a follower moves. While the follower is at rest, others are free to move it. */
export class Carriage {
  readonly writer: PoseWriter;
  /** The pose to fill in for `commit`. Until then, it is the one last shown. */
  readonly #pose = new WorkingPose();

  constructor(object: Object3D) {
    this.writer = new PoseWriter(object);
  }

  /** Whether the object is where it was last put, and if it `isTurned` by the follower, facing as it was. */
  isInPlace(isTurned: boolean): boolean {
    const { position, quaternion } = this.writer.object;
    return this.#pose.position.equals(position) && (!isTurned || this.#pose.quaternion.equals(quaternion));
  }

  /** The pose to fill in for `commit`. */
  begin(force: boolean): WorkingPose {
    if (!force) previous.copy(this.#pose);
    return this.#pose;
  }

  /** Writes the pose from `begin`, unless it is the same as last time and there is no `force`. Returns whether the object moved. */
  commit(force: boolean): boolean {
    return (force || !this.#pose.equals(previous)) && this.writer.write(this.#pose);
  }
}
