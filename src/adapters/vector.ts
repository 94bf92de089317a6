import { Vector3, type Vector3Like } from 'three';
import { hermite } from '../core/cubic.js';
import { cosine } from '../core/easings.js';
import { bilerp, trilerp } from '../core/lerp.js';
import { badNumber } from '../input/check.js';
import { swingVector } from '../math/direction.js';

/** `lerp` on each coordinate. */
export function lerpVector(a: Vector3Like, b: Vector3Like, t: number, target: Vector3 = new Vector3()): Vector3 {
  const rest = 1 - t;
  return target.set(rest * a.x + t * b.x, rest * a.y + t * b.y, rest * a.z + t * b.z);
}

/** `lerpCosine` on each coordinate. */
export function lerpVectorCosine(a: Vector3Like, b: Vector3Like, t: number, target?: Vector3): Vector3 {
  return lerpVector(a, b, cosine(t), target);
}

/** `bilerp` on each coordinate. */
export function bilerpVector(
  v00: Vector3Like,
  v10: Vector3Like,
  v01: Vector3Like,
  v11: Vector3Like,
  u: number,
  v: number,
  target: Vector3 = new Vector3(),
): Vector3 {
  return target.set(
    bilerp(v00.x, v10.x, v01.x, v11.x, u, v),
    bilerp(v00.y, v10.y, v01.y, v11.y, u, v),
    bilerp(v00.z, v10.z, v01.z, v11.z, u, v),
  );
}

/** `trilerp` on each coordinate. */
export function trilerpVector(
  v000: Vector3Like,
  v100: Vector3Like,
  v010: Vector3Like,
  v110: Vector3Like,
  v001: Vector3Like,
  v101: Vector3Like,
  v011: Vector3Like,
  v111: Vector3Like,
  u: number,
  v: number,
  w: number,
  target: Vector3 = new Vector3(),
): Vector3 {
  return target.set(
    trilerp(v000.x, v100.x, v010.x, v110.x, v001.x, v101.x, v011.x, v111.x, u, v, w),
    trilerp(v000.y, v100.y, v010.y, v110.y, v001.y, v101.y, v011.y, v111.y, u, v, w),
    trilerp(v000.z, v100.z, v010.z, v110.z, v001.z, v101.z, v011.z, v111.z, u, v, w),
  );
}

/** `hermite` on each coordinate. `tension` and `bias` default to 0. */
export function hermiteVector(
  a: Vector3Like,
  b: Vector3Like,
  c: Vector3Like,
  d: Vector3Like,
  t: number,
  tension = 0,
  bias = 0,
  target: Vector3 = new Vector3(),
): Vector3 {
  return target.set(
    hermite(a.x, b.x, c.x, d.x, t, tension, bias),
    hermite(a.y, b.y, c.y, d.y, t, tension, bias),
    hermite(a.z, b.z, c.z, d.z, t, tension, bias),
  );
}

/** `catmullRom` on each coordinate. */
export function catmullRomVector(
  a: Vector3Like,
  b: Vector3Like,
  c: Vector3Like,
  d: Vector3Like,
  t: number,
  target?: Vector3,
): Vector3 {
  return hermiteVector(a, b, c, d, t, 0, 0, target);
}

/** `cubic` on each coordinate. */
export function cubicVector(
  a: Vector3Like,
  b: Vector3Like,
  c: Vector3Like,
  d: Vector3Like,
  t: number,
  target?: Vector3,
): Vector3 {
  return hermiteVector(a, b, c, d, t, -1, 0, target);
}

/**
 * Swings the direction from `a` to `b` at an even rate, while the length goes by `lerp`. Opposite vectors make a
 * half turn about one fixed perpendicular, and a zero vector takes the other's direction.
 */
export function slerpVector(a: Vector3Like, b: Vector3Like, t: number, target: Vector3 = new Vector3()): Vector3 {
  return swingVector(a, b, t, target);
}

/** Moves from `from` toward `to` by at most `maxDistance`, landing on it exactly. A negative step is a `RangeError`. */
export function stepVector(
  from: Vector3Like,
  to: Vector3Like,
  maxDistance: number,
  target: Vector3 = new Vector3(),
): Vector3 {
  if (!(maxDistance >= 0)) badNumber('maxDistance', maxDistance, '0 or more');
  const gap = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2 + (to.z - from.z) ** 2);
  return lerpVector(from, to, gap <= maxDistance ? 1 : maxDistance / gap, target);
}
