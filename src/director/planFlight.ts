import { checkKeys, checkNonNegative, checkPositive, wrongType } from '../input/check.js';
import { polylineLength } from '../math/polyline.js';
import { angleBetween } from '../math/Quat.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import { type ViewAxes, viewToward } from '../scene/Orbit.js';
import type { WorkingPose } from '../scene/Pose.js';
import { PoseBlend } from '../scene/PoseBlend.js';
import { PoseRate } from '../scene/PoseRate.js';
import type { WorldPose } from '../scene/WorldPose.js';
import { Clearing, type FloorsLike, floorsOf, type ObstaclesLike } from './Clearing.js';
import { Corridor } from './Corridor.js';
import { type Course, pointsOf, positionAt, straightCourse } from './Course.js';
import { FacingAhead } from './FacingAhead.js';
import { FacingSubject } from './FacingSubject.js';
import { Flight } from './Flight.js';
import { findSights, type Sights } from './findSights.js';
import type { FramedView } from './frameView.js';
import type { Departure, Goal } from './Goal.js';
import { RunOn } from './RunOn.js';
import { readView, type ViewInput } from './readView.js';
import { Swoop } from './Swoop.js';
import { WayRound } from './WayRound.js';

/** How a director flies to a view. */
export interface FlightOptions {
  /** Seconds; 0 cuts. By default it suits the turn, and the distance as measured by how far off the subject is. */
  duration?: number | null;
  /** The mean speed in units a second, in place of `duration`. Default none. */
  speed?: number | null;
  /** `Obstacles` to fly round, or `Floors` to walk on. Default none. */
  avoid?: ObstaclesLike | null;
  /** How far to keep from them, in scene units. By default, enough that the near plane touches nothing. */
  clearance?: number | null;
}

/** What is left of a flight that is planned again: its seconds, and the mean speed past which it is late instead. */
interface Remainder {
  readonly seconds: number;
  readonly topSpeed: number;
}

/** A way that is this many times the straight line is a long way round. */
const LONG_WAY = 1.25;
/** The fastest that the view turns to face ahead, in radians a second: on a flight whose pace was chosen, and on one that is only to get there. */
const CALM = 1.3;
const BRISK = 2.1;
/** Facing ahead may make a flight last this many times as long. */
const MOST_DELAY = 1.35;
/** A walk covers one eye height a second, and takes this many seconds more to start and to stop. */
const SETTING_OFF = 1;
/** An eased turn's fastest rate, over its mean. */
const PEAK = 1.5;
/** To meet a moving subject on time, a flight goes up to this many times as fast as it was going to, or as that does. */
const HASTE = 2;
/** A flight that is planned again lasts at least this many seconds more. */
const LANDING = 0.6;

/** Checks the options and plans a flight, changing nothing. Throws a `RangeError` if the obstacles leave no way. */
export function planFlight(
  from: Departure,
  view: ViewInput,
  camera: WorldPose,
  options: FlightOptions,
  left?: Remainder,
): Flight {
  checkOptions(options);
  const goal = readView(view, from.pose, camera, from.axes, options);
  const { pose: start, motion, values, axes } = from;
  const { avoid, speed } = options;
  const turn = angleBetween(start.quaternion, goal.pose.quaternion);
  const durationFor = (length: number, usual: number): number =>
    left
      ? Math.max(left.seconds, Math.min(length / left.topSpeed, usual), (PEAK * turn) / BRISK)
      : (options.duration ?? (speed ? Math.max(length / speed, turn / Math.PI) : usual));

  const sights = start.position.equals(goal.pose.position) ? undefined : findSights(start, goal, axes, from.lens);
  const courseOver = (seconds: number, leaving: PoseRate): Course =>
    sights
      ? Swoop.plan(start, leaving, goal.pose, axes, sights, seconds)
      : straightCourse(new PoseBlend(start, axes, seconds, leaving));
  const length = lengthOf(courseOver(1, new PoseRate()), goal.pose);
  const usual = usualDuration(from, goal, length, turn);
  const duration = durationFor(length, usual);
  const direct = (): Course => courseOver(duration, motion);
  const flightOn = (course: Course, span: number, clearing?: Clearing): Flight => {
    const { blend } = course;
    const replan = (now: Departure, subjectSpeed: number): Flight => {
      const side = goal.subject && goal.pose.position.clone().sub(goal.subject);
      const topSpeed = Math.max(left?.topSpeed ?? (HASTE * span) / blend.duration, HASTE * subjectSpeed);
      const seconds = Math.max(blend.duration - blend.elapsed, LANDING);
      return planFlight(now, { ...(view as FramedView), from: side }, camera, options, { seconds, topSpeed });
    };
    const watching = course instanceof Swoop ? (sights?.weight ?? 0) : 0;
    const corridor = avoid && clearing ? new Corridor(course, goal, avoid, clearing.clearance, axes.up) : undefined;
    return new Flight({ goal, course, watching, corridor, replan }, values);
  };
  if (!avoid || options.duration === 0) return flightOn(direct(), length);

  const clearing = new Clearing(avoid, start.position, goal.pose.position, from.lens, options.clearance ?? undefined);
  const trial = direct();
  const turnsOnTheSpot = length === 0 && motion.velocity.lengthSq() === 0;
  const floors = floorsOf(avoid);
  if (turnsOnTheSpot || (!floors && clearing.allows((share) => positionAt(trial, share, goal.pose))))
    return flightOn(direct(), length, clearing);

  const way = clearing.findWay();
  if (floors && goal.hasNoAim) faceOnward(way, floors.eyeHeight, goal.pose, axes);
  const rate = options.duration || speed || floors ? CALM : BRISK;
  const course = courseAlong(way, from, goal, { clearing, floors, rate, sights, durationFor });
  return flightOn(course, way.length, clearing);
}

