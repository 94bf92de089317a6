import { clamp, wrap } from '../core/range.js';
import { checkChoice, checkFinite, checkWhole, outOfRange } from '../input/check.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { refuseEmpty } from '../path/waypoint.js';
import type { Timing } from '../timing/Timing.js';
import type { Shot } from './Shot.js';

/**
 * Somewhere on a path: a waypoint's name, or one waypoint, time, progress or distance. A progress is a share of the
 * pass's time, from 0 to 1. Only a time may be in another pass.
 */
export type Place =
  string | { waypoint: number | string } | { time: number } | { progress: number } | { distance: number };

/** A checked place. A waypoint is its index. */
export interface KnownPlace {
  kind: 'waypoint' | 'time' | 'progress' | 'distance';
  value: number;
}

const KINDS = ['waypoint', 'time', 'progress', 'distance'] as const;

const known: KnownPlace = { kind: 'time', value: 0.5 };

/** Checks a place, and gives it in a record that the next call overwrites. A bare number is of the kind `bare`. */
export function readPlace(place: Place | number, bare: KnownPlace['kind'], shot: Shot | undefined): KnownPlace {
  let kind = typeof place === 'string' ? 'waypoint' : bare;
  let value: unknown = place;
  if (typeof place === 'object' && place) {
    const keys = Object.keys(place);
    kind = checkChoice(keys.join(' and '), 'the key of a place', KINDS);
    value = place[kind as keyof typeof place];
  }
  known.value =
    kind === 'waypoint'
      ? indexOfWaypoint((shot ?? refuseEmpty()).timing.geometry, value as string)
      : checkFinite(value, kind);
  known.kind = kind;
  return known;
}

/** When the clock is at a place. Any but a time is taken in one pass. A distance wraps on a closed path. */
export function timeOfPlace({ kind, value }: KnownPlace, timing: Timing, pass: number): number {
  const { clock, timeline, geometry } = timing;
  const { length, closed } = geometry.spline;
  if (kind === 'time') return clock.limit(value);
  if (kind === 'progress') return clock.timeFromProgress(pass, clamp(value, 0, 1));
  if (kind === 'waypoint') return timeAtStop(timing, pass, value, 1);
  const inside = clamp(value, 0, length);
  return clock.timeFromEased(pass, timeline.timeAt(closed && inside !== value ? wrap(value, length) || 0 : inside));
}

/** The index of a waypoint that is given by its index or its name. The error for an unknown name lists the names. */
export function indexOfWaypoint(geometry: PathGeometry, waypoint: number | string): number {
  const waypoints = geometry.waypoints;
  if (typeof waypoint !== 'string') return checkWhole(waypoint, 'index', 0, waypoints.length - 1);
  const index = waypoints.findIndex(({ name }) => name === waypoint);
  if (index >= 0) return index;
  const names = waypoints.flatMap(({ name }) => name ?? []).join(', ');
  return outOfRange('the waypoint', waypoint, names ? `one of ${names}` : 'an index, as none has a name');
}

/** The time at which a pass reaches a stop, going one way along the path. */
export function timeAtStop(timing: Timing, pass: number, stop: number, way: number): number {
  return timing.clock.timeFromEased(pass, timing.easedTimeAt(stop, way));
}
