import { cubeTerm, squareTerm } from './cubic.js';
import { Ruler } from './Ruler.js';

/*
 * Each leg is cut into pieces, and each piece maps distance s to the leg's parameter t in two steps:
 *
 *   s = 2·A·w + B·w²   solved for w in 0..1: exact if the curve's speed changes at a steady rate;
 *   t = quintic(w)     which takes up the rest.
 *
 * The first step has the square root that t needs where the speed falls to zero (tension 1, or a path that doubles
 * back), which no polynomial could fit.
 */
const LEG = 0;
const A = 1;
const B = 2;
const QUINTIC = 3;
const STRIDE = 9;

/** Five-point Gauss-Lobatto quadrature on 0..1: the inner nodes lie this far from the middle. */
const LOBATTO_NODE = 0.32732683535398854;
/** Where the fit's speed error peaks, in w. The outer two move in toward an end that nearly stalls. */
const probes = [0, 0.1, 0.36, 0.64, 0.9, 1];
/** The share of the tolerance that the probes may use, which leaves room for the error between them. */
const MARGIN = 0.7;
/** A looser fit would make pieces too long for the quadrature to give lengths to 1e-6. */
const LOOSEST = 1e-3;
/** A piece under this share of its leg is a cusp, and too short to matter. */
const NEGLIGIBLE = 1e-12;

const NO_RULER = /* @__PURE__ */ new Ruler(/* @__PURE__ */ new Float64Array(2));

/** A place on a spline: the distance along it, and the leg and parameter there. */
export interface Cursor {
  distance: number;
  leg: number;
  t: number;
}

/** The derivative of the leg being fitted: three rising powers of t for x, then for y, then for z. */
export type Velocity = Float64Array;

function speedAt(v: Velocity, t: number): number {
  const x = v[0] + t * (v[1] + t * v[2]);
  const y = v[3] + t * (v[4] + t * v[5]);
  const z = v[6] + t * (v[7] + t * v[8]);
  return Math.sqrt(x * x + y * y + z * z);
}

function lengthOf(pieces: Float64Array, at: number): number {
  return 2 * pieces[at + A] + pieces[at + B];
}

function warpAt(a: number, b: number, s: number): number {
  return s / (a + Math.sqrt(Math.abs(a * a + b * s)));
}

function quinticAt(pieces: Float64Array, q: number, w: number): number {
  return (
    pieces[q] +
    w * (pieces[q + 1] + w * (pieces[q + 2] + w * (pieces[q + 3] + w * (pieces[q + 4] + w * pieces[q + 5]))))
  );
}

function quinticSlopeAt(pieces: Float64Array, q: number, w: number): number {
  return (
    pieces[q + 1] + w * (2 * pieces[q + 2] + w * (3 * pieces[q + 3] + w * (4 * pieces[q + 4] + w * 5 * pieces[q + 5])))
  );
}

const speeds = /* @__PURE__ */ new Float64Array(9);
const NODES = [
  0,
  0.25 - LOBATTO_NODE / 2,
  0.25,
  0.25 + LOBATTO_NODE / 2,
  0.5,
  0.75 - LOBATTO_NODE / 2,
  0.75,
  0.75 + LOBATTO_NODE / 2,
  1,
];

function halfLength(first: number): number {
  return (
    (9 * (speeds[first] + speeds[first + 4]) + 49 * (speeds[first + 1] + speeds[first + 3]) + 64 * speeds[first + 2]) /
    360
  );
}

