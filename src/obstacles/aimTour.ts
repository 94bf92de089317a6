import { Vector3 } from 'three';
import { polylineLength } from '../math/polyline.js';
import { Gaze } from '../path/Gaze.js';
import type { Waypoint } from '../path/waypoint.js';
import { type Course, courseOf, SHARES } from './Course.js';
import type { Draft, Knot } from './Draft.js';
import { type EvenTurn, evenTurn } from './evenTurn.js';

// A pace is a length of path, about the height of the eye.
/** The radians that a view may turn in one pace, and the radians at which a turn counts as hurried. */
const TURN = 0.95;
const HURRY = 1.4;
/** How many times the view's rate of turn may change in one pace. */
const STEPS = 5;
/** The view faces a place this many paces ahead on the path. */
const REACH = 2;
/** An added `lookAt` is this many paces away: too far to shift as the camera moves, or to be taken for a subject. */
const RANGE = 16;

/** How a route's view is aimed between the given aims. */
export interface AimStyle {
  /** The length that sets how fast the view turns, in scene units: about the height of the eye. */
  readonly pace: number;
  /** A walker faces ahead on straight legs too, and at the given waypoints that have no aim. */
  readonly walks: boolean;
}

/** The `lookAt` points to add to knots, so that the view faces ahead between the given aims where there is room. */
export function aimTour(draft: Draft, style: AimStyle): Map<Knot, Vector3> {
  const targets = new Map<Knot, Vector3>();
  for (const course of coursesOf(draft, style)) {
    const { gaze, turn } = planAim(draft, course, style, targets);
    for (const { knot, share } of course.places) {
      const takesAim = !isAimed(knot) && !targets.has(knot) && (knot.share > 0 || style.walks);
      // The turns from and to a given aim are left to the follower, as only it knows which way a quaternion faces.
      const sight =
        gaze && (gaze.isFreeAt(share) || knot === course.from)
          ? gaze.directionAt(share).setLength(RANGE * style.pace)
          : turn?.(share);
      if (takesAim && sight) targets.set(knot, sight.add(knot.waypoint.position));
    }
  }
  return targets;
}

/** Puts knots where the view first and last faces ahead on each course. Without them, its turns would drag on. */
export function addTurningKnots(draft: Draft, style: AimStyle): void {
  for (let course of coursesOf(draft, style))
    for (const end of [0, -1]) {
      const gaze = planGaze(draft, course, style);
      const share = SHARES.filter((tried) => gaze?.isFreeAt(tried)).at(end);
      if (share !== undefined) course = ensureKnot(draft, course, share, 0.75 * style.pace);
    }
}

/** Gives each course whose turn is hurried a knot near each end, to even that out with. Returns whether it added any. */
export function divideHurriedLegs(draft: Draft, style: AimStyle): boolean {
  const count = draft.knots.length;
  for (let course of coursesOf(draft, style)) {
    if (!planAim(draft, course, style).turn) continue;
    const within = course.length / 8;
    for (const share of [0.2, 0.8]) course = ensureKnot(draft, course, share, within);
  }
  return draft.knots.length > count;
}

export function isAimed({ waypoint }: Knot): boolean {
  return !!(waypoint.quaternion ?? waypoint.lookAt);
}

/** The courses that may need aiming. Each is measured only when it is reached, so knots may be added on the way. */
function* coursesOf(draft: Draft, { walks }: AimStyle): Generator<Course> {
  const { geometry, knots } = draft;
  // With no aim on any waypoint, a follower faces along the path as it is.
  if (!walks && !knots.some(isAimed)) return;
  const ends = knots.filter((knot, stop) => isAimed(knot) || !geometry.joins(stop - 1) || !geometry.joins(stop));
  if (ends.length === 0) ends.push(knots[0]);
  for (const [i, end] of ends.entries())
    if (geometry.joins(knots.indexOf(end))) yield courseOf(draft, end, ends[i + 1] ?? ends[0]);
}

/** How the view goes over a course: by a gaze ahead, or else an even turn. With neither, a follower's own turn will do. */
function planAim(
  draft: Draft,
  course: Course,
  style: AimStyle,
  targets?: Map<Knot, Vector3>,
): { gaze?: Gaze; turn?: EvenTurn } {
  const gaze = planGaze(draft, course, style, targets);
  // A gaze reaches the follower only as the `lookAt` of a knot that has no aim yet.
  if (course.places.some(({ knot, share }) => !isAimed(knot) && gaze?.isFreeAt(share))) return { gaze };
  return { turn: evenTurn(draft, course, HURRY / style.pace) };
}

/** The gaze over a course, unless the plain turn from aim to aim is better. `targets` are the aims added so far. */
function planGaze(
  { geometry, path }: Draft,
  { from, to, start, length, places }: Course,
  { pace, walks }: AimStyle,
  targets?: Map<Knot, Vector3>,
): Gaze | undefined {
  const given = places.filter(({ knot }) => knot.share === 0).map(({ knot }) => knot.waypoint.position);
  const chords = polylineLength(given);
  const isDetour = given.length < places.length && length > chords + pace;
  const [leaves, meets] = [from, to].map(({ waypoint }) => waypoint.lookAt);
  const keepsSubject = leaves instanceof Vector3 && meets instanceof Vector3 && leaves.distanceTo(meets) < pace;
  if (!(length > 0 && (isDetour || (walks && !keepsSubject))) || (leaves === 'ahead' && meets === 'ahead')) return;

  // A lap with no aim ends as it starts: facing a place some way on.
  const onward = from === to ? path.getPointAtDistance(start + REACH * pace).sub(from.waypoint.position) : undefined;
  const viewAt = (knot: Knot, distance: number): Vector3 | undefined =>
    directionOf({ lookAt: targets?.get(knot), ...knot.waypoint }, path.getTangentAtDistance(distance)) ?? onward;
  const gaze = new Gaze({
    way: path,
    distanceAt: (share) => start + share * length,
    first: viewAt(from, start),
    last: viewAt(to, start + length),
    up: geometry.up,
    reach: REACH * pace,
    mostTurn: (TURN * length) / pace,
    steps: (STEPS * length) / pace,
  });
  return gaze.isWorthwhile || (onward && !isAimed(from)) ? gaze : undefined;
}

/** The way that a waypoint has a camera face, if it says. */
function directionOf({ position, quaternion, lookAt }: Waypoint, tangent: Vector3): Vector3 | undefined {
  if (quaternion) return new Vector3(0, 0, -1).applyQuaternion(quaternion);
  return lookAt === 'ahead' ? tangent : lookAt?.clone().sub(position);
}

/**
 * Puts a knot on the curve at a share of a course, unless there is one within a distance. Returns the course as it
 * then is.
 */
function ensureKnot(draft: Draft, course: Course, share: number, within: number): Course {
  const { from, to, start, length, places } = course;
  if (places.some((place) => Math.abs(place.share - share) * length < within)) return course;
  const { knot: previous } = places[places.findIndex((place) => place.share > share) - 1];
  draft.insertAfter(previous, draft.knotAtDistance(start + share * length));
  return courseOf(draft, from, to);
}
