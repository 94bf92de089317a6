import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { falloff } from '../math/falloff.js';
import { heightOf } from '../math/lens.js';
import { isFlat } from '../scene/keepToSubject.js';
import type { ViewAxes } from '../scene/Orbit.js';
import type { WorkingPose } from '../scene/Pose.js';
import { trackingWeight } from '../scene/tracking.js';
import type { Lens } from '../scene/Viewport.js';
import type { Goal } from './Goal.js';

/** The sines of 20° and 50°. From the first to the second, views that look down make a long flight rise. */
const LEVEL_VIEW = 0.34;
const DOWNWARD_VIEW = 0.77;
/** The sine of 60°. Views as steep as this are taken to be of a map. */
const MAP_VIEW = 0.87;
/** From the first to the second of these many ranges, a flight comes to be very long. */
const LONG = 30;
const VERY_LONG = 100;
/** The sine of 30°, which is enough of a look down for such a flight. */
const OBLIQUE_VIEW = 0.5;
/** Lines of sight that are within this many radians are too near parallel to tell where they cross. */
const IN_LINE = 0.01;
/** A subject that is within this share of its range from the middle of the view is the one being looked at, however close the goal is. */
const IN_VIEW = 0.25;

/** What a flight looks at: the points that its first and last views do, and how far it goes by them. */
export interface Sights {
  readonly from: Vector3;
  readonly to: Vector3;
  /** Above 0, and at most 1. The rest is the straight line. */
  readonly weight: number;
  /** The distance between the points that the camera backs away for. */
  readonly pan: number;
}

/** The sights of a flight, unless it goes straight. */
export function findSights(
  start: WorkingPose,
  goal: Goal,
  { nose, up: top }: ViewAxes,
  lens: Lens | undefined,
): Sights | undefined {
  const [first, last] = [start, goal.pose].map(({ quaternion }) => nose.forward.clone().applyQuaternion(quaternion));
  // A camera that looks straight down on a map is often given north, which is −Z, for its up.
  const isNorthUp = top.z < -0.99 && Math.max(first.y, last.y) < -0.99;
  const up = isNorthUp ? new Vector3(0, 1, 0) : top;
  const [leaving, arriving] = [first, last].map((forward) => -forward.dot(up));
  const steepness = falloff(Math.min(leaving, arriving), MAP_VIEW, DOWNWARD_VIEW);
  const ground = goal.subject || !steepness ? undefined : groundSeen(start, goal.pose, last, up);
  const to = goal.subject ?? ground ?? crossingOf(start, first, goal.pose, last);
  const range = to?.distanceTo(goal.pose.position);
  if (!(to && range)) return;
  const sight = to.clone().sub(start.position);
  const depth = sight.dot(first);
  const miss = sight.clone().addScaledVector(first, -depth).length();
  const flat = isFlat(start);
  // The closer view's point counts as the wider one's if it is near the middle of that.
  const reach = Math.max(clamp(range, IN_VIEW * depth, depth), IN_VIEW * range * first.dot(last), 0);
  const spread = (depth > 0 ? miss : sight.length()) / reach;
  // With no perspective, a range says nothing of how far apart the points look.
  const tracked = flat && goal.subject ? 1 : trackingWeight(spread);
  const height = -sight.dot(up);
  const ranges = sight.length() / Math.max(range, Math.abs(height));
  // A ground or an up that was only guessed counts only on a very long flight.
  const guessed = steepness * falloff(ranges, VERY_LONG, LONG);
  const given = goal.subject ? 1 : 0;
  const sure = ground || (isNorthUp && goal.subject) ? guessed : given;
  const rises = flat ? 0 : sure * riseWeight(leaving, arriving, ranges);
  // A view that looks down is taken to see the ground, at the height of the goal's subject.
  const grounded = Math.min(rises, falloff(leaving, LEVEL_VIEW, LEVEL_VIEW / 2));
  const seen = grounded ? lerp(depth, height / leaving, grounded) : depth;
  const from = start.position.clone().addScaledVector(first, Math.max(seen, Math.min(range, miss)));
  // It rises to about half of the pan, which must leave the ground within the far plane.
  const pan = Math.min(rises * from.distanceTo(to), 1.8 * (lens?.far ?? Infinity));
  const weight = Math.max(tracked, rises);
  return weight > 0 && !from.equals(start.position) ? { from, to, weight, pan } : undefined;
}

/**
 * How far a flight rises, from 0 to 1, given the sine by which each view looks down, and how many `ranges` off the goal
 * is. Both have to look down, or a flight across a room would go through the ceiling. On a very long one, one may be level.
 */
function riseWeight(leaving: number, arriving: number, ranges: number): number {
  const [least, most] = [Math.min(leaving, arriving), Math.max(leaving, arriving)];
  const either = falloff(most, OBLIQUE_VIEW, LEVEL_VIEW) * falloff(least, -0.02, -0.1);
  return Math.max(falloff(least, DOWNWARD_VIEW, LEVEL_VIEW), either * falloff(ranges, VERY_LONG, LONG));
}

/** What a steep view that names no subject is taken to see at the end of a long flight: the ground, at a height of 0. */
function groundSeen(start: WorkingPose, { position }: WorkingPose, forward: Vector3, up: Vector3): Vector3 | undefined {
  const range = position.dot(up) / -forward.dot(up);
  const isLong = start.position.distanceTo(position) > LONG * Math.max(range, start.position.dot(up));
  return isLong && range > 0 ? forward.clone().multiplyScalar(range).add(position) : undefined;
}

/** Where the second of two views' lines of sight passes nearest to the first, if that is ahead. */
function crossingOf(start: WorkingPose, first: Vector3, end: WorkingPose, last: Vector3): Vector3 | undefined {
  const normal = new Vector3().crossVectors(first, last).cross(first);
  const span = start.position.clone().sub(end.position);
  const sineSq = normal.lengthSq();
  const isFacing = first.dot(last) < 0;
  // Views that face each other along one line have their subject anywhere between them.
  const inLine = isFacing ? span.length() / 2 : 0;
  const crossing = sineSq < 1e-8 ? inLine : span.dot(normal) / last.dot(normal);
  // That of views which face one way is what both show at one size, if anything is.
  const dolly = span.dot(last) / (1 - heightOf(end.fov) / heightOf(start.fov));
  const isDolly = !isFacing && dolly > 0 && dolly < Infinity;
  const range = isDolly ? lerp(crossing, dolly, falloff(Math.sqrt(sineSq), IN_LINE, 2 * IN_LINE)) : crossing;
  return range > 0 ? last.clone().multiplyScalar(range).add(end.position) : undefined;
}
