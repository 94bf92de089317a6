import { Vector3 } from 'three';
import { checkNonNegative } from '../input/check.js';
import { readOptions } from '../input/options.js';
import { PATH_OPTIONS } from '../path/settings.js';
import type { WaypointInput } from '../path/waypoint.js';
import { arcHandle, type DraftLeg, type ReshapedWaypoint, type ReshapeOptions, reshapeLegs, rowsOf } from './drafts.js';
import { straighten } from './straighten.js';

/** A turn of less than this many radians is no corner, and one this near to a half turn has no room for an arc. */
const STRAIGHT = 1e-4;
const REVERSAL = 1e-2;
/** No waypoint is added within this share of a side from another. */
const SLIVER = 1e-6;

/** The arc at a corner, which its waypoint splits in half. */
interface Arc {
  /** How far from the corner it starts and ends. */
  readonly tangentLength: number;
  readonly halfTurn: number;
  readonly center: Vector3;
  /** The radius to its middle, and the one that points the way that it runs there. */
  readonly outward: Vector3;
  readonly forward: Vector3;
}

/** The legs in line from one corner to the next, and the distance from the first corner to the end of each. */
interface Side {
  readonly legs: DraftLeg[];
  readonly ends: number[];
  readonly length: number;
}

/**
 * Straight legs joined by circular arcs of `radius`, in scene units. A corner's waypoint moves to the middle of its
 * arc, with all its fields. An arc is tighter where corners are too close, or that move would be longer than `radius`.
 * A turn straight back stays sharp, and nothing is rounded across a `cut`. Waypoints along a side, or only off it by
 * rounding, move onto the side or an arc that reaches them, and a leg's `duration` is shared among its parts.
 * @throws TypeError or RangeError for a bad waypoint, radius or option.
 */
export function roundCorners(
  waypoints: readonly WaypointInput[],
  radius: number,
  options: ReshapeOptions = {},
): ReshapedWaypoint[] {
  checkNonNegative(radius, 'radius');
  const { closed } = readOptions({ closed: PATH_OPTIONS.closed }, options);
  return reshapeLegs(waypoints, closed, (legs) => {
    straighten(legs, radius);
    const rows = rowsOf(legs, (leg) => turnAfter(leg) <= STRAIGHT);
    const sides = new Map(rows.map((row) => [row[0], sideOf(row)]));
    const arcs = new Map<DraftLeg | undefined, Arc | undefined>();
    for (const side of sides.values()) {
      const last = lastOf(side);
      if (last.after) arcs.set(last, arcBetween(side, sides.get(last.after) as Side, radius));
    }
    for (const [first, side] of sides) shapeSide(side, arcs.get(first.before), arcs.get(lastOf(side)));
  });
}

const directionOf = ({ start, end }: DraftLeg): Vector3 => end.clone().sub(start).normalize();
const turnAfter = (leg?: DraftLeg): number => (leg?.after ? directionOf(leg).angleTo(directionOf(leg.after)) : 0);
const lastOf = ({ legs }: Side): DraftLeg => legs[legs.length - 1];

function sideOf(legs: DraftLeg[]): Side {
  let length = 0;
  const ends = legs.map(({ start, end }) => (length += start.distanceTo(end)));
  return { legs, ends, length };
}

/** The tangent length of an arc of radius 1 at the corner that ends a leg, or 0 if that is too sharp to round. */
function unitTangentLength(leg: DraftLeg | undefined): number {
  const turn = turnAfter(leg);
  return turn < Math.PI - REVERSAL ? Math.tan(turn / 2) : 0;
}

/** The largest radius at which the arcs at both ends of a side fit on it. */
function roomOn(side: Side): number {
  return side.length / (unitTangentLength(side.legs[0].before) + unitTangentLength(lastOf(side)));
}

function arcBetween(side: Side, next: Side, wanted: number): Arc | undefined {
  const leg = lastOf(side);
  const tangent = unitTangentLength(leg);
  if (tangent * wanted === 0) return;
  // The centre is this many radii from the corner.
  const depth = Math.hypot(1, tangent);
  const radius = Math.min(wanted, wanted / (depth - 1), roomOn(side), roomOn(next));
  const [arriving, leaving] = [directionOf(leg), directionOf(next.legs[0])];
  const outward = new Vector3().subVectors(arriving, leaving).setLength(radius);
  const center = leg.end.clone().addScaledVector(outward, -depth);
  const forward = arriving.add(leaving).setLength(radius);
  return { tangentLength: radius * tangent, halfTurn: Math.atan(tangent), center, outward, forward };
}

/** Makes a side the second half of one arc, a straight, and the first half of the next. */
function shapeSide({ legs, ends, length }: Side, first: Arc | undefined, last: Arc | undefined): void {
  const [opening, closing] = [first?.tangentLength ?? 0, length - (last?.tangentLength ?? 0)];
  legs.forEach((leg, index) => {
    const [start, end] = [ends[index - 1] ?? 0, ends[index]];
    let from = leg.from;
    let near = start;
    for (const far of [opening, closing, end]) {
      if (far === near || (far !== end && Math.min(far - near, end - far) <= SLIVER * length)) continue;
      const to = far === end ? leg.to : { position: leg.start.clone().lerp(leg.end, (far - start) / (end - start)) };
      if (to !== leg.to) leg.added.push(to);
      const middle = (near + far) / 2;
      if (first && middle < opening) bend(from, to, first, near, far);
      else if (last && middle > closing) bend(from, to, last, near - length, far - length);
      else {
        from.handleOut = directionOf(leg).multiplyScalar((far - near) / 3);
        to.handleIn = from.handleOut.clone().negate();
      }
      [from, near] = [to, far];
    }
  });
}

/** Moves two waypoints onto an arc, and joins them along it. They were `near` and `far` past its corner. */
function bend(from: ReshapedWaypoint, to: ReshapedWaypoint, arc: Arc, near: number, far: number): void {
  const [start, end] = [near, far].map((distance) => (arc.halfTurn * distance) / arc.tangentLength);
  const radiusAt = (angle: number): Vector3 =>
    arc.outward.clone().multiplyScalar(Math.cos(angle)).addScaledVector(arc.forward, Math.sin(angle));
  from.position.addVectors(arc.center, radiusAt(start));
  to.position.addVectors(arc.center, radiusAt(end));
  from.handleOut = radiusAt(start + Math.PI / 2).multiplyScalar(arcHandle(end - start));
  to.handleIn = radiusAt(end - Math.PI / 2).multiplyScalar(arcHandle(end - start));
}
