import { Vector3 } from 'three';
import { hermiteBetween } from '../core/cubic.js';

/** Two vectors, and the slope at each for one unit of the share. */
export type VectorCubic = readonly [Vector3, Vector3, Vector3, Vector3];

const result = /* @__PURE__ */ new Vector3();

/** The vector at a share of the way along a cubic. The next call overwrites it. */
export function vectorAt(cubic: VectorCubic, share: number): Vector3 {
  result.x = hermiteBetween(cubic[0].x, cubic[1].x, cubic[2].x, cubic[3].x, share);
  result.y = hermiteBetween(cubic[0].y, cubic[1].y, cubic[2].y, cubic[3].y, share);
  result.z = hermiteBetween(cubic[0].z, cubic[1].z, cubic[2].z, cubic[3].z, share);
  return result;
}
