import { Ruler } from '../math/Ruler.js';
import { PieceFit, type Velocity } from './PieceFit.js';

/** Each leg is cut into pieces, and each piece is a `PieceFit`. RATE is one over its length if B is 0, and else 0. */
const LEG = 0;
const RATE = 1;
const QUINTIC = 2;
const A = 8;
const B = 9;
const STRIDE = 10;

/** The share of the tolerance that the probes may use, which leaves room for the error between them. */
const MARGIN = 0.7;
/** A looser fit would make pieces too long for the quadrature to give lengths to 1e-6. */
const LOOSEST = 1e-3;
/** Room for this many more pieces is kept for edits. */
const SPARE = 1000;
/** A piece under this share of its leg is a cusp, and too short to matter. */
const NEGLIGIBLE = 1e-12;

const trial = /* @__PURE__ */ new PieceFit();
const NO_RULER = /* @__PURE__ */ new Ruler(/* @__PURE__ */ new Float64Array(2));

/** A place on a spline: the distance along it, and the leg and parameter there. */
export interface Cursor {
  distance: number;
  leg: number;
  t: number;
}

function lengthOf(pieces: Float64Array, at: number): number {
  return 2 * pieces[at + A] + pieces[at + B];
}

/** Maps between distance along a spline and its legs' parameters, to a given relative speed error. */
export class ArcTable {
  /** The distance at which each leg starts, and then the whole length. Each `index` makes a new array. */
  legStarts: Float64Array;
  readonly #tolerance: number;
  /** Each leg's first piece, and then the number of pieces. */
  readonly #firstPieces: Int32Array;
  #pieces: Float64Array;
  readonly #legLengths: Float64Array;
  /** Finds a piece, counting from `#firstRuled`. */
  #ruler = NO_RULER;
  #firstRuled = 0;
  #rulesAll = false;
  /** How many more times to rule a single leg before ruling them all. */
  #glancesLeft = 0;

  constructor(legCount: number, tolerance: number) {
    this.legStarts = new Float64Array(legCount + 1);
    this.#tolerance = Math.min(tolerance, LOOSEST) * MARGIN;
    this.#firstPieces = new Int32Array(legCount + 1);
    this.#legLengths = new Float64Array(legCount);
    this.#pieces = new Float64Array(Math.min(12 * legCount, 3 * legCount + SPARE) * STRIDE);
  }

