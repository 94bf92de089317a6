import { Vector3 } from 'three';
import type { PathGeometry } from '../path/PathGeometry.js';

/** The Bézier handle that gives a leg the shape that it has, at its start (`t` 0) or its end (1). It points into the leg. */
export function handleOf({ spline }: PathGeometry, leg: number, t: number): Vector3 {
  return spline.derivative({ distance: 0, leg, t }, new Vector3()).divideScalar(t === 0 ? 3 : -3);
}
