import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { falloff } from '../math/falloff.js';
import { heightOf } from '../math/lens.js';
import { Quat } from '../math/Quat.js';
import type { ModelAxes } from './ModelAxes.js';
import { isCentred } from './Orbit.js';
import type { WorkingPose } from './Pose.js';
import { keepSize, sizeWeight, trackingWeight } from './tracking.js';

/** One end of a blend: a pose, and the point that it looks at, if it names one. */
export interface View {
  readonly pose: WorkingPose;
  lookAt: Vector3 | undefined;
}

/** The cosines of 60° and 85°. From the first to the second, a view ceases to be of a point. */
const AHEAD = 0.5;
const ASIDE = 0.09;
/** The cosines of 25° and 8°. Lines of sight that are closer to parallel do not tell where they cross. */
const CROSSING = 0.9;
const PARALLEL = 0.99;
/** A close view of something within this share of a wide view's range from its middle is of the same subject. */
const IN_VIEW = 0.5;
/** How firmly views that face each other are taken to have their subject half way between them. */
const HALF_WAY = 0.02;
/** The parallax, in radians, from which two views are apart, and under which they are from one place. */
const APART = 0.3;
const TOGETHER = 0.05;

const first = /* @__PURE__ */ new Vector3();
const last = /* @__PURE__ */ new Vector3();
const place = /* @__PURE__ */ new Vector3();
const inverse = /* @__PURE__ */ new Quat();

/** How firmly a blend keeps to a subject, and how firmly its lens keeps that one's size. Each is from 0 to 1. */
export interface Grip {
  place: number;
  size: number;
  /** Whether both views have their points right in the middle. */
  isCentred?: boolean;
}

/**
 * How far two views are of one subject. One that names no point looks at the place on its line of sight that is
 * nearest to the other's point, or to the other's line.
 */
export function gripBetween(from: View, to: View, nose: ModelAxes): Grip {
  const named = from.lookAt ?? to.lookAt;
  const hint = named ?? findCrossing(from.pose, to.pose, nose);
  const [start, end] = [from, to].map(({ pose, lookAt }) => {
    const forward = nose.forward.clone().applyQuaternion(pose.quaternion);
    const sight = (lookAt ?? hint).clone().sub(pose.position);
    const facing = falloff(sight.dot(forward) / sight.length(), AHEAD, ASIDE);
    if (!lookAt) sight.projectOnVector(forward);
    return { forward, facing, range: sight.length(), point: sight.add(pose.position) };
  });
  const certainty = named ? 1 : falloff(start.forward.dot(end.forward), CROSSING, PARALLEL);
  const range = Math.max(Math.min(start.range, end.range), IN_VIEW * Math.max(start.range, end.range));
  // With no perspective, a range says nothing of how far apart the points look.
  const nearness =
    named && isFlat(from.pose) && isFlat(to.pose) ? 1 : trackingWeight(start.point.distanceTo(end.point) / range);
  return {
    place: certainty * start.facing * end.facing * nearness || 0,
    size: sizeWeight(from.pose.fov, start.range, to.pose.fov, end.range, 1) || 0,
    isCentred: [from, to].every(({ pose, lookAt }) => lookAt && isCentred(lookAt, pose, { nose }, 1e-7)),
  };
}

/**
 * Moves `pose`, the plain blend of two views by a `share`, so that it keeps to the point that they look at. It goes
 * round that point as it turns, closes in by ratio, and carries the point from its one place on the screen to the
 * other. The rotation is left alone, and nothing is remembered.
 *
 * It is smooth wherever the views go, also if the point passes behind one. So settle the grip once for a whole blend.
 */
