import type { Vector3 } from 'three';
import { checkKeys, checkNonNegative, checkPositive, wrongType } from '../input/check.js';
import { angleBetween } from '../math/Quat.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseBlend } from '../scene/PoseBlend.js';
import { PoseRate } from '../scene/PoseRate.js';
import type { Lens } from '../scene/Viewport.js';
import type { WorldPose } from '../scene/WorldPose.js';
import { Clearing, type ObstaclesLike } from './Clearing.js';
import { FacingAhead, Headings } from './FacingAhead.js';
import { type Course, Flight } from './Flight.js';
import type { Goal } from './Goal.js';
import { readView, type ViewInput } from './readView.js';
import type { Values } from './Source.js';
import { findSights, Swoop } from './Swoop.js';
import { WayRound } from './WayRound.js';

/** How a director flies to a view. */
export interface FlightOptions {
  /** Seconds; 0 cuts. By default it suits the turn, and the distance as measured by how far off the subject is. */
  duration?: number | null;
  /** The mean speed in units a second, in place of `duration`. Default none. */
  speed?: number | null;
  /** `Obstacles` to fly round. Default none. */
  avoid?: ObstaclesLike | null;
  /** How far to keep from them, in scene units. By default, enough that the near plane touches nothing. */
  clearance?: number | null;
}

/** The camera as a flight finds it, in world coordinates. */
export interface Departure {
  readonly pose: WorkingPose;
  readonly motion: PoseRate;
  readonly values: Values;
  readonly axes: ViewAxes;
  readonly lens: Lens | undefined;
}

/** A way that is this many times the straight line is a long way round. */
const LONG_WAY = 1.25;

/** Checks the options and plans a flight, changing nothing. Throws a `RangeError` if the obstacles leave no way. */
export function planFlight(from: Departure, view: ViewInput, camera: WorldPose, options: FlightOptions): Flight {
  checkOptions(options);
  const goal = readView(view, from.pose, camera, from.axes, options);
  const { pose: start, motion, values, axes } = from;
  const { avoid, speed } = options;
  const turn = angleBetween(start.quaternion, goal.pose.quaternion);
  const durationFor = (length: number, usual: number): number =>
    options.duration ?? (speed ? Math.max(length / speed, turn / Math.PI) : usual);

  const sights = start.position.equals(goal.pose.position) ? undefined : findSights(start, goal, axes, from.lens);
  const courseOver = (seconds: number, leaving: PoseRate): Course => {
    if (sights) return new Swoop(start, leaving, goal.pose, axes, sights, seconds);
    const blend = new PoseBlend(start, axes, seconds, leaving);
    return { blend, apply: (pose) => blend.apply(pose) };
  };
  const length = lengthOf(courseOver(1, new PoseRate()), goal.pose);
  const usual = usualDuration(from, goal, length, turn);
  const duration = durationFor(length, usual);
  const direct = (): Course => courseOver(duration, motion);
  if (!avoid || options.duration === 0) return new Flight(goal, direct(), values);

  const clearing = new Clearing(avoid, start.position, goal.pose.position, from.lens, options.clearance ?? undefined);
  const trial = direct();
  const turnsOnTheSpot = length === 0 && motion.velocity.lengthSq() === 0;
  if (turnsOnTheSpot || clearing.allows((share) => positionAt(trial, share, goal.pose)))
    return new Flight(goal, direct(), values);

  const way = clearing.findWay();
  const stretch = way.length / (start.position.distanceTo(goal.pose.position) || Infinity);
  const facing = axes.nose.forward.clone().applyQuaternion(start.quaternion);
  const headings = new Headings(way, axes.up, facing);
  const isLong = stretch > LONG_WAY;
  // It needs time for each bend, for the walls not to flash past, and to turn onto a long way and off it again.
  const care = Math.max(Math.min(Math.sqrt(way.length / clearing.clearance) / 5, 4), isLong ? 2.5 : 0);
  const seconds = durationFor(way.length, usual + headings.turning + care);
  const ahead = isLong ? new FacingAhead(headings, start, motion, goal.pose.quaternion, axes, seconds) : undefined;
  const blend = new PoseBlend(start, axes, seconds, motion);
  return new Flight(goal, new WayRound(way, blend, motion.velocity, clearing, ahead), values);
}

function checkOptions(options: FlightOptions): void {
  checkKeys(options, 'options', ['duration', 'speed', 'avoid', 'clearance']);
  const { duration, speed, avoid, clearance } = options;
  if (duration != null) checkNonNegative(duration, 'duration');
  if (speed != null) checkPositive(speed, 'speed');
  if (clearance != null) checkPositive(clearance, 'clearance');
  // A cut may stand in for any flight, as reduced motion asks.
  if (duration && speed) throw new TypeError('duration and speed are both set; give one');
  if (avoid != null && !(typeof avoid.route === 'function' && typeof avoid.getClearance === 'function'))
    wrongType('avoid', avoid, 'an Obstacles');
}

function positionAt(course: Course, share: number, goal: WorkingPose): Vector3 {
  const pose = new WorkingPose().copy(goal);
  course.blend.elapsed = share * course.blend.duration;
  if (share < 1) course.apply(pose);
  return pose.position;
}

function lengthOf(course: Course, goal: WorkingPose): number {
  const points = Array.from({ length: 33 }, (_, i) => positionAt(course, i / 32, goal));
  return course.blend.from.position.equals(goal.position)
    ? 0
    : points.reduce((sum, point, i) => sum + point.distanceTo(points[Math.max(i - 1, 0)]), 0);
}

/** Seconds that suit how much the picture changes. Only ratios of lengths enter, so the scale of the scene does not. */
function usualDuration({ pose: start, motion }: Departure, goal: Goal, length: number, turn: number): number {
  const { pose: end, subject } = goal;
  const range = subject && Math.min(subject.distanceTo(start.position), subject.distanceTo(end.position));
  const travel = Math.log1p(length / (range || length / 3 || 1));
  const lens = (start.fov && Math.log(end.fov / start.fov)) - (start.zoom && Math.log(end.zoom / start.zoom));
  const seconds = 0.4 + 1.2 * Math.sqrt(Math.min(Math.hypot(turn, travel, lens), 9));
  // A camera that is already rushing there arrives sooner, and so does not overshoot.
  const closing = motion.velocity.dot(end.position.clone().sub(start.position).normalize());
  return closing > 0 ? Math.min(seconds, Math.max((3 * length) / closing, seconds / 2)) : seconds;
}
