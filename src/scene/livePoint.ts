import { Matrix4, type Object3D, type Vector3 } from 'three';
import { LARGEST } from '../input/check.js';
import { isObject3D, type PointInput, readPoint } from '../input/points.js';
import { isPlaced, readWorldMatrix, readWorldPosition } from './sceneGraph.js';

const matrix = /* @__PURE__ */ new Matrix4();

/** Where an object or a world point is now, in the coordinates of `space`. Throws an error that names `label` if it is nowhere. */
export function readPointIn(
  space: Object3D | null,
  live: Object3D | PointInput,
  label: string,
  target: Vector3,
): Vector3 {
  if (isObject3D(live)) readWorldPosition(live, target);
  else if ((live as Vector3).isVector3) target.copy(live as Vector3);
  else readPoint(live, label, target);
  if (!(target.length() < LARGEST)) readPoint(target, label);
  if (!isPlaced(space)) return target;
  target.applyMatrix4(readWorldMatrix(space, matrix).invert());
  // A space that is scaled to nothing has no coordinates.
  return Number.isFinite(target.length()) ? target : target.set(0, 0, 0);
}
