import type { Series } from './Series.js';

/** A cubic spline ties each control point to this many on either side. */
const BAND = 3;

/**
 * The symmetric, positive definite equations for a spline's control points. Only the band below the diagonal is stored,
 * and for a closed spline the whole of the last rows, which wrap round to the first. So the cost is linear.
 */
export class BandedSystem {
  readonly #size: number;
  /** For each row, its first stored column, and where its column 0 would be stored. */
  readonly #firsts: Int32Array;
  readonly #origins: Int32Array;
  readonly #entries: Float64Array;

  constructor(size: number, wraps: boolean) {
    this.#size = size;
    this.#firsts = new Int32Array(size);
    this.#origins = new Int32Array(size);
    let stored = 0;
    for (let row = 0; row < size; row++) {
      const first = wraps && row >= size - BAND ? 0 : Math.max(row - BAND, 0);
      this.#firsts[row] = first;
      this.#origins[row] = stored - first;
      stored += row - first + 1;
    }
    this.#entries = new Float64Array(stored);
  }

  /** Adds to an entry. Those above the diagonal are implied. */
  add(row: number, column: number, value: number): void {
    if (column <= row) this.#entries[this.#origins[row] + column] += value;
  }

  /** Turns the right-hand sides into the solution, by Cholesky's method. It uses the system up. */
  solve({ values, width }: Series): void {
    const entries = this.#entries;
    const firsts = this.#firsts;
    const origins = this.#origins;
    for (let row = 0; row < this.#size; row++) {
      const origin = origins[row];
      for (let column = firsts[row]; column <= row; column++) {
        const other = origins[column];
        let rest = entries[origin + column];
        for (let k = Math.max(firsts[row], firsts[column]); k < column; k++)
          rest -= entries[origin + k] * entries[other + k];
        // Rounding must not take a pivot to zero.
        const pivot = column < row ? entries[other + column] : Math.sqrt(Math.max(rest, 1e-15 * entries[origin + row]));
        entries[origin + column] = column < row ? rest / pivot : pivot;
        for (let axis = 0; axis < width; axis++) {
          if (column < row) values[row * width + axis] -= entries[origin + column] * values[column * width + axis];
          else values[row * width + axis] /= pivot;
        }
      }
    }
    for (let row = this.#size - 1; row >= 0; row--) {
      for (let axis = 0; axis < width; axis++) {
        values[row * width + axis] /= entries[origins[row] + row];
        for (let column = firsts[row]; column < row; column++)
          values[column * width + axis] -= entries[origins[row] + column] * values[row * width + axis];
      }
    }
  }
}
