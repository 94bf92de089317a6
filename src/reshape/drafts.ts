import { CubicBezierCurve3, type Quaternion, Vector3 } from 'three';
import { checkTimes } from '../path/checkTimes.js';
import { readWaypoints, samePosition, type Waypoint, type WaypointFields } from '../path/waypoint.js';

/**
 * A waypoint that a reshaping function returns: a plain record, free to change. Its shape is in its handles, which
 * replace `tension`, `bias` and `continuity`.
 */
export type ReshapedWaypoint = WaypointFields<Vector3, Quaternion>;

/** What every reshaping function takes. */
export interface ReshapeOptions {
  /** Whether the last waypoint joins the first. Give the path the same value. Default false. */
  closed?: boolean;
}

/** A draft is a copy of a waypoint that is free to change. It has every field but those that shape the path. */
export function draftOf({ tension, bias, continuity, handleIn, handleOut, ...kept }: Waypoint): ReshapedWaypoint {
  const thawed = Object.entries(kept).map(([field, value]) => [field, (value as Vector3).clone?.() ?? value]);
  return Object.fromEntries(thawed);
}

/** Whether a closed path's last waypoint only repeats its first. */
export function endsOnFirst(waypoints: readonly Waypoint[]): boolean {
  return waypoints.length > 1 && samePosition(waypoints[0].position, waypoints[waypoints.length - 1].position);
}

/** A leg between two drafts. A reshaping function gives them handles, and lists the waypoints that it adds between. */
export interface DraftLeg {
  readonly from: ReshapedWaypoint;
  readonly to: ReshapedWaypoint;
  /** The positions of `from` and `to` before the leg was shaped. */
  start: Vector3;
  end: Vector3;
  readonly added: ReshapedWaypoint[];
  /** The nearest legs that move, unless an end or a cut comes first. */
  before?: DraftLeg;
  after?: DraftLeg;
}

/** The legs in rows, each from one corner to the next. `runsOn` tells whether a leg goes on in line with the one after. */
export function rowsOf(legs: readonly DraftLeg[], runsOn: (leg: DraftLeg, after: DraftLeg) => boolean): DraftLeg[][] {
  return legs
    .filter((leg) => !(leg.before && runsOn(leg.before, leg)))
    .map((first) => {
      const row = [first];
      for (let leg = first; leg.after && runsOn(leg, leg.after); leg = leg.after) row.push(leg.after);
      return row;
    });
}

/** Lets `shape` work on the legs that move, and returns all the waypoints in order, with each leg's timing shared out. */
export function reshapeLegs(
  inputs: unknown,
  closed: boolean,
  shape: (legs: DraftLeg[], given: readonly Waypoint[]) => void,
): ReshapedWaypoint[] {
  const waypoints = readWaypoints(inputs);
  checkTimes(waypoints, 0, waypoints.length);
  const drafts = waypoints.map(draftOf);
  const repeat = closed && endsOnFirst(waypoints) ? drafts.pop() : undefined;
  const legs = drafts.map((from, index): DraftLeg => {
    const next = (index + 1) % drafts.length;
    return { from, to: drafts[next], start: waypoints[index].position, end: waypoints[next].position, added: [] };
  });
  const isBreak = ({ to }: DraftLeg): boolean => to.cut === true || (!closed && to === drafts[0]);
  const chain = legs.filter((leg) => isBreak(leg) || !samePosition(leg.start, leg.end));
  chain.forEach((leg, index) => {
    const next = chain[(index + 1) % chain.length];
    if (!isBreak(leg) && !isBreak(next)) [leg.after, next.before] = [next, leg];
  });
  shape(
    chain.filter((leg) => !isBreak(leg)),
    waypoints,
  );

  // A turn on the spot goes wherever the leg before it now ends. The second lap is for one that spans the seam.
  const spots = legs.filter((leg) => !isBreak(leg) && samePosition(leg.start, leg.end));
  for (const { from, to } of [...spots, ...spots]) to.position.copy(from.position);
  for (const leg of legs)
    if (leg.added.length > 0) shareOut(leg, leg.to === drafts[0] && repeat ? [leg.to, repeat] : [leg.to]);
  const result = legs.flatMap(({ from, added }) => [from, ...added]);
  return repeat ? [...result, { ...repeat, position: result[0].position.clone() }] : result;
}

/**
 * Shares a leg's `duration` among its parts by length, and gives its `spin` to the longest. `ends` hold those fields:
 * the leg's last waypoint, and on a closing leg any repeat of it.
 */
function shareOut({ from, to, added }: DraftLeg, ends: ReshapedWaypoint[]): void {
  const stops = [from, ...added, to];
  const lengths = stops.slice(1).map((stop, index) => curveBetween(stops[index], stop).getLengths(16)[16]);
  const total = lengths.reduce((sum, length) => sum + length);
  const longest = added[lengths.indexOf(Math.max(...lengths))];
  for (const end of ends) {
    const { duration, spin } = end;
    if (duration)
      for (const [index, stop] of [...added, end].entries()) stop.duration = (duration * lengths[index]) / total;
    if (spin && longest) {
      longest.spin = spin;
      delete end.spin;
    }
  }
}

/** The Bézier curve from one waypoint to the next. A missing handle has no length. */
export function curveBetween(from: Waypoint, to: Waypoint): CubicBezierCurve3 {
  const control = (position: Vector3, handle = new Vector3()): Vector3 => position.clone().add(handle);
  return new CubicBezierCurve3(
    from.position,
    control(from.position, from.handleOut),
    control(to.position, to.handleIn),
    to.position,
  );
}

/** The length of the handles with which one Bézier leg follows a unit circle through `angle` radians. */
export function arcHandle(angle: number): number {
  return (4 / 3) * Math.tan(angle / 4);
}
