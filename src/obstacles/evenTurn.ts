import { Line3, Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { wrap, wrapAngle } from '../core/range.js';
import { Compass } from '../math/Compass.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';
import { trackingWeight } from '../scene/tracking.js';
import { type Course, SHARES } from './Course.js';
import type { Draft } from './Draft.js';
import { distanceToLine } from './distances.js';

/** The first and last legs start and end at rest, so they lose this share of their part of the turn. */
const EASING = 0.25;

/** The line of sight at a share of a course, from the camera to the point that it should look at. */
export type EvenTurn = (share: number) => Vector3;

/**
 * A turn at nearly one rate from one `lookAt` point to the next, if a follower's own turn would pass `limit`, in radians
 * for each unit of length. A follower eases its turn, and swings round where the route passes close to those points.
 */
export function evenTurn(
  { geometry: routed, given }: Draft,
  { from, to, start, length, places }: Course,
  limit: number,
): EvenTurn | undefined {
  const [leaves, meets] = [from, to].map(({ waypoint }) => waypoint.lookAt);
  if (!(leaves instanceof Vector3 && meets instanceof Vector3 && length > 0)) return;
  const first = leaves.clone().sub(from.waypoint.position);
  const last = meets.clone().sub(to.waypoint.position);
  const ranges = [first.length(), last.length()];
  const compass = new Compass(given.up);
  const yaw = wrapAngle(compass.headingOf(last.normalize()) - compass.headingOf(first.normalize())) || 0;

  const subject = new Line3(leaves, meets);
  const lap = to.leg > from.leg ? 0 : given.legCount;
  const asked = ownTurn(subject, yaw, given, given.distanceOf(from.leg), given.distanceOf(to.leg + lap));
  const { rate } = ownTurn(subject, yaw, routed, start, start + length);
  // A swing that the given path makes too is wanted, as in a close orbit.
  if (!(rate > Math.max(limit, asked.weight === 1 ? asked.rate : 0))) return;
  last.applyAxisAngle(given.up, -yaw);
  const lostFirst = EASING * places[1].share;
  const lostLast = EASING * (1 - places[places.length - 2].share);
  return (share) => {
    const turned = (share - lostFirst) / (1 - lostFirst - lostLast);
    const direction = first
      .clone()
      .lerp(last, turned)
      .applyAxisAngle(given.up, turned * yaw);
    // A follower slows its turn at a point whose range differs much from its neighbours'.
    return direction.setLength(lerp(ranges[0], ranges[1], turned));
  };
}

/**
 * Estimates a follower's own turn between two distances, as its `lookAt` moves along `subject`. `weight` is 1 if it tracks
 * that point, and 0 if it only turns by `yaw`. `rate` is its fastest turn, in radians for each unit of length.
 */
function ownTurn(
  subject: Line3,
  yaw: number,
  { spline, up }: PathGeometry,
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
  // A follower may round a weight of about a half up to full tracking, so this assumes that it does.
  const tracking = Math.min(2 * weight, 1);
  const compass = new Compass(up);
  // A level view that looks steeply down turns faster than its line of sight does.
  const turnBetween = (a: Vector3, b: Vector3): number =>
    Math.hypot(wrapAngle(compass.headingOf(b) - compass.headingOf(a)) || 0, b.angleTo(up) - a.angleTo(up));
  const eased = SHARES.map(smoothstep);
  const sights = points.map((point, i) => subject.at(eased[i], new Vector3()).sub(point).normalize());
  const turns = sights
    .slice(1)
    .map((sight, i) => lerp(Math.abs(yaw) * (eased[i + 1] - eased[i]), turnBetween(sights[i], sight), tracking));
  return { weight, rate: (Math.max(...turns) * turns.length) / (end - start) };
}