export function keepToSubject(
  pose: WorkingPose,
  from: View,
  to: View,
  share: number,
  nose: ModelAxes,
  grip: Grip,
): void {
  const start = from.lookAt ?? to.lookAt ?? findCrossing(from.pose, to.pose, nose);
  const end = to.lookAt ?? start;
  const startRange = start.distanceTo(from.pose.position);
  const endRange = end.distanceTo(to.pose.position);
  // Views from nearly one place, as their subject sees it, need only turn.
  const nearer = Math.min(startRange, endRange);
  const parallaxSq = from.pose.position.distanceToSquared(to.pose.position) / (nearer * nearer);
  const flat = isFlat(from.pose) && isFlat(to.pose);
  const isApart = flat || parallaxSq > APART * APART;
  const weight = isApart ? grip.place : grip.place * falloff(Math.sqrt(parallaxSq), APART, TOGETHER);
  if (!(weight > 0 && nearer > 0)) return;

  // With no lens and one point, nothing below depends on the range.
  const range =
    pose.fov || !start.equals(end) ? startRange * Math.exp(share * Math.log(endRange / startRange)) : nearer;
  if (grip.size) {
    const height = lerp(startRange * heightOf(from.pose.fov), endRange * heightOf(to.pose.fov), share);
    keepSize(pose, height, range, weight * grip.size);
  }

  // With no perspective, a place on the screen does not depend on the range.
  const firstDepth = (1 - share) * (pose.fov ? range : startRange);
  const lastDepth = share * (pose.fov ? range : endRange);
  if (grip.isCentred) first.copy(nose.forward).multiplyScalar(firstDepth + lastDepth);
  else
    carrySight(first.subVectors(start, from.pose.position), from.pose, pose, nose)
      .multiplyScalar(firstDepth / startRange)
      .addScaledVector(carrySight(last.subVectors(end, to.pose.position), to.pose, pose, nose), lastDepth / endRange);

  const panned = flat ? pannedFlat(share, from.pose, to.pose) : pannedShare(share, startRange, range, endRange);
  place.lerpVectors(start, end, panned).sub(first.applyQuaternion(pose.quaternion));
  pose.position.lerp(place, weight);
}

/** Whether a pose is that of an orthographic camera. */
export function isFlat({ fov, zoom }: WorkingPose): boolean {
  return !fov && zoom > 0;
}

/**
 * How far a move has panned from one point to another, given its view's width at the start, now and at the end. It
 * leaves the closer view's point only as the view grows to hold both, so what both views show stays in view.
 */
function pannedShare(share: number, start: number, width: number, end: number): number {
  const change = end - start;
  const ahead = change > 0 ? (width - start) / end : (width - end) / start;
  return Math.abs(change) > 1e-6 * width ? (change < 0 ? 1 : 0) + (ahead * width) / change : share;
}

/** The same between two orthographic views, whose zoom goes by ratio. */
export function pannedFlat(share: number, from: WorkingPose, to: WorkingPose): number {
  const growth = from.zoom / to.zoom;
  return pannedShare(share, 1, growth ** share, growth);
}

/** Puts a line of sight in a view's own axes, and widens it to lie at about the same place in the `blend`'s lens. */
function carrySight(sight: Vector3, view: WorkingPose, blend: WorkingPose, { forward }: ModelAxes): Vector3 {
  const depth = sight.applyQuaternion(inverse.copy(view.quaternion).invert()).dot(forward);
  if (view.fov === blend.fov && view.zoom === blend.zoom) return sight;
  const widening = ((blend.fov || 1) * (view.zoom || 1)) / ((view.fov || blend.fov || 1) * (blend.zoom || 1));
  return sight.multiplyScalar(widening).addScaledVector(forward, depth * (1 - widening));
}

/** The place on the first line of sight that is nearest to the last, by least squares. */
function findCrossing(from: WorkingPose, to: WorkingPose, nose: ModelAxes): Vector3 {
  const cosine = first
    .copy(nose.forward)
    .applyQuaternion(from.quaternion)
    .dot(last.copy(nose.forward).applyQuaternion(to.quaternion));
  const tie = HALF_WAY * Math.max(-cosine, 0);
  const own = 1 + tie;
  const other = cosine + tie;
  place.subVectors(to.position, from.position);
  const depth = (own * place.dot(first) - other * place.dot(last)) / (own * own - other * other);
  return place.copy(from.position).addScaledVector(first, depth);
}
