import { hermiteBetween } from '../core/cubic.js';
import { wrapAngle } from '../core/range.js';
import { Memo } from '../math/Memo.js';
import { monotoneRate } from '../math/monotone.js';
import { type KeyStops, listedStops } from './KeyStops.js';
import type { PathGeometry } from './PathGeometry.js';

/** How far apart the stops are, for whatever blends between them: in distance, or in time. */
export interface Spacing {
  span(from: number, to: number): number;
  /** What one unit of the span before a stop is worth in units of the span after it, or 0 if it is passed at rest. */
  exchange(stop: number): number;
}

/** The key beyond one end of a gap, and its span from that end as a multiple of the gap's own. 0 means at rest. */
export interface Neighbour<Key> {
  readonly key: Key;
  readonly span: number;
}

/** Two keys to blend between. It has no neighbour at an open end. */
export interface Gap<Key> {
  readonly from: Key;
  readonly to: Key;
  readonly before: Neighbour<Key> | undefined;
  readonly after: Neighbour<Key> | undefined;
}

/** Spaces stops by their distance. */
export function spacingByDistance(geometry: PathGeometry): Spacing {
  return {
    span: (from, to) => geometry.distanceOf(to) - geometry.distanceOf(from),
    exchange: () => 1,
  };
}

/** The slope, at one end of a gap, of a value that changes by `change` over it and by `beside` over its neighbour. */
export function slopeBeside(change: number, neighbour: Neighbour<unknown> | undefined, beside: number): number {
  return neighbour ? monotoneRate(beside, neighbour.span, change, 1) : change;
}

/** Keys that only some stops give. The others get theirs by blending between those, and holding beyond them. */
export class KeyRow<Key> {
  readonly #geometry: PathGeometry;
  readonly #spacing: Spacing;
  readonly #stops: KeyStops;
  readonly #given: (stop: number) => Key;
  readonly #blend: (gap: Gap<Key>, share: number) => Key;

  /** At least one stop must give a key. */
  constructor(
    geometry: PathGeometry,
    spacing: Spacing,
    stops: KeyStops,
    given: (stop: number) => Key,
    blend: (gap: Gap<Key>, share: number) => Key,
  ) {
    this.#geometry = geometry;
    this.#spacing = spacing;
    this.#stops = stops;
    this.#given = given;
    this.#blend = blend;
  }

  /** The key at any stop. */
  at(stop: number): Key {
    const stops = this.#stops;
    const from = stops.before(stop);
    if (from === stop) return this.#given(stop);
    const to = stops.after(stop);
    const geometry = this.#geometry;
    // A take with no key at all holds the one before it.
    if (!geometry.isOneTake(from, to))
      return this.#given(from === -Infinity || geometry.isOneTake(stop, to) ? to : from);
    const span = this.#spacing.span(from, to);
    const neighbour = (end: number, beyond: number): Neighbour<Key> | undefined => {
      if (!geometry.joins(beyond < end ? end - 1 : end) && this.#spacing.exchange(end)) return;
      const first = Math.min(end, beyond);
      const last = Math.max(end, beyond);
      // Where the last key is held, the blend comes to rest on it.
      if (!geometry.isOneTake(first, last)) return { key: this.#given(end), span: 0 };
      return {
        key: this.#given(beyond),
        span: this.#spacing.exchange(end) && span && this.#spacing.span(first, last) / span,
      };
    };
    const gap = {
      from: this.#given(from),
      to: this.#given(to),
      before: neighbour(from, stops.before(from - 1)),
      after: neighbour(to, stops.after(to + 1)),
    };
    return this.#blend(gap, span > 0 ? this.#spacing.span(from, stop) / span : 0);
  }

  /** A leg as a gap between the keys at its ends, which `keyAt` may adjust. */
  gapOn(leg: number, keyAt = (stop: number): Key => this.at(stop)): Gap<Key> {
    const spacing = this.#spacing;
    const span = spacing.span(leg, leg + 1);
    const neighbour = (beside: number, end: number): Neighbour<Key> | undefined => {
      const exchange = spacing.exchange(end);
      if (!this.#geometry.joins(beside)) return exchange && span ? undefined : { key: keyAt(end), span: 0 };
      const scale = exchange && span && (beside < leg ? exchange : 1 / exchange) / span;
      return { key: keyAt(beside < leg ? beside : end + 1), span: scale * spacing.span(beside, beside + 1) };
    };
    return {
      from: keyAt(leg),
      to: keyAt(leg + 1),
      before: neighbour(leg - 1, leg),
      after: neighbour(leg + 1, leg + 1),
    };
  }
}

/** A number that passes through the values that some waypoints give, with a continuous rate, and never beyond one. */
export class KeyedNumber {
  readonly #row: KeyRow<number>;
  readonly #legs = new Memo((leg) => cubicOver(this.#row.gapOn(leg)));

  /**
   * `stops` lists those that have a value, and must not be empty. An angle on a closed path comes back to its first
   * value the short way, so that a barrel roll is not unwound at the seam.
   */
  constructor(
    geometry: PathGeometry,
    spacing: Spacing,
    stops: readonly number[],
    valueAt: (stop: number) => number,
    isAngle = false,
  ) {
    const back = isAngle && geometry.closed ? valueAt(stops[stops.length - 1]) - valueAt(stops[0]) : 0;
    const eachLap = back - wrapAngle(back);
    this.#row = new KeyRow(
      geometry,
      spacing,
      listedStops(geometry, stops),
      (stop) => valueAt(stop) + eachLap * Math.floor(stop / geometry.legCount),
      (gap, share) => hermiteBetween(...cubicOver(gap), share),
    );
  }

  atStop(stop: number): number {
    return this.#row.at(stop);
  }

  /** The value at a share of a leg's span. */
  at(leg: number, share: number): number {
    const cubic = this.#legs.get(leg);
    return hermiteBetween(cubic[0], cubic[1], cubic[2], cubic[3], share);
  }
}

function cubicOver({ from, to, before, after }: Gap<number>): [number, number, number, number] {
  const leaving = slopeBeside(to - from, before, from - (before?.key ?? 0));
  return [from, to, leaving, slopeBeside(to - from, after, (after?.key ?? 0) - to)];
}
