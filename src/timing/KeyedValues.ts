import { listedStops } from '../path/KeyStops.js';
import { KeyedNumber, type Spacing } from '../path/keys.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Waypoint } from '../path/waypoint.js';
import type { TimeSample } from './TimeSample.js';

/** A change of a named value on the spot takes as long as a turn of this many radians. */
const VALUE_TURN = Math.PI / 2;

/** A number that waypoints may give: the stops that do, and its value at each, in the units that it blends in. */
interface Channel {
  readonly name?: string;
  readonly stops: readonly number[];
  valueAt(stop: number): number;
  /** The turn, in radians, that takes as long as a change of 1 does. With none, any change counts as `VALUE_TURN`. */
  readonly turn?: number;
}

/** The numbers that blend between waypoints: fov, zoom and the named values. */
export class KeyedValues {
  readonly #fov: KeyedNumber | undefined;
  /** Its logarithm, so that it blends by ratio. */
  readonly #zoom: KeyedNumber | undefined;
  readonly names: string[];
  readonly #named: KeyedNumber[];

  constructor(geometry: PathGeometry, spacing: Spacing) {
    const channels = channelsOf(geometry);
    const curves = channels.map(({ stops, valueAt }) =>
      stops.length > 0 ? new KeyedNumber(geometry, spacing, stops, valueAt) : undefined,
    );
    [this.#fov, this.#zoom] = curves;
    this.names = channels.slice(2).map(({ name }) => name as string);
    this.#named = curves.slice(2) as KeyedNumber[];
  }

  /** Sets a pose's fov and zoom, and the named values, from a sample's leg and share. It leaves what no waypoint gives. */
  sample({ leg, share }: TimeSample, pose: { fov: number; zoom: number }, target: Record<string, number>): void {
    if (this.#fov) pose.fov = this.#fov.at(leg, share);
    if (this.#zoom) pose.zoom = 2 ** this.#zoom.at(leg, share);
    for (let i = 0; i < this.names.length; i++) target[this.names[i]] = this.#named[i].at(leg, share);
  }
}

/** Whether any waypoint gives one of those numbers. */
export function hasKeyedValues(geometry: PathGeometry): boolean {
  return geometry.hasAny('fov', 'zoom', 'values');
}

/** Makes the function that gives the turn, in radians, that takes as long as the changes on a leg that goes nowhere. */
export function changesOnTheSpot(geometry: PathGeometry): (leg: number) => number {
  const channels = channelsOf(geometry).map((channel) => ({ ...channel, keys: listedStops(geometry, channel.stops) }));
  return (leg) =>
    channels.reduce((most, { keys, valueAt, turn }) => {
      const from = keys.before(leg);
      const to = keys.after(leg + 1);
      if (!geometry.isOneTake(from, to)) return most;
      const isOnTheSpot = geometry.distanceOf(to) === geometry.distanceOf(from) || isTimedWait(geometry, leg);
      const change = isOnTheSpot ? Math.abs(valueAt(to) - valueAt(from)) : 0;
      return Math.max(most, (turn ? turn * change : change && VALUE_TURN) / (to - from));
    }, 0);
}

/** Whether a leg goes nowhere but is given time, and so takes its share of any blend that spans it. */
export function isTimedWait(geometry: PathGeometry, leg: number): boolean {
  const { duration, time } = geometry.endOfLeg(leg);
  return !geometry.legLength(leg) && !!(duration ?? (time !== undefined && geometry.stop(leg).time !== undefined));
}

/** The fov, the zoom, and then each named value. */
function channelsOf(geometry: PathGeometry): Channel[] {
  const at = (stop: number): Required<Waypoint> => geometry.stop(stop) as Required<Waypoint>;
  const named = new Map<string, number[]>();
  for (const stop of geometry.stopsWith('values'))
    for (const name in at(stop).values) named.get(name)?.push(stop) ?? named.set(name, [stop]);
  return [
    { stops: geometry.stopsWith('fov'), valueAt: (stop) => at(stop).fov, turn: Math.PI / 180 },
    { stops: geometry.stopsWith('zoom'), valueAt: (stop) => Math.log2(at(stop).zoom), turn: 1 },
    ...[...named].map(([name, stops]): Channel => ({ name, stops, valueAt: (stop) => at(stop).values[name] })),
  ];
}
