import { lerp } from '../core/lerp.js';
import { falloff } from '../math/falloff.js';
import { fovOf, heightOf } from '../math/lens.js';

/** Tracking is whole where the camera is this many times as far from two targets as they are apart, and over at the second. */
const FAR_OFF = 0.85;
const CLOSE_BY = 0.35;
/** Two views show one size if that changes by under the first share of what the lens does, and not at all above the second. */
const SAME_SIZE = 0.25;
const OTHER_SIZE = 0.6;
/** The size counts as changing by this much more, or a lens that hardly changes would start to breathe with the range. */
const LEAST_GROWTH = 0.04;

/**
 * How closely a move keeps to the point that goes from one target to the next, from 0 to 1, given how far apart they
 * are as a share of their distance from the camera. The rest of it is the plain turn from view to view.
 */
export function trackingWeight(spread: number): number {
  return falloff(1 / spread, FAR_OFF, CLOSE_BY);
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
  return tracking * falloff((growth + LEAST_GROWTH) / Math.abs(Math.log(widening)), SAME_SIZE, OTHER_SIZE);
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