/** How a way round obstacles is to be taken. */
interface Going {
  readonly clearing: Clearing;
  readonly floors: FloorsLike | undefined;
  /** The fastest that the view turns to face ahead, in radians a second. */
  readonly rate: number;
  /** What a clear flight would look at. */
  readonly sights: Sights | undefined;
  /** The seconds that the options give a length, which would otherwise take the `usual` ones. */
  durationFor(length: number, usual: number): number;
}

/** The course along a way. It faces ahead on a walk or a long way round, if that is worth the turn, and otherwise any subject. */
function courseAlong(way: WaypointPath, from: Departure, goal: Goal, going: Going): Course {
  const { pose: start, motion, axes } = from;
  const { clearing, floors, rate, sights, durationFor } = going;
  const turn = angleBetween(start.quaternion, goal.pose.quaternion);
  const flown = usualDuration(from, goal, way.length, turn);
  const walked = floors && Math.max(way.length / floors.eyeHeight + SETTING_OFF, (PEAK * turn) / CALM);
  const [hurried, unhurried] = [1, MOST_DELAY].map((delay) => durationFor(way.length, walked ?? delay * flown));
  const runOn = new RunOn(start, motion, axes.up, hurried);
  const facing = new FacingAhead(way, runOn.start.quaternion, goal.pose.quaternion, axes, unhurried, rate);
  const isLong = way.length > LONG_WAY * start.position.distanceTo(goal.pose.position);
  const ahead = (isLong || floors) && facing.gaze.isWorthwhile ? facing : undefined;
  const blend = new PoseBlend(runOn.start, axes, ahead ? unhurried : hurried, runOn.rest);
  const course = new WayRound(way, blend, runOn, clearing);
  course.facing = ahead;
  if (ahead || !sights) return course;
  const create = (): Swoop => Swoop.plan(start, motion, goal.pose, axes, sights, blend.duration);
  const spareRate = BRISK - (PEAK * turn) / blend.duration;
  course.facing = new FacingSubject(
    course,
    { create, goal: goal.pose, watching: sights.weight, spareRate },
    axes,
    from.lens,
  );
  return course;
}

/** Turns a walk's last pose the way that it was going, and level. After only a step or two, it keeps the view that it had. */
function faceOnward(way: WaypointPath, eyeHeight: number, pose: WorkingPose, axes: ViewAxes): void {
  if (way.length < eyeHeight) return;
  const onward = pose.position.clone().sub(way.getPointAtDistance(way.length - eyeHeight));
  viewToward(onward.projectOnPlane(axes.up).add(pose.position), pose, axes, pose.quaternion);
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

function lengthOf(course: Course, goal: WorkingPose): number {
  return course.blend.from.position.equals(goal.position) ? 0 : polylineLength(pointsOf(course, goal, 32));
}

/** Seconds that suit how much the picture changes. Only ratios of lengths enter, so the scale of the scene does not. */
function usualDuration({ pose: start, motion }: Departure, goal: Goal, length: number, turn: number): number {
  const { pose: end, subject } = goal;
  const range = subject && Math.min(subject.distanceTo(start.position), subject.distanceTo(end.position));
  const travel = length / (range || length / 2 || 1);
  const lens = (start.fov && Math.log(end.fov / start.fov)) - (start.zoom && Math.log(end.zoom / start.zoom));
  const seconds = 0.4 + 1.2 * Math.sqrt(Math.min(Math.hypot(turn, travel, lens), 8.5));
  // A camera that is already rushing there arrives sooner, and so does not overshoot.
  const closing = motion.velocity.dot(end.position.clone().sub(start.position).normalize());
  return closing > 0 ? Math.min(seconds, Math.max((3 * length) / closing, seconds / 2)) : seconds;
}