/** Fits t in from..from + step, matching distance and speed at both ends and in the middle. */
function fitPiece(velocity: Velocity, from: number, step: number, pieces: Float64Array, at: number): void {
  for (let i = 0; i < 9; i++) speeds[i] = step * speedAt(velocity, from + step * NODES[i]);
  const firstHalf = halfLength(0);
  const length = firstHalf + halfLength(4);
  const endSlope = (2 * length) / (speeds[0] + speeds[8] + 1e-300);
  // Never quite 0, so that the warp at s = 0 is not 0 / 0.
  const a = (endSlope * speeds[0]) / 2 + 1e-300;
  const b = length - 2 * a;

  // The cubic that meets the ends, plus w²(1 − w)²(level + tilt·w) to meet the middle.
  const square = squareTerm(1, endSlope, endSlope);
  const cube = cubeTerm(1, endSlope, endSlope);
  const w = warpAt(a, b, firstHalf);
  const arch = w * (1 - w);
  const miss = (0.5 - w * (endSlope + w * (square + w * cube))) / (arch * arch);
  const slopeMiss = (2 * (a + b * w)) / speeds[4] - (endSlope + w * (2 * square + 3 * w * cube));
  const tilt = (slopeMiss - 2 * arch * (1 - 2 * w) * miss) / (arch * arch);
  const level = miss - tilt * w;

  pieces[at + A] = a;
  pieces[at + B] = b;
  pieces[at + QUINTIC] = from;
  pieces[at + QUINTIC + 1] = step * endSlope;
  pieces[at + QUINTIC + 2] = step * (square + level);
  pieces[at + QUINTIC + 3] = step * (cube - 2 * level + tilt);
  pieces[at + QUINTIC + 4] = step * (level - 2 * tilt);
  pieces[at + QUINTIC + 5] = step * tilt;
}

/** The worst relative speed error of a fitted piece, or NaN if the fit broke down. */
function speedError(velocity: Velocity, pieces: Float64Array, at: number): number {
  const a = pieces[at + A];
  const b = pieces[at + B];
  probes[0] = Math.min(0.04, 1e-5 + a / (2 * a + b));
  probes[5] = 1 - Math.min(0.04, 1e-5 + (a + b) / (2 * a + b));
  let worst = 0;
  for (let i = 0; i < 6; i++) {
    const w = probes[i];
    const speed = speedAt(velocity, quinticAt(pieces, at + QUINTIC, w)) * quinticSlopeAt(pieces, at + QUINTIC, w);
    worst = Math.max(worst, Math.abs(speed / (2 * (a + b * w)) - 1));
  }
  return worst;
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
    this.#pieces = new Float64Array((4 * legCount + 8) * STRIDE);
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
    // `warpAt` and `quinticAt`, spelt out: a call that the engine does not inline allocates the numbers that it passes.
    const s = distance - ruler.marks[piece];
    const a = p[at + A];
    const w = Math.min(s / (a + Math.sqrt(Math.abs(a * a + p[at + B] * s))), 1);
    const t = p[q] + w * (p[q + 1] + w * (p[q + 2] + w * (p[q + 3] + w * (p[q + 4] + w * p[q + 5]))));
    cursor.leg = p[at + LEG] | 0;
    cursor.t = distance < ruler.marks[piece + 1] ? t : 1;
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
    let w = 0;
    for (let i = 0; i < 6; i++) w += (t - quinticAt(pieces, at + QUINTIC, w)) / quinticSlopeAt(pieces, at + QUINTIC, w);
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
    const negligible = NEGLIGIBLE * (speedAt(velocity, 0) + speedAt(velocity, 0.5) + speedAt(velocity, 1));
    this.#legLengths[leg] = 0;
    for (let from = 0, step = 1; negligible > 0 && from < 1; ) {
      const at = count * STRIDE;
      if (at === this.#pieces.length) this.#grow();
      const pieces = this.#pieces;
      // Equal steps over the rest of the leg leave no sliver at its end.
      const stepsLeft = Math.ceil((1 - from) / step);
      step = (1 - from) / stepsLeft;
      fitPiece(velocity, from, step, pieces, at);
      let excess = speedError(velocity, pieces, at) / this.#tolerance;
      if (!(excess <= 1) && Math.max(speeds[0], speeds[4], speeds[8]) <= negligible) {
        pieces.fill(0, at + QUINTIC + 2, at + STRIDE)[at + QUINTIC + 1] = step;
        excess = 0;
      }
      if (excess <= 1) {
        pieces[at + LEG] = leg;
        this.#legLengths[leg] += lengthOf(pieces, at);
        count++;
        from = stepsLeft === 1 ? 1 : from + step;
      }
      // The error goes as the fifth power of the step; a fourth root is near enough, and much cheaper.
      step *= excess < 40 ? Math.min(2, 0.95 / Math.sqrt(Math.sqrt(excess))) : 0.38;
    }
    return count;
  }

  #grow(): void {
    const grown = new Float64Array(Math.ceil((this.#pieces.length / STRIDE) * 1.3) * STRIDE);
    grown.set(this.#pieces);
    this.#pieces = grown;
  }
}
