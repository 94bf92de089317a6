import type { Spacing } from './monotone.js';

/** Makes the function that gives the value at a share of the way from one of `keys` to the next. */
export type Blender<T> = (keys: T[], spacing: Spacing) => (leg: number, share: number) => T;

/**
 * Visits each two neighbours among the keys that have a value. In a closed row the last key is the first again, and
 * the last gap runs round the seam, so that `to` may count on past the end.
 */
export function forEachGap(keys: readonly unknown[], closed: boolean, visit: (from: number, to: number) => void): void {
  const given = givenKeys(keys, closed);
  for (let i = 1; i < given.length; i++) visit(given[i - 1], given[i]);
}

function givenKeys(keys: readonly unknown[], closed: boolean): number[] {
  const legs = keys.length - 1;
  const given: number[] = [];
  for (let index = 0; index < (closed ? legs : legs + 1); index++) if (keys[index] !== undefined) given.push(index);
  if (closed && given.length > 0) given.push(given[0] + legs);
  return given;
}

/**
 * Gives a value to each key that lacks one: blended between those that have one, and held beyond them. At least one
 * must have one.
 */
export function fillKeys<T>(keys: readonly (T | undefined)[], spacing: Spacing, blender: Blender<T>): T[] {
  const { spans, closed } = spacing;
  const legs = spans.length;
  const given = givenKeys(keys, closed);
  const first = given[0];
  const last = given[given.length - 1];
  const filled = keys.map((key, index) => key ?? (keys[closed || index < first ? first : last] as T));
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
