import type { Series } from './Series.js';

/** Fewer samples than this are taken as meant: they cannot tell noise from shape. */
export const FEWEST_FOR_NOISE = 12;
/** The most places at which to look. */
const PROBES = 4000;
/** At twice the stride, drift grows at most 1.41-fold, and shape 2-fold or more. */
const DRIFT_GROWTH = 1.55;
const LONGEST_STRIDE = 16;

/** The error in some samples. */
export interface Noise {
  /** Its root-mean-square size. */
  readonly level: number;
  /** How many samples in a row err alike. */
  readonly span: number;
}

export const NO_NOISE: Noise = { level: 0, span: 1 };

/** The middle one of some numbers, or of an even pick of very many, or 0 if there are none. */
export function median(numbers: ArrayLike<number>): number {
  const count = Math.min(numbers.length, PROBES);
  return (
    new Float64Array(count).map((_, at) => numbers[Math.floor((at * numbers.length) / count)]).sort()[count >> 1] ?? 0
  );
}

/** Estimates the noise from how far each sample is from the cubic through others, at most `longestStride` apart. */
export function estimateNoise(series: Series, parameters: Float64Array, longestStride = LONGEST_STRIDE): Noise {
  // A repeated value says nothing about the noise in the others.
  const fresh = [0];
  for (let index = 1; index < series.count; index++)
    if (series.distance(index - 1, index) > 0 && parameters[index] > parameters[index - 1]) fresh.push(index);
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

/** The size of the white noise that would give the same fourth differences, leaving out those that are far the largest. */
function roughness({ values, width }: Series, parameters: Float64Array, fresh: number[], stride: number): number {
  const squares: number[] = [];
  const step = Math.max((fresh.length - 4 * stride) / PROBES, 1);
  for (let first = 0; first < fresh.length - 4 * stride; first += step) {
    const five = [0, 1, 2, 3, 4].map((k) => fresh[Math.floor(first) + k * stride]);
    const reach = parameters[five[4]] - parameters[five[0]];
    const weights = five.map((own) =>
      five.reduce(
        (weight, other) => (other === own ? weight : (weight * reach) / (parameters[own] - parameters[other])),
        1,
      ),
    );
    let square = 0;
    for (let axis = 0; axis < width; axis++) {
      const base = values[five[2] * width + axis];
      square += five.reduce((sum, index, k) => sum + weights[k] * (values[index * width + axis] - base), 0) ** 2;
    }
    squares.push(square / weights.reduce((sum, weight) => sum + weight * weight, 0));
  }
  const limit = 12 * median(squares);
  const usual = squares.filter((square) => square <= limit);
  return Math.sqrt(usual.reduce((sum, square) => sum + square, 0) / usual.length) || 0;
}
