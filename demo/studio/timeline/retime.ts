import { MathUtils } from 'three';
import type { ShotDocument } from '../ShotDocument.js';
import { hasClosingLeg, Schedule } from './Schedule.js';

/** Seconds. A leg that takes less is a cut, and no drag makes one shorter than the other figure. */
const INSTANT = 1e-6;
const SHORTEST_LEG = 0.05;
/** A share of a value that is only rounding. */
const ROUNDING = 1e-9;

/** What a handle on the timeline moves: when a waypoint is reached, or when it is left. */
export type Moment = 'arrival' | 'departure';

/** Gives each leg the seconds that it takes now, so that one can be changed while the others stay. */
export function pinTiming(shot: ShotDocument): void {
  const { path, options } = shot;
  const schedule = new Schedule(shot);
  const pinned = path.waypoints.map((waypoint, index) => {
    const seconds = schedule.legBefore(index);
    const hold = waypoint.hold && waypoint.hold * schedule.stretch;
    return { ...waypoint, hold, time: undefined, duration: seconds > INSTANT ? seconds : undefined };
  });
  // An easing would warp those seconds again. Ramps take its place, so that the shot still starts and ends at rest.
  const eased = options.easing && options.easing !== 'linear';
  const acceleration = options.acceleration ?? (eased && path.length ? path.length / schedule.duration : undefined);
  path.setWaypoints(pinned);
  shot.options = { ...options, duration: undefined, easing: undefined, acceleration };
}

/** Plays the shot `factor` times as slowly, holds and ramps too, by changing the waypoints' own times. */
function rescale(shot: ShotDocument, factor: number): void {
  const { path, options } = shot;
  const total = factor * new Schedule(shot).stretch;
  /** `power` is that of seconds in the value's unit. */
  const scale = (value: number | null | undefined, power = 1): number | undefined =>
    value == null ? undefined : value * total ** power;
  path.setWaypoints(
    path.waypoints.map((one) => ({
      ...one,
      time: scale(one.time),
      duration: scale(one.duration),
      hold: scale(one.hold),
      speed: scale(one.speed, -1),
    })),
  );
  shot.options = {
    ...options,
    duration: undefined,
    speed: scale(options.speed, -1),
    acceleration: scale(options.acceleration, -2),
    lateralAcceleration: scale(options.lateralAcceleration, -2),
  };
}

/**
 * Sets the speed or the duration, and rescales any legs that have times of their own. The follower does that only while
 * every leg is timed, so one more view would put them all back.
 */
export function setPace(shot: ShotDocument, name: 'speed' | 'duration', value: number): void {
  const factor = name === 'duration' ? value / shot.follower.duration : shot.follower.speed / value;
  if (factor > 0 && factor < Infinity && shot.path.waypoints.some(({ time, duration }) => time || duration)) {
    rescale(shot, factor);
    // Legs with no time of their own may not have kept in step.
    if (Math.abs(shot.follower[name] / value - 1) < ROUNDING) return;
  }
  shot.set(name, value);
}

/** Takes all times off the waypoints. The pass lasts as long as before, at one speed. */
export function evenPace(shot: ShotDocument): void {
  const { path, follower } = shot;
  const { duration } = follower;
  path.setWaypoints(path.waypoints.map((one) => ({ ...one, time: undefined, duration: undefined, speed: undefined })));
  if (duration > 0) shot.options = { ...shot.options, speed: undefined, duration };
}

/**
 * Returns a function that moves a moment by some seconds from where it is now. The legs on either side give and take, so
 * that the other waypoints keep their times. After the last leg, the shot grows or shrinks.
 */
export function startRetiming(shot: ShotDocument, index: number, moment: Moment): (seconds: number) => void {
  pinTiming(shot);
  const { path } = shot;
  const { waypoints } = path;
  // Each leg by the waypoint that it arrives at. Cuts take no time, so the legs beyond them give way.
  const legs = [...waypoints.keys(), ...(hasClosingLeg(path) ? [0] : [])];
  const takesTime = (stop: number): boolean => waypoints[stop].duration !== undefined;
  const before = legs
    .slice(1, index + 1)
    .filter(takesTime)
    .pop();
  const after = legs.slice(index + 1).find(takesTime);
  const secondsOf = (stop: number): number => waypoints[stop].duration ?? 0;
  const spareIn = (stop: number): number => Math.max(secondsOf(stop) - SHORTEST_LEG, 0);
  const { hold = 0 } = waypoints[index];
  if (moment === 'arrival' && before === undefined) return () => {};

  return (seconds) => {
    const earliest = moment === 'departure' ? -hold : -spareIn(before ?? 0);
    const shift = MathUtils.clamp(seconds, earliest, after === undefined ? Infinity : spareIn(after));
    if (moment === 'departure') path.setWaypoint(index, { hold: hold + shift || null });
    else path.setWaypoint(before ?? 0, { duration: secondsOf(before ?? 0) + shift });
    if (after !== undefined) path.setWaypoint(after, { duration: secondsOf(after) - shift });
  };
}
