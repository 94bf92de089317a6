import { Matrix4, type Object3D, Vector3 } from 'three';
import { normalize } from '../math/direction.js';
import { Frame } from '../math/Frame.js';
import type { ModelAxes } from './ModelAxes.js';
import type { WorkingPose } from './Pose.js';
import { readWorldMatrix } from './sceneGraph.js';

const toParent = /* @__PURE__ */ new Matrix4();
const spaceToWorld = /* @__PURE__ */ new Matrix4();
const frame = /* @__PURE__ */ new Frame();
const swing = /* @__PURE__ */ new Vector3();

/** Carries a pose from the coordinates of `space` into those of an object's parent. */
export function enterParent(
  pose: WorkingPose,
  space: Object3D | null,
  object: Object3D,
  axes: ModelAxes | undefined,
): void {
  changeSpace(pose, space, object.parent, axes);
  // A parent scaled to nothing has no coordinates to be in, and its children cannot be seen.
  if (!Number.isFinite(pose.position.x + pose.position.y + pose.position.z)) pose.position.copy(object.position);
}

/**
 * Carries a pose from one object's coordinates into another's; `null` is the world. The nose and the top go through
 * as directions, which stays right under uneven scale and mirroring. Without `axes`, only the position does.
 */
export function changeSpace(
  pose: WorkingPose,
  from: Object3D | null,
  to: Object3D | null,
  axes: ModelAxes | undefined,
): void {
  readWorldMatrix(to, toParent).invert().multiply(readWorldMatrix(from, spaceToWorld));
  pose.position.applyMatrix4(toParent);
  if (!axes) return;
  toParent.setPosition(0, 0, 0);
  normalize(frame.forward.copy(axes.forward).applyQuaternion(pose.quaternion).applyMatrix4(toParent));
  normalize(frame.up.copy(axes.up).applyQuaternion(pose.quaternion).applyMatrix4(toParent));
  axes.align(frame.level(frame.up), pose.quaternion);
}

/** Moves a pose's position so that the object's origin lands there, though it turns about its `pivot`. A `way` of −1 undoes that. */
export function allowForPivot(pose: WorkingPose, { pivot, scale }: Object3D, way = 1): WorkingPose {
  if (pivot)
    pose.position.addScaledVector(swing.copy(pivot).multiply(scale).applyQuaternion(pose.quaternion).sub(pivot), way);
  return pose;
}
