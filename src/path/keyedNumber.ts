import { wrapAngle } from '../core/range.js';
import type { Cubics } from '../math/Cubics.js';
import { fillKeys } from '../math/fillKeys.js';
import { monotoneCurve, type Spacing } from '../math/monotone.js';

/**
 * A smooth curve through the values that some waypoints give, or nothing if none gives one. An angle on a closed
 * path comes back to its first value the short way, so that a barrel roll is not unwound at the seam.
 */
export function keyedNumber(keys: (number | undefined)[], spacing: Spacing, isAngle: boolean): Cubics | undefined {
  const first = keys.findIndex((key) => key !== undefined);
  if (first < 0) return;
  const legs = keys.length - 1;
  let last = legs - 1;
  while (last > first && keys[last] === undefined) last--;
  const back = isAngle && spacing.closed ? (keys[last] as number) - (keys[first] as number) : 0;
  const wound = back - wrapAngle(back);

  const filled = fillKeys(keys, spacing, (given, gaps) => {
    given[given.length - 1] += wound;
    const curve = monotoneCurve(given, gaps);
    return (leg, share) => curve.at({ leg, share }).value;
  });
  // The blend round the seam ran on past the last key, so the part of it after the seam is a lap ahead.
  for (let index = 0; index < first; index++) filled[index] -= wound;
  if (first === 0) filled[legs] += wound;
  return monotoneCurve(filled, spacing);
}
