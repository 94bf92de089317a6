import { Quaternion, type QuaternionLike } from 'three';
import { badNumber } from '../core/check.js';
import { cosine } from '../core/easings.js';
import { turnToward } from '../core/rotation.js';

const inner = /* @__PURE__ */ new Quaternion();
const outer = /* @__PURE__ */ new Quaternion();

/** Turns from `a` about one axis by `t` times the shorter angle to `b`. Extrapolates outside 0..1. */
export function slerpRotation(
  a: QuaternionLike,
  b: QuaternionLike,
  t: number,
  target: Quaternion = new Quaternion(),
): Quaternion {
  return turnToward(a, b, t, Infinity, target);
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
  target?: Quaternion,
): Quaternion {
  return slerpRotation(slerpRotation(b, c, t, inner), slerpRotation(a, d, t, outer), 2 * t * (1 - t), target);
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
  return turnToward(from, to, 1, maxAngle, target);
}
