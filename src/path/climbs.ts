import { Vector3 } from 'three';
import type { Spline } from '../spline/Spline.js';
import type { PathGeometry } from './PathGeometry.js';
import { PathSample } from './PathSample.js';
import { isShallow, type Station, stationsOn, stationsOver } from './stations.js';

/** The sine and tangent of 75°. An upright frame would whirl about a direction any nearer the vertical. */
export const NEAR_VERTICAL = 0.9659;
const NEAR_VERTICAL_SLOPE = 3.732;
/** The sine of 45°. Outside loops, frames are upright wherever the path is less steep than this. */
export const SLOPED = Math.SQRT1_2;
/** The most that a climb's shoulder turns, in radians. */
const SHOULDER_TURN = 0.7;
/** The sine of 20°: a half loop is measured between the places where it is this near the level. */
const NEAR_LEVEL = 0.342;
/** Between those, a circle turns 140°, and bulges by 0.35 of its height. A loop with kinks may turn more, and bulge less. */
const MOST_TURN = 6;
const LEAST_BULGE = 0.12;
/** A half loop that is no part of a whole one must span this many legs and bulge this much, or it is a plain climb. */
const HALF_LOOP_LEGS = 1.5;
const HALF_LOOP_BULGE = 0.3;
/** A loop is flown into and out of: the path keeps this share of its way level and straight. Noise does not. */
const LOOP_RUN = 0.45;
const HALF_LOOP_RUN = 0.9;
/** The sine of 18°. A path that is this steep before or after a half loop has not levelled out, and only bends as it climbs. */
const STILL_CLIMBING = 0.31;
/** The cosine of 134°. A half loop is left on a heading that differs at least this much from the one it is entered on. */
const REVERSED = -0.7;
/** A half loop's level ends are looked for in this many steps each way. */
const LEVELLING_STEPS = 96;

const probe = /* @__PURE__ */ new PathSample();

/** Which way is up at a place, in a vector that the next call may overwrite. */
export type UpAt = (place: Pick<PathSample, 'leg' | 'distance'>) => Vector3;

/** A stretch of path that goes nearly straight up or down, with the sloped shoulders on either side of it. */
export interface Climb {
  readonly stations: readonly Station[];
  readonly from: number;
  readonly to: number;
  /** The legs on which it comes near the vertical, and leaves it. */
  readonly steepLegs: readonly [number, number];
  readonly rises: boolean;
  /** Set if the path goes over here, as in half a loop. */
  readonly over: HalfLoop | undefined;
}

/** A round, flat turn from level, through the vertical, to level the other way. */
export interface HalfLoop {
  readonly from: number;
  readonly to: number;
  readonly height: number;
  /** Whether it is round enough, and led into and out of well enough, to need no second half. */
  readonly standsAlone: boolean;
  /** The level directions in which it is entered and left. */
  readonly entry: Vector3;
  readonly exit: Vector3;
}

/** Whether a leg comes near the vertical anywhere. */
export function isSteepLeg(geometry: PathGeometry, leg: number, up: Vector3): boolean {
  if (!(geometry.legLength(leg) > 0) || isShallow(geometry.spline, leg, up, NEAR_VERTICAL_SLOPE)) return false;
  return stationsOn(geometry, leg, 4).some(({ forward }) => Math.abs(forward.dot(up)) > NEAR_VERTICAL);
}

/** The climbs on the legs from `first` up to `end`, in order. */
export function findClimbs(geometry: PathGeometry, first: number, end: number, upAt: UpAt): Climb[] {
  const stations = stationsOver(geometry, first, end, 4);
  const sines = stations.map((station) => Math.abs(station.forward.dot(upAt(station))));
  const last = stations.length - 1;

  /** Where a shoulder ends: as the path eases under 45°, has turned enough, or is least steep before the next climb. */
  const shoulder = (start: number, step: number): number => {
    let least = start;
    for (let i = start + step, turned = 0; sines[i] <= NEAR_VERTICAL; i += step) {
      turned += stations[i].forward.angleTo(stations[i - step].forward);
      if (sines[i] < SLOPED || turned > SHOULDER_TURN) break;
      if (sines[i] < sines[least]) least = i;
    }
    return least;
  };

  const climbs: Climb[] = [];
  for (let i = 0; i <= last; i++) {
    if (sines[i] <= NEAR_VERTICAL) continue;
    const before = Math.max(i - 1, 0);
    const up = upAt(stations[i]).clone();
    const rises = stations[i].forward.dot(up) > 0;
    // The side of a loop may wobble across the vertical more than once.
    let side = i;
    for (let j = i; j <= last && sines[j] >= SLOPED && stations[j].forward.dot(up) > 0 === rises; j++)
      if (sines[j] > NEAR_VERTICAL) side = Math.min(j + 1, last);
    const over = findHalfLoop(geometry, stations[before], stations[side], rises ? up : up.negate());
    if (over) i = side;
    while (i < last && sines[i] > NEAR_VERTICAL) i++;
    const from = shoulder(before, -1);
    const to = shoulder(i, 1);
    climbs.push({
      stations: stations.slice(from, to + 1),
      from: stations[from].distance,
      to: stations[to].distance,
      steepLegs: [stations[before].leg, stations[i].leg],
      rises,
      over,
    });
  }
  return climbs;
}

