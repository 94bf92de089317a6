import { lerp } from './lerp.js';

/** Holds `value` inside min..max. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

/** Brings `value` into 0..period. Rounding can give `period` itself for a value just under 0. */
export function wrap(value: number, period: number): number {
  return clamp(value - Math.floor(value / period) * period, 0, period);
}

/** Brings an angle in radians into −π..π. */
export function wrapAngle(angle: number): number {
  return angle - Math.round(angle / (2 * Math.PI)) * (2 * Math.PI);
}

/**
 * Maps `value` from one range onto another, extrapolating outside it. Either range may run backwards.
 * Throws a `RangeError` if the source range is empty.
 */
export function rescale(fromMin: number, fromMax: number, toMin: number, toMax: number, value: number): number {
  if (fromMin === fromMax) throw new RangeError(`fromMin and fromMax are both ${fromMin}: the source range is empty`);
  return lerp(toMin, toMax, (value - fromMin) / (fromMax - fromMin));
}

/** `rescale`, held inside the target range whichever way that runs. */
export function rescaleClamped(fromMin: number, fromMax: number, toMin: number, toMax: number, value: number): number {
  const inside = clamp(value, Math.min(fromMin, fromMax), Math.max(fromMin, fromMax));
  return clamp(rescale(fromMin, fromMax, toMin, toMax, inside), Math.min(toMin, toMax), Math.max(toMin, toMax));
}
