import { cubeTerm, squareTerm } from '../core/cubic.js';
import { clamp } from '../core/range.js';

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
  const square = squareTerm(1, m0, m1);
  const cube = cubeTerm(1, m0, m1);
  let share = clamp(goal, 0, 1);
  // Newton's method inside a bracket. At a steady rate the first guess is right.
  for (let low = 0, high = 1, tries = 0; share > 0 && share < 1 && tries < 60; tries++) {
    const miss = share * (m0 + share * (square + share * cube)) - goal;
    if (Math.abs(miss) <= 1e-15 * goal) break;
    if (miss < 0) low = share;
    else high = share;
    share -= miss / (m0 + share * (2 * square + 3 * share * cube));
    if (!(share > low && share < high)) share = (low + high) / 2;
  }
  return share;
}
