import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { falloff } from '../math/falloff.js';
import { Quat } from '../math/Quat.js';
import type { ModelAxes } from './ModelAxes.js';
import type { WorkingPose } from './Pose.js';
import { heightOf, keepSize, sizeWeight, trackingWeight } from './tracking.js';

/** One end of a blend: a pose, and the point that it looks at, if it names one. */
export interface View {
  readonly pose: WorkingPose;
  lookAt: Vector3 | undefined;
}

/** The cosines of 60° and 85°. From the first to the second, a view ceases to be of the point that it names. */
const AHEAD = 0.5;
const ASIDE = 0.09;
/** The cosines of 25° and 8°. Lines of sight that are closer to parallel do not tell where they cross. */
const CROSSING = 0.9;
const PARALLEL = 0.99;
/** A close view of something within this share of a wide view's range from its middle is of the same subject. */
const IN_VIEW = 0.5;
/** How firmly views that face each other are taken to have their subject half way between them. */
const HALF_WAY = 0.02;

/** What is worked out for one end. */
class End {
  readonly forward = new Vector3();
  readonly point = new Vector3();
  /** The way from the eye to the point. */
  readonly sight = new Vector3();
  depth = 0;
  /** The height that its lens shows at that depth. With no perspective, it is the same at any. */
  height = 0;
}

const first = /* @__PURE__ */ new End();
const last = /* @__PURE__ */ new End();
const inverse = /* @__PURE__ */ new Quat();
const offset = /* @__PURE__ */ new Vector3();
const place = /* @__PURE__ */ new Vector3();

/**
 * How far two views are of one subject, from 0 to 1. One that names no point looks at the place on its line of sight
 * that is nearest to the other's point, or to the other's line.
 */
export function sharedSubject(from: View, to: View, nose: ModelAxes): number {
  first.forward.copy(nose.forward).applyQuaternion(from.pose.quaternion);
  last.forward.copy(nose.forward).applyQuaternion(to.pose.quaternion);
  const cosine = first.forward.dot(last.forward);
  const named = from.lookAt ?? to.lookAt;
  const certainty = named ? 1 : falloff(cosine, CROSSING, PARALLEL);
  if (!certainty) return 0;
  const hint = named ?? findCrossing(from.pose.position, to.pose.position, cosine);
  const facing = readEnd(from, hint, first) * readEnd(to, hint, last);
  const near = Math.min(first.sight.length(), last.sight.length());
  const range = Math.max(near, IN_VIEW * Math.max(first.sight.length(), last.sight.length()));
  return facing && certainty * facing * trackingWeight(first.point.distanceTo(last.point) / range);
}

/**
 * Moves `pose`, the plain blend of two views by a `share`, so that it keeps to the point that they look at. It goes
 * round that point as it turns, closes in by ratio, and carries the point from its one place on the screen to the
 * other. The rotation is left alone, and nothing is remembered. A `grip` under 1 does only that much of it.
 */
export function keepToSubject(pose: WorkingPose, from: View, to: View, share: number, nose: ModelAxes, grip = 1): void {
  const shared = grip * sharedSubject(from, to, nose);
  if (!shared) return;
  // Views from nearly one place, as their subject sees it, need only turn.
  const parallax = from.pose.position.distanceTo(to.pose.position) / Math.min(first.depth, last.depth);
  const weight = shared * falloff(parallax, 0.3, 0.05);
  const depth = first.depth * (last.depth / first.depth) ** share;
  const isFlat = !(from.pose.fov && to.pose.fov);
  first.height = isFlat ? 1 : first.depth * heightOf(from.pose.fov);
  last.height = isFlat ? 1 : last.depth * heightOf(to.pose.fov);
  if (from.pose.fov !== to.pose.fov) {
    const sizing = sizeWeight(from.pose.fov, first.depth, to.pose.fov, last.depth, weight);
    keepSize(pose, lerp(first.height, last.height, share), depth, sizing);
  }
  const start = placeOnScreen(from.pose, first, nose);
  offset.lerpVectors(start, placeOnScreen(to.pose, last, nose), share);
  const height = isFlat ? 1 : depth * heightOf(pose.fov);
  offset.multiplyScalar(height / (pose.zoom || 1)).addScaledVector(nose.forward, depth);
  pointAt(depth, share, place).sub(offset.applyQuaternion(pose.quaternion));
  pose.position.lerp(place, weight);
}

/** The point leaves the closer view's only as the range grows to hold both, so what both views show stays in view. */
function pointAt(depth: number, share: number, target: Vector3): Vector3 {
  const change = last.depth - first.depth;
  const grown = Math.abs(change) > 1e-6 * depth ? (depth - first.depth) / change : share;
  const panned = change > 0 ? (grown * depth) / last.depth : 1 - ((1 - grown) * depth) / first.depth;
  return target.lerpVectors(first.point, last.point, panned);
}

/** The place on the first line of sight that is nearest to the last, by least squares. */
function findCrossing(start: Vector3, end: Vector3, cosine: number): Vector3 {
  const tie = HALF_WAY * Math.max(-cosine, 0);
  const own = 1 + tie;
  const other = cosine + tie;
  offset.subVectors(end, start);
  const depth = (own * offset.dot(first.forward) - other * offset.dot(last.forward)) / (own * own - other * other);
  return place.copy(start).addScaledVector(first.forward, depth);
}

/** Finds a view's point, and returns how squarely the view faces it, from 0 to 1. */
function readEnd({ pose, lookAt }: View, hint: Vector3, end: End): number {
  const { forward, point, sight } = end;
  end.depth = sight.subVectors(lookAt ?? hint, pose.position).dot(forward);
  if (!lookAt) sight.copy(forward).multiplyScalar(end.depth);
  point.addVectors(pose.position, sight);
  return end.depth > 0 ? falloff(end.depth / sight.length(), AHEAD, ASIDE) : 0;
}

/** Turns an end's `sight` into how far its point is from the middle of the screen, in heights of that. */
function placeOnScreen(pose: WorkingPose, { sight, depth, height }: End, nose: ModelAxes): Vector3 {
  sight.applyQuaternion(inverse.copy(pose.quaternion).invert()).addScaledVector(nose.forward, -depth);
  return sight.multiplyScalar((pose.zoom || 1) / height);
}
