import { Vector3 } from 'three';
import type { Quat } from '../math/Quat.js';
import type { ViewAxes } from '../scene/Orbit.js';

const axis = /* @__PURE__ */ new Vector3();

/** Turns a view to the left and upward, in radians, and leaves its horizon as it is. */
export function turnLevel(rotation: Quat, yaw: number, pitch: number, { up, nose }: ViewAxes): void {
  axis.copy(nose.left).applyQuaternion(rotation).projectOnPlane(up).normalize();
  rotation.setTurned(rotation, axis, -pitch).setTurned(rotation, up, yaw);
}
