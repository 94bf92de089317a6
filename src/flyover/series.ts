import { Vector3 } from 'three';
import { clamp } from '../core/range.js';

/** A film is planned as series of values, one for each step of this many seconds. */
export const STEP = 0.1;

export const sumOf = <Item>(items: readonly Item[], read: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + read(item), 0);

/** The move from each point to the next. */
export const movesOf = (points: readonly Vector3[]): Vector3[] =>
  points.slice(1).map((point, index) => point.clone().sub(points[index]));

/** A Gaussian blur whose deviation is `seconds`. It never makes a series steeper. */
export function blur(values: readonly number[], seconds: number): number[] {
  const reach = Math.ceil((3 * seconds) / STEP);
  const weights = Array.from({ length: 2 * reach + 1 }, (_, tap) => Math.exp(-4.5 * (tap / reach - 1) ** 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  const at = (index: number): number => values[clamp(index, 0, values.length - 1)];
  return values.map(
    (_, index) => weights.reduce((sum, weight, tap) => sum + weight * at(index + tap - reach), 0) / total,
  );
}

/** The same for vectors. */
export function blurVectors(vectors: readonly Vector3[], seconds: number): Vector3[] {
  const along = (axis: number): number[] => vectors.map((vector) => vector.getComponent(axis));
  const [x, y, z] = [0, 1, 2].map((axis) => blur(along(axis), seconds));
  return vectors.map((_, index) => new Vector3(x[index], y[index], z[index]));
}

/** A smooth series that is nowhere below `values`, and changes by at most `slope` in a step. */
export function envelope(values: readonly number[], slope: number): number[] {
  const seconds = 0.5;
  // Each peak is first made as wide as the blur, which then cannot lower it.
  const reach = Math.ceil((3 * seconds) / STEP);
  const raised = values.map((_, index) => Math.max(...values.slice(Math.max(index - reach, 0), index + reach + 1)));
  for (let index = 1; index < raised.length; index++)
    raised[index] = Math.max(raised[index], raised[index - 1] - slope);
  for (let index = raised.length - 1; index > 0; index--)
    raised[index - 1] = Math.max(raised[index - 1], raised[index] - slope);
  return blur(raised, seconds);
}
