import type { Stretch } from './Stretch.js';

/** The share of a pass that each cut takes. It is several times `ROUNDING`. */
const CUT_SHARE = 8e-12;
/** A stop that a cut leads to is reached this much into its instant, so that it shows its own side after many laps too. */
export const AFTER_CUT = 2e-12;
/** A cut at the very start has to come after time 0, not before. It takes longer, so that no frame falls into it by rounding. */
export const OPENING_CUT_SHARE = 2e-9;

/**
 * Shifts the `times` at which some stretches start and end, so that each cut takes an instant and every stop has a time of
 * its own. Returns when any cuts at the start are over, or else 0.
 */
export function makeRoomForCuts(list: readonly Stretch[], times: Float64Array): number {
  const seconds = times[list.length];
  for (let i = list.length - 1; i >= 0; i--) {
    if (!list[i].isCut) continue;
    // It is over an instant early, so that a frame which falls on it shows what follows, whatever the rounding.
    times[i + 1] -= CUT_SHARE * seconds;
    times[i] = Math.min(times[i], times[i + 1] - CUT_SHARE * seconds);
  }
  let opening = 0;
  for (let i = 0; times[i] < 0; i++) opening = times[i] = (i + 1) * OPENING_CUT_SHARE * seconds;
  return opening;
}
