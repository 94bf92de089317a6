import { Vector3 } from 'three';
import { checkNonNegative } from '../input/check.js';
import { readOptions } from '../input/options.js';
import { PATH_OPTIONS } from '../path/settings.js';
import type { WaypointInput } from '../path/waypoint.js';
import { arcHandle, type DraftLeg, type ReshapedWaypoint, type ReshapeOptions, reshapeLegs } from './drafts.js';

/** A turn of less than this many radians is no corner, and one this near to a half turn has no room for an arc. */
const STRAIGHT = 1e-6;
const REVERSAL = 1e-2;
/** A straight that is less than this share of its leg is left out. */
const SLIVER = 1e-6;

/** The arc at a corner, which its waypoint splits in half. */
interface Arc {
  /** How far from the corner it starts and ends. */
  readonly setback: number;
  readonly middle: Vector3;
  /** The handle that leaves the middle. Those at the ends are as long. */
  readonly handle: Vector3;
}

/**
 * Straight legs joined by circular arcs of `radius`, in scene units, or less where the legs are too short. A corner's
 * waypoint moves to the middle of its arc, with all its fields.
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
    const arcs = new Map<DraftLeg | undefined, Arc | undefined>(legs.map((leg) => [leg, arcAfter(leg, radius)]));
    for (const leg of legs) shapeLeg(leg, arcs.get(leg.before), arcs.get(leg));
  });
}

const directionOf = ({ start, end }: DraftLeg): Vector3 => end.clone().sub(start).normalize();

/** The setback of the corner at the end of a leg, for each unit of radius. */
function setbackRate(leg: DraftLeg | undefined): number {
  const turn = leg?.after ? directionOf(leg).angleTo(directionOf(leg.after)) : 0;
  return turn > STRAIGHT && turn < Math.PI - REVERSAL ? Math.tan(turn / 2) : 0;
}

/** The largest radius at which the arcs at both ends of a leg fit on it. */
function roomOn(leg: DraftLeg): number {
  return leg.start.distanceTo(leg.end) / (setbackRate(leg.before) + setbackRate(leg));
}

function arcAfter(leg: DraftLeg, wanted: number): Arc | undefined {
  const rate = setbackRate(leg);
  if (!leg.after || rate * wanted === 0) return;
  const radius = Math.min(wanted, roomOn(leg), roomOn(leg.after));
  const [arriving, leaving] = [directionOf(leg), directionOf(leg.after)];
  const inward = new Vector3().subVectors(leaving, arriving).setLength(radius * (Math.hypot(1, rate) - 1));
  return {
    setback: radius * rate,
    middle: inward.add(leg.end),
    handle: arriving.add(leaving).setLength(radius * arcHandle(Math.atan(rate))),
  };
}

/** Makes a leg the second half of one arc, a straight, and the first half of the next. */
function shapeLeg(leg: DraftLeg, first: Arc | undefined, last: Arc | undefined): void {
  const { from, to, start, end, added } = leg;
  const along = (distance: number): Vector3 => directionOf(leg).multiplyScalar(distance);
  const straight = start.distanceTo(end) - (first?.setback ?? 0) - (last?.setback ?? 0);
  const hasStraight = straight > SLIVER * start.distanceTo(end);
  const add = (position: Vector3): ReshapedWaypoint => added[added.push({ position }) - 1];

  const opening = first && (hasStraight || last) ? add(along(first.setback).add(start)) : first ? to : from;
  const closing = !hasStraight ? opening : last ? add(along(-last.setback).add(end)) : to;
  if (hasStraight) [opening.handleOut, closing.handleIn] = [along(straight / 3), along(-straight / 3)];
  if (first) [from.handleOut, opening.handleIn] = [first.handle.clone(), along(-first.handle.length())];
  if (last) {
    [closing.handleOut, to.handleIn] = [along(last.handle.length()), last.handle.clone().negate()];
    to.position.copy(last.middle);
  }
}
