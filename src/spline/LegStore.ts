import { cubeTerm, squareTerm } from '../core/cubic.js';
import type { Xyz } from '../math/types.js';
import { PieceFit, type Velocity } from './PieceFit.js';

/** A leg's row: four rising powers of t for each axis, its exact end point, its length, and how many pieces follow. */
export const X = 0;
export const Y = 4;
export const Z = 8;
export const END = 12;
export const LENGTH = 15;
export const PIECE_COUNT = 16;
export const PIECES = 17;

/** A piece is a `PieceFit` that starts START along its leg. RATE is one over its length if B is 0, and else 0. */
export const START = 0;
export const RATE = 1;
export const QUINTIC = 2;
export const A = 8;
export const B = 9;
export const PIECE_SIZE = 10;

/** The share of the tolerance that the probes may use, which leaves room for the error between them. */
const MARGIN = 0.7;
/** A looser fit would make pieces too long for the quadrature to give lengths to 1e-6. */
const LOOSEST = 1e-3;
/** A piece under this share of its leg is a cusp, and too short to matter. */
const NEGLIGIBLE = 1e-12;
/** The share of a leg to try first as a piece, if it surely needs several. */
const FIRST_STEP = 0.17;

const trial = /* @__PURE__ */ new PieceFit();
const velocity: Velocity = /* @__PURE__ */ new Float64Array(9);

/** A Hermite cubic: its ends, and its slope at each for one unit of its parameter. */
export interface LegShape {
  start: Xyz;
  end: Xyz;
  readonly leaving: Xyz;
  readonly arriving: Xyz;
}

/** Measured legs, end to end in one array. Rows are only ever added, so splines can share them through edits. */
export class LegStore {
  data: Float64Array;
  /** How much of `data` is written. */
  size = 0;
  readonly #tolerance: number;

  /** `tolerance` is the worst relative speed error. */
  constructor(capacity: number, tolerance: number) {
    this.data = new Float64Array(capacity);
    this.#tolerance = Math.min(tolerance, LOOSEST) * MARGIN;
  }

  /** Adds a leg's row, and returns where it is. */
  add({ start, end, leaving, arriving }: LegShape): number {
    const row = this.reserve(PIECES);
    this.#setAxis(row, 0, start.x, end.x, leaving.x, arriving.x);
    this.#setAxis(row, 1, start.y, end.y, leaving.y, arriving.y);
    this.#setAxis(row, 2, start.z, end.z, leaving.z, arriving.z);
    const length = this.#addPieces();
    this.data[row + PIECE_COUNT] = (this.size - row - PIECES) / PIECE_SIZE;
    this.data[row + LENGTH] = length;
    return row;
  }

  /** Moves to an array of another size. Whoever holds the old one can go on reading it. */
  resize(capacity: number): void {
    const data = new Float64Array(Math.ceil(capacity));
    data.set(this.data.subarray(0, this.size));
    this.data = data;
  }

  /** Makes room for some more numbers, and returns where they go. */
  reserve(size: number): number {
    if (this.size + size > this.data.length) this.resize(1.5 * (this.size + size));
    this.size += size;
    return this.size - size;
  }

  #setAxis(row: number, axis: number, start: number, end: number, m0: number, m1: number): void {
    const data = this.data;
    const square = squareTerm(end - start, m0, m1);
    const cube = cubeTerm(end - start, m0, m1);
    data[row + 4 * axis] = start;
    data[row + 4 * axis + 1] = velocity[3 * axis] = m0;
    data[row + 4 * axis + 2] = square;
    data[row + 4 * axis + 3] = cube;
    data[row + END + axis] = end;
    velocity[3 * axis + 1] = 2 * square;
    velocity[3 * axis + 2] = 3 * cube;
  }

  /** Cuts the leg in `velocity` into pieces that meet the tolerance, and returns its length. A still leg has none. */
  #addPieces(): number {
    let size = 0;
    let change = 0;
    for (let i = 0; i < velocity.length; i += 3) {
      size += Math.abs(velocity[i]) + Math.abs(velocity[i + 1]) + Math.abs(velocity[i + 2]);
      change += Math.abs(velocity[i + 1]) + Math.abs(velocity[i + 2]);
    }
    let length = 0;
    // A leg whose velocity changes by more than it starts with will not fit in one piece.
    for (let from = 0, step = change > size / 2 ? FIRST_STEP : 1; size > 0 && from < 1; ) {
      // Equal steps over the rest of the leg leave no sliver at its end.
      const stepsLeft = Math.ceil((1 - from) / step);
      step = (1 - from) / stepsLeft;
      trial.fit(velocity, from, step);
      let excess = trial.error / this.#tolerance;
      if (!(excess <= 1) && trial.reach <= NEGLIGIBLE * size) {
        trial.quintic.fill(0, 2)[1] = step;
        excess = 0;
      }
      if (excess <= 1) {
        this.#addPiece(trial, length);
        length += 2 * trial.a + trial.b;
        from = stepsLeft === 1 ? 1 : from + step;
      }
      // The error goes as the fifth power of the step; a fourth root is near enough, and much cheaper.
      step *= excess < 40 ? Math.min(1.6, 0.9 / Math.sqrt(Math.sqrt(excess))) : 0.38;
    }
    return length;
  }

  #addPiece({ a, b, quintic }: PieceFit, start: number): void {
    const at = this.reserve(PIECE_SIZE);
    const data = this.data;
    data[at + START] = start;
    data[at + RATE] = b === 0 ? 1 / (2 * a) : 0;
    for (let power = 0; power < 6; power++) data[at + QUINTIC + power] = quintic[power];
    data[at + A] = a;
    data[at + B] = b;
  }
}

/** How many numbers a row takes, with its pieces. */
export function rowSize(data: Float64Array, row: number): number {
  return PIECES + PIECE_SIZE * (data[row + PIECE_COUNT] | 0);
}
