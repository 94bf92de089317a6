import { bisect } from '../../math/IntervalIndex.js';
import { BandedSystem } from './BandedSystem.js';
import { Series } from './Series.js';

/** What bending costs, where a sample's miss costs 1: just enough to settle what the samples leave open. */
const STIFFNESS = 1e-7;
/** What the miss of a pinned sample costs. */
const PINNED = 1e6;

/** Samples to fit a spline to. */
export interface Samples {
  readonly series: Series;
  /** The spline's parameter at each. It never falls, and the last is above the first. */
  readonly parameters: Float64Array;
  /** Whether the last sample is the first one again. */
  readonly closed?: boolean;
  /** The samples that the spline must pass through. */
  readonly pins?: readonly number[];
}

/** The cubic B-spline that is nearest to some samples. Its curvature is continuous. */
export class LeastSquaresSpline {
  /** Its value at each sample. */
  readonly fitted: Series;
  readonly #samples: Samples;
  /** The parameter at each knot, with two more at either end. */
  readonly #knots: Float64Array;
  readonly #controls: Series;
  /** The four Bézier points of the leg last prepared, each as weights of the leg's four control points. */
  readonly #bezier = new Float64Array(16);

  /** `knots` are samples, from the first to the last, whose parameters rise. `fitted` is an array to use again. */
  constructor(samples: Samples, knots: readonly number[], fitted?: Series) {
    const { series, parameters, closed = false } = samples;
    const legs = knots.length - 1;
    const lap = parameters[knots[legs]] - parameters[0];
    this.#samples = samples;
    this.#knots = new Float64Array(legs + 5).map((_, at) => {
      const laps = closed ? Math.floor((at - 2) / legs) : 0;
      return parameters[knots[Math.min(Math.max(at - 2 - laps * legs, 0), legs)]] + laps * lap;
    });
    this.#controls = new Series(closed ? legs : legs + 3, series.width);
    this.fitted = fitted ?? new Series(series.count, series.width);

    const system = new BandedSystem(this.#controls.count, closed);
    const weights = new Float64Array(series.count).fill(1);
    for (const pin of samples.pins ?? []) weights[pin] = PINNED;
    const endOf = (leg: number): number => (leg === legs - 1 ? series.count : knots[leg + 1]);
    for (let leg = 0; leg < legs; leg++) this.#addLeg(system, leg, knots[leg], endOf(leg), weights);
    system.solve(this.#controls);
    for (let leg = 0; leg < legs; leg++) this.#evaluateLeg(leg, knots[leg], endOf(leg));
  }

  /** The rate of change on each axis, for a unit of the parameter. */
  slopeAt(parameter: number): number[] {
    const knots = this.#knots;
    const leg = bisect(knots, parameter, 2, knots.length - 4) - 2;
    const span = this.#prepare(leg);
    const t = (parameter - knots[leg + 2]) / span;
    return Array.from({ length: this.#controls.width }, (_, axis) => {
      const [a, b, c, d] = [0, 1, 2, 3].map((point) => this.#bezierPoint(leg, point, axis));
      return (3 * ((1 - t) ** 2 * (b - a) + 2 * t * (1 - t) * (c - b) + t * t * (d - c))) / span;
    });
  }

  /** Sets `#bezier` by Böhm's construction, and returns the leg's span. */
  #prepare(leg: number): number {
    const knots = this.#knots;
    const bezier = this.#bezier;
    const [start, end] = [knots[leg + 2], knots[leg + 3]];
    const middle = knots[leg + 4] - knots[leg + 1];
    bezier[6] = (start - knots[leg + 1]) / middle;
    bezier[5] = 1 - bezier[6];
    bezier[10] = (end - knots[leg + 1]) / middle;
    bezier[9] = 1 - bezier[10];
    // Each end lies between the leg's own inner point and the nearest one of the leg beyond.
    const before = (end - start) / (end - knots[leg + 1]);
    bezier[0] = (before * (end - start)) / (end - knots[leg]);
    bezier[2] = (1 - before) * bezier[6];
    bezier[1] = 1 - bezier[0] - bezier[2];
    const after = (end - start) / (knots[leg + 4] - start);
    bezier[15] = (after * (end - start)) / (knots[leg + 5] - start);
    bezier[13] = (1 - after) * bezier[9];
    bezier[14] = 1 - bezier[13] - bezier[15];
    return end - start;
  }

  #bezierPoint(leg: number, point: number, axis: number): number {
    const { values, count, width } = this.#controls;
    let sum = 0;
    for (let k = 0; k < 4; k++) sum += this.#bezier[4 * point + k] * values[((leg + k) % count) * width + axis];
    return sum;
  }

  /** Adds the normal equations of the samples from `first` up to `end`. */
  #addLeg(system: BandedSystem, leg: number, first: number, end: number, weights: Float64Array): void {
    const { series, parameters } = this.#samples;
    const { values: sums, count, width } = this.#controls;
    const bezier = this.#bezier;
    const span = this.#prepare(leg);
    products.fill(0);
    for (let index = first; index < end; index++) {
      const t = (parameters[index] - parameters[first]) / span;
      const s = 1 - t;
      for (let k = 0; k < 4; k++) {
        basis[k] =
          s * s * (s * bezier[k] + 3 * t * bezier[4 + k]) + t * t * (3 * s * bezier[8 + k] + t * bezier[12 + k]);
        const weighted = weights[index] * basis[k];
        const row = ((leg + k) % count) * width;
        for (let other = 0; other <= k; other++) products[4 * k + other] += weighted * basis[other];
        for (let axis = 0; axis < width; axis++) sums[row + axis] += weighted * series.values[index * width + axis];
      }
    }
    // Where an open end has too few samples to fix its curvature, it is straight. Left free, it would swing wildly.
    const stiffnessAt = (isEnd: boolean): number =>
      isEnd && !this.#samples.closed && new Set(parameters.subarray(first, end)).size <= 3 ? 1 : STIFFNESS;
    const [early, late] = [stiffnessAt(first === 0), stiffnessAt(end === series.count)];
    const bend = (point: number, k: number): number =>
      bezier[4 * point - 4 + k] - 2 * bezier[4 * point + k] + bezier[4 * point + 4 + k];
    for (let k = 0; k < 4; k++) {
      for (let other = 0; other < 4; other++) {
        const product = products[4 * Math.max(k, other) + Math.min(k, other)];
        const bending = early * bend(1, k) * bend(1, other) + late * bend(2, k) * bend(2, other);
        system.add((leg + k) % count, (leg + other) % count, product + bending);
      }
    }
  }

  #evaluateLeg(leg: number, first: number, end: number): void {
    const { parameters } = this.#samples;
    const { values, width } = this.fitted;
    const span = this.#prepare(leg);
    for (let axis = 0; axis < width; axis++) {
      for (let point = 0; point < 4; point++) basis[point] = this.#bezierPoint(leg, point, axis);
      for (let index = first; index < end; index++) {
        const t = (parameters[index] - parameters[first]) / span;
        const s = 1 - t;
        values[index * width + axis] =
          s * s * (s * basis[0] + 3 * t * basis[1]) + t * t * (3 * s * basis[2] + t * basis[3]);
      }
    }
  }
}

const basis = /* @__PURE__ */ new Float64Array(4);
const products = /* @__PURE__ */ new Float64Array(16);
