import type { Vector3 } from 'three';
import { type PointInput, readPoint } from '../adapters/input.js';

/** A sum of coordinates below this is surely one that `readPoint` accepts. */
const SOUND = 1e29;

/**
 * Reads again a point that `readPoint` once passed, and that its owner may have edited since. It does not allocate,
 * but it overwrites `target` even when it throws.
 */
export function readLivePoint(point: PointInput, label: string, target: Vector3): void {
  if ('x' in point) {
    target.x = +point.x;
    target.y = +point.y;
    target.z = +point.z;
  } else {
    target.x = +point[0];
    target.y = +point[1];
    target.z = +point[2];
  }
  if (!(Math.abs(target.x) + Math.abs(target.y) + Math.abs(target.z) < SOUND)) readPoint(point, label);
}
