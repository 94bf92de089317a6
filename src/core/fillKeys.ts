import type { Spacing } from './monotone.js';

/** Makes the function that gives the value at a share of the way from one of `keys` to the next. */
export type Blender<T> = (keys: T[], spacing: Spacing) => (leg: number, share: number) => T;

/**
 * Gives a value to each key that lacks one: blended between those that have one, and held beyond them. At least one
 * must have one. In a closed row the last key is the first again, and the blend runs round the seam.
 */
export function fillKeys<T>(keys: readonly (T | undefined)[], spacing: Spacing, blender: Blender<T>): T[] {
  const { spans, closed } = spacing;
  const legs = spans.length;
  const given = keys.flatMap((key, index) => (key === undefined || (closed && index === legs) ? [] : index));
  const first = given[0];
  const last = given[given.length - 1];
  const filled = keys.map((key, index) => key ?? (keys[index < first ? first : last] as T));
  if (closed) given.push(first + legs);
  if (given.length > legs || given.length < 2) return filled;

  const spanBetween = (from: number, to: number): number => {
    let sum = 0;
    for (let leg = from; leg < to; leg++) sum += spans[leg % legs];
    return sum;
  };
  const gaps = given.slice(1).map((to, gap) => spanBetween(given[gap], to));
  const heldBeyond = (index: number): boolean =>
    !closed && (index === first ? first > 0 : index === last && last < legs);
  const blend = blender(
    given.map((index) => keys[closed ? index % legs : index] as T),
    {
      spans: gaps,
      closed,
      restsAt: (key) => heldBeyond(given[key]) || spacing.restsAt(closed ? given[key] % legs : given[key]),
    },
  );
  gaps.forEach((gap, i) => {
    for (let index = given[i] + 1, passed = 0; index < given[i + 1]; index++) {
      passed += spans[(index - 1) % legs];
      filled[index % legs] = blend(i, gap > 0 ? passed / gap : 0);
    }
  });
  if (closed) filled[legs] = filled[0];
  return filled;
}
