import type { Vector3 } from 'three';
import { bisect } from '../math/search.js';
import { framesOf } from '../path/PathFrames.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Waypoint, WaypointFields } from '../path/waypoint.js';
import { handleOf } from './legEnds.js';
import type { Junction, Link } from './RouteGraph.js';

/** The waypoints along some links in a row. Each leg gets both its handles, so that its neighbours no longer shape it. */
export function traceRoute(links: readonly Link[], isBanked: boolean): WaypointFields[] {
  const waypoints: WaypointFields[] = [];
  let speed: number | undefined;
  for (const { geometry, from, to, start, end } of links) {
    const direction = Math.sign(to - from);
    const leavesAt = direction > 0 ? 0 : 1;
    const leaving = placeAt(geometry, from, direction, isBanked, start);
    if (waypoints.length === 0) waypoints.push(leaving);
    else fillFrom(leaving, waypoints[waypoints.length - 1]);
    for (let stop = from; stop !== to; stop += direction) {
      const leg = geometry.wrapLeg(stop - leavesAt);
      const { cut, spin } = geometry.endOfLeg(leg);
      const last = waypoints[waypoints.length - 1];
      const cruise = speedOn(geometry, leg) ?? speed;
      last.handleOut = handleOf(geometry, leg, leavesAt);
      if (cruise !== speed) last.speed = speed = cruise;
      const next = placeAt(geometry, stop + direction, direction, isBanked, stop + direction === to ? end : undefined);
      next.handleIn = handleOf(geometry, leg, 1 - leavesAt);
      next.duration = secondsOn(geometry, leg);
      next.spin = spin ? spin * direction : undefined;
      next.cut = cut;
      waypoints.push(next);
    }
  }
  return waypoints;
}

/** A waypoint's fields without those that shape or time the legs beside it, for travel in a direction (±1). */
function placeAt(
  geometry: PathGeometry,
  stop: number,
  direction: number,
  isBanked: boolean,
  junction?: Junction,
): WaypointFields {
  const { position, name, quaternion, lookAt, up, roll, fov, zoom, values, userData, hold }: Waypoint =
    geometry.stop(stop);
  const place = { position, name, quaternion, lookAt, up, roll, fov, zoom, values, userData, hold };
  // A roll would blend on into the next link, and so differ from route to route, unless every waypoint had its own.
  if (roll !== undefined || (isBanked && !framesOf(geometry).ups)) {
    const source = junction ?? { geometry, stop };
    const isOpposed = headingAt(source.geometry, source.stop).dot(headingAt(geometry, stop)) < 0;
    place.roll = rollAt(source.geometry, source.stop) * (isOpposed ? -direction : direction) || 0;
  }
  return place;
}

/** Roughly the way that a path runs through a stop. */
function headingAt(geometry: PathGeometry, stop: number): Vector3 {
  const before = geometry.stop(geometry.hasLeg(stop - 1) ? stop - 1 : stop);
  return geometry
    .stop(geometry.hasLeg(stop) ? stop + 1 : stop)
    .position.clone()
    .sub(before.position);
}

function rollAt(geometry: PathGeometry, stop: number): number {
  const leg = Math.min(geometry.wrapLeg(stop), geometry.legCount - 1);
  return framesOf(geometry).roll?.at(leg, geometry.wrapLeg(stop) - leg) ?? 0;
}

/** Fills in the fields that a junction's waypoint lacks, from its twin in the list that the route leaves by. */
function fillFrom(leaving: WaypointFields, waypoint: WaypointFields): void {
  if (waypoint.quaternion ?? waypoint.lookAt) leaving.quaternion = leaving.lookAt = undefined;
  for (const [field, value] of Object.entries(leaving))
    if (value !== undefined) (waypoint[field as keyof WaypointFields] as unknown) ??= value;
}

/** The cruise speed that a list sets for a leg, if any. */
function speedOn(geometry: PathGeometry, leg: number): number | undefined {
  const stops = geometry.stopsWith('speed');
  const last = bisect(stops, leg, -1, stops.length - 1);
  return last < 0 ? undefined : geometry.stop(stops[last]).speed;
}

/** The seconds that a list gives a leg, if any. A `time` counts from the list's start, so a route cannot keep it. */
function secondsOn(geometry: PathGeometry, leg: number): number | undefined {
  const { time = Number.NaN, hold = 0 } = geometry.stop(leg);
  const end = geometry.endOfLeg(leg);
  const seconds = (end.time ?? Number.NaN) - time - hold;
  return end.duration ?? (seconds > 0 ? seconds : undefined);
}
