import { Quaternion, type QuaternionLike } from 'three';
import { cosine } from '../core/easings.js';
import { badNumber } from '../input/check.js';
import { Quat } from '../math/Quat.js';
import { blendFour, slerp } from '../math/slerp.js';

const result = /* @__PURE__ */ new Quat();

/** Turns from `a` about one axis by `t` times the shorter angle to `b`. Extrapolates outside 0..1. */
export function slerpRotation(
  a: QuaternionLike,
  b: QuaternionLike,
  t: number,
  target: Quaternion = new Quaternion(),
): Quaternion {
  return target.copy(slerp(a, b, t, result));
}

/** `slerpRotation` that starts and ends at rest. Outside 0..1 it folds back. */
export function slerpRotationCosine(a: QuaternionLike, b: QuaternionLike, t: number, target?: Quaternion): Quaternion {
  return slerpRotation(a, b, cosine(t), target);
}

/** Turns from `b` (t = 0) to `c` (t = 1), drawn on the way toward the turn between their neighbours `a` and `d`. */
export function blendRotation(
  a: QuaternionLike,
  b: QuaternionLike,
  c: QuaternionLike,
  d: QuaternionLike,
  t: number,
  target: Quaternion = new Quaternion(),
): Quaternion {
  return target.copy(blendFour(a, b, c, d, t, result));
}

/**
 * Turns from `from` toward `to` by at most `maxAngle` radians, and gives an exact copy of `to` on arrival.
 * A negative step is a `RangeError`.
 */
export function stepRotation(
  from: QuaternionLike,
  to: QuaternionLike,
  maxAngle: number,
  target: Quaternion = new Quaternion(),
): Quaternion {
  if (!(maxAngle >= 0)) badNumber('maxAngle', maxAngle, '0 or more');
  return target.copy(slerp(from, to, 1, result, maxAngle));
}
