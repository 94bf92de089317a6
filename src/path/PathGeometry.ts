import type { Vector3 } from 'three';
import { bisect } from '../math/IntervalIndex.js';
import { NearestSearch } from '../spline/NearestSearch.js';
import { clipRun, joinRuns, type Run } from '../spline/runs.js';
import { type Cursor, Spline } from '../spline/Spline.js';
import { type Edit, untouchedRuns } from './edits.js';
import { type KeyStops, listedStops } from './keys.js';
import { LegShaper, samePosition } from './LegShaper.js';
import { NATURAL_REACH } from './NaturalSlopes.js';
import { PathFrames } from './PathFrames.js';
import { type PathSettings, upOf } from './settings.js';
import type { Waypoint } from './waypoint.js';

/** A geometry remembers the edits since this many earlier ones. Whoever is further behind starts afresh. */
const HISTORY = 32;
/** Each up direction needs a selection, and a program may use a new one in every frame. */
const MOST_SELECTIONS = 64;

/** Whether a stop, or the leg that leaves it, is of some kind. It may look at nothing else. */
export type StopTest = (geometry: PathGeometry, stop: number) => boolean;

/** How a geometry came from the one before. Without `edits`, all the waypoints were replaced. */
interface Step {
  readonly since: symbol;
  readonly edits: readonly Edit[] | undefined;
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
  readonly closed: boolean;
  /** The path's `up`, or else +Y. */
  readonly up: Vector3;
  readonly spline: Spline;
  /** What its followers have planned on it lately, for others to share. A WeakMap would keep these alive for longer. */
  readonly plans: object[] = [];
  readonly hasCuts: boolean;
  /** The legs that are cuts. */
  readonly #cuts: KeyStops;
  readonly #lastStop: Waypoint;
  readonly #id = Symbol();
  readonly #history: readonly Step[];
  /** The same for every geometry of one path. */
  readonly #lineage: symbol;
  readonly #selections = new Map<string, { test: StopTest; stops: readonly number[] }>();
  #frames: PathFrames | undefined;
  #otherFrames: PathFrames | undefined;
  #nearest: NearestSearch | undefined;

