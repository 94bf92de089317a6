import { Cubics } from './Cubics.js';

/**
 * The rate at a key between two legs, given each one's change and span, that keeps a cubic from passing any key: the
 * weighted harmonic mean of their rates, and zero where they disagree in sign or either is still.
 */
export function monotoneRate(before: number, spanBefore: number, after: number, spanAfter: number): number {
  if (!(before * after > 0 && spanBefore > 0 && spanAfter > 0)) return 0;
  const weight = (spanBefore + 2 * spanAfter) / (3 * (spanBefore + spanAfter));
  return 1 / ((weight * spanBefore) / before + ((1 - weight) * spanAfter) / after);
}

/** How a row of keys is spaced: in time, or in distance. */
export interface Spacing {
  /** From each key to the next. */
  readonly spans: ArrayLike<number>;
  /** Whether the last key is the first one again, so that rates carry over from one lap to the next. */
  readonly closed: boolean;
  /** At each key, what one unit of the span before is worth in units of the span after. Default 1. */
  readonly exchanges?: ArrayLike<number>;
  /** Whether a key is passed at rest. */
  restsAt(key: number): boolean;
}

/** The span of the leg that arrives at a key, in the units of the one that leaves it. */
export function spanTo(key: number, leg: number, { spans, exchanges }: Spacing): number {
  return spans[leg] * (exchanges?.[key] ?? 1);
}

/** The rate at a key, of a value that changes by `changeOver(leg)` on each leg. Open ends take their leg's mean. */
export function rateAtKey(key: number, spacing: Spacing, changeOver: (leg: number) => number): number {
  if (spacing.restsAt(key)) return 0;
  const { spans, closed } = spacing;
  const last = spans.length - 1;
  const before = key > 0 ? key - 1 : closed ? last : 0;
  const after = key <= last ? key : closed ? 0 : last;
  return monotoneRate(changeOver(before), spanTo(key, before, spacing), changeOver(after), spans[after]);
}

/** A number, on each leg, that passes through a value at each key with a continuous rate and never goes beyond one. */
export function monotoneCurve(values: readonly number[], spacing: Spacing): Cubics {
  const changeOver = (leg: number): number => values[leg + 1] - values[leg];
  const rates = values.map((_, key) => rateAtKey(key, spacing, changeOver));
  return new Cubics(
    values,
    (leg, end) => rates[leg + end] * (end ? spanTo(leg + 1, leg, spacing) : spacing.spans[leg]),
  );
}
