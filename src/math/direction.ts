import { lerp } from '../core/lerp.js';
import type { Xyz, XyzTarget } from './types.js';

/** Below this sine, two directions no longer fix a plane to turn in. */
const PARALLEL = 1e-12;

/** Scales a vector to unit length in place, or to zero if it is too short to square. Unlike three's, it never allocates. */
export function normalize<T extends XyzTarget>(vector: T): T {
  const { x, y, z } = vector;
  const lengthSq = x * x + y * y + z * z;
  const scale = lengthSq > 1e-200 ? 1 / Math.sqrt(lengthSq) : 0;
  vector.x = x * scale;
  vector.y = y * scale;
  vector.z = z * scale;
  return vector;
}

/**
 * Swings the direction of `a` toward that of `b` at an even rate, while the length goes by `lerp`. Opposite vectors
 * make a half turn about one fixed perpendicular, and a zero vector takes the other's direction.
 */
export function swingVector<T extends { set(x: number, y: number, z: number): T }>(
  a: Xyz,
  b: Xyz,
  t: number,
  target: T,
): T {
  const lengthA = Math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
  const lengthB = Math.sqrt(b.x * b.x + b.y * b.y + b.z * b.z);
  if (lengthA === 0 || lengthB === 0 || t === 0 || t === 1) {
    return target.set(lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t));
  }
  const x = a.x / lengthA;
  const y = a.y / lengthA;
  const z = a.z / lengthA;
  let axisX = (y * b.z - z * b.y) / lengthB;
  let axisY = (z * b.x - x * b.z) / lengthB;
  let axisZ = (x * b.y - y * b.x) / lengthB;
  const sine = Math.sqrt(axisX * axisX + axisY * axisY + axisZ * axisZ);
  const angle = t * Math.atan2(sine, (x * b.x + y * b.y + z * b.z) / lengthB);
  if (sine < PARALLEL) {
    axisY = Math.abs(y) < 0.9 ? 1 : 0;
    axisX = 1 - axisY;
    axisZ = 0;
  }
  const sideX = axisY * z - axisZ * y;
  const sideY = axisZ * x - axisX * z;
  const sideZ = axisX * y - axisY * x;
  const length = lerp(lengthA, lengthB, t);
  const along = length * Math.cos(angle);
  const across = (length * Math.sin(angle)) / Math.sqrt(sideX * sideX + sideY * sideY + sideZ * sideZ);
  return target.set(along * x + across * sideX, along * y + across * sideY, along * z + across * sideZ);
}
