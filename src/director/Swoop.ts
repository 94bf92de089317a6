import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { falloff } from '../math/falloff.js';
import { heightOf } from '../math/lens.js';
import { isFlat, pannedFlat } from '../scene/keepToSubject.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseBlend } from '../scene/PoseBlend.js';
import type { PoseRate } from '../scene/PoseRate.js';
import { type DollyZoom, dollyZoom, trackingWeight } from '../scene/tracking.js';
import type { Lens } from '../scene/Viewport.js';
import { pointsOf } from './Course.js';
import type { Goal } from './Goal.js';

/** The sines of 20° and 50°. From the first to the second, views that look down make a long flight rise. */
const LEVEL_VIEW = 0.34;
const DOWNWARD_VIEW = 0.77;
/** From the first to the second of these many ranges, a flight comes to be very long. */
const LONG = 30;
const VERY_LONG = 100;
/** The sine of 30°, which is enough of a look down for such a flight. */
const OBLIQUE_VIEW = 0.5;
/** Lines of sight that are within this many radians are too near parallel to tell where they cross. */
const IN_LINE = 0.01;
/** A flight dips below its ends and its subject by no more than this share of the heights that those span. */
const DIP = 0.03;
/** That is checked at this many steps. */
const STEPS = 32;
/** A subject that is within this share of its range from the middle of the view is the one being looked at, however close the goal is. */
const IN_VIEW = 0.25;

