import type { Spacing } from '../../math/monotone.js';
import type { Spline } from '../../spline/Spline.js';
import type { Stretch } from './stretches.js';

/** When each waypoint is reached and left, and how fast it is passed. */
export interface Stays {
  readonly arrivals: Float64Array;
  readonly departures: Float64Array;
  speedAt(planned: number): number;
}

/** A spacing in which each leg goes by distance or by time. */
export interface LegSpacing extends Spacing {
  readonly byDistance: Uint8Array;
}

/**
 * Spaces the waypoints for whatever blends between them. An untimed leg goes by distance, so that the view at a place
 * does not depend on the speed, and a change of speed cannot jerk it. Timed legs and turns on the spot go by time.
 */
export function spaceKeys(
  stays: Stays,
  spline: Spline,
  stretches: readonly Stretch[],
  restsAtEnds: boolean,
): LegSpacing {
  const { arrivals, departures } = stays;
  const { closed, legCount } = spline;
  const starts = spline.arcs.legStarts;
  const byDistance = new Uint8Array(legCount).map((_, leg) => +(spline.legLength(leg) > 0));
  let timedLength = 0;
  let timedSeconds = 0;
  for (const { from, to, given, waypoint } of stretches) {
    if (!given || from === to) continue;
    timedLength += to - from;
    timedSeconds += given;
    for (let leg = waypoint - 1; leg >= 0 && starts[leg] >= from; leg--) byDistance[leg] = 0;
  }
  // Seconds count at the timed legs' mean speed, so that the two kinds of span are of a size.
  const pace = timedLength / timedSeconds || 1;
  const spans = new Float64Array(legCount).map((_, leg) =>
    byDistance[leg] ? spline.legLength(leg) : pace * (arrivals[leg + 1] - departures[leg]),
  );

  const rests = new Uint8Array(legCount + 1);
  const exchanges = new Float64Array(legCount + 1).fill(1);
  for (let key = 0; key <= legCount; key++) {
    const isEnd = key % legCount === 0;
    const before = key > 0 ? key - 1 : closed ? legCount - 1 : 0;
    const after = key < legCount ? key : closed ? 0 : key - 1;
    const stay = closed ? after : key;
    // On a leg that goes by distance, coming to rest stops the turn by itself.
    let atRest =
      departures[stay] > arrivals[stay] || (isEnd && restsAtEnds && !(byDistance[before] && byDistance[after]));
    if (!atRest && byDistance[before] !== byDistance[after]) {
      const speed = spline.legLength(before) && spline.legLength(after) && stays.speedAt(departures[after]);
      if (speed > 0) exchanges[key] = byDistance[after] ? speed / pace : pace / speed;
      else atRest = true;
    }
    rests[key] = +atRest;
  }
  return { spans, closed, byDistance, exchanges, restsAt: (key) => rests[key] === 1 };
}
