import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { spaceEvenly } from '../math/polyline.js';
import { geometryOf } from '../path/BasePath.js';
import { WaypointPath } from '../path/WaypointPath.js';
import { curvatureAt } from '../spline/curvature.js';
import { Bezier } from './Bezier.js';
import type { Draft, Knot } from './Draft.js';
import type { Room } from './FreeSpace.js';
import { type RodLimits, relaxRod } from './relaxRod.js';

/** The parameters at which a span's curvature is sampled. */
const PLACES = [0, 0.04, 0.12, 0.23, 0.36, 0.5, 0.64, 0.77, 0.88, 0.96, 1];
/** A bend is tight under this many times the least radius allowed. The margin covers what lies between the samples. */
const TIGHT = 1.08;
/** Opening one bend can tighten the next, so all are gone over again. */
const ROUNDS = 3;

/** One way to lay the curve again round a bend. Lengths here and below are in units of the least radius allowed. */
interface Trial {
  /** How much is laid on each side. */
  readonly reach: number;
  /** The radius that it is opened to, the gap that it keeps, and how far apart the rod's beads are. */
  readonly radius: number;
  readonly gap: number;
  readonly beads: number;
  /** Whether the new knots get the handles of a natural spline. */
  readonly hasHandles: boolean;
  /** How far a hairpin is first drawn out: after its tip, or if negative, before. `swerve` turns that aside, in radians. */
  readonly overshoot: number;
  readonly swerve: number;
}

const USUAL: Trial = { reach: 9, radius: 2.4, gap: 0.5, beads: 0.7, hasHandles: true, overshoot: 0, swerve: 0 };
/** From the roomiest to the most cramped. */
const TRIALS = /* @__PURE__ */ ((): readonly Trial[] => [
  { ...USUAL, radius: 3.2, gap: 0.7, beads: 1, hasHandles: false },
  { ...USUAL, reach: 12, gap: 0.35 },
  ...[0, 1.4, -1.4].flatMap((swerve) => [4, -4].map((overshoot) => ({ ...USUAL, overshoot, swerve }))),
  ...[7, 4].map((reach) => ({ ...USUAL, reach, radius: 1.4, gap: 0.25, beads: 0.5 })),
])();
/** A trial that adds more length than this has probably made a needless loop. */
const LOOP = 10;
/** A trial is judged by the bends within this distance. */
const ZONE = 18;
/** The new stretch ends on a knot if one is this near. */
const SNAP = 3;
/** The spacings to try for its knots. A spline bends most where its knots are uneven. */
const SPACINGS = [4, 3, 2.2, 1.6, 1.1, 0.75];
/** The tightness that is worth one more knot, and one more unit of length. */
const KNOT_COST = 0.001;
const LENGTH_COST = 0.0003;

const point = /* @__PURE__ */ new Vector3();
const tangent = /* @__PURE__ */ new Vector3();
const lastPoint = /* @__PURE__ */ new Vector3();
const lastTangent = /* @__PURE__ */ new Vector3();

/**
 * Lays the curve again round each bend that is tighter than `least`, as far as the room allows. A hairpin becomes a
 * loop. Returns whether the curve is still clear.
 */
export function openBends(draft: Draft, room: Room, least: number): boolean {
  for (let round = 0; round < ROUNDS; round++) {
    const tried: Vector3[] = [];
    for (let span = 0; span < draft.geometry.legCount; span++) {
      const bend = findBend(draft, span, least);
      if (bend.tightness === 0 || tried.some((other) => other.distanceTo(bend.centre) < 2 * least)) continue;
      tried.push(bend.centre);
      openBend(draft, room, bend, least);
      span = -1;
    }
    // Only the spans nearby were checked, and on a natural spline a knot bears on those further off.
    if (draft.refine()) return false;
  }
  return true;
}

/** Whether any bend is tighter than `least`, or may be so between the samples. */
export function hasTightBend(draft: Draft, least: number): boolean {
  return draft.spansWhere((span) => findBend(draft, span, least).tightness > 0).length > 0;
}

