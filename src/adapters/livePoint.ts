import type { Vector3 } from 'three';
import { type PointInput, readPoint } from './input.js';

/** A sum of coordinates below this is surely one that `readPoint` accepts. */
const SOUND = 1e29;

/**
 * Reads again a point that `readPoint` once passed, and that its owner may have edited since. It does not allocate,
 * but it overwrites `target` even when it throws.
 */
export function readLivePoint(point: PointInput, label: string, target: Vector3): void {
  let numeric: boolean;
  if ('x' in point) {
    numeric = typeof point.x === 'number' && typeof point.y === 'number' && typeof point.z === 'number';
    target.x = +point.x;
    target.y = +point.y;
    target.z = +point.z;
  } else {
    numeric = typeof point[0] === 'number' && typeof point[1] === 'number' && typeof point[2] === 'number';
    target.x = +point[0];
    target.y = +point[1];
    target.z = +point[2];
  }
  // JSON writes NaN as null, which would otherwise count as 0.
  if (!(numeric && Math.abs(target.x) + Math.abs(target.y) + Math.abs(target.z) < SOUND)) readPoint(point, label);
}
