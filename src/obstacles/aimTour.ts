import { Vector3 } from 'three';
import { polylineLength } from '../math/polyline.js';
import { Gaze } from '../path/Gaze.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Waypoint } from '../path/waypoint.js';
import { type Course, courseOf, SHARES } from './Course.js';
import type { Draft, Knot } from './Draft.js';
import { evenTurn } from './evenTurn.js';

/** The radians that a view may turn in one pace, and at which a turn is hurried. */
const TURN = 0.95;
const HURRY = 1.4;
/** How often it is planned in one pace. */
const STEPS = 5;
/** It faces a place this many paces on. */
const REACH = 2;
/** A gaze's `lookAt` is this many paces away: too far to shift as it moves, or to be taken for the subject of a view beside it. */
const RANGE = 16;

/** How a tour is aimed. */
export interface Manner {
  /** The length that sets how fast it turns, in scene units: about the height of its eye. */
  readonly pace: number;
  /** A walker faces ahead on straight legs too, and at the given waypoints that have no aim. */
  readonly walks: boolean;
}

/** The knots at the ends of a course. */
type Stretch = readonly [Knot, Knot];

/** The points that knots should look at, so that the view faces ahead between the given views where there is room. */
export function aimTour(draft: Draft, given: PathGeometry, manner: Manner): Map<Knot, Vector3> {
  const targets = new Map<Knot, Vector3>();
  for (const stretch of stretchesOf(draft, manner)) {
    const course = courseOf(draft, ...stretch);
    const gaze = carried(planGaze(draft, course, manner, targets), course);
    const turn = gaze ? undefined : evenTurn(course, draft.geometry, given, HURRY / manner.pace);
    for (const { knot, share } of course.places) {
      const takesAim = !isAimed(knot) && !targets.has(knot) && (knot.share > 0 || manner.walks);
      // The follower makes a gaze's turns from and to the given views, as only it knows which way a quaternion faces.
      const sight =
        gaze && (gaze.isFreeAt(share) || knot === course.from)
          ? gaze.directionAt(share).setLength(RANGE * manner.pace)
          : turn?.(share);
      if (takesAim && sight) targets.set(knot, sight.add(knot.waypoint.position));
    }
  }
  return targets;
}

export function isAimed({ waypoint }: Knot): boolean {
  return !!(waypoint.quaternion ?? waypoint.lookAt);
}

function stretchesOf({ geometry, knots }: Draft, { walks }: Manner): Stretch[] {
  // With no aim on any waypoint, a follower faces along the path as it is.
  if (!walks && !knots.some(isAimed)) return [];
  const ends = knots.filter((knot, stop) => isAimed(knot) || !geometry.joins(stop - 1) || !geometry.joins(stop));
  if (ends.length === 0) ends.push(knots[0]);
  return ends.flatMap((end, i): Stretch[] =>
    geometry.joins(knots.indexOf(end)) ? [[end, ends[i + 1] ?? ends[0]]] : [],
  );
}

/** The gaze over a stretch, unless the plain turn from view to view is better. */
function planGaze(
  { geometry, path }: Draft,
  { from, to, start, length, places }: Course,
  { pace, walks }: Manner,
  targets?: Map<Knot, Vector3>,
): Gaze | undefined {
  const given = places.filter(({ knot }) => knot.share === 0).map(({ knot }) => knot.waypoint.position);
  const chords = polylineLength(given);
  const isDetour = given.length < places.length && length > chords + pace;
  const [leaves, meets] = [from, to].map(({ waypoint }) => waypoint.lookAt);
  const keepsSubject = leaves instanceof Vector3 && meets instanceof Vector3 && leaves.distanceTo(meets) < pace;
  if (!(length > 0 && (isDetour || (walks && !keepsSubject))) || (leaves === 'ahead' && meets === 'ahead')) return;

  // A lap with no view ends as it starts: facing a place some way on.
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

/** The gaze, if it has a knot to be put on. Without one, the follower would make its own turn. */
function carried(gaze: Gaze | undefined, { places }: Course): Gaze | undefined {
  return places.some(({ knot, share }) => !isAimed(knot) && gaze?.isFreeAt(share)) ? gaze : undefined;
}

/** The way that a waypoint has a camera face, if it says. */
function directionOf({ position, quaternion, lookAt }: Waypoint, tangent: Vector3): Vector3 | undefined {
  if (quaternion) return new Vector3(0, 0, -1).applyQuaternion(quaternion);
  return lookAt === 'ahead' ? tangent : lookAt?.clone().sub(position);
}

/** Puts a knot on the curve where each turn from or to a view ends, unless there is one near. Without it, the turn would drag on. */
export function addTurningKnots(draft: Draft, manner: Manner): void {
  for (const stretch of stretchesOf(draft, manner))
    for (const side of [0, -1]) addTurningKnot(draft, stretch, manner, side);
}

/** Gives each course whose turn is hurried a knot near each end, to even that out with. Returns whether it added any. */
export function divideHurriedLegs(draft: Draft, given: PathGeometry, manner: Manner): boolean {
  const { length: count } = draft.knots;
  for (const stretch of stretchesOf(draft, manner)) {
    const course = courseOf(draft, ...stretch);
    if (
      carried(planGaze(draft, course, manner), course) ||
      !evenTurn(course, draft.geometry, given, HURRY / manner.pace)
    )
      continue;
    for (const share of [0.2, 0.8]) ensureKnot(draft, courseOf(draft, ...stretch), share, course.length / 8);
  }
  return draft.knots.length > count;
}

function addTurningKnot(draft: Draft, stretch: Stretch, manner: Manner, side: number): void {
  const course = courseOf(draft, ...stretch);
  const gaze = planGaze(draft, course, manner);
  const share = SHARES.filter((tried) => gaze?.isFreeAt(tried)).at(side);
  if (share !== undefined) ensureKnot(draft, course, share, 0.75 * manner.pace);
}

/** Puts a knot on the curve at a share of a course, unless there is one within a distance. */
function ensureKnot(draft: Draft, { start, length, places }: Course, share: number, within: number): void {
  if (places.some((place) => Math.abs(place.share - share) * length < within)) return;
  const { knot: previous } = places[places.findIndex((place) => place.share > share) - 1];
  draft.insertAfter(previous, draft.knotAtDistance(start + share * length));
}
