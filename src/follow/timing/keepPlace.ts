import { lerp } from '../../core/lerp.js';
import { clamp } from '../../core/range.js';
import type { Itinerary } from '../Itinerary.js';
import type { Moment } from './Moment.js';
import { ROUNDING, type Timeline } from './Timeline.js';

/** A timeline, and the waypoints that it was planned for. */
export interface Plan {
  readonly timeline: Timeline;
  readonly itinerary: Itinerary;
}

/**
 * Moves a moment from one timeline to the same place on another, whatever edits lie between them. Returns by how
 * many places the waypoints hereabouts have moved in the list.
 */
export function keepPlace(moment: Moment, before: Plan, after: Plan): number {
  const old = before.timeline;
  const { timeline } = after;
  old.sample(moment);
  old.sampleLeg(moment);
  const { leg, planned } = moment;
  const near = 5 * ROUNDING * old.duration;
  // The last stop reached, and what it has become.
  const stop = planned > 0 && planned >= old.arrivals[leg + 1] - near ? leg + 1 : leg;
  const stops = before.itinerary.stopsIn(after.itinerary);
  const same = stops[stop];
  const { distances } = before.itinerary;

  let shift = same - stop;
  if (moment.time === 0) {
    // One that has not set off stays at the start, wherever that now is.
    moment.planned = 0;
    shift = 0;
  } else if (same >= 0 && planned <= old.departures[stop] + near) {
    const waited = (planned - old.arrivals[stop]) / (old.departures[stop] - old.arrivals[stop]);
    moment.planned = lerp(
      timeline.arrivals[same],
      timeline.departures[same],
      Number.isFinite(waited) ? clamp(waited, 0, 1) : 0,
    );
  } else if (same >= 0 && distances[stop + 1] === distances[stop] && stops[stop + 1] === same + 1) {
    moment.planned = lerp(timeline.departures[same], timeline.arrivals[same + 1], moment.share);
  } else {
    moment.distance = before.itinerary.carry(moment.distance, leg, before.itinerary.distancesIn(after.itinerary));
    // With its first waypoint gone, the old first leg of a closed path is part of the closing one.
    if (moment.distance < 0 && timeline.spacing.closed)
      moment.distance += after.itinerary.distances[timeline.arrivals.length - 1];
    timeline.profile.reach(moment);
    timeline.sampleLeg(moment);
    shift = moment.leg - stop;
  }

  if (timeline.once) moment.pass = 0;
  else if (timeline.isReversed(moment.pass) && !old.isReversed(moment.pass)) moment.pass++;
  timeline.unplan(moment);
  return shift;
}
