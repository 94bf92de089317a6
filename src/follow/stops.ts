import { checkWhole, outOfRange } from '../input/check.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Shot } from '../shot/Shot.js';
import type { TimeSample } from '../shot/TimeSample.js';
import { ROUNDING } from '../shot/timing/PassClock.js';
import { Travel } from './Travel.js';

/** A stop, in one pass. */
export interface Stop {
  pass: number;
  stop: number;
}

/** The index of a waypoint that is given by its index or its name. The error for an unknown name lists the names. */
export function indexOfWaypoint(geometry: PathGeometry, waypoint: number | string): number {
  const { waypoints } = geometry;
  if (typeof waypoint !== 'string') return checkWhole(waypoint, 'index', 0, waypoints.length - 1);
  const index = waypoints.findIndex(({ name }) => name === waypoint);
  if (index >= 0) return index;
  const names = waypoints.flatMap(({ name }) => name ?? []).join(', ');
  return outOfRange('the waypoint', waypoint, names ? `one of ${names}` : 'an index, as none has a name');
}

/** The time at which a pass reaches a stop, going one way along the path. Before a cut, that is an instant early. */
export function timeAtStop({ geometry, timeline, clock }: Shot, pass: number, stop: number, way: number): number {
  const time = way > 0 ? timeline.arrivalAt(stop) : timeline.departureFrom(stop);
  const jumps = stop < geometry.legCount && !geometry.joins(stop) && timeline.arrivalAt(stop + 1) === time;
  return clock.timeFromEased(pass, jumps ? Math.max(time - 4 * ROUNDING * timeline.seconds, 0) : time);
}

/** The stop of a waypoint that is the shortest way from a sampled time. */
export function nearestStop(shot: Shot, { time, pass }: TimeSample, index: number): Stop {
  const { closed, legCount } = shot.geometry;
  const travel = Travel.of(shot);
  const stop = closed ? index % legCount : index;
  const laps = Math.round((travel.at(time) - travel.atStop(pass, stop)) / travel.lap) || 0;
  if (travel.wraps) return { pass: pass + laps, stop };
  return { pass, stop: closed && stop === 0 && laps ? legCount : stop };
}

/** Where a sampled time is among the stops. Between two, that is halfway. */
export function stopAt({ timeline }: Shot, time: TimeSample): Stop {
  timeline.sampleLeg(time);
  const { pass, leg, easedTime } = time;
  const near = 1e-9 * timeline.seconds;
  const hasLeft = easedTime > timeline.departureFrom(leg) + near;
  return { pass, stop: !hasLeft ? leg : easedTime < timeline.arrivalAt(leg + 1) - near ? leg + 0.5 : leg + 1 };
}

/** The next named stop in a direction, or the next of any kind if none is named. An open path may have none. */
export function neighbourOf(shot: Shot, from: Stop, direction: number): Stop | undefined {
  const { geometry } = shot;
  const { closed, legCount, waypoints } = geometry;
  const isNamed = geometry.stopsWith('name').length > 0;
  let stop = direction > 0 ? Math.floor(from.stop) + 1 : Math.ceil(from.stop) - 1;
  while (isNamed && (closed || waypoints[stop]) && geometry.stop(stop).name === undefined) stop += direction;
  if (!closed) return waypoints[stop] && { pass: from.pass, stop };
  if (Travel.of(shot).wraps) return { pass: from.pass + Math.floor(stop / legCount), stop: geometry.wrapLeg(stop) };
  return { pass: from.pass, stop: stop === legCount ? stop : geometry.wrapLeg(stop) };
}
