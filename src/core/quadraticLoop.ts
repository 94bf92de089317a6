import { checkFinite, outOfRange } from '../input/check.js';

/** One piece of a loop, at `s` in 0..1: it leaves `start` with `slope` and arrives at `end`. */
export function quadraticPiece(start: number, end: number, slope: number, s: number): number {
  return start + s * (slope + s * (end - start - slope));
}

/**
 * A closed curve of quadratic pieces through `values[i]` at x = i / n, continuous in value and slope, that repeats
 * as x passes 1. Only an odd count has such a curve: an even one is a `RangeError`.
 */
export function quadraticLoop(values: ArrayLike<number>): (x: number) => number {
  const count = values.length;
  if (count % 2 !== 1) outOfRange('values.length', count, 'odd');
  const heights = Float64Array.from({ length: count + 1 }, (_, i) => checkFinite(values[i % count], `values[${i}]`));

  // Neighbouring slopes sum to twice the rise between them. Round an odd ring, that fixes the first slope.
  const slopes = new Float64Array(count);
  for (let i = 0; i < count; i++) slopes[0] += (i % 2 ? -1 : 1) * (heights[i + 1] - heights[i]);
  for (let i = 1; i < count; i++) slopes[i] = 2 * (heights[i] - heights[i - 1]) - slopes[i - 1];

  return (x: number): number => {
    const along = (x - Math.floor(x)) * count;
    const i = Math.min(Math.floor(along), count - 1);
    return quadraticPiece(heights[i], heights[i + 1], slopes[i], along - i);
  };
}
