import { type Camera, Matrix4, type PerspectiveCamera, Quaternion, Vector3 } from 'three';
import type { WaypointFields } from '../path/waypoint.js';
import type { PathHelper } from './PathHelper.js';

/** A half turn about Y, from a camera's own axes to its frame. */
const ABOUT_FACE = /* @__PURE__ */ new Quaternion(0, 1, 0, 0);

/** The waypoint, in the helper's coordinates, from which an object would see what the camera sees now. */
export function viewWaypoint(camera: Camera, helper: PathHelper): WaypointFields {
  camera.updateWorldMatrix(true, false);
  helper.updateWorldMatrix(true, false);
  const position = new Vector3();
  const frame = new Quaternion();
  new Matrix4()
    .copy(helper.matrixWorld)
    .invert()
    .multiply(camera.matrixWorld)
    .decompose(position, frame, new Vector3());
  const quaternion = helper.facing.toQuaternion(helper.path, frame.multiply(ABOUT_FACE), frame);
  return { position, quaternion, fov: (camera as PerspectiveCamera).fov };
}
