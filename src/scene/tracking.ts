import { lerp } from '../core/lerp.js';
import { falloff } from '../math/falloff.js';
import { fovOf, heightOf } from '../math/lens.js';

/**
 * How closely a move keeps to the point that goes from one target to the next, from 0 to 1, given how far apart they
 * are as a share of their distance from the camera. The rest of it is the plain turn from view to view.
 */
export function trackingWeight(spread: number): number {
  return falloff(1 / spread, 0.85, 0.35);
}

/** Corrects the fov of a pose that is a share of the way between two views, at a range from their subject. */
export type DollyZoom = (pose: { fov: number }, range: number, share: number) => void;

/** How far two views show a subject at one size from different ranges, up to `tracking`. NaN without both fovs. */
export function sizeWeight(
  fromFov: number,
  fromRange: number,
  toFov: number,
  toRange: number,
  tracking: number,
): number {
  const widening = heightOf(toFov) / heightOf(fromFov);
  const growth = Math.abs(Math.log((widening * toRange) / fromRange));
  // A lens that hardly changes must not start to breathe with the range.
  return tracking * falloff((growth + 0.04) / Math.abs(Math.log(widening)), 0.25, 0.6);
}

/** Takes a pose's fov some way toward the one that shows a height at a range. */
export function keepSize(pose: { fov: number }, height: number, range: number, weight: number): void {
  if (weight) pose.fov = lerp(pose.fov, fovOf(height / range), weight);
}

/** Keeps a subject's size, as far as two views show it at one size from different ranges. Without both fovs, it does nothing. */
export function dollyZoom(
  fromFov: number,
  fromRange: number,
  toFov: number,
  toRange: number,
  tracking: number,
): DollyZoom {
  const from = fromRange * heightOf(fromFov);
  const to = toRange * heightOf(toFov);
  const weight = sizeWeight(fromFov, fromRange, toFov, toRange, tracking);
  return (pose, range, share) => keepSize(pose, lerp(from, to, share), range, weight);
}