/** Takes the first trial that opens a bend, or else the best. Each starts afresh, as one laid on another ends in a curl. */
function openBend(draft: Draft, room: Room, bend: Bend, least: number): void {
  const isWithin = (radii: number) => (leg: number) =>
    [draft.geometry.stop(leg), draft.geometry.endOfLeg(leg)].some(
      ({ position }) => position.distanceTo(bend.centre) < radii * least,
    );
  // The far end of a long span may have a bend of its own, which has its turn later.
  const isInZone = (place: Vector3): boolean => place.distanceTo(bend.centre) < ZONE * least;
  const excess = (spans: number[]): number =>
    spans.reduce((sum, leg) => sum + costOf(findBend(draft, leg, least, isInZone)), 0);
  const cost = (spans: number[]): number =>
    excess(spans) + KNOT_COST * draft.knots.length + (LENGTH_COST * draft.path.length) / least;
  const before = draft.knots;
  const longest = draft.path.length + LOOP * least;
  const results: Knot[][] = [];
  for (const trial of TRIALS) {
    if (!draft.choose(layingsOf(draft, room, bend, least, trial), isWithin(2 * trial.reach), cost)) continue;
    if (excess(draft.spansWhere(isWithin(trial.reach))) === 0 && draft.path.length < longest) return;
    results.push(draft.knots);
    draft.setKnots(before);
  }
  draft.choose(results, isWithin(2 * Math.max(...TRIALS.map(({ reach }) => reach))), cost);
}

/** A bend that is only within the margin is worth few knots, and one that is really too tight is worth any number. */
function costOf({ tightness }: Bend): number {
  return tightness ** 2 + Math.max(tightness - Math.log(TIGHT) / 2, 0);
}

/** The knots of the draft, with those round a bend laid on a rod at each spacing. */
function layingsOf(draft: Draft, room: Room, { leg, t }: Bend, least: number, trial: Trial): Knot[][] {
  const { reach, radius, gap, beads, hasHandles, overshoot, swerve } = trial;
  const distance = new Bezier(draft.geometry, leg).distanceAt(t);
  const pins = pinsRound(draft, leg, distance, reach * least, SNAP * least);
  const limits = {
    ...room,
    gap: Math.max(1.2 * room.clearance, gap * least),
    radius: radius * least,
    spacing: beads * least,
  };
  const slack = linesBetween(draft, pins, least);
  if (overshoot) drawOut(slack, draft, distance, overshoot * least, swerve, limits);
  const lines = relaxRod(slack, limits);
  const layings = SPACINGS.map((spacing) => lay(draft, room, pins, lines, spacing * least));
  return hasHandles && !draft.path.natural ? layings.map((knots) => withHandles(draft, knots)) : layings;
}

/** Where a span bends most. `tightness` is the logarithm of how many times too tight that is, or 0 if it is not. */
interface Bend {
  readonly leg: number;
  readonly t: number;
  readonly centre: Vector3;
  readonly tightness: number;
}

/** The tightest bend of a span, among the places that `counts` accepts. */
function findBend({ geometry }: Draft, leg: number, least: number, counts?: (place: Vector3) => boolean): Bend {
  let found = { leg, t: 0, centre: point, tightness: 0 };
  for (const t of geometry.moves(leg) ? PLACES : []) {
    const cursor = { leg, t, distance: 0 };
    geometry.spline.position(cursor, point);
    geometry.spline.derivative(cursor, tangent);
    // A cusp between two places shows only in the turn from one to the other.
    const turning = t > 0 ? tangent.angleTo(lastTangent) / point.distanceTo(lastPoint) : 0;
    const tightness = Math.log(TIGHT * least * Math.max(turning, curvatureAt(geometry.spline, cursor)));
    if (tightness > found.tightness && (counts?.(point) ?? true))
      found = { leg, t, centre: point.clone(), tightness: Math.min(tightness, 9) };
    lastPoint.copy(point);
    lastTangent.copy(tangent);
  }
  return found;
}

/** The distances that stay put: the two ends of the stretch round a bend, and the given waypoints between them. */
function pinsRound({ geometry, knots }: Draft, span: number, centre: number, reach: number, snap: number): number[] {
  const [before, after] = [-1, 1].map((way) => {
    const pins: number[] = [];
    const furthest = geometry.closed ? Math.min(reach + snap, 0.49 * geometry.spline.length) : reach + snap;
    for (let stop = way > 0 ? span + 1 : span; ; stop += way) {
      const distance = geometry.distanceOf(stop);
      const away = way * (distance - centre);
      if (away > furthest) return [...pins, centre + way * Math.max(furthest - snap, furthest / 2)];
      const isEnd = away > furthest - 2 * snap || !geometry.joins(way < 0 ? stop - 1 : stop);
      if (isEnd || knots.at(stop % knots.length)?.share === 0) pins.push(distance);
      if (isEnd) return pins;
    }
  });
  return [...new Set([...before.reverse(), ...after])];
}