/**
 * The one rule for what is a loop. A blip, a hairpin or a jump in height is not round, or does not level out. `way` is
 * up or down, as the path goes between the two stations.
 */
function findHalfLoop(geometry: PathGeometry, first: Station, last: Station, way: Vector3): HalfLoop | undefined {
  const spline = geometry.spline;
  const apex = (first.distance + last.distance) / 2;
  const reach = Math.max(
    12 * (last.distance - first.distance),
    3 * geometry.legLength(first.leg),
    3 * geometry.legLength(last.leg),
  );
  let turn = 0;
  const levelOut = (direction: number): { distance: number; position: Vector3; heading: Vector3 } | undefined => {
    spline.locate(apex, probe);
    const forward = spline.tangent(probe, new Vector3());
    const step = reach / LEVELLING_STEPS;
    for (let walked = step; walked < reach && turn < MOST_TURN; walked += step) {
      const distance = apex + direction * walked;
      const position = pointAt(spline, distance);
      turn += forward.angleTo(spline.tangent(probe, probe.forward));
      if (forward.copy(probe.forward).dot(way) < NEAR_LEVEL)
        return {
          distance,
          position,
          heading: forward.projectOnPlane(way).normalize(),
        };
    }
  };
  const entry = levelOut(-1);
  const exit = entry && levelOut(1);
  if (!exit || turn > MOST_TURN || entry.heading.dot(exit.heading) > REVERSED) return;

  const tip = pointAt(spline, apex);
  const height = exit.position.dot(way) - entry.position.dot(way);
  const bulge = Math.min(-entry.heading.dot(entry.position.sub(tip)), exit.heading.dot(exit.position.sub(tip)));
  // A loop is drawn by its waypoints. One that fits within a leg is only the spline overshooting.
  if (bulge < LEAST_BULGE * height || exit.distance - entry.distance < geometry.legLength(probe.leg)) return;
  /** The share of a length, before the entry and after the exit, that goes along a direction, or else along their headings. */
  const sharesOver = (length: number, direction?: Vector3): number[] => [
    shareAlong(spline, entry.distance, -length, direction ?? entry.heading),
    shareAlong(spline, exit.distance, length, direction ?? exit.heading),
  ];
  // That is half of a round loop's height. A tall one has no more than its width to run level in.
  if (Math.min(...sharesOver(1.4 * bulge)) < LOOP_RUN) return;
  const standsAlone =
    bulge > HALF_LOOP_BULGE * height &&
    Math.min(...sharesOver(height)) > HALF_LOOP_RUN &&
    Math.max(...sharesOver(height, way)) < STILL_CLIMBING;
  return { from: entry.distance, to: exit.distance, height, standsAlone, entry: entry.heading, exit: exit.heading };
}

/** The share of a length, on from a distance or back from it, that the path covers in a direction. */
function shareAlong(spline: Spline, distance: number, length: number, direction: Vector3): number {
  const [from, to] = [distance, distance + length].map((at) => pointAt(spline, at).dot(direction));
  return (to - from) / (spline.closed ? length : probe.distance - distance);
}

/** Whether a climb is a half loop in its own right. */
export function isHalfLoop(geometry: PathGeometry, { over, steepLegs }: Climb): boolean {
  return (
    !!over?.standsAlone && steepLegs.every((leg) => over.to - over.from > HALF_LOOP_LEGS * geometry.legLength(leg))
  );
}

/** Whether two climbs in a row are the two sides of one loop. */
export function isLoop(first: Climb | undefined, second: Climb | undefined): boolean {
  if (!(first?.over && second?.over && first.rises && !second.rises)) return false;
  const top = second.over.from - first.over.to;
  const rise = first.over.height;
  const fall = second.over.height;
  return top < rise + fall && Math.abs(rise - fall) < (rise + fall) / 4 && first.over.exit.dot(second.over.entry) > 0.5;
}

/** The point at a distance. It leaves `probe` located there. */
function pointAt(spline: Spline, distance: number): Vector3 {
  spline.locate(distance, probe);
  return spline.position(probe, new Vector3());
}