  /** Fits the legs from `first` up to `end` afresh. Call `index` once the last of them is fitted. */
  fit(first: number, end: number, velocityOf: (leg: number) => Velocity): void {
    const firstPieces = this.#firstPieces;
    const oldEnd = firstPieces[end];
    const oldCount = firstPieces[firstPieces.length - 1];
    // New pieces gather past the old ones, and then move into place.
    let count = oldCount;
    const start = firstPieces[first];
    for (let leg = first; leg < end; leg++) {
      firstPieces[leg] = start + count - oldCount;
      count = this.#fitLeg(leg, velocityOf(leg), count);
    }
    const newEnd = start + count - oldCount;
    if (start < oldCount) {
      const fitted = this.#pieces.slice(oldCount * STRIDE, count * STRIDE);
      if (newEnd !== oldEnd) this.#pieces.copyWithin(newEnd * STRIDE, oldEnd * STRIDE, oldCount * STRIDE);
      this.#pieces.set(fitted, start * STRIDE);
    }
    for (let leg = end; leg < firstPieces.length; leg++) firstPieces[leg] += newEnd - oldEnd;
    if (oldCount === 0 && this.#pieces.length > (count + SPARE) * STRIDE)
      this.#pieces = this.#pieces.slice(0, (count + SPARE) * STRIDE);
  }

  /** Sums the legs' lengths, which makes the table ready to read. */
  index(): void {
    const lengths = this.#legLengths;
    const starts = new Float64Array(lengths.length + 1);
    for (let leg = 0, sum = 0; leg < lengths.length; leg++) {
      sum += lengths[leg];
      starts[leg + 1] = sum;
    }
    this.legStarts = starts;
    this.#glancesLeft = lengths.length >> 8;
    this.#rulesAll = false;
    this.#ruler = NO_RULER;
  }

  /** Sets the cursor's leg and parameter from its distance, which must be on a spline that has some length. */
  locate(cursor: Cursor): void {
    const { distance } = cursor;
    if (!this.#rulesAll) this.#rule(cursor);
    const p = this.#pieces;
    const ruler = this.#ruler;
    ruler.sought = distance;
    const piece = ruler.find();
    // The mask changes nothing, but spares the engine its checks for overflow.
    const at = Math.imul(this.#firstRuled + piece, STRIDE) & 0x3fffffff;
    const q = at + QUINTIC;
    const s = distance - ruler.marks[piece];
    const rate = p[at + RATE];
    const w = Math.min(rate > 0 ? s * rate : s / (p[at + A] + Math.sqrt(Math.abs(p[at + A] ** 2 + p[at + B] * s))), 1);
    cursor.t = p[q] + w * p[q + 1] + w * w * (p[q + 2] + w * p[q + 3] + w * w * (p[q + 4] + w * p[q + 5]));
    cursor.leg = p[at + LEG] | 0;
  }

  /** Sets the cursor's distance from its leg and parameter: the inverse of `locate`. */
  measure(cursor: Cursor): void {
    const { leg, t } = cursor;
    const pieces = this.#pieces;
    const end = this.#firstPieces[leg + 1];
    let piece = this.#firstPieces[leg];
    if (piece === end || t >= 1) {
      cursor.distance = this.legStarts[leg + 1];
      return;
    }
    let before = 0;
    while (piece + 1 < end && pieces[(piece + 1) * STRIDE + QUINTIC] <= t) before += lengthOf(pieces, STRIDE * piece++);
    const at = piece * STRIDE;
    // Newton's method, with the quintic and its slope by Horner's rule.
    let w = 0;
    for (let tries = 0; tries < 6; tries++) {
      let value = 0;
      let slope = 0;
      for (let power = 5; power >= 0; power--) {
        slope = slope * w + value;
        value = value * w + pieces[at + QUINTIC + power];
      }
      w += (t - value) / slope;
      if (Math.abs(t - value) < 1e-9 * slope) break;
    }
    const within = Math.min(w * (2 * pieces[at + A] + pieces[at + B] * w), lengthOf(pieces, at));
    cursor.distance = this.legStarts[leg] + (before + within);
  }

  /**
   * Sees that the ruler covers a cursor. Ruling every piece of a long path costs far more than an edit does, so the
   * first few lookups after one rule only the leg that they need.
   */
  #rule({ distance }: Cursor): void {
    const starts = this.legStarts;
    const legCount = starts.length - 1;
    const ruled = this.#ruler.marks;
    if (distance >= ruled[0] && distance < ruled[ruled.length - 1]) return;
    this.#rulesAll = this.#glancesLeft-- === 0;
    let end = this.#rulesAll ? legCount : 1;
    while (starts[end] <= distance && starts[end] < starts[legCount]) end++;
    const first = this.#rulesAll ? 0 : end - 1;

    const firstPieces = this.#firstPieces;
    const marks = new Float64Array(firstPieces[end] - firstPieces[first] + 1);
    for (let leg = first, mark = 0; leg < end; leg++) {
      for (let piece = firstPieces[leg], before = 0; piece < firstPieces[leg + 1]; piece++) {
        marks[mark++] = starts[leg] + before;
        before += lengthOf(this.#pieces, piece * STRIDE);
      }
    }
    marks[marks.length - 1] = starts[end];
    this.#ruler = new Ruler(marks);
    this.#firstRuled = firstPieces[first];
  }

  /** Appends a leg's pieces after the first `count`, and returns the new count. A leg that stands still has none. */
  #fitLeg(leg: number, velocity: Velocity, count: number): number {
    let size = 0;
    let change = 0;
    for (let i = 0; i < velocity.length; i += 3) {
      size += Math.abs(velocity[i]) + Math.abs(velocity[i + 1]) + Math.abs(velocity[i + 2]);
      change += Math.abs(velocity[i + 1]) + Math.abs(velocity[i + 2]);
    }
    this.#legLengths[leg] = 0;
    // A leg whose velocity changes by more than it starts with will not fit in one piece.
    for (let from = 0, step = change > size / 2 ? 0.17 : 1; size > 0 && from < 1; ) {
      // Equal steps over the rest of the leg leave no sliver at its end.
      const stepsLeft = Math.ceil((1 - from) / step);
      step = (1 - from) / stepsLeft;
      trial.from = from;
      trial.step = step;
      trial.fit(velocity);
      let excess = trial.error / this.#tolerance;
      if (!(excess <= 1) && trial.reach <= NEGLIGIBLE * size) {
        trial.quintic.fill(0, 2)[1] = step;
        excess = 0;
      }
      if (excess <= 1) {
        this.#store(leg, count++ * STRIDE);
        from = stepsLeft === 1 ? 1 : from + step;
      }
      // The error goes as the fifth power of the step; a fourth root is near enough, and much cheaper.
      step *= excess < 40 ? Math.min(1.6, 0.9 / Math.sqrt(Math.sqrt(excess))) : 0.38;
    }
    return count;
  }

  #store(leg: number, at: number): void {
    if (at === this.#pieces.length) this.#grow();
    const pieces = this.#pieces;
    pieces[at + LEG] = leg;
    pieces[at + RATE] = trial.b === 0 ? 1 / (2 * trial.a) : 0;
    for (let power = 0; power < 6; power++) pieces[at + QUINTIC + power] = trial.quintic[power];
    pieces[at + A] = trial.a;
    pieces[at + B] = trial.b;
    this.#legLengths[leg] += lengthOf(pieces, at);
  }

  #grow(): void {
    const grown = new Float64Array(Math.ceil((this.#pieces.length / STRIDE) * 1.25) * STRIDE);
    grown.set(this.#pieces);
    this.#pieces = grown;
  }
}
