import { checkPositive } from '../input/check.js';
import { type OptionTable, readOptions } from '../input/options.js';
import { polylineLength } from '../math/polyline.js';
import { checkTimes } from '../path/checkTimes.js';
import { PATH_OPTIONS } from '../path/settings.js';
import { readWaypoints, samePosition, type Waypoint, type WaypointInput } from '../path/waypoint.js';
import { draftOf, endsOnFirst, type ReshapedWaypoint, type ReshapeOptions } from './drafts.js';
import { fitRun } from './fit/fitRun.js';

/** Options of `fitWaypoints`. */
export interface FitWaypointsOptions extends ReshapeOptions {
  /** The root-mean-square distance allowed from the input, in scene units. Default: its noise, as estimated. */
  tolerance?: number;
}

/**
 * Turns a dense or noisy recording into few waypoints, on a curve with continuous curvature. Lone outliers are ignored,
 * standstills become holds, times are kept, and orientation, fov and other blended fields are smoothed.
 *
 * - Samples that share a time are spread out up to the next one. Nothing is fitted across a `cut`.
 * - With no times, a standstill has no hold, and outliers stay unless the rest has a logger's even pace and noise.
 * - A point with a name, a hold or another field that only some have stays as a waypoint.
 * - Straight legs, Bézier legs, gaps, regular waves and sparse or drawn routes keep their shape, as does any list of
 *   under 12 points. A short recording whose error is large, or drifts, can look drawn: give it a `tolerance`.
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
  const list = readWaypoints(waypoints);
  spreadRepeatedTimes(list);
  checkTimes(list, 0, list.length);
  const starts = [...list.keys()].filter((index) => index === 0 || list[index].cut);
  if (closed && starts.length === 1 && !list[0].cut && list.length > 2) return fitLap(list, tolerance);

  return starts.flatMap((start, run) => {
    const part = list.slice(start, starts[run + 1]);
    return part.length > 1 ? fitRun(part, false, tolerance) : draftOf(part[0]);
  });
}

/** Spreads out samples that a logger stamped alike, up to its next time. If its clock never ticked, drops the times. */
function spreadRepeatedTimes(waypoints: Waypoint[]): void {
  for (let first = 0, end = 1, step = 0; first < waypoints.length; first = end++) {
    const { time } = waypoints[first];
    if (time === undefined) continue;
    while (waypoints[end]?.time === time && !waypoints[end].cut && !waypoints[end - 1].hold) end++;
    const gap = (waypoints[end]?.time ?? time) - time - (waypoints[end - 1].hold ?? 0);
    if (gap > 0) step = gap / (end - first);
    for (let index = first; index < end && end > first + 1; index++) {
      const { time: _, ...untimed } = waypoints[index];
      waypoints[index] = step ? { ...untimed, time: time + (index - first) * step } : untimed;
    }
  }
}

/** Fits a closed path with no cut, as a run that ends on its first waypoint. */
function fitLap(waypoints: readonly Waypoint[], tolerance: number | undefined): ReshapedWaypoint[] {
  const lap = endsOnFirst(waypoints) ? waypoints : [...waypoints, returnToFirst(waypoints)];
  const fitted = fitRun(lap, true, tolerance);
  const first = fitted[0];
  const last = fitted[fitted.length - 2];
  const end = fitted[fitted.length - 1];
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
  const length = polylineLength(recent.map(({ position }) => position));
  const share = length > 0 ? last.position.distanceTo(first.position) / length : 1 / recent.length;
  return { ...first, duration: seconds * share };
}