/** The curve from each pin to the next. A short line beyond each end holds the direction there. */
function linesBetween({ path }: Draft, pins: readonly number[], spacing: number): Vector3[][] {
  const lines = pins.slice(1).map((end, i) => {
    const count = Math.ceil((2 * (end - pins[i])) / spacing);
    const distances = Array.from({ length: count + 1 }, (_, step) =>
      lerp(pins[i], end, (step + 1e-9) / (count + 2e-9)),
    );
    return distances.map((distance) => path.getPointAtDistance(distance));
  });
  const [first, last] = [pins[0], pins[pins.length - 1]];
  const between = (...distances: number[]): Vector3[] => distances.map((distance) => path.getPointAtDistance(distance));
  return [between(first - spacing, first), ...lines, between(last, last + spacing)];
}

/**
 * Draws a hairpin out by a length, just after the pin that is nearest to it, or if the length is negative, just before.
 * A rod only springs sideways, so a pin at the tip would keep the loop from using the room beyond.
 */
function drawOut(
  lines: Vector3[][],
  { path }: Draft,
  distance: number,
  length: number,
  swerve: number,
  limits: RodLimits,
): void {
  const [before, tip, after] = [-0.5, 0, 0.5].map((share) => path.getPointAtDistance(distance + share * length));
  const outward = tip.clone().sub(before.lerp(after, 0.5)).projectOnPlane(limits.up).normalize();
  outward.applyAxisAngle(limits.up, swerve);
  const pinOf = (line: Vector3[]): Vector3 => line[length > 0 ? 0 : line.length - 1];
  const line = lines.slice(1, -1).reduce((a, b) => (pinOf(b).distanceTo(tip) < pinOf(a).distanceTo(tip) ? b : a));
  const far = pinOf(line).clone().addScaledVector(outward, Math.abs(length));
  far.lerp(pinOf(line), Math.max(1 - limits.surfaces.cast(pinOf(line), far, limits.gap) / Math.abs(length), 0));
  line.splice(length > 0 ? 1 : -1, 0, far);
}

/** The knots, with those that were added between the pins replaced by evenly spaced ones on the lines. */
function lay(draft: Draft, room: Room, pins: readonly number[], lines: Vector3[][], spacing: number): Knot[] {
  const { geometry, knots } = draft;
  const { length } = geometry.spline;
  const [first, last] = [pins[0], pins[pins.length - 1]];
  const isWithin = (stop: number): boolean =>
    [-length, 0, length].some((lap) => {
      const distance = geometry.distanceOf(stop) + (geometry.closed ? lap : 0);
      return distance > first - spacing / 1000 && distance < last + spacing / 1000;
    });
  const kept = knots.filter(({ share }, stop) => share === 0 || !isWithin(stop));
  const laid = pins.slice(1).flatMap((end, i) => {
    const points = spaceEvenly(lines[i + 1], spacing);
    const count = points.length - 1;
    return points
      .map((position, step) =>
        draft.knotAtDistance(lerp(pins[i], end, step / count), room.settle?.(position) ?? position),
      )
      .slice(i > 0 ? 1 : 0)
      .filter(({ share }) => share > 1e-9 && share < 1 - 1e-9);
  });
  return [...kept, ...laid].sort((a, b) => a.leg - b.leg || a.share - b.share);
}

/** Gives the new knots the handles of a natural spline, whose bend does not jump at each as a Catmull-Rom spline's does. */
function withHandles(draft: Draft, knots: readonly Knot[]): Knot[] {
  const places = knots.map(({ waypoint: { position, cut } }) => ({ position, cut }));
  const natural = geometryOf(new WaypointPath(places, { closed: draft.geometry.closed, natural: true }));
  const old = new Set(draft.knots);
  return knots.map((knot, stop) => {
    if (old.has(knot)) return knot;
    const { position } = knot.waypoint;
    const handleIn = new Bezier(natural, stop - 1).points[2].sub(position);
    const handleOut = new Bezier(natural, stop).points[1].sub(position);
    return { ...knot, waypoint: { position, handleIn, handleOut } };
  });
}
