import { lerp } from '../../core/lerp.js';
import { clamp } from '../../core/range.js';
import type { Moment } from './Moment.js';
import type { Timeline } from './Timeline.js';

/** A timeline, and the lasting id of each waypoint that it passes. */
export interface Itinerary {
  readonly timeline: Timeline;
  readonly ids: readonly number[];
}

/**
 * Moves a moment from one timeline to the same place on another, whatever edits lie between them. Returns by how
 * many places the waypoints hereabouts have moved in the list.
 */
export function keepPlace(moment: Moment, before: Itinerary, after: Itinerary): number {
  const old = before.timeline;
  const { timeline } = after;
  old.sample(moment);
  old.sampleLeg(moment);
  const legs = old.arrivals.length - 1;
  const near = 1e-12 * old.duration;
  const index =
    moment.planned >= old.arrivals[moment.leg + 1] - near && moment.progress > 0 ? moment.leg + 1 : moment.leg;
  const newIndex = indexAfter(index, before, after);
  const waited = (moment.planned - old.arrivals[index]) / (old.departures[index] - old.arrivals[index]);

  let shift = newIndex - index;
  if (moment.time === 0 && index === 0 && newIndex <= 0) {
    moment.planned = shift = 0;
  } else if (newIndex >= 0 && moment.planned <= old.departures[index] + near) {
    const share = Number.isFinite(waited) ? clamp(waited, 0, 1) : 0;
    moment.planned = lerp(timeline.arrivals[newIndex], timeline.departures[newIndex], share);
  } else if (
    newIndex >= 0 &&
    old.distances[index + 1] === old.distances[index] &&
    indexAfter(index + 1, before, after) === newIndex + 1
  ) {
    moment.planned = lerp(timeline.departures[newIndex], timeline.arrivals[newIndex + 1], moment.share);
  } else {
    moment.distance = distanceAfter(moment.distance, Math.min(index, legs - 1), before, after);
    timeline.profile.reach(moment);
    timeline.sampleLeg(moment);
    shift = moment.leg - index;
  }

  if (timeline.loop === 'once') moment.pass = 0;
  else if (timeline.isReversed(moment.pass) && !old.isReversed(moment.pass)) moment.pass++;
  timeline.unplan(moment);
  return shift;
}

/** Where a waypoint is in the new list, or −1. A closed path's first waypoint is also its last. */
function indexAfter(index: number, before: Itinerary, after: Itinerary): number {
  const id = before.ids[index];
  return index > 0 && id === before.ids[0] ? after.ids.lastIndexOf(id) : after.ids.indexOf(id);
}

/** Keeps a distance in proportion between the nearest waypoints on either side that are still there. */
function distanceAfter(distance: number, leg: number, before: Itinerary, after: Itinerary): number {
  const was = before.timeline.distances;
  const now = after.timeline.distances;
  const length = now[now.length - 1];
  const kept = new Set(after.ids);
  let behind = leg;
  let ahead = leg + 1;
  while (behind >= 0 && !kept.has(before.ids[behind])) behind--;
  while (ahead < was.length && !kept.has(before.ids[ahead])) ahead++;
  const from = behind < 0 ? undefined : now[after.ids.indexOf(before.ids[behind])];
  const to = ahead === was.length ? undefined : now[after.ids.lastIndexOf(before.ids[ahead])];
  if (from !== undefined && to !== undefined && to >= from)
    return lerp(from, to, (distance - was[behind]) / (was[ahead] - was[behind]) || 0);
  if (from !== undefined) return Math.min(from + distance - was[behind], length);
  if (to !== undefined) return Math.max(to - (was[ahead] - distance), 0);
  return length * (distance / was[was.length - 1] || 0);
}
