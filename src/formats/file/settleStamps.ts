import { median } from '../../math/median.js';
import { lastWhere } from '../../math/search.js';
import type { Draft } from './Route.js';

type Stamped = Draft & { time: number };

/** Waypoints whose times rise, notes of what was dropped for that, such as `2 bad times`, and the count of bad times. */
export interface Settled {
  waypoints: Draft[];
  ignored: string[];
  badTimes: number;
}

/** A timestamp is from a wrong clock if it is both this many seconds and this many median deviations from the median. */
const STRAY = { seconds: 30 * 86_400, spreads: 20 };
/** Seconds between two trips in one file. A GPS receiver that has no fix yet counts from 1970, 1980 or 1999. */
const LONGEST_PAUSE = 5 * 365 * 86_400;

const isStamped = (waypoint: Draft): waypoint is Stamped => waypoint.time !== undefined;

/** Timestamps in their order, split wherever they jump by more than a month. */
function runsOf(stamped: Stamped[]): Stamped[][] {
  const starts = stamped.flatMap(({ time }, index) =>
    index === 0 || Math.abs(time - stamped[index - 1].time) > STRAY.seconds ? index : [],
  );
  return starts.map((start, index) => stamped.slice(start, starts[index + 1]));
}

/**
 * A wrong year at either end of a recording is still in order, so it has to be told by its distance. Stamps that rise
 * together are another trip, and may be much further off.
 */
function withoutStrays(stamped: Stamped[]): Stamped[] {
  const middle = median(stamped.map(({ time }) => time));
  const spread = median(stamped.map(({ time }) => Math.abs(time - middle)).filter(Boolean));
  return runsOf(stamped).flatMap((run) => {
    const rises = run[run.length - 1].time > run[0].time;
    const furthest = Math.max(rises ? LONGEST_PAUSE : STRAY.seconds, STRAY.spreads * spread);
    return run.filter(({ time }) => Math.abs(time - middle) <= furthest);
  });
}

/** The most stamps that can be kept with none falling: the longest increasing subsequence, by patience sorting. */
function longestRise(stamped: Stamped[]): Stamped[] {
  /** For each length, the index of the earliest stamp at which a rise that long ends. */
  const ends: number[] = [];
  const previous = stamped.map(({ time }, index) => {
    const before = lastWhere((length) => stamped[ends[length]].time <= time, -1, ends.length - 1);
    ends[before + 1] = index;
    return ends[before];
  });
  const rise: Stamped[] = [];
  for (let index = ends.at(-1); index !== undefined; index = previous[index]) rise.push(stamped[index]);
  return rise.reverse();
}

/**
 * A follower times the points between two stamps. Those beyond the first and the last go at the last speed given, or
 * else at the recording's mean speed. A step with no length takes the mean time.
 */
function timeLooseEnds(waypoints: Draft[]): void {
  const first = waypoints.findIndex(isStamped);
  const last = waypoints.map(isStamped).lastIndexOf(true);
  if (first === last || last - first === waypoints.length - 1) return;
  const [start, end] = [(waypoints[first] as Stamped).time, (waypoints[last] as Stamped).time];
  const steps = waypoints
    .slice(1)
    .map(({ position, cut }, from) => (cut ? 0 : position.distanceTo(waypoints[from].position)));
  let given = steps.slice(first, last).reduce((sum, step) => sum + step) / (end - start) || Infinity;
  const speeds = waypoints.map(({ speed }) => (given = speed || given));
  const secondsAfter = (index: number): number =>
    waypoints[index + 1].cut ? 0 : steps[index] / speeds[index] || (end - start) / (last - first);
  for (let index = first - 1, time = start; index >= 0; index--) waypoints[index].time = time -= secondsAfter(index);
  for (let index = last + 1, time = end; index < waypoints.length; index++)
    waypoints[index].time = time += secondsAfter(index - 1);
}

/** A point that only repeats the one before is no move, so nothing is lost with it. */
const countMoves = (waypoints: Draft[]): number =>
  waypoints.filter(({ position }, index) => index > 0 && !position.equals(waypoints[index - 1].position)).length;

const countOf = (count: number, thing: string): string[] => (count ? [`${count} ${thing}${count > 1 ? 's' : ''}`] : []);

/**
 * Makes times rise strictly, where they never fall. A logger that stamps whole seconds more than once a second has
 * its points spread evenly over their second. Any other repeat is a hiccup: the first point is kept, and `ignored`
 * counts the places that were lost.
 */
export function settleRepeats(drafts: Draft[]): Settled {
  const stamped = drafts.filter(isStamped);
  const isRepeat = (index: number): boolean => stamped[index].time === stamped[index - 1]?.time;
  const repeats = new Set<Draft>(stamped.filter(({ cut }, index) => isRepeat(index) && !cut));
  if (!repeats.size) return { waypoints: drafts, ignored: [], badTimes: 0 };
  const moves = stamped.filter(
    ({ position }, index) => isRepeat(index) && !position.equals(stamped[index - 1].position),
  );
  if (moves.length < 2 || !stamped.every(({ time }) => Number.isInteger(time))) {
    const waypoints = drafts.filter((waypoint) => !repeats.has(waypoint));
    return { waypoints, ignored: countOf(countMoves(drafts) - countMoves(waypoints), 'repeated time'), badTimes: 0 };
  }
  for (let first = 0, end = 0; first < stamped.length; first = end) {
    while (stamped[end]?.time === stamped[first].time) end++;
    for (let index = first + 1; index < end; index++) stamped[index].time += (index - first) / (end - first);
  }
  return { waypoints: drafts, ignored: [], badTimes: 0 };
}

/**
 * Makes a schedule of the stamps of a recording, of which NaN is one that could not be read. A point with a bad stamp
 * is kept without it. If half or more are bad, or all are the same, none is kept. `ignored` says what was lost.
 */
export function settleStamps(drafts: Draft[]): Settled {
  const stamped = drafts.filter(isStamped);
  if (!stamped.length) return { waypoints: drafts, ignored: [], badTimes: 0 };
  const good = longestRise(withoutStrays(stamped.filter(({ time }) => !Number.isNaN(time))));
  // Route planners stamp every point with the moment of saving.
  const isSchedule = good.length > stamped.length / 2 && (drafts.length === 1 || good[0].time !== good.at(-1)?.time);
  let next = 0;
  for (const waypoint of stamped as Draft[]) {
    if (isSchedule && waypoint === good[next]) next++;
    else delete waypoint.time;
  }
  if (!isSchedule) return { waypoints: drafts, ignored: ['time'], badTimes: stamped.length };
  const { waypoints, ignored } = settleRepeats(drafts);
  timeLooseEnds(waypoints);
  const badTimes = stamped.length - good.length;
  return { waypoints, ignored: [...countOf(badTimes, 'bad time'), ...ignored], badTimes };
}
