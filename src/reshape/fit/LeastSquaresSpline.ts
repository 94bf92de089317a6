import { clamp } from '../../core/range.js';
import { bisect } from '../../math/search.js';
import { BandedSystem } from './BandedSystem.js';
import { Series } from './Series.js';

/** What bending costs, where a sample's miss costs 1: just enough to settle what the samples leave open. */
const STIFFNESS = 1e-7;

const points = /* @__PURE__ */ new Float64Array(4);
const powers = /* @__PURE__ */ new Float64Array(16);
const moments = /* @__PURE__ */ new Float64Array(7);
const valueMoments = /* @__PURE__ */ new Float64Array(16);

/** Samples to fit a spline to, of up to four numbers each. */
export interface Samples {
  readonly series: Series;
  /** The spline's parameter at each. It never falls, and the last is above the first. */
  readonly parameters: Float64Array;
  /** Whether the last sample is the first one again. */
  readonly closed?: boolean;
  /** What each sample's miss costs. Default 1. */
  readonly weights?: Float64Array;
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

  /**
   * `knots` are indices of samples, from the first to the last, whose parameters rise. `fitted` is overwritten, if
   * given.
   */
  constructor(samples: Samples, knots: readonly number[], fitted?: Series) {
    const { series, parameters, closed = false } = samples;
    const legs = knots.length - 1;
    const lap = parameters[knots[legs]] - parameters[0];
    this.#samples = samples;
    this.#knots = new Float64Array(legs + 5).map((_, at) => {
      const laps = closed ? Math.floor((at - 2) / legs) : 0;
      return parameters[knots[clamp(at - 2 - laps * legs, 0, legs)]] + laps * lap;
    });
    this.#controls = new Series(closed ? legs : legs + 3, series.width);
    this.fitted = fitted ?? new Series(series.count, series.width);

    const system = new BandedSystem(this.#controls.count, closed);

    const endOf = (leg: number): number => (leg === legs - 1 ? series.count : knots[leg + 1]);
    for (let leg = 0; leg < legs; leg++) this.#addLeg(system, leg, knots[leg], endOf(leg));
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
  #addLeg(system: BandedSystem, leg: number, first: number, end: number): void {
    const { series, parameters, closed } = this.#samples;
    const { values: sums, count, width } = this.#controls;
    const bezier = this.#bezier;
    const span = this.#prepare(leg);
    sumMoments(this.#samples, first, end, span);
    // Where an open end has too few samples to fix its curvature, it is straight. Left free, it would swing wildly.
    const isLoose =
      !closed && (first === 0 || end === series.count) && new Set(parameters.subarray(first, end)).size <= 3;
    const early = isLoose && first === 0 ? 1 : STIFFNESS;
    const late = isLoose && end === series.count ? 1 : STIFFNESS;
    // Each control point's weight along the leg, as the coefficients of 1, t, t² and t³.
    for (let k = 0; k < 4; k++) {
      powers[4 * k] = bezier[k];
      powers[4 * k + 1] = 3 * (bezier[4 + k] - bezier[k]);
      powers[4 * k + 2] = 3 * (bezier[8 + k] - 2 * bezier[4 + k] + bezier[k]);
      powers[4 * k + 3] = bezier[12 + k] - bezier[k] + 3 * (bezier[4 + k] - bezier[8 + k]);
    }
    for (let k = 0; k < 4; k++) {
      const row = (leg + k) % count;
      for (let axis = 0; axis < width; axis++)
        for (let i = 0; i < 4; i++) sums[row * width + axis] += powers[4 * k + i] * valueMoments[4 * axis + i];
      for (let other = 0; other < 4; other++) {
        let product = early * bendAt(k, 0) * bendAt(other, 0) + late * bendAt(k, 1) * bendAt(other, 1);
        for (let i = 0; i < 4; i++)
          for (let j = 0; j < 4; j++) product += powers[4 * k + i] * powers[4 * other + j] * moments[i + j];
        system.add(row, (leg + other) % count, product);
      }
    }
  }

  #evaluateLeg(leg: number, first: number, end: number): void {
    const { parameters } = this.#samples;
    const { values, width } = this.fitted;
    const span = this.#prepare(leg);
    for (let axis = 0; axis < width; axis++) {
      for (let point = 0; point < 4; point++) points[point] = this.#bezierPoint(leg, point, axis);
      for (let index = first; index < end; index++) {
        const t = (parameters[index] - parameters[first]) / span;
        const s = 1 - t;
        values[index * width + axis] =
          s * s * (s * points[0] + 3 * t * points[1]) + t * t * (3 * s * points[2] + t * points[3]);
      }
    }
  }
}

/** A sixth of the second derivative of a control point's weight. */
function bendAt(control: number, t: number): number {
  return powers[4 * control + 2] / 3 + t * powers[4 * control + 3];
}

/** Sums the powers of t up to the sixth in `moments`, and each axis times those up to the third in `valueMoments`. */
function sumMoments(
  { series: { values, width }, parameters, weights }: Samples,
  first: number,
  end: number,
  span: number,
): void {
  moments.fill(0);
  valueMoments.fill(0);
  for (let index = first; index < end; index++) {
    const t = (parameters[index] - parameters[first]) / span;
    const weight = weights ? weights[index] : 1;
    for (let power = 0, term = weight; power < 7; power++, term *= t) moments[power] += term;
    for (let axis = 0; axis < width; axis++) {
      const term = weight * values[index * width + axis];
      valueMoments[4 * axis] += term;
      valueMoments[4 * axis + 1] += term * t;
      valueMoments[4 * axis + 2] += term * t * t;
      valueMoments[4 * axis + 3] += term * t * t * t;
    }
  }
}
