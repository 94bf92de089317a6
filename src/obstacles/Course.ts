import type { Draft, Knot } from './Draft.js';

/** The shares of a course's length at which it is sampled. */
export const SHARES = /* @__PURE__ */ Array.from({ length: 65 }, (_, i) => i / 64);

/** The curve from one knot with an aim to the next, or to a cut or an end. On a closed path, the two may be the same. */
export interface Course {
  readonly from: Knot;
  readonly to: Knot;
  /** The distance at which it starts. */
  readonly start: number;
  readonly length: number;
  /** Its knots, and the share of its length at each. */
  readonly places: { knot: Knot; share: number }[];
}

export function courseOf({ geometry, knots }: Draft, from: Knot, to: Knot): Course {
  const [first, next] = [knots.indexOf(from), knots.indexOf(to)];
  const last = next > first ? next : next + knots.length;
  const start = geometry.distanceOf(first);
  const length = geometry.distanceOf(last) - start;
  const places = Array.from({ length: last - first + 1 }, (_, i) => ({
    knot: knots[(first + i) % knots.length],
    share: (geometry.distanceOf(first + i) - start) / length,
  }));
  return { from, to, start, length, places };
}
