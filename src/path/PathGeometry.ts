import type { Vector3 } from 'three';
import type { Cursor, Spline } from '../spline/Spline.js';
import { type KeyStops, listedStops } from './KeyStops.js';
import { type PathSettings, upOf } from './settings.js';
import { samePosition, type Waypoint } from './waypoint.js';

/** Each up direction needs a selection, and a program may use a new one in every frame. */
const MOST_SELECTIONS = 64;

/** Whether a stop, or the leg that leaves it, is of some kind. It may look at nothing else. */
export type StopTest = (geometry: PathGeometry, stop: number) => boolean;

/** The stops that pass a test. */
export interface Selection {
  readonly test: StopTest;
  readonly stops: readonly number[];
}

/** Where a geometry comes from. */
export interface Origin {
  /** The same for every geometry of one path. */
  readonly path: object;
  /** What each waypoint of an earlier geometry has become, by index, if the edits since then are known. */
  trace?(earlier: PathGeometry): ((index: number) => number) | undefined;
}

/**
 * The shape that a path's waypoints and options give. It never changes: an edit makes a new one, which shares the legs
 * that the edit did not touch. So whatever is worked out from a geometry is stale just when the path has another.
 *
 * A stop is the end of a leg: a waypoint, or a closed path's return to its first. On a closed path, the methods here
 * take stops and legs that count on past either end.
 */
export class PathGeometry {
  readonly waypoints: readonly Waypoint[];
  readonly settings: PathSettings;
  readonly legCount: number;
  /** Without a closed path's last, which is its first again. */
  readonly stopCount: number;
  readonly closed: boolean;
  /** The path's `up`, or else +Y. */
  readonly up: Vector3;
  spline!: Spline;
  readonly origin: Origin;
  readonly selections = new Map<string, Selection>();
  /** The results of `derive`, by function. */
  derived: Map<unknown, unknown> | undefined;
  readonly hasCuts: boolean;
  /** The legs that are cuts. */
  readonly #cuts: KeyStops;
  readonly #lastStop: Waypoint;

