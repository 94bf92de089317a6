import { Vector3 } from 'three';
import type { PathGeometry } from '../path/PathGeometry.js';

/** The Bézier handle that gives a leg the shape that it has, at its start (`t` 0) or its end (1). It points into the leg. */
export function handleOf({ spline }: PathGeometry, leg: number, t: number): Vector3 {
  return spline.derivative({ distance: 0, leg, t }, new Vector3()).divideScalar(t === 0 ? 3 : -3);
}

/** The unit direction of travel at a leg's start (`t` 0) or its end (1). The leg must move, and may be on another lap. */
export function tangentOf(geometry: PathGeometry, leg: number, t: number): Vector3 {
  return geometry.spline.tangent({ distance: 0, leg: geometry.wrapLeg(leg), t }, new Vector3());
}
