import type { Vector3 } from 'three';
import { lerp } from '../../core/lerp.js';
import type { Waypoint } from '../../path/waypoint.js';
import { FEWEST_FOR_NOISE } from './noise.js';
import { Series } from './Series.js';

/** A rare field keeps its waypoint in the result, except these: the fit replaces them, or they have their own rule. */
const UNMARKED = ['position', 'tension', 'bias', 'continuity', 'handleIn', 'handleOut', 'cut', 'speed'];

/** The share of samples that must have a field for it to count as recorded all along. */
export const NEARLY_ALL = 0.9;
/** Up to this many names are those of places. More, on nearly every sample, only number the samples. */
const MOST_NAMED = 100;

/** A run of waypoints with no cut in it, as samples to fit. */
export interface Recording {
  /** The waypoint that each sample came from, or undefined for one that fills a gap. */
  readonly sources: readonly (Waypoint | undefined)[];
  /** Positions are measured from here, so that far from the scene's origin they keep their digits. */
  readonly origin: Vector3;
  readonly points: Series;
  /** Seconds from the first sample, with the given holds left out. Undefined if it is not timed. */
  readonly clock: Float64Array | undefined;
  /** The samples that must stay as waypoints, for a name or another field of their own. */
  readonly marked: Set<number>;
}

export function recordingOf(sources: readonly Waypoint[]): Recording {
  const origin = sources[0].position;
  const points = new Series(sources.length, 3);
  sources.forEach(({ position: { x, y, z } }, index) => {
    points.values[3 * index] = x - origin.x;
    points.values[3 * index + 1] = y - origin.y;
    points.values[3 * index + 2] = z - origin.z;
  });
  const clock = clockOf(sources);
  return { sources, origin, points, clock, marked: markedIn(sources, clock !== undefined) };
}

/** The clock, if nearly all waypoints have a time or a duration. The others are spaced evenly. */
function clockOf(waypoints: readonly Waypoint[]): Float64Array | undefined {
  const clock = new Float64Array(waypoints.length);
  const known: number[] = [];
  let start: number | undefined;

  for (let index = 0, held = 0; index < waypoints.length; held += waypoints[index++].hold ?? 0) {
    const { time, duration } = waypoints[index];
    const latest = known[known.length - 1];
    if (time !== undefined) {
      start ??= time - held - (latest === undefined ? 0 : clock[latest] + (duration ?? 0));
      clock[index] = time - start - held;
    } else if (duration && index > 0 && (latest ?? index - 1) === index - 1) {
      if (latest === undefined) known.push(index - 1);
      clock[index] = clock[index - 1] + duration;
    } else continue;
    known.push(index);
  }
  if (known.length < 2 || known.length <= NEARLY_ALL * waypoints.length) return;
  for (let index = 0, gap = 0; index < waypoints.length; index++) {
    if (gap < known.length - 2 && index >= known[gap + 1]) gap++;
    const [from, to] = [known[gap], known[gap + 1]];
    clock[index] = lerp(clock[from], clock[to], (index - from) / (to - from));
  }
  return clock;
}

function markedIn(waypoints: readonly Waypoint[], isTimed: boolean): Set<number> {
  const counts: Record<string, number> = {};
  for (const waypoint of waypoints) for (const field in waypoint) counts[field] = (counts[field] ?? 0) + 1;
  // A field that nearly every sample has is a reading, to be smoothed. It is no reason to keep any one of them.
  const isReading = (field: string): boolean => {
    if (field === 'time' || field === 'duration') return isTimed;
    const fewest = field === 'name' || field === 'userData' ? MOST_NAMED : FEWEST_FOR_NOISE;
    return field !== 'hold' && field !== 'spin' && counts[field] > Math.max(fewest, NEARLY_ALL * waypoints.length);
  };
  const setsSpeed = !isTimed && !isReading('speed');
  const marks = Object.keys(counts).filter((field) => !UNMARKED.includes(field) && !isReading(field));
  const marked = new Set<number>();
  let speed: number | undefined;
  waypoints.forEach((waypoint, index) => {
    if (marks.some((field) => field in waypoint && (field !== 'hold' || waypoint.hold))) marked.add(index);
    if (setsSpeed && (waypoint.speed ?? speed) !== speed) marked.add(index);
    speed = waypoint.speed ?? speed;
    // A change between a point and 'ahead' cannot be smoothed, so both sides of it stay.
    if (index > 0 && typeof waypoint.lookAt !== typeof waypoints[index - 1].lookAt && isReading('lookAt'))
      marked.add(index - 1).add(index);
    // These belong to the leg that arrives, which needs its start too.
    if (index > 0 && (waypoint.spin || (waypoint.duration && !isTimed))) marked.add(index - 1);
  });
  return marked;
}
