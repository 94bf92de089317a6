import { checkNonNegative, checkPositive, outOfRange, wrongType } from '../input/check.js';
import { KeyedNumber, spacingByDistance } from '../path/keys.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { PathSample } from '../path/PathSample.js';
import { PlaceMap } from '../path/PlaceMap.js';
import type { Waypoint } from '../path/waypoint.js';

/** One width, or one for each waypoint. A waypoint that was added later has none, and takes its neighbours' blend. */
type Widths = number | readonly (number | undefined)[];

/** A sweep's widths, and those of the waypoints that have been removed since they were given, by their positions. */
export interface KeptWidths {
  readonly widths: Widths;
  readonly removed?: ReadonlyMap<string, number>;
}

/** Checks and copies the option `width`, for a path with `count` waypoints. */
export function readWidths(given: unknown, count: number): Widths {
  if (typeof given === 'number') return checkPositive(given, 'width');
  if (!(Array.isArray(given) || ArrayBuffer.isView(given)))
    wrongType('width', given, 'a number or an array of numbers');
  const widths = Array.from(given as unknown[], (width, i) => checkNonNegative(width, `width[${i}]`));
  if (widths.length !== count) outOfRange('the length of width', widths.length, `${count}, one for each waypoint`);
  if (count > 0) checkPositive(widestOf(widths), 'the greatest width');
  return widths;
}

export function widestOf(widths: Widths): number {
  return typeof widths === 'number' ? widths : widths.reduce((most: number, width) => Math.max(most, width ?? 0), 0);
}

/** Keeps each width with its waypoint through an edit. A waypoint that is put back where it was removed has its own again. */
export function carryWidths(old: KeptWidths, before?: PathGeometry, after?: PathGeometry): KeptWidths {
  const { widths: had } = old;
  if (typeof had === 'number' || before === after) return old;
  const removed = new Map(old.removed);
  const carried = new Map<number, number>();
  const places = before && after && new PlaceMap(before, after);
  before?.waypoints.forEach((waypoint, index) => {
    const width = had[index];
    if (width === undefined) return;
    const now = places?.waypoint(index) ?? -1;
    if (now >= 0) carried.set(now, width);
    else removed.set(placeOf(waypoint), width);
  });
  const widths = after?.waypoints.map((waypoint, index) => carried.get(index) ?? removed.get(placeOf(waypoint))) ?? [];
  if (!after || widestOf(widths) > 0) return { widths, removed };
  throw new RangeError('no waypoint that had a width is left on the path: give new ones with update({ width })');
}

function placeOf({ position }: Waypoint): string {
  return position.toArray().join();
}

/** The width at a located sample. It passes smoothly through each waypoint's, and never beyond one. */
export function widthAlong(geometry: PathGeometry, widths: Widths): (sample: PathSample) => number {
  if (typeof widths === 'number') return () => widths;
  const { legStarts, legLengths } = geometry.spline;
  const stops = [...widths.keys()].filter((stop) => widths[stop] !== undefined && geometry.wrapLeg(stop) === stop);
  const keyed = new KeyedNumber(
    geometry,
    spacingByDistance(geometry),
    stops,
    (stop) => widths[geometry.wrapLeg(stop)] ?? 0,
  );
  return ({ leg, distance }) => keyed.at(leg, (distance - legStarts[leg]) / legLengths[leg]);
}