  /** There must be a waypoint, and the list must not change afterwards. `edits` lead from `earlier` to it. */
  constructor(waypoints: readonly Waypoint[], settings: PathSettings, earlier?: PathGeometry, edits?: readonly Edit[]) {
    const { closed, tolerance } = settings;
    const [legCount, lastStop] = endOf(waypoints, closed);
    this.waypoints = waypoints;
    this.settings = settings;
    this.legCount = legCount;
    this.closed = closed;
    this.up = upOf(settings);
    this.#lastStop = lastStop;
    this.#lineage = earlier ? earlier.#lineage : this.#id;
    this.#history = earlier ? [...earlier.#history.slice(1 - HISTORY), { since: earlier.#id, edits }] : [];

    const kept = earlier ? this.legsKeptFrom(earlier) : [];
    const shaper = new LegShaper(this);
    const shapeOf = shaper.shapeOf.bind(shaper);
    this.spline = new Spline({ legCount, closed, tolerance, earlier: earlier?.spline, kept, shapeOf });
    if (earlier && kept.length > 0)
      for (const [key, { test, stops }] of earlier.#selections) this.#select(key, test, stops, kept);
    this.hasCuts = this.select('cut', isCut).length > 0;
    this.#cuts = listedStops(this, this.select('cut', isCut));
  }

  get nearest(): NearestSearch {
    this.#nearest ??= new NearestSearch(this.spline);
    return this.#nearest;
  }

  /** The frames along the path, upright about its own `up`. */
  get frames(): PathFrames {
    this.#frames ??= new PathFrames(this, this.up);
    return this.#frames;
  }

  /** The same about any `up`. */
  framesAbout(up: Vector3): PathFrames {
    if (up.equals(this.up)) return this.frames;
    if (!this.#otherFrames?.up.equals(up)) this.#otherFrames = new PathFrames(this, up);
    return this.#otherFrames;
  }

  /** The index, from 0, of a leg that may be on another lap. */
  wrapLeg(leg: number): number {
    const { legCount } = this;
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

  /** The stops at which a leg's take starts and ends. A closed path with no cut has no such stops. */
  takeAround(leg: number): [number, number] {
    return [this.#takeStart(leg), this.#takeEnd(leg)];
  }

  /** Whether two stops exist, and have no cut between them. */
  isOneTake(from: number, to: number): boolean {
    return Number.isFinite(to - from) && !(this.hasCuts && this.#cuts.after(from) < to);
  }

  /** Puts a cursor at a distance, but not off a leg. */
  locateOnLeg(leg: number, distance: number, cursor: Cursor): void {
    const { legStarts } = this.spline;
    if (distance > legStarts[leg] && distance < legStarts[leg + 1]) this.spline.locate(distance, cursor);
    else this.spline.measure(leg, distance > legStarts[leg] ? 1 : 0, cursor);
  }

  /** Puts a cursor at a distance, but not out of a leg's take. Returns how far beyond the take that distance is. */
  locateInTake(leg: number, distance: number, cursor: Cursor): number {
    this.spline.locate(distance, cursor);
    if (!this.hasCuts) return this.closed ? 0 : distance - cursor.distance;
    const first = this.#takeStart(leg);
    const end = this.#takeEnd(leg);
    const isPast = distance >= this.distanceOf(end);
    if (!isPast && distance > this.distanceOf(first)) return 0;
    const edge = isPast ? this.nextMovingLeg(end, -1) : this.nextMovingLeg(first - 1, 1);
    this.spline.measure(this.wrapLeg(edge ?? leg), +isPast, cursor);
    return distance - this.distanceOf(isPast ? end : first);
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

  /** The stops that pass a test, in order, without a closed path's last. `key` names the test. Edits keep it up. */
  select(key: string, test: StopTest): readonly number[] {
    return this.#selections.get(key)?.stops ?? this.#select(key, test, [], []);
  }

  /** The stops that have a field. */
  stopsWith(field: keyof Waypoint): readonly number[] {
    return this.#selections.get(field)?.stops ?? this.select(field, hasField(field));
  }

  /** Whether this came from `earlier` by edits of the same path. */
  descendsFrom(earlier: PathGeometry): boolean {
    return this.#lineage === earlier.#lineage;
  }

  /** The edits that lead here from `earlier`, if they are known. */
  editsSince(earlier: PathGeometry): Edit[] | undefined {
    const edits: Edit[] = [];
    for (let step = this.#history.length - 1; step >= 0; step--) {
      const { since, edits: ofStep } = this.#history[step];
      if (!ofStep) return;
      edits.unshift(...ofStep);
      if (since === earlier.#id) return edits;
    }
  }

  /** The runs of legs that are just as they were in `earlier`: in shape, and in the waypoints at both ends. */
  legsKeptFrom(earlier: PathGeometry): Run[] {
    const edits = earlier.settings === this.settings && this.editsSince(earlier);
    if (!edits) return [];
    const reach = this.settings.natural ? NATURAL_REACH + 1 : 1;
    return untouchedRuns(edits, earlier.waypoints.length).flatMap(({ from, to, count }) => {
      // The closing leg is left out, as either end of the list bears on it.
      const most = Math.min(earlier.legCount - from, this.legCount - to) - +this.closed;
      const legs = { from, to, count: Math.min(count - 1, most) };
      return this.trimRun(legs, earlier, (stop, inward) => {
        let leg = inward > 0 ? stop - 1 : stop;
        for (let passed = 0; passed < reach && Math.abs(leg - stop) <= legs.count && this.hasLeg(leg + inward); ) {
          leg += inward;
          if (this.moves(leg)) passed++;
        }
        return inward > 0 ? leg + 1 : leg;
      });
    });
  }

  /** Trims a run of kept legs to the stops that `inward` moves its ends to. An end of an open path stays. */
  trimRun(run: Run, earlier: PathGeometry, inward: (stop: number, direction: number) => number): Run[] {
    const { from, to, count } = run;
    if (count <= 0) return [];
    const starts = !this.closed && from === 0 && to === 0;
    const ends = !this.closed && from + count === earlier.legCount && to + count === this.legCount;
    return clipRun(run, starts ? 0 : inward(to, 1), ends ? this.legCount : inward(to + count, -1));
  }

  #takeStart(leg: number): number {
    return Math.max(this.#cuts.before(leg - 1) + 1, this.closed ? -Infinity : 0);
  }

  #takeEnd(leg: number): number {
    return Math.min(this.#cuts.after(leg), this.closed ? Infinity : this.legCount);
  }

  #select(key: string, test: StopTest, old: readonly number[], kept: readonly Run[]): readonly number[] {
    const keep = ({ from, to, count }: Run): number[] => {
      const [first, end] = [from, from + count].map((stop) => bisect(old, stop - 1, -1, old.length - 1) + 1);
      const part = old.slice(first, end);
      for (let i = 0; to !== from && i < part.length; i++) part[i] += to - from;
      return part;
    };
    const stops = joinRuns(
      kept,
      this.legCount + +!this.closed,
      keep,
      (stop, list) => test(this, stop) && list.push(stop),
    );
    if (this.#selections.size < MOST_SELECTIONS) this.#selections.set(key, { test, stops });
    return stops;
  }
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
  return [waypoints.length - +!!repeat, closing];
}