  /** There must be a waypoint, and the list must not change afterwards. `fit` gives it its `spline`. */
  constructor(
    waypoints: readonly Waypoint[],
    settings: PathSettings,
    origin: Origin,
    fit: (geometry: PathGeometry) => void,
  ) {
    [this.legCount, this.#lastStop] = endOf(waypoints, settings.closed);
    this.stopCount = this.legCount + (settings.closed ? 0 : 1);
    this.waypoints = waypoints;
    this.settings = settings;
    this.closed = settings.closed;
    this.up = upOf(settings);
    this.origin = origin;
    fit(this);
    const cuts = this.select('cut', isCut);
    this.hasCuts = cuts.length > 0;
    this.#cuts = listedStops(this, cuts);
  }

  /** The index, from 0, of a leg that may be on another lap. */
  wrapLeg(leg: number): number {
    const legCount = this.legCount;
    return this.closed && (leg < 0 || leg >= legCount) ? ((leg % legCount) + legCount) % legCount : leg;
  }

  /** The waypoint that a leg leaves. */
  stop(index: number): Waypoint {
    return index === this.legCount && !this.closed ? this.#lastStop : this.waypoints[this.wrapLeg(index)];
  }

  /** The waypoint that a leg arrives at. That of a closing leg is the first, with that leg's own timing. */
  endOfLeg(leg: number): Waypoint {
    const index = this.wrapLeg(leg) + 1;
    return index === this.legCount ? this.#lastStop : this.waypoints[index];
  }

  distanceOf(stop: number): number {
    const { legStarts, length } = this.spline;
    const index = stop === this.legCount ? stop : this.wrapLeg(stop);
    return legStarts[index] + ((stop - index) / this.legCount) * length;
  }

  legLength(leg: number): number {
    return this.spline.legLengths[this.wrapLeg(leg)];
  }

  /** Whether there is such a leg. */
  hasLeg(leg: number): boolean {
    return this.closed || (leg >= 0 && leg < this.legCount);
  }

  /** Whether there is such a leg, and it is no cut. A take is a row of such legs: a part of the path between its cuts. */
  joins(leg: number): boolean {
    return this.hasLeg(leg) && !(this.hasCuts && this.endOfLeg(leg).cut);
  }

  /** The stop at which a leg's take starts. A closed path with no cut has none, and gives −Infinity. */
  takeStart(leg: number): number {
    return Math.max(this.#cuts.before(leg - 1) + 1, this.closed ? -Infinity : 0);
  }

  takeEnd(leg: number): number {
    return Math.min(this.#cuts.after(leg), this.closed ? Infinity : this.legCount);
  }

  /** Whether two stops exist, and have no cut between them. */
  isOneTake(from: number, to: number): boolean {
    return Number.isFinite(to - from) && !(this.hasCuts && this.#cuts.after(from) < to);
  }

  /** Puts a cursor at a distance, but not off a leg. */
  locateOnLeg(leg: number, distance: number, cursor: Cursor): void {
    const legStarts = this.spline.legStarts;
    if (distance > legStarts[leg] && distance < legStarts[leg + 1]) this.spline.locate(distance, cursor);
    else this.spline.measure(leg, distance > legStarts[leg] ? 1 : 0, cursor);
  }

  /** Whether a leg goes anywhere. If not, it is a turn on the spot or a cut. */
  moves(leg: number): boolean {
    return !this.endOfLeg(leg).cut && !samePosition(this.stop(leg).position, this.endOfLeg(leg).position);
  }

  /** The next leg that moves, going from `leg` in steps of ±1, if its take has one. */
  nextMovingLeg(leg: number, step: number): number | undefined {
    for (let next = leg + step; Math.abs(next - leg) <= this.legCount && this.hasLeg(next); next += step) {
      if (this.moves(next)) return next;
      if (this.endOfLeg(next).cut) return;
    }
  }

  /** The stops that pass a test, in order, without a closed path's last. `key` names the test. */
  select(key: string, test: StopTest): readonly number[] {
    const known = this.selections.get(key);
    if (known) return known.stops;
    const stops: number[] = [];
    for (let stop = 0; stop < this.stopCount; stop++) if (test(this, stop)) stops.push(stop);
    if (this.selections.size < MOST_SELECTIONS) this.selections.set(key, { test, stops });
    return stops;
  }

  /** Whether any stop has any of some fields. */
  hasAny(...fields: (keyof Waypoint)[]): boolean {
    return fields.some((field) => this.stopsWith(field).length > 0);
  }

  /** The stops that have a field. */
  stopsWith(field: keyof Waypoint): readonly number[] {
    return this.selections.get(field)?.stops ?? this.select(field, hasField(field));
  }
}

/** What a function works out from a geometry. It is called once, and its result lives as long as the geometry. */
export function derive<Result>(geometry: PathGeometry, make: (geometry: PathGeometry) => Result): Result {
  geometry.derived ??= new Map();
  return (geometry.derived.get(make) ?? geometry.derived.set(make, make(geometry)).get(make)) as Result;
}

function isCut(geometry: PathGeometry, leg: number): boolean {
  return geometry.hasLeg(leg) && geometry.endOfLeg(leg).cut === true;
}

function hasField(field: keyof Waypoint): StopTest {
  return (geometry, stop) => geometry.stop(stop)[field] !== undefined;
}

/** The number of legs, and the last stop. One waypoint makes a leg that goes nowhere. */
function endOf(waypoints: readonly Waypoint[], closed: boolean): [number, Waypoint] {
  const [first, second] = waypoints;
  const last = waypoints[waypoints.length - 1];
  if (!closed && second) return [waypoints.length - 1, last];
  if (!closed) return [1, { ...first, duration: undefined, spin: 0, time: undefined, hold: 0, cut: false }];
  const repeat = second && samePosition(first.position, last.position, second.position) ? last : undefined;
  const duration = repeat?.duration ?? (repeat?.time === undefined ? first.duration : undefined);
  const closing = {
    ...first,
    time: repeat?.time,
    duration,
    spin: repeat?.spin ?? first.spin,
    cut: repeat?.cut ?? first.cut,
    hold: 0,
  };
  return [waypoints.length - (repeat ? 1 : 0), closing];
}
