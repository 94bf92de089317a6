import { cubeTerm, squareTerm } from '../core/cubic.js';
import { clamp } from '../core/range.js';
import { solvePolynomial } from './polynomial.js';

/** Slopes this near 1 differ from it only by rounding, as those of a run at a steady speed do. */
const STRAIGHT = 1e-12;

const rise = /* @__PURE__ */ new Float64Array(4);

/**
 * The rate at a key between two legs, given each one's change and span, that keeps a cubic from passing any key: the
 * weighted harmonic mean of their rates, and zero where they disagree in sign or either is still.
 */
export function monotoneRate(before: number, spanBefore: number, after: number, spanAfter: number): number {
  if (!(before * after > 0 && spanBefore > 0 && spanAfter > 0)) return 0;
  const weight = (spanBefore + 2 * spanAfter) / (3 * (spanBefore + spanAfter));
  return 1 / ((weight * spanBefore) / before + ((1 - weight) * spanAfter) / after);
}

/** The share of the way along a cubic that rises from 0 to 1, with these end slopes, at which it reaches `goal`. */
export function invertRise(goal: number, m0: number, m1: number): number {
  if (!(goal > 0 && goal < 1) || Math.abs(m0 - 1) + Math.abs(m1 - 1) < STRAIGHT) return clamp(goal, 0, 1);
  rise[1] = m0;
  rise[2] = squareTerm(1, m0, m1);
  rise[3] = cubeTerm(1, m0, m1);
  return solvePolynomial(rise, 0, 3, goal, goal);
}
