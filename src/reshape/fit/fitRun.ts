import { Vector3 } from 'three';
import { clamp } from '../../core/range.js';
import type { Waypoint } from '../../path/waypoint.js';
import { draftOf, type ReshapedWaypoint } from '../drafts.js';
import { type Channel, channelsOf, straysOn } from './channels.js';
import { fitRoute, type Route, standstillEdges } from './fitRoute.js';
import { halveLegs } from './fitSpline.js';
import { estimateNoise } from './noise.js';
import { type Recording, recordingOf } from './Recording.js';
import { Series } from './Series.js';

/** The least and the most radians by which an orientation may miss. */
const FINEST_ANGLE = 0.005;
const COARSEST_ANGLE = 0.05;

/** Fits two or more waypoints with no cut among them. If `closed`, the last is the first again, here and in the result. */
export function fitRun(
  waypoints: readonly Waypoint[],
  closed: boolean,
  tolerance: number | undefined,
): ReshapedWaypoint[] {
  const route = fitRoute(recordingOf(waypoints), closed, tolerance);
  const { sources, points, clock, marked } = route.recording;
  const along = (route.spline?.fitted ?? points).distancesAlong();
  const progress = clock ?? withTurnsOnTheSpot(along);
  // A miss in aim should show about as much as one in position does, in a view of something a fifth of the way across.
  const angle = route.spline
    ? clamp((5 * route.tolerance) / points.size(), FINEST_ANGLE, COARSEST_ANGLE)
    : FINEST_ANGLE;
  const channels = channelsOf(sources, progress, angle);

  const edges = standstillEdges(route.parameters);
  let knots = [...new Set([0, ...route.knots, ...edges, ...marked, points.count - 1])].sort((a, b) => a - b);
  const blended = clock ? [...channels, paceChannel(along, clock, route.tolerance)] : channels;
  const rests = (index: number): boolean => !!sources[index]?.hold;
  for (let count = 0; count < knots.length; ) {
    count = knots.length;
    knots = halveLegs(knots, progress, (leg) =>
      blended.some((channel) => straysOn(channel, progress, knots, leg, rests)),
    );
  }
  return waypointsAt(knots, route, channels, closed);
}

/** The distances, with a mean step wherever they stand still: what a follower blends by when there is no clock. */
function withTurnsOnTheSpot(along: Float64Array): Float64Array {
  const step = along[along.length - 1] / along.length || 1;
  let added = 0;
  return along.map((distance, index) => {
    if (distance === along[index - 1]) added += step;
    return distance + added;
  });
}

/** The distance at each time. Being early or late shows less than being off the route, so it has twice the tolerance. */
function paceChannel(
  along: Float64Array,
  clock: Float64Array,
  tolerance: number,
): Pick<Channel, 'series' | 'tolerance'> {
  const series = new Series(along.length, 1, along);
  return { series, tolerance: 2 * Math.max(tolerance, estimateNoise(series, clock).level) };
}

/** The time at which each sample is reached, with the holds and the first waypoint's `time` put back. */
function arrivalsOf({ sources }: Recording, clock: Float64Array): Float64Array {
  let held = 0;
  let start: number | undefined;
  const arrivals = clock.map((time, index) => {
    const { hold = 0, time: given } = sources[index] ?? {};
    if (given !== undefined) start ??= given - time - held;
    held += hold;
    return time + held - hold;
  });
  return arrivals.map((arrival, index) => {
    const [time, given] = [arrival + (start ?? 0), sources[index]?.time ?? Infinity];
    return Math.abs(given - time) <= 1e-15 * Math.abs(time) + 1e-12 * Math.abs(arrival) ? given : time;
  });
}

/** A waypoint for each knot. Two at one place, with nothing else to tell them apart, become one with a hold. */
function waypointsAt(knots: number[], route: Route, channels: Channel[], closed: boolean): ReshapedWaypoint[] {
  const { recording, spline, parameters } = route;
  const { sources, origin, points, clock, marked } = recording;
  const arrivals = clock && arrivalsOf(recording, clock);
  const hasTimes = sources.some((source) => source?.time !== undefined);
  const result: ReshapedWaypoint[] = [];
  let previous = 0;
  for (const index of knots) {
    const source = sources[index];
    const position = new Vector3().fromArray((spline?.fitted ?? points).values, 3 * index).add(origin);
    // Where only rounding would move a waypoint, it stays.
    if (source && position.distanceTo(source.position) < 1e-2 * route.tolerance) position.copy(source.position);
    const waypoint: ReshapedWaypoint = { ...(source && draftOf(source)), position };
    for (const channel of channels) channel.write(waypoint, index);
    const before = result[result.length - 1];
    if (arrivals && hasTimes) {
      waypoint.time = arrivals[index];
      if (before) delete waypoint.duration;
    } else if (arrivals && before) {
      waypoint.duration = arrivals[index] - arrivals[previous] - (before.hold ?? 0);
    }

    const span = parameters[index] - parameters[previous];
    if (before && spline && span > 0) {
      before.handleOut = new Vector3().fromArray(spline.slopeAt(parameters[previous])).multiplyScalar(span / 3);
      waypoint.handleIn = new Vector3().fromArray(spline.slopeAt(parameters[index])).multiplyScalar(-span / 3);
    } else if (before) {
      position.copy(before.position);
      const isSame = channels.every(({ series, tolerance }) => series.distance(previous, index) <= 2 * tolerance);
      if (isSame && !marked.has(index) && !(closed && index === points.count - 1)) {
        if (arrivals) before.hold = arrivals[index] - arrivals[previous];
        continue;
      }
    }
    result.push(waypoint);
    previous = index;
  }
  return result;
}
