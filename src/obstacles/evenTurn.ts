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

/** The first and last legs start and end at rest, so they are given a little less of the turn. */
const EASING = 0.1;

/**
 * The directions of a turn at nearly one rate from view to view, if a follower's own would pass `limit`, in radians for each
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
  if (!(rate > Math.max(limit, asked.weight === 1 ? asked.rate : 0))) return;
  last.applyAxisAngle(given.up, -yaw);
  return (share) => {
    const turned = lerp(share, smoothstep(share), EASING);
    return new Vector3().lerpVectors(first, last, turned).applyAxisAngle(given.up, turned * yaw);
  };
}

/** How closely a follower keeps to a subject between two distances, and about how fast it then turns at most. */
function ownTurn(
  subject: Line3,
  yaw: number,
  { spline }: PathGeometry,
  start: number,
  end: number,
): { weight: number; rate: number } {
  const place = new PathSample();
  const points = SHARES.map((share) => {
    // The very end of an open path would wrap round to its start.
    spline.locate(wrap(lerp(start, end, share * (1 - 1e-9)), spline.length), place);
    return spline.position(place, new Vector3());
  });
  const nearest = Math.min(...points.map((point) => distanceToLine(point, [subject.start, subject.end])));
  const weight = trackingWeight(subject.distance() / nearest || 0);
  // A follower rounds the weight off where it cannot mix the two turns.
  const tracking = Math.max(weight, Math.round(weight));
  const eased = SHARES.map(smoothstep);
  const sights = points.map((point, i) => subject.at(eased[i], new Vector3()).sub(point));
  const turns = sights
    .slice(1)
    .map((sight, i) => lerp(Math.abs(yaw) * (eased[i + 1] - eased[i]), sight.angleTo(sights[i]), tracking));
  return { weight, rate: (Math.max(...turns) * turns.length) / (end - start) };
}
