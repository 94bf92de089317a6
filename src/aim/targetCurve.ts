import type { Vector3 } from 'three';
import { Memo } from '../math/Memo.js';
import type { VectorCubic } from '../math/vectorCubic.js';
import { keyVector, type SlopeRule } from '../path/KeyedVector.js';
import { listedStops } from '../path/KeyStops.js';
import type { Spacing } from '../path/keys.js';
import type { PathGeometry } from '../path/PathGeometry.js';

const hasTarget = (geometry: PathGeometry, stop: number): boolean => typeof geometry.stop(stop).lookAt === 'object';

/** The harmonic mean of two speeds, along the mean of their directions. So a far target pulls little, and a turn is slow. */
const harmonicSlope: SlopeRule = (change, beside, span) =>
  beside.divideScalar(span).lerp(change, beside.length() / (beside.length() + change.length()) || 0);

/**
 * The curve through the points that the waypoints look at, leg by leg. `velocityAt` gives the camera's, at a leg's
 * start (0) or end (1). Where that has a step, the curve takes up as much as it can, so that the turn rate has none.
 */
export function targetCurve(
  geometry: PathGeometry,
  spacing: Spacing,
  velocityAt: (leg: number, end: number) => Vector3,
): Memo<VectorCubic> {
  const stops = listedStops(geometry, geometry.select('target', hasTarget));
  const { row, cubicOver } = keyVector(geometry, spacing, stops, 'lookAt', harmonicSlope);
  return new Memo((leg) => {
    const gap = row.gapOn(leg);
    const cubic = cubicOver(gap);
    [gap.before, gap.after].forEach((neighbour, end) => {
      if (!neighbour?.span) return;
      const step = velocityAt(leg, end).addScaledVector(velocityAt(leg + 2 * end - 1, 1 - end), -1 / neighbour.span);
      cubic[2 + end].add(step.divideScalar(2).clampLength(0, gap.from.distanceTo(gap.to)));
    });
    return cubic;
  });
}
