import type { Object3D, PerspectiveCamera } from 'three';
import { WorkingPose } from './Pose.js';

/** The one place that writes a pose and a lens to an object. */
export class PoseWriter {
  readonly object: Object3D;
  /** The camera, if the object is one that has a field of view. */
  readonly #lens: PerspectiveCamera | undefined;

  constructor(object: Object3D) {
    this.object = object;
    this.#lens = (object as PerspectiveCamera).isPerspectiveCamera ? (object as PerspectiveCamera) : undefined;
  }

  /** The object's pose as it stands. */
  read(pose: WorkingPose = new WorkingPose()): WorkingPose {
    pose.position.copy(this.object.position);
    pose.quaternion.copy(this.object.quaternion);
    pose.fov = this.#lens?.fov ?? 0;
    return pose;
  }

  /** Puts the object in a pose, and returns whether that moved it. */
  write(pose: WorkingPose): boolean {
    const { object } = this;
    const lens = this.#lens;
    const shifts = !pose.position.equals(object.position);
    const turns = !pose.quaternion.equals(object.quaternion);
    const zooms = lens !== undefined && pose.fov > 0 && pose.fov !== lens.fov;
    if (shifts) object.position.copy(pose.position);
    if (turns) object.quaternion.copy(pose.quaternion);
    if (!object.matrixAutoUpdate) object.updateMatrix();
    if (zooms) {
      lens.fov = pose.fov;
      lens.updateProjectionMatrix();
    }
    return shifts || turns || zooms;
  }
}
