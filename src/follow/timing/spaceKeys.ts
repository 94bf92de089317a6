import type { Spacing } from '../../core/monotone.js';
import type { Spline } from '../../core/Spline.js';

/** When each waypoint is reached and left. */
export interface Stays {
  readonly arrivals: Float64Array;
  readonly departures: Float64Array;
}

/** Keys spaced by the time spent moving between them, for a path whose waypoints set that time. */
export function spaceByTime({ arrivals, departures }: Stays, closed: boolean, restsAtEnds: boolean): Spacing {
  const spans = arrivals.subarray(1).map((arrival, leg) => arrival - departures[leg]);
  const waits = (key: number): boolean => departures[key] > arrivals[key];
  return {
    spans,
    closed,
    restsAt: (key) => (key % spans.length > 0 ? waits(key) : restsAtEnds || waits(closed ? 0 : key)),
  };
}

/**
 * Keys spaced by distance, so that the view at a place does not depend on the speed, and a change of speed cannot jerk
 * it. Turns on the spot still go by time; the two units never meet, as the object is at rest between them.
 */
export function spaceByDistance(stays: Stays, spline: Spline): Spacing {
  const { closed, legCount } = spline;
  const inTime = spaceByTime(stays, closed, false);
  const moves = (leg: number): boolean =>
    spline.legLength(closed ? (leg + legCount) % legCount : Math.max(0, Math.min(leg, legCount - 1))) > 0;
  return {
    spans: Float64Array.from(inTime.spans, (seconds, leg) => spline.legLength(leg) || seconds),
    closed,
    restsAt: (key) => inTime.restsAt(key) || moves(key - 1) !== moves(key),
  };
}
