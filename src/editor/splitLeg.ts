import { Vector3 } from 'three';
import { clamp, wrap } from '../core/range.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import type { WaypointChange, WaypointFields } from '../path/waypoint.js';

/** Keeps a new waypoint this share of its leg away from both ends, so that neither part is empty. */
const MARGIN = 0.001;

/** The leg that holds a distance along a path with at least one waypoint, and how far along that leg it is. */
export function legAt(path: WaypointPath, distance: number): { leg: number; share: number } {
  const { legCount, arcs } = path.course.spline;
  const along = path.closed && path.length > 0 ? wrap(distance, path.length) : clamp(distance, 0, path.length);
  let leg = 0;
  while (leg < legCount - 1 && arcs.legStarts[leg + 1] <= along) leg++;
  const share = (along - arcs.legStarts[leg]) / path.course.spline.legLength(leg) || 0;
  return { leg, share: clamp(share, MARGIN, 1 - MARGIN) };
}

/**
 * Adds a waypoint on the path, `share` of the way along a leg. The leg's duration is shared out, and its Bézier handles
 * are cut so that it keeps its shape. Orientation and time are left unset: they go on blending between the neighbours.
 */
export function splitLeg(path: WaypointPath, leg: number, share: number): void {
  const { spline, stops } = path.course;
  const distance = spline.arcs.legStarts[leg] + share * spline.legLength(leg);
  const position = path.getPointAtDistance(distance);
  const added: WaypointFields = { position };
  if (path.waypoints.length === 1) {
    path.insertWaypoint(1, added);
    return;
  }

  const [from, to] = [stops[leg], stops[leg + 1]];
  const next = (leg + 1) % path.waypoints.length;
  const arrival: WaypointChange = {};
  if (from.handleOut && to.handleIn) {
    // De Casteljau's construction.
    const t = path.getUtoTmapping(0, distance) * spline.legCount - leg;
    const second = from.position.clone().add(from.handleOut);
    const third = to.position.clone().add(to.handleIn);
    const middle = new Vector3().lerpVectors(second, third, t);
    added.handleIn = from.position.clone().lerp(second, t).lerp(middle, t).sub(position);
    added.handleOut = middle.clone().lerp(third.lerp(to.position, t), t).sub(position);
    path.setWaypoint(leg, { handleOut: from.handleOut.clone().multiplyScalar(t) });
    // The closing leg arrives by the first waypoint's handle, even where a repeat of that waypoint ends the list.
    const arrivesAt = path.closed && leg === spline.legCount - 1 ? 0 : next;
    path.setWaypoint(arrivesAt, { handleIn: to.handleIn.clone().multiplyScalar(1 - t) });
  }
  if (to.duration !== undefined) {
    added.duration = share * to.duration;
    Object.assign(arrival, { duration: (1 - share) * to.duration, time: path.waypoints[next].time });
    // Unset for the moment, or the leg would be booked twice and clash with any times around it.
    path.setWaypoint(next, { duration: null });
  }
  path.insertWaypoint(leg + 1, added);
  if (arrival.duration) path.setWaypoint(next && next + 1, arrival);
}
