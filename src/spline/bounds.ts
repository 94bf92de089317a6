import type { Xyz } from '../math/types.js';
import { END } from './LegStore.js';
import { cubicAt, type Spline } from './Spline.js';

/** A box is six numbers: the least x, y and z, and then the greatest. */
export const BOX_SIZE = 6;

/** Writes the tightest box round a leg to `at` in `target`. */
export function readBox({ data, rows }: Spline, leg: number, target: Float64Array, at: number): void {
  for (let axis = 0, terms = rows[leg]; axis < 3; axis++, terms += 4) {
    const start = data[terms];
    const slope = data[terms + 1];
    const square = data[terms + 2];
    const cube = data[terms + 3];
    const end = data[rows[leg] + END + axis];
    // The extremes are at the ends, or where the derivative is zero. This form of the quadratic formula loses no
    // digits, and a root that is NaN or infinite just fails the range test.
    const q = -(square + (square < 0 ? -1 : 1) * Math.sqrt(square * square - 3 * cube * slope));
    const t = q / (3 * cube);
    const u = slope / q;
    const atT = t > 0 && t < 1 ? cubicAt(data, terms, t) : start;
    const atU = u > 0 && u < 1 ? cubicAt(data, terms, u) : start;
    target[at + axis] = Math.min(start, end, atT, atU);
    target[at + 3 + axis] = Math.max(start, end, atT, atU);
  }
}

/** A squared distance from a point that no part of a leg is nearer than. Where the leg curves round the point, it is tight. */
export function leastGapSq({ data, rows }: Spline, leg: number, point: Xyz): number {
  // The squared distance is a sextic, and no less than the least of its Bernstein coefficients.
  let c0 = 0;
  let c1 = 0;
  let c2 = 0;
  let c3 = 0;
  let c4 = 0;
  let c5 = 0;
  let c6 = 0;
  for (let axis = 0, at = rows[leg]; axis < 3; axis++, at += 4) {
    const a = data[at] - (axis === 0 ? point.x : axis === 1 ? point.y : point.z);
    const b = a + data[at + 1] * (1 / 3);
    const c = b + (data[at + 1] + data[at + 2]) * (1 / 3);
    const d = a + data[at + 1] + data[at + 2] + data[at + 3];
    c0 += a * a;
    c1 += a * b;
    c2 += 0.4 * a * c + 0.6 * b * b;
    c3 += 0.1 * a * d + 0.9 * b * c;
    c4 += 0.4 * b * d + 0.6 * c * c;
    c5 += c * d;
    c6 += d * d;
  }
  return Math.min(c0, c1, c2, c3, c4, c5, c6);
}
