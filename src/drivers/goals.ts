import { clamp } from '../core/range.js';
import { PlaceMap } from '../path/PlaceMap.js';
import { type KnownPlace, timeAtStop, timeOfPlace } from '../play/places.js';
import { CruiseAxis } from '../timing/CruiseAxis.js';
import { keepPlace } from '../timing/keepPlace.js';
import { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';

/** Where a trip goes: a stop in one pass. With a fraction, it is that share of the way along the leg after. */
export interface Goal {
  pass: number;
  stop: number;
  /** The very time, for a place that is no waypoint. An edit makes it meaningless. */
  time?: number;
}

const probe = /* @__PURE__ */ new TimeSample();

/** The goal at a place. Unless that is a time, it is reached the shortest way from the cursor. */
export function goalAt(place: KnownPlace, timing: Timing, { time, pass }: TimeSample): Goal {
  const { closed, legCount } = timing.geometry;
  const axis = CruiseAxis.of(timing);
  const lapsTo = (position: number): number => Math.round((axis.at(time) - position) / axis.lap) || 0;
  if (place.kind === 'waypoint') {
    const stop = closed ? place.value % legCount : place.value;
    const laps = lapsTo(axis.atStop(pass, stop));
    return timing.ends === 'joined'
      ? { pass: pass + laps, stop }
      : { pass, stop: closed && stop === 0 && laps ? legCount : stop };
  }
  const laps = timing.ends === 'joined' ? lapsTo(axis.at(timeOfPlace(place, timing, pass))) : 0;
  const goal = timeOfPlace(place, timing, pass + laps);
  return { ...stopAt(timing, goal), time: goal };
}

/** Where a time is among the stops. */
export function stopAt(timing: Timing, time: number): Goal {
  const axis = CruiseAxis.of(timing);
  probe.time = time;
  timing.timeline.sampleLeg(timing.sample(probe));
  const { pass, leg } = probe;
  const [from, to] = [leg, leg + 1].map((stop) => axis.atStop(pass, stop));
  const share = clamp((axis.at(time) - from) / (to - from) || Math.floor(probe.share), 0, 1);
  const nearest = Math.round(share);
  // Only rounding keeps it off a stop that it is so near.
  return { pass, stop: leg + (Math.abs((share - nearest) * (to - from)) > 1e-9 * axis.lap ? share : nearest) };
}

/** What a goal's stop has become after an edit, or −1 if it was a waypoint that has been removed. */
export function keepGoal(goal: Goal, before: Timing, after: Timing): number {
  if (!(goal.stop % 1)) return new PlaceMap(before.geometry, after.geometry).stop(goal.stop);
  probe.time = timeOfGoal(goal, before);
  keepPlace(probe, before, after);
  return stopAt(after, probe.time).stop;
}

/** The next named stop in a direction, or the next of any kind if none is named. An open path may have none. */
export function neighbourOf({ geometry, ends }: Timing, from: Goal, direction: number): Goal | undefined {
  const { closed, legCount, waypoints } = geometry;
  const isNamed = geometry.hasAny('name');
  let stop = direction > 0 ? Math.floor(from.stop) + 1 : Math.ceil(from.stop) - 1;
  while (isNamed && (closed || waypoints[stop]) && geometry.stop(stop).name === undefined) stop += direction;
  if (!closed) return waypoints[stop] && { pass: from.pass, stop };
  if (ends === 'joined') return { pass: from.pass + Math.floor(stop / legCount), stop: geometry.wrapLeg(stop) };
  return { pass: from.pass, stop: stop === legCount ? stop : geometry.wrapLeg(stop) };
}

/** The time on the clock at a goal. */
export function timeOfGoal({ pass, stop, time }: Goal, timing: Timing): number {
  const axis = CruiseAxis.of(timing);
  return time ?? (stop % 1 ? axis.timeAt(axis.atStop(pass, stop)) : timeAtStop(timing, pass, stop, 1));
}
