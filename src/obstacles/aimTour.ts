import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { polylineLength } from '../math/polyline.js';
import { Gaze } from '../path/Gaze.js';
import type { Waypoint } from '../path/waypoint.js';
import type { Draft, Knot } from './Draft.js';

/** The radians that a view may turn in one pace. */
const TURN = 0.95;
/** How often it is planned in one pace. */
const STEPS = 5;
/** It faces a place this many paces on, and its `lookAt` is this many away, where moving hardly shifts it. */
const REACH = 2;
const RANGE = 4;
/** The shares of a stretch that are tried as the end of a turn from a view, or the start of a turn to one. */
const TRIES = 64;

/** How a tour is aimed. */
export interface Manner {
  /** The length that sets how fast it turns, in scene units: about the height of its eye. */
  readonly pace: number;
  /** A walker faces ahead on straight legs too, and at the given waypoints that have no aim. */
  readonly walks: boolean;
}

/** The knots from one view to the next, or to the end of a take. On a closed path, the two may be the same. */
type Stretch = readonly [Knot, Knot];

/** The points that knots should look at, so that the view faces ahead between the given views where there is room. */
export function aimTour(draft: Draft, manner: Manner): Map<Knot, Vector3> {
  const targets = new Map<Knot, Vector3>();
  for (const stretch of stretchesOf(draft, manner)) {
    const plan = planGaze(draft, stretch, manner, targets);
    for (const { knot, share } of plan?.places ?? []) {
      const takesAim = !isAimed(knot) && !targets.has(knot) && (knot.share > 0 || manner.walks);
      // The follower makes the turns from and to the given views, as only it knows which way a quaternion faces.
      if (takesAim && plan?.gaze.isFreeAt(share))
        targets.set(
          knot,
          plan.gaze
            .directionAt(share)
            .multiplyScalar(RANGE * manner.pace)
            .add(knot.waypoint.position),
        );
    }
  }
  return targets;
}

function isAimed({ waypoint }: Knot): boolean {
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

interface Plan {
  readonly gaze: Gaze;
  readonly length: number;
  /** The knots of the stretch, and the share of its length at each. */
  readonly places: { knot: Knot; share: number; distance: number }[];
}

/** The gaze over a stretch, unless the plain turn from view to view is better. */
function planGaze(
  draft: Draft,
  [from, to]: Stretch,
  { pace, walks }: Manner,
  targets?: Map<Knot, Vector3>,
): Plan | undefined {
  const { geometry, knots, path } = draft;
  const [first, next] = [knots.indexOf(from), knots.indexOf(to)];
  const last = next > first ? next : next + knots.length;
  const [start, end] = [geometry.distanceOf(first), geometry.distanceOf(last)];
  const length = end - start;
  const places = Array.from({ length: last - first + 1 }, (_, i) => {
    const distance = geometry.distanceOf(first + i);
    return { knot: knots[(first + i) % knots.length], share: (distance - start) / length, distance };
  });
  const given = places.filter(({ knot }) => knot.share === 0).map(({ knot }) => knot.waypoint.position);
  const chords = polylineLength(given);
  const isDetour = given.length < places.length && length > chords + pace;
  const [leaves, meets] = [from, to].map(({ waypoint }) => waypoint.lookAt);
  const keepsSubject = leaves instanceof Vector3 && meets instanceof Vector3 && leaves.distanceTo(meets) < pace;
  if (!(length > 0 && (isDetour || (walks && !keepsSubject))) || (leaves === 'ahead' && meets === 'ahead')) return;

  const viewAt = (knot: Knot, distance: number): Vector3 | undefined =>
    directionOf({ lookAt: targets?.get(knot), ...knot.waypoint }, path.getTangentAtDistance(distance));
  const gaze = new Gaze({
    way: path,
    distanceAt: (share) => lerp(start, end, share),
    first: viewAt(from, start),
    last: viewAt(to, end),
    up: geometry.up,
    reach: REACH * pace,
    mostTurn: (TURN * length) / pace,
    steps: (STEPS * length) / pace,
  });
  return gaze.isWorthwhile ? { gaze, length, places } : undefined;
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

function addTurningKnot(draft: Draft, stretch: Stretch, manner: Manner, side: number): void {
  const plan = planGaze(draft, stretch, manner);
  if (!plan) return;
  const { gaze, length, places } = plan;
  const shares = Array.from({ length: TRIES + 1 }, (_, i) => i / TRIES);
  const share = shares.filter((tried) => gaze.isFreeAt(tried)).at(side);
  if (share === undefined) return;
  const isNear = (place: { share: number }): boolean => Math.abs(place.share - share) * length < 0.75 * manner.pace;
  if (places.some(isNear)) return;
  const { knot: previous } = places[places.findIndex((place) => place.share > share) - 1];
  const knot = draft.knotAtDistance(places[0].distance + share * length);
  draft.improve(previous, [draft.knots.flatMap((other) => (other === previous ? [other, knot] : other))], () => true);
}