const straight = /* @__PURE__ */ new WorkingPose();
const shift = /* @__PURE__ */ new Vector3();
const part = /* @__PURE__ */ new Vector3();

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
  { nose, up }: ViewAxes,
  lens: Lens | undefined,
): Sights | undefined {
  const [first, last] = [start, goal.pose].map(({ quaternion }) => nose.forward.clone().applyQuaternion(quaternion));
  const to = goal.subject ?? crossingOf(start, first, goal.pose, last);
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
  const [leaving, arriving] = [first, last].map((forward) => -forward.dot(up));
  const ranges = sight.length() / Math.max(range, Math.abs(height));
  const rises = goal.subject && !flat ? riseWeight(leaving, arriving, ranges) : 0;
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

/** Where the second of two views' lines of sight passes nearest to the first, if that is ahead. */
function crossingOf(start: WorkingPose, first: Vector3, end: WorkingPose, last: Vector3): Vector3 | undefined {
  const normal = new Vector3().crossVectors(first, last).cross(first);
  const span = start.position.clone().sub(end.position);
  const sineSq = normal.lengthSq();
  const isFacing = first.dot(last) < 0;
  // Views that face each other along one line have their subject anywhere between them.
  const crossing = sineSq < 1e-8 ? (+isFacing * span.length()) / 2 : span.dot(normal) / last.dot(normal);
  // That of views which face one way is what both show at one size, if anything is.
  const dolly = span.dot(last) / (1 - heightOf(end.fov) / heightOf(start.fov));
  const isDolly = !isFacing && dolly > 0 && dolly < Infinity;
  const range = isDolly ? lerp(crossing, dolly, falloff(Math.sqrt(sineSq), IN_LINE, 2 * IN_LINE)) : crossing;
  return range > 0 ? last.clone().multiplyScalar(range).add(end.position) : undefined;
}

/**
 * A flight's positions round the point that it looks at. The range and that point take the shortest way as van Wijk and
 * Nuij measure it, by how much the picture changes: the range goes by ratio, and grows for a long pan.
 */
export class Swoop {
  /** The flight as it would be round the first point, with an even change of range. It gives the rotation too. */
  readonly blend: PoseBlend;
  /** The point that it last looked at. */
  readonly point = new Vector3();
  readonly #straight: PoseBlend;
  readonly #sights: Sights;
  readonly #axes: ViewAxes;
  readonly #startRange: number;
  readonly #endRange: number;
  /** The length of that shortest way. */
  readonly #span: number;
  readonly #keepSize: DollyZoom;
  /** The share of its height that is the straight line's. */
  readonly #levelling: number = 0;

  constructor(
    start: WorkingPose,
    motion: PoseRate,
    end: WorkingPose,
    axes: ViewAxes,
    sights: Sights,
    duration: number,
    isTrial = false,
  ) {
    const [first, last] = [sights.from.distanceTo(start.position), sights.to.distanceTo(end.position)];
    this.blend = new PoseBlend(start, axes, duration, motion, sights.from);
    this.#straight = new PoseBlend(start, axes, duration, motion);
    this.#sights = sights;
    this.#axes = axes;
    this.#startRange = first;
    this.#endRange = last;
    this.#span = Math.max(2 * Math.asinh(Math.hypot(sights.pan, last - first) / (2 * Math.sqrt(first * last))), 1e-6);
    this.#keepSize = dollyZoom(start.fov, first, end.fov, last, sights.weight);
    const isAbove = (point: Vector3, { position }: WorkingPose): boolean => point.dot(axes.up) > position.dot(axes.up);
    const maySink = !isTrial && !isFlat(end) && (isAbove(sights.from, start) || isAbove(sights.to, end));
    if (maySink) this.#levelling = new Swoop(start, motion, end, axes, sights, duration, true).#leastLevelling(end);
  }

  /** Draws the goal's pose back to where the flight has got to. */
  apply(pose: WorkingPose): void {
    const { from, to, weight } = this.#sights;
    const { share, elapsed } = this.blend;
    const early = Math.sinh((1 - share) * this.#span) / this.#startRange;
    const late = Math.sinh(share * this.#span) / this.#endRange;
    const range = Math.sinh(this.#span) / (early + late);
    const flat = isFlat(this.blend.from);
    const panned = flat ? pannedFlat(share, this.blend.from, pose) : late / (early + late);
    const plannedZoom = this.blend.from.zoom * (pose.zoom / this.blend.from.zoom) ** share;
    this.#straight.elapsed = elapsed;
    if (weight < 1 || this.#levelling) this.#straight.apply(straight.copy(pose));
    pose.position.sub(to).add(from);
    this.blend
      .apply(pose)
      .position.sub(from)
      .multiplyScalar(range / lerp(this.#startRange, this.#endRange, share));
    pose.position.add(this.point.lerpVectors(from, to, panned));
    if (flat) this.#carryOnScreen(pose, plannedZoom);
    if (weight < 1) pose.position.lerp(straight.position, 1 - weight);
    if (this.#levelling) this.#level(pose);
    this.#keepSize(pose, range, share);
  }

  /** A view that tilts up while it is still far off would go under the ground. This tries the flight, and says how much to level it. */
  #leastLevelling(end: WorkingPose): number {
    const { up } = this.#axes;
    const line = { blend: this.#straight, apply: (pose: WorkingPose) => this.#straight.apply(pose) };
    const [own, level] = [this, line].map((course) => pointsOf(course, end, STEPS).map((point) => point.dot(up)));
    const ends = [own[0], own[STEPS], this.#sights.to.dot(up)];
    const floor = lerp(Math.min(...ends), Math.max(...ends), -DIP);
    const shares = own.map((height, i) =>
      height < Math.min(floor, level[i]) ? (floor - height) / (level[i] - height) : 0,
    );
    return Math.min(Math.max(...shares), 1);
  }

  /** Draws a pose's height toward that of `straight`, and tilts it to keep its point. */
  #level({ position, quaternion }: WorkingPose): void {
    const { up, nose } = this.#axes;
    const before = shift.subVectors(this.point, position).angleTo(up);
    position.addScaledVector(up, this.#levelling * part.subVectors(straight.position, position).dot(up));
    const tilt = this.#sights.weight * (shift.subVectors(this.point, position).angleTo(up) - before);
    quaternion.setTurned(quaternion, part.copy(nose.left).applyQuaternion(quaternion), tilt).normalize();
  }

  /**
   * With no perspective, the first motion dies away as it is seen on the screen. Carried on in the world, a zoom would
   * magnify it until the subject was lost.
   */
  #carryOnScreen({ position, quaternion, zoom }: WorkingPose, plannedZoom: number): void {
    const { from, to } = this.#sights;
    const scale = Math.min(this.blend.from.zoom / zoom, 1);
    // The drift, and the slide that the first zoom gives whatever is off centre, look no larger than they did at the start.
    shift.subVectors(position, this.point).multiplyScalar(scale - 1);
    shift.addScaledVector(part.subVectors(from, to), scale * Math.log(zoom / plannedZoom));
    shift.addScaledVector(part.subVectors(this.point, to), plannedZoom / zoom - 1);
    position.add(shift.projectOnPlane(part.copy(this.#axes.nose.forward).applyQuaternion(quaternion)));
  }
}
