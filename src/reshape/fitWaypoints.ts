import { checkPositive } from '../input/check.js';
import { type OptionTable, readOptions } from '../input/options.js';
import { checkTimes } from '../path/checkTimes.js';
import { samePosition } from '../path/LegShaper.js';
import { PATH_OPTIONS } from '../path/settings.js';
import type { Waypoint, WaypointInput } from '../path/waypoint.js';
import { draftOf, endsOnFirst, type ReshapedWaypoint, type ReshapeOptions, readList } from './drafts.js';
import { fitRun } from './fit/fitRun.js';

/** Options of `fitWaypoints`. */
export interface FitWaypointsOptions extends ReshapeOptions {
  /** The root-mean-square distance allowed from the input, in scene units. Default: its noise, as estimated. */
  tolerance?: number;
}

/**
 * Turns a dense or noisy recording into few waypoints, on a curve with continuous curvature. Lone outliers are ignored,
 * standstills become holds, times are kept, and orientation, fov and other blended fields are smoothed.
 * @throws TypeError or RangeError for a bad waypoint or option, or times that run backwards.
 */
export function fitWaypoints(
  waypoints: readonly WaypointInput[],
  options: FitWaypointsOptions = {},
): ReshapedWaypoint[] {
  const table: OptionTable<{ closed: boolean; tolerance: number | undefined }> = {
    closed: PATH_OPTIONS.closed,
    tolerance: { read: checkPositive },
  };
  const { closed, tolerance } = readOptions(table, options);
  const list = readList(waypoints);
  checkRecordedTimes(list);
  const starts = [...list.keys()].filter((index) => index === 0 || list[index].cut);
  if (closed && starts.length === 1 && !list[0].cut && list.length > 2) return fitLap(list, tolerance);

  return starts.flatMap((start, run) => {
    const part = list.slice(start, starts[run + 1]);
    return part.length > 1 ? fitRun(part, false, tolerance) : draftOf(part[0]);
  });
}

/** Checks times as a path does, except that a logger may stamp several samples alike. */
function checkRecordedTimes(waypoints: readonly Waypoint[]): void {
  const distinct = waypoints.map((waypoint, index) => {
    const before = waypoints[index - 1];
    const repeats = waypoint.time !== undefined && waypoint.time === before?.time && !before.hold && !waypoint.cut;
    return repeats ? { ...waypoint, time: undefined } : waypoint;
  });
  checkTimes(distinct, 0, distinct.length);
}

function fitLap(waypoints: readonly Waypoint[], tolerance: number | undefined): ReshapedWaypoint[] {
  const lap = endsOnFirst(waypoints) ? waypoints : [...waypoints, returnToFirst(waypoints)];
  const fitted = fitRun(lap, true, tolerance);
  const [first, last, end] = [fitted[0], fitted[fitted.length - 2], fitted[fitted.length - 1]];
  // After a wait or a turn back at the start, only a repeat of the first waypoint can say when the lap ends.
  if (samePosition(last.position, end.position)) {
    for (let at = fitted.length - 1; fitted[at]?.position.equals(last.position) || fitted[at] === end; at--)
      fitted[at].position = first.position.clone();
    return fitted;
  }
  first.handleIn = end.handleIn;
  const duration =
    end.time !== undefined && last.time !== undefined ? end.time - last.time - (last.hold ?? 0) : end.duration;
  if (duration) first.duration = duration;
  if (end.spin) first.spin = end.spin;
  return fitted.slice(0, -1);
}

/** The first waypoint again. If nothing says how long the closing leg takes, it keeps the pace of those before it. */
function returnToFirst(waypoints: readonly Waypoint[]): Waypoint {
  const { name, userData, hold, time, roll, ...first } = waypoints[0];
  const recent = waypoints.slice(-9);
  const last = recent[recent.length - 1];
  const seconds = (last.time ?? Number.NaN) - (recent[0].time ?? Number.NaN);
  if (first.duration || !(seconds > 0)) return first;
  const length = recent.slice(1).reduce((sum, { position }, at) => sum + position.distanceTo(recent[at].position), 0);
  const share = length > 0 ? last.position.distanceTo(first.position) / length : 1 / recent.length;
  return { ...first, duration: seconds * share };
}
