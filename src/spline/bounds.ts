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
