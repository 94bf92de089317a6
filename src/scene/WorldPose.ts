import type { Object3D, Vector3 } from 'three';
import { NO_TURN } from '../math/Quat.js';
import { axesOf, type ModelAxes } from './ModelAxes.js';
import { WorkingPose } from './Pose.js';
import { PoseWriter } from './PoseWriter.js';
import { isPlaced } from './sceneGraph.js';
import { allowForPivot, changeSpace, enterParent } from './spaces.js';

const local = /* @__PURE__ */ new WorkingPose();

/** Reads and writes an object's pose in world coordinates, whatever its parents do. */
export class WorldPose {
  readonly writer: PoseWriter;
  readonly nose: ModelAxes;

  /** `forward` is the object's nose, if not the usual one, and `lens` the camera inside it, if it is a rig. */
  constructor(object: Object3D, forward?: Vector3, lens?: Object3D) {
    this.writer = new PoseWriter(object, lens);
    this.nose = axesOf(object, forward);
  }

  read(pose: WorkingPose = new WorkingPose()): WorkingPose {
    const { object } = this.writer;
    this.writer.read(pose);
    if (object.matrixAutoUpdate && !object.pivot && !isPlaced(object.parent)) return pose;
    pose.position.set(0, 0, 0);
    pose.quaternion.copy(NO_TURN);
    changeSpace(pose, object, null, this.nose);
    return pose;
  }

  /** Returns whether that moved the object. */
  write(pose: WorkingPose): boolean {
    const { object } = this.writer;
    local.copy(pose);
    if (isPlaced(object.parent)) enterParent(local, null, object, this.nose);
    return this.writer.write(allowForPivot(local, object));
  }
}
