import { mean } from '../../math/mean.js';
import { median } from '../../math/median.js';
import type { Series } from './Series.js';

/** Fewer samples than this are taken as meant: they cannot tell noise from shape. */
export const FEWEST_FOR_NOISE = 12;
/** The most places at which to look. */
const PROBES = 4000;
/** At twice the stride, drift grows at most 1.41-fold, and shape 2-fold or more. */
const DRIFT_GROWTH = 1.55;
const LONGEST_STRIDE = 16;
/** A pattern is looked for at lags up to this many samples. Those under 5 share samples, so noise is alike there too. */
const LONGEST_LAG = 32;
/** Differences that keep under this share of their variance, once a pattern is taken out, do have that pattern. */
const PATTERN_LEAVES = 0.25;

/** The error in some samples. */
export interface Noise {
  /** Its root-mean-square size. */
  readonly level: number;
  /** How many samples in a row err alike. */
  readonly span: number;
}

export const NO_NOISE: Noise = { level: 0, span: 1 };

/** Estimates the noise from how far each sample is from the cubic through others, at most `longestStride` apart. */
export function estimateNoise(series: Series, parameters: Float64Array, longestStride = LONGEST_STRIDE): Noise {
  const fresh = freshIn(series, parameters);
  if (fresh.length < FEWEST_FOR_NOISE) return NO_NOISE;

  const finest = roughness(series, parameters, fresh, 1);
  let level = finest;
  let stride = 1;
  // A receiver's error drifts, so near neighbours share most of it, and it shows in full only farther apart.
  for (; stride < longestStride && fresh.length >= 30 * stride; stride *= 2) {
    const wider = roughness(series, parameters, fresh, 2 * stride);
    if (wider > DRIFT_GROWTH * level) break;
    if (stride === 1 && wider < 1.12 * level) return { level: (level + wider) / 2, span: 1 };
    level = wider;
  }
  // What is this large, and grows with the stride, is the shape of a sparse route.
  if (stride < Math.min(longestStride, 2) && level > 0.01 * series.size()) return NO_NOISE;
  return { level, span: Math.max(Math.min(stride, (level / finest) ** 2), 1) || 1 };
}

/** How many times as rough the samples are at four times the stride: 1 for white noise, 2 for drift, more for shape. */
export function growthOf(series: Series, parameters: Float64Array): number {
  const fresh = freshIn(series, parameters);
  return roughness(series, parameters, fresh, 4) / roughness(series, parameters, fresh, 1);
}

/** The samples that differ from the one before. A repeated value says nothing about the noise in the others. */
function freshIn(series: Series, parameters: Float64Array): number[] {
  const fresh = [0];
  for (let index = 1; index < series.count; index++)
    if (series.distance(index - 1, index) > 0 && parameters[index] > parameters[index - 1]) fresh.push(index);
  return fresh;
}

/** The size of the white noise that would give the same fourth differences, or 0 if they make a regular pattern. */
function roughness({ values, width }: Series, parameters: Float64Array, fresh: number[], stride: number): number {
  const differences: number[][] = [];
  const five: number[] = [];
  const weights = new Array<number>(5);
  const step = Math.ceil(fresh.length / PROBES);
  for (let first = 0; first < fresh.length - 4 * stride; first += step) {
    for (let k = 0; k < 5; k++) five[k] = fresh[first + k * stride];
    const reach = parameters[five[4]] - parameters[five[0]];
    weights.fill(1);
    for (let own = 0; own < 5; own++)
      for (let other = 0; other < 5; other++)
        if (other !== own) weights[own] *= reach / (parameters[five[own]] - parameters[five[other]]);
    const norm = Math.sqrt(dot(weights, weights));
    const difference: number[] = [];
    for (let axis = 0; axis < width; axis++) {
      const base = values[five[2] * width + axis];
      difference.push(
        five.reduce((sum, index, k) => sum + weights[k] * (values[index * width + axis] - base), 0) / norm,
      );
    }
    differences.push(difference);
  }
  const squares = differences.map((difference) => dot(difference, difference));
  // One limit serves both variances. With its own, a pattern that fits half the samples would seem to fit them all.
  const limit = 12 * median(squares);
  const variance = usualMean(squares, limit);
  return stride === 1 && unrepeatedVariance(differences, limit) < PATTERN_LEAVES * variance ? 0 : Math.sqrt(variance);
}

function dot(a: number[], b: number[]): number {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) sum += a[axis] * b[axis];
  return sum;
}

/** The variance that is left in some vectors once each is foretold by an earlier one, at the lag that does it best. */
function unrepeatedVariance(vectors: number[][], limit: number): number {
  let best = { lag: 0, product: 0 };
  for (let lag = 5; lag <= Math.min(LONGEST_LAG, vectors.length / 4); lag++) {
    let product = 0;
    for (let at = lag; at < vectors.length; at++) product += dot(vectors[at - lag], vectors[at]);
    if (Math.abs(product) > Math.abs(best.product)) best = { lag, product };
  }
  if (best.lag === 0) return Infinity;
  const sign = Math.sign(best.product);
  const misses = vectors.slice(best.lag).map((late, at) => late.map((part, axis) => part - sign * vectors[at][axis]));
  const squares = misses.map((miss) => dot(miss, miss) / 2);
  return usualMean(squares, limit);
}

/** The mean of some squares, leaving out those over a limit. */
function usualMean(squares: number[], limit: number): number {
  return mean(squares.filter((square) => square <= limit)) || 0;
}
