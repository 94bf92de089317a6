import { Line3, Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { wrap, wrapAngle } from '../core/range.js';
import { Compass } from '../math/Compass.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';
import { trackingWeight } from '../scene/tracking.js';
import { type Course, SHARES } from './Course.js';
import { distanceToLine } from './distances.js';

/**
 * The directions of a turn at one rate from view to view, if a follower's own would pass `limit`, in radians for each
 * unit of length. That is fastest half way, and swings round where a route has come close to the subject of both views.
 */
export function evenTurn(
  { from, to, start, length }: Course,
  routed: PathGeometry,
  given: PathGeometry,
  limit: number,
): ((share: number) => Vector3) | undefined {
  const [leaves, meets] = [from, to].map(({ waypoint }) => waypoint.lookAt);
  if (!(leaves instanceof Vector3 && meets instanceof Vector3 && length > 0)) return;
  const first = leaves.clone().sub(from.waypoint.position).normalize();
  const last = meets.clone().sub(to.waypoint.position).normalize();
  const compass = new Compass(given.up);
  const yaw = wrapAngle(compass.headingOf(last) - compass.headingOf(first)) || 0;

  const subject = new Line3(leaves, meets);
  const lap = to.leg > from.leg ? 0 : given.legCount;
  const asked = ownTurn(subject, yaw, given, given.distanceOf(from.leg), given.distanceOf(to.leg + lap));
  const { rate } = ownTurn(subject, yaw, routed, start, start + length);
  // A swing that the given path makes too is wanted, as in a close orbit.
  if (!(rate > Math.max(limit, asked.tracking * asked.rate))) return;
  last.applyAxisAngle(given.up, -yaw);
  return (share) => new Vector3().lerpVectors(first, last, share).applyAxisAngle(given.up, share * yaw);
}

/** How closely a follower keeps to a subject between two distances, and about how fast it then turns at most. */
function ownTurn(
  subject: Line3,
  yaw: number,
  { spline }: PathGeometry,
  start: number,
  end: number,
): { tracking: number; rate: number } {
  const place = new PathSample();
  const points = SHARES.map((share) => {
    // The very end of an open path would wrap round to its start.
    spline.locate(wrap(lerp(start, end, share * (1 - 1e-9)), spline.length), place);
    return spline.position(place, new Vector3());
  });
  const nearest = Math.min(...points.map((point) => distanceToLine(point, [subject.start, subject.end])));
  const tracking = trackingWeight(subject.distance() / nearest || 0);
  const eased = SHARES.map(smoothstep);
  const sights = points.map((point, i) => subject.at(eased[i], new Vector3()).sub(point));
  const turns = sights
    .slice(1)
    .map((sight, i) => lerp(Math.abs(yaw) * (eased[i + 1] - eased[i]), sight.angleTo(sights[i]), tracking));
  return { tracking, rate: (Math.max(...turns) * turns.length) / (end - start) };
}
