import { Line3, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';

/** The face of a step rises by more than this many times its width. */
const SHEER = 2;
/** A kerb's face rises by more than this share of its width, and this many times as steeply as the ground on either side. */
const BATTERED = 0.3;
const ABRUPT = 4;
/** A ramp is this many times as long as its step is high, if there is room. */
const RUN = 7;

/** The ground under a place on the path: where it is from above, and its level along `up`. */
export interface Spot {
  readonly leg: number;
  readonly plan: Vector3;
  readonly level: number;
  readonly normal: Vector3;
  /** How steep the ground is there, in its steepest direction: the rise for each unit of run. */
  readonly incline: number;
}

/** A ramp after each step down, from its top to its foot. It ends early at the next one, so on stairs it goes from edge to edge. */
export function findRamps(profile: readonly Spot[], height: number, tolerance: number, closed: boolean): Spot[][] {
  const ramps: Spot[][] = [];
  const at = (index: number): Spot => profile[index % profile.length];
  const widthAt = (index: number): number => at(index).plan.distanceTo(at(index + 1).plan);
  const goesOn = (index: number): boolean =>
    (closed || index + 1 < profile.length) && (at(index).leg === at(index + 1).leg || widthAt(index) < tolerance);
  const falls = (index: number, slope: number): boolean =>
    goesOn(index) && at(index).level - at(index + 1).level > slope * widthAt(index);
  // Terrain has short slopes as steep as a battered kerb's, but it does not go at once from level to those and back.
  const onKerbs = new Set<Spot>();
  for (let top = 1, end = 1; top < profile.length; top = ++end) {
    while (falls(end, BATTERED)) end++;
    const drop = at(top).level - at(end).level;
    const beside = Math.max(at(top - 1).incline, at(end + 1).incline);
    if (drop < height && drop > ABRUPT * beside * at(top).plan.distanceTo(at(end).plan))
      for (let index = top; index < end; index++) onKerbs.add(at(index));
  }
  const dropAt = (index: number): number => {
    let end = index;
    let width = 0;
    while (falls(end, SHEER) || onKerbs.has(at(end))) width += widthAt(end++);
    const drop = at(index).level - at(end).level;
    // A wide face is a hillside, and a low one is within the tolerance.
    return (width <= Math.max(height / 2, tolerance) || (onKerbs.has(at(index)) && width < height)) &&
      drop > tolerance / 2
      ? drop
      : 0;
  };
  for (let top = 0; top < profile.length; top++) {
    const drop = dropAt(top);
    if (!drop || (top > 0 && dropAt(top - 1))) continue;
    // A waypoint is not left in mid-air beside a cliff.
    const isCliff = drop > 2 * Math.max(height, 10 * tolerance);
    const runs = [0];
    const { level } = at(top);
    let end = top;
    let run = 0;
    let room = RUN * drop;
    while (run < room && goesOn(end) && end < top + profile.length) {
      // Ground that comes back up, as beyond a pothole, leaves less to go down.
      const left = dropAt(end) ? drop : Math.min(drop, level - at(end).level);
      if (run >= RUN * left) break;
      room = RUN * left;
      if (end > top && dropAt(end) && !dropAt(end - 1)) break;
      if (isCliff && at(end).leg !== at(end + 1).leg) break;
      run += widthAt(end++);
      runs.push(run);
    }
    const ramp = runs.map((_, i) => at(top + i));
    let foot = at(end).level;
    if (run > room) {
      const back = (run - room) / widthAt(end - 1);
      foot = lerp(foot, at(end - 1).level, back);
      ramp[end - top] = {
        ...at(end),
        plan: at(end)
          .plan.clone()
          .lerp(at(end - 1).plan, back),
      };
    }
    const length = run > room || (!goesOn(end) && !isCliff) ? room : run;
    const sloped = ramp.map((spot, i) => ({
      ...spot,
      level: lerp(level, Math.min(level, foot), Math.min(1, runs[i] / length)),
    }));
    ramps.push(sloped);
  }
  return ramps;
}

const piece = /* @__PURE__ */ new Line3();
const nearest = /* @__PURE__ */ new Vector3();

/** The level of a ramp at its nearest to a place, or `-Infinity` if that is out of reach. */
export function levelOn(ramp: readonly Spot[], plan: Vector3, reach: number): number {
  let level = -Infinity;
  for (let i = 1; i < ramp.length; i++) {
    const share = piece.set(ramp[i - 1].plan, ramp[i].plan).closestPointToPointParameter(plan, true);
    const gap = piece.at(share, nearest).distanceTo(plan);
    if (gap < reach) [reach, level] = [gap, lerp(ramp[i - 1].level, ramp[i].level, share)];
  }
  return level;
}
