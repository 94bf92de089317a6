import { Line3, Vector3 } from 'three';
import { type DraftLeg, rowsOf } from './drafts.js';

/** Rounding may leave a waypoint off its side by this share of the radius, or of the legs beside it if they are shorter. */
const ROUNDING = 0.02;

/** Puts the waypoints that are almost in line with their neighbours exactly in line, so that they do not count as corners. */
export function straighten(legs: readonly DraftLeg[], radius: number): void {
  const lengthOf = ({ start, end }: DraftLeg): number => start.distanceTo(end);
  const slackAfter = (leg: DraftLeg): number =>
    leg.after ? ROUNDING * Math.min(radius, lengthOf(leg), lengthOf(leg.after)) : 0;
  const nearestOn = (first: DraftLeg, last: DraftLeg, { end }: DraftLeg): Vector3 =>
    new Line3(first.start, last.end).closestPointToPoint(end, true, new Vector3());
  /** Above 1 if the end of a leg is too far from the line that runs from one leg's start to another's end. */
  const strayOf = (first: DraftLeg, last: DraftLeg, leg: DraftLeg): number =>
    nearestOn(first, last, leg).distanceTo(leg.end) / slackAfter(leg);

  for (const row of rowsOf(legs, (leg, after) => strayOf(leg, after, leg) <= 1)) {
    const first = row[0];
    const last = row[row.length - 1];
    const inner = row.slice(0, -1);
    // A row that bends as a whole is a drawn curve.
    if (inner.every((leg) => strayOf(first, last, leg) <= 1))
      for (const leg of inner) {
        leg.end = (leg.after as DraftLeg).start = nearestOn(first, last, leg);
        leg.to.position.copy(leg.end);
      }
  }
}
