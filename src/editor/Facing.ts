import { Quaternion, type Vector3 } from 'three';
import { Frame } from '../math/Frame.js';
import type { WaypointPath } from '../path/WaypointPath.js';

const frame = /* @__PURE__ */ new Frame();
const nose = /* @__PURE__ */ new Quaternion();

/**
 * Converts between a waypoint's `quaternion`, which is the travelling object's own, and its frame, whose +Z is the
 * way that it faces and +Y its up.
 */
export class Facing {
  /** The object's nose, as a unit vector in its own coordinates. */
  readonly #forward: Vector3;

  constructor(forward: Vector3) {
    this.#forward = forward;
  }

  /** The frame at a waypoint. One with no orientation of its own faces along the path. */
  getFrame(path: WaypointPath, index: number, target: Quaternion): Quaternion {
    const { position, quaternion, lookAt, roll = 0 } = path.waypoints[index];
    if (quaternion) return target.multiplyQuaternions(quaternion, this.#nose(path));
    if (!lookAt || lookAt.equals(position)) return path.getFrameAtDistance(path.getWaypointDistance(index), target);
    frame.forward.subVectors(lookAt, position).normalize();
    frame.roll = roll;
    return frame.level(path.course.settings.up).lean().toQuaternion(target);
  }

  /** The object's own quaternion that gives it this frame. */
  toQuaternion(path: WaypointPath, facing: Quaternion, target: Quaternion): Quaternion {
    return target.multiplyQuaternions(facing, this.#nose(path).invert());
  }

  #nose(path: WaypointPath): Quaternion {
    return frame.fitModel(this.#forward, path.waypoints.length ? path.course.settings.up : path.up).toQuaternion(nose);
  }
}
