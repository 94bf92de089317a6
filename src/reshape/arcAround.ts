import { Vector3 } from 'three';
import { hermiteBetween } from '../core/cubic.js';
import { checkBoolean } from '../input/check.js';
import { readOptions } from '../input/options.js';
import { type PointInput, readPoint } from '../input/points.js';
import { swingVector } from '../math/direction.js';
import { monotoneRate } from '../math/monotone.js';
import { PATH_OPTIONS } from '../path/settings.js';
import { samePosition, type WaypointInput } from '../path/waypoint.js';
import { arcHandle, type DraftLeg, type ReshapedWaypoint, type ReshapeOptions, reshapeLegs } from './drafts.js';

/** The most radians for one Bézier leg, which then keeps to a circle within 4e-7 of its radius. */
const WIDEST = Math.PI / 6 + 1e-9;
/** The share of a leg over which its slope is measured. */
const NUDGE = 1e-5;
/** A change of course by less than this many radians is no corner. */
const STRAIGHT = 1e-3;

/** Options of `arcAround`. */
export interface ArcAroundOptions extends ReshapeOptions {
  /**
   * Gives each waypoint an `up` that points away from the centre, in place of any `roll`. Default false. A waypoint
   * where the course changes then comes after an added one at the same place.
   */
  upright?: boolean;
}

/**
 * Makes each leg go round `center` the shorter way, while its distance from there blends from one end's to the other's.
 * The given waypoints stay where they are, and others are added between them, but not across a `cut`. Two that are
 * exactly opposite are joined by a turn about Y, or about X if they lie near the Y axis. Throws a `TypeError` or
 * `RangeError` for a bad waypoint or option, or a waypoint at the centre.
 */
export function arcAround(
  waypoints: readonly WaypointInput[],
  center: PointInput,
  options: ArcAroundOptions = {},
): ReshapedWaypoint[] {
  const origin = readPoint(center, 'center');
  const table = { closed: PATH_OPTIONS.closed, upright: { read: checkBoolean, default: false } };
  const { closed, upright } = readOptions<Required<ArcAroundOptions>>(table, options);
  const result = reshapeLegs(waypoints, closed, (legs, given) => {
    const central = given.findIndex(({ position }) => samePosition(position, origin));
    if (central >= 0) throw new RangeError(`waypoint ${central}: position is at center, so it cannot go round it`);
    for (const leg of legs) bendLeg(leg, origin);
  });
  if (!upright) return result;
  return result.flatMap(({ roll, ...fields }) => withUp(fields, fields.position.clone().sub(origin).normalize()));
}

/** A waypoint with an `up`. A corner is repeated, or the blend of ups would round it off, and lean on either side. */
function withUp(waypoint: ReshapedWaypoint, up: Vector3): ReshapedWaypoint[] {
  const { handleIn, duration, spin, ...departure } = waypoint;
  const { handleOut, position } = waypoint;
  const isCorner = handleIn && handleOut && handleIn.clone().cross(up).angleTo(up.clone().cross(handleOut)) > STRAIGHT;
  if (!isCorner) return [{ ...waypoint, up }];
  // The copy comes first, so it takes the fields that describe the leg before.
  const arrival = {
    position: position.clone(),
    up: up.clone(),
    handleIn,
    ...(duration && { duration }),
    ...(spin && { spin }),
  };
  return [arrival, { ...departure, up }];
}

/** A leg's ends as seen from the centre, the angle between them, and how much farther out the second is. */
function sweepOf({ start, end }: DraftLeg, center: Vector3): { a: Vector3; b: Vector3; angle: number; rise: number } {
  const [a, b] = [start.clone().sub(center), end.clone().sub(center)];
  return { a, b, angle: Math.atan2(a.clone().cross(b).length(), a.dot(b)), rise: b.length() - a.length() };
}

function bendLeg(leg: DraftLeg, center: Vector3): void {
  const { a, b, angle, rise } = sweepOf(leg, center);
  // Two legs share one rate of climb where they meet, so that the top of a flight is no corner.
  const [leaving, arriving] = [leg.before, leg.after].map((neighbour) => {
    const beside = neighbour && angle > 0 && sweepOf(neighbour, center);
    return beside ? angle * monotoneRate(beside.rise, beside.angle, rise, angle) : rise;
  });
  const offsetAt = (share: number): Vector3 =>
    swingVector(a, b, share, new Vector3()).setLength(hermiteBetween(a.length(), b.length(), leaving, arriving, share));

  const parts = Math.max(Math.ceil(angle / WIDEST), 1);
  const reach = angle > 0 ? arcHandle(angle / parts) / angle : 1 / 3;
  for (let part = 0; part <= parts; part++) {
    const share = part / parts;
    const stop: ReshapedWaypoint =
      part === 0 ? leg.from : part === parts ? leg.to : { position: offsetAt(share).add(center) };
    const handle = offsetAt(share + NUDGE)
      .sub(offsetAt(share - NUDGE))
      .multiplyScalar(reach / (2 * NUDGE));
    if (part > 0) stop.handleIn = handle.clone().negate();
    if (part < parts) stop.handleOut = handle;
    if (part > 0 && part < parts) leg.added.push(stop);
  }
}
