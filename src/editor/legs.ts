import { Vector3 } from 'three';
import { clamp, wrap } from '../core/range.js';
import { findInterval } from '../math/search.js';
import { geometryOf } from '../path/BasePath.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import { readWaypoint, type Waypoint, type WaypointFields, type WaypointInput } from '../path/waypoint.js';

/** Keeps a new waypoint this share of its leg away from both ends, so that neither part is empty. */
const MARGIN = 0.001;
/** Fewer spare seconds than this are only rounding. */
const NO_TIME = 1e-6;
/** A path whose times span nothing counts as lasting this long. */
const USUAL_SECONDS = 10;

/** How many legs a path with at least one waypoint has. A repeat of the first waypoint adds none to a closed path. */
export const legCount = (path: WaypointPath): number => geometryOf(path).legCount;

/** How many waypoints there are before a repeat of the first, which must stay at the end of a closed path. */
export function movableCount(path: WaypointPath): number {
  const count = path.waypoints.length;
  return path.closed && count > 1 ? legCount(path) : count;
}

/** Whether a waypoint ends a take, which is a stretch with no cut: it is the last of an open path, or a cut follows. */
export function endsTake(path: WaypointPath, index: number): boolean {
  return !geometryOf(path).joins(index) || (!path.closed && index === path.waypoints.length - 1);
}

/** The point straight ahead of the waypoint that ends a take, as far off as the path's mean leg is long. */
export function extend(path: WaypointPath, index: number): Vector3 {
  const geometry = geometryOf(path);
  const end = path.waypoints[index].position.clone();
  const leg = geometry.joins(index - 1) ? geometry.nextMovingLeg(index, -1) : undefined;
  if (leg === undefined) return end;
  const tangent = geometry.spline.tangent({ leg: geometry.wrapLeg(leg), t: 1, distance: 0 }, new Vector3());
  return end.addScaledVector(tangent, path.length / legCount(path));
}

/** Adds a waypoint before the one at `index`. If the times round it leave none for its leg, the later ones are delayed. */
export function addLeg(path: WaypointPath, index: number, input: WaypointInput): void {
  const { waypoints } = path;
  const due = fullyBookedUntil(waypoints, index);
  if (due === undefined) {
    path.insertWaypoint(index, input);
    return;
  }
  const added = { ...readWaypoint(input, index) };
  if (added.time === undefined && !added.cut) added.duration ??= secondsTo(path, index - 1, added.position);
  const delay = (added.duration ?? Math.max((added.time ?? due) - due, 0)) + (added.hold ?? 0);
  const later = waypoints
    .slice(index)
    .map((waypoint) => (waypoint.time === undefined ? waypoint : { ...waypoint, time: waypoint.time + delay }));
  path.setWaypoints([...waypoints.slice(0, index), added, ...later]);
}

/** The first time from `index` on, if holds and durations take up all the seconds since the time before it. */
function fullyBookedUntil(waypoints: readonly Waypoint[], index: number): number | undefined {
  let booked = -Infinity;
  for (const [at, { time, duration = 0, hold = 0 }] of waypoints.entries()) {
    booked += duration;
    if (time !== undefined && at >= index) return time - booked < NO_TIME ? time : undefined;
    booked = (time ?? booked) + hold;
  }
  return undefined;
}

/** The seconds from a waypoint to a point at a timed path's mean speed, but at least those of its mean leg. */
function secondsTo(path: WaypointPath, from: number, point: Vector3): number {
  const times = path.waypoints.flatMap(({ time }) => time ?? []);
  const share = path.length && path.waypoints[from].position.distanceTo(point) / path.length;
  return Math.max(share, 1 / legCount(path)) * (times[times.length - 1] - times[0] || USUAL_SECONDS);
}

