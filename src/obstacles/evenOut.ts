import { lerp } from '../core/lerp.js';
import { curvatureAt } from '../spline/curvature.js';
import type { Draft, Knot } from './Draft.js';

/** The share of the way to a neighbour by which a knot is slid, in each pass. */
const SLIDES = [0.3, 0.15];
/** Harshness sums how much too tight the bends near a knot are. This much of it is worth one more knot. */
const KNOT_COST = 0.5;
/** Above this harshness, a knot may be added though the curve is clear without it. */
const HOOK = 12;

/** Takes out the added knots that can be spared, and slides or adds others to open bends tighter than `radius`. */
export function evenOut(draft: Draft, radius: number): void {
  for (const reach of SLIDES) {
    for (let index = 1; index < draft.knots.length; index++) {
      const [previous, { leg, share }, next] = draft.knots.slice(index - 1, index + 2);
      if (share === 0) continue;
      /** The knots, with `count` of them from `at` replaced by new ones at some shares of this leg. */
      const splicing = (at: number, count: number, ...shares: number[]): Knot[] => [
        ...draft.knots.slice(0, at),
        ...shares.map((along) => draft.knotAt(leg, along)),
        ...draft.knots.slice(at + count),
      ];
      // Spans come and go, so the sum is over a fixed row of knots.
      const { length } = draft.knots;
      const measure = (): number => harshnessOf(draft, index - 2, index + 2 + draft.knots.length - length, radius);
      const harshness = measure();
      const fewer =
        next?.share > 0 ? [splicing(index, 1), splicing(index, 2, (share + next.share) / 2)] : [splicing(index, 1)];
      if (draft.improve(previous, fewer, () => measure() < harshness + KNOT_COST)) index--;
      else if (harshness > 4 * KNOT_COST) {
        const slid = [previous.share, next?.share || 1].map((toward) => splicing(index, 1, lerp(share, toward, reach)));
        if (draft.improve(previous, slid, () => measure() < harshness - KNOT_COST)) continue;
        const [early, late] = [previous.share, next?.share || 1].map((toward) => lerp(share, toward, 1.5 * reach));
        const more = [splicing(index, 0, early), splicing(index + 1, 0, late)];
        if (next?.share > 0) {
          // Two knots that pinch a bend between them become three, further apart.
          const half = (next.share - share) / 2;
          const ends = [share - 3 * reach * half, next.share + 3 * reach * half];
          if (ends[0] > previous.share && ends[1] < (draft.knots[index + 2]?.share || 1))
            more.unshift(splicing(index, 2, ends[0], share + half, ends[1]));
        }
        if (harshness > HOOK && draft.improve(previous, more, () => measure() < harshness - HOOK / 2)) index++;
      }
    }
  }
}

/** How much the bends between two knots are tighter than `radius`. */
function harshnessOf({ geometry }: Draft, first: number, last: number, radius: number): number {
  let sum = 0;
  for (let span = first; span < last; span++) {
    for (const t of geometry.hasLeg(span) ? [0, 0.1, 0.5, 0.9, 1] : []) {
      const curvature = curvatureAt(geometry.spline, { leg: geometry.wrapLeg(span), t, distance: 0 });
      sum += Math.max(0, radius * curvature - 1) ** 2;
    }
  }
  return sum;
}
