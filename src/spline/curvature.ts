import { clamp } from '../core/range.js';
import { X, Y, Z } from './LegStore.js';
import { type Cursor, NUDGE, type Spline, slopeAt } from './Spline.js';

/** One over the radius of the turn, at the cursor's leg and parameter. */
export function curvatureAt({ data, rows }: Spline, cursor: Cursor): number {
  const row = rows[cursor.leg];
  // A stall has no curvature of its own, and it comes at the end of a leg far more often than inside one.
  const t = clamp(cursor.t, NUDGE / 1e3, 1 - NUDGE / 1e3);
  const x = slopeAt(data, row + X, t);
  const y = slopeAt(data, row + Y, t);
  const z = slopeAt(data, row + Z, t);
  const bendX = bendAt(data, row + X, t);
  const bendY = bendAt(data, row + Y, t);
  const bendZ = bendAt(data, row + Z, t);
  const crossSq = (y * bendZ - z * bendY) ** 2 + (z * bendX - x * bendZ) ** 2 + (x * bendY - y * bendX) ** 2;
  const speedSq = x * x + y * y + z * z;
  // Speed that only changes along the line of travel, to within rounding, is no turn.
  const bendSq = bendX * bendX + bendY * bendY + bendZ * bendZ;
  return crossSq > 1e-28 * bendSq * bendSq && speedSq > 0 ? Math.sqrt(crossSq / speedSq) / speedSq : 0;
}

function bendAt(c: Float64Array, at: number, t: number): number {
  return 2 * c[at + 2] + 6 * t * c[at + 3];
}