/** Moves a waypoint up or down the list. Times, durations and cuts describe the legs, so they stay behind. */
export function reorder(path: WaypointPath, from: number, to: number): void {
  const { waypoints } = path;
  const moved = [...waypoints];
  moved.splice(to, 0, ...moved.splice(from, 1));
  const hasRepeat = movableCount(path) < waypoints.length;
  if (hasRepeat) moved[moved.length - 1] = { ...moved[moved.length - 1], position: moved[0].position };
  // A hold that goes with its waypoint moves the later times along.
  let delay = 0;
  const retimed = moved.map((waypoint, index) => {
    const { time, duration, cut, hold = 0 } = waypoints[index];
    const arrival = time === undefined ? time : time + delay;
    delay += (waypoint.hold ?? 0) - hold;
    return { ...waypoint, time: arrival, duration, cut };
  });
  path.setWaypoints(retimed);
}

/** The leg that holds a distance along a path with at least one waypoint, and how far along that leg it is. */
export function legAt(path: WaypointPath, distance: number): { leg: number; share: number } {
  const along = path.closed && path.length > 0 ? wrap(distance, path.length) : clamp(distance, 0, path.length);
  const { legStarts } = geometryOf(path).spline;
  const leg = findInterval(legStarts, along);
  const [start, end] = legStarts.slice(leg, leg + 2);
  return { leg, share: clamp((along - start) / (end - start) || 0, MARGIN, 1 - MARGIN) };
}

/**
 * Adds a waypoint on the path, `share` of the way along a leg. The leg's duration is shared out, and its Bézier handles
 * are cut so that it keeps its shape. Orientation and time are left unset: they go on blending between the neighbours.
 */
export function splitLeg(path: WaypointPath, leg: number, share: number): void {
  const [start, end] = geometryOf(path).spline.legStarts.slice(leg, leg + 2);
  const distance = start + share * (end - start);
  const position = path.getPointAtDistance(distance);
  const added: WaypointFields = { position };
  if (path.waypoints.length === 1) {
    path.insertWaypoint(1, added);
    return;
  }

  const [from, to] = [path.waypoints[leg], geometryOf(path).endOfLeg(leg)];
  const next = (leg + 1) % path.waypoints.length;
  if (from.handleOut && to.handleIn) {
    // De Casteljau's construction.
    const t = path.getUtoTmapping(0, distance) * legCount(path) - leg;
    const second = from.position.clone().add(from.handleOut);
    const third = to.position.clone().add(to.handleIn);
    const middle = new Vector3().lerpVectors(second, third, t);
    added.handleIn = from.position.clone().lerp(second, t).lerp(middle, t).sub(position);
    added.handleOut = middle.clone().lerp(third.lerp(to.position, t), t).sub(position);
    path.setWaypoint(leg, { handleOut: from.handleOut.clone().multiplyScalar(t) });
    // The closing leg arrives by the first waypoint's handle, even where a repeat of that waypoint ends the list.
    const arrivesAt = path.closed && leg === legCount(path) - 1 ? 0 : next;
    path.setWaypoint(arrivesAt, { handleIn: to.handleIn.clone().multiplyScalar(1 - t) });
  }
  const arrival = { duration: (1 - share) * (to.duration ?? 0), time: path.waypoints[next].time };
  if (to.duration !== undefined) {
    added.duration = share * to.duration;
    // Unset for the moment, or the leg would be booked twice and clash with any times around it.
    path.setWaypoint(next, { duration: null });
  }
  path.insertWaypoint(leg + 1, added);
  if (arrival.duration) path.setWaypoint(next && next + 1, arrival);
}

/** Takes a waypoint out. Its seconds and its cut go to the next, so that the later waypoints keep their times. */
export function joinLegs(path: WaypointPath, index: number): void {
  const { waypoints, closed } = path;
  const { duration, cut, hold = 0 } = waypoints[index];
  const after = closed ? (index + 1) % waypoints.length : index + 1;
  const next = after === index || (index === 0 && !closed) ? undefined : waypoints[after];
  path.removeWaypoint(index);
  if (!next) return;
  const isTimed = (duration ?? cut) && (next.duration ?? next.cut) && next.time === undefined;
  const seconds = isTimed ? (duration ?? 0) + hold + (next.duration ?? 0) : 0;
  if (seconds || cut) path.setWaypoint(after && index, { cut: cut || next.cut, duration: seconds || undefined });
}
