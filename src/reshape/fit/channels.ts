import { Quaternion, Vector3 } from 'three';
import { hermiteBetween } from '../../core/cubic.js';
import { clamp } from '../../core/range.js';
import { monotoneRate } from '../../math/monotone.js';
import type { Waypoint } from '../../path/waypoint.js';
import type { ReshapedWaypoint } from '../drafts.js';
import { fitSpline } from './fitSpline.js';
import { estimateNoise } from './noise.js';
import { NEARLY_ALL } from './Recording.js';
import { Series } from './Series.js';

/** A field that a follower blends between waypoints, such as `fov`, with its value at every sample. */
export interface Channel {
  readonly series: Series;
  /** The root-mean-square miss that is allowed on a leg. */
  readonly tolerance: number;
  write(waypoint: ReshapedWaypoint, index: number): void;
}

/** How to read a waypoint's field as numbers, and write it back. */
interface Field {
  read(waypoint: Waypoint): number[] | number | undefined;
  write(waypoint: ReshapedWaypoint, numbers: number[]): void;
  /** The change in its numbers that shows as much as a turn of one radian. */
  scale(series: Series): number;
  /** Whether its numbers mean the same with every sign changed. */
  readonly isSignless?: boolean;
}

function fieldsLike({ position, lookAt, values = {} }: Waypoint): Field[] {
  const plain = (name: 'fov' | 'roll' | 'zoom' | 'speed', scale: Field['scale']): Field => ({
    read: (waypoint) => waypoint[name],
    write: (waypoint, [value]) => Object.assign(waypoint, { [name]: value }),
    scale,
  });
  return [
    plain('fov', () => 180 / Math.PI),
    plain('roll', () => 1),
    plain('speed', (series) => series.bounds().values[1]),
    plain('zoom', (series) => series.bounds().values[0]),
    {
      read: ({ quaternion }) => quaternion?.toArray(),
      write: (waypoint, numbers) =>
        Object.assign(waypoint, { quaternion: new Quaternion().fromArray(numbers).normalize() }),
      scale: () => 1 / 2,
      isSignless: true,
    },
    {
      read: ({ up }) => up?.toArray(),
      write: (waypoint, numbers) => Object.assign(waypoint, { up: new Vector3().fromArray(numbers).normalize() }),
      scale: () => 1,
    },
    {
      read: (waypoint) => (waypoint.lookAt as Vector3 | undefined)?.toArray?.(),
      write: (waypoint, numbers) => {
        if (waypoint.lookAt !== 'ahead') waypoint.lookAt = new Vector3().fromArray(numbers);
      },
      scale: (series) => position.distanceTo(lookAt as Vector3) || series.size(),
    },
    ...Object.keys(values).map(
      (name): Field => ({
        read: (waypoint) => waypoint.values?.[name],
        write: (waypoint, [value]) => Object.assign(waypoint, { values: { ...waypoint.values, [name]: value } }),
        scale: (series) => series.size(),
      }),
    ),
  ];
}

/** A smoothed channel for each field that nearly every sample has. `angle` is the miss allowed, in radians. */
export function channelsOf(
  sources: readonly (Waypoint | undefined)[],
  parameters: Float64Array,
  angle: number,
): Channel[] {
  const given = sources.filter((source) => source !== undefined);
  const fullest = given.slice(0, 8).reduce((a, b) => (Object.keys(b).length > Object.keys(a).length ? b : a));
  return fieldsLike(fullest).flatMap((field) => {
    const first = field.read(fullest);
    const raw =
      first !== undefined && seriesOf(field, [first].flat().length, sources, parameters, NEARLY_ALL * given.length);
    if (!raw) return [];
    const noise = estimateNoise(raw, parameters);
    const tolerance = Math.max(angle * field.scale(raw), noise.level / 2);
    const series =
      noise.level > tolerance / 50
        ? fitSpline({ series: raw, parameters }, [], tolerance / 2, noise).spline.fitted
        : raw;
    const bounds = raw.bounds();
    const write = (waypoint: ReshapedWaypoint, index: number): void =>
      field.write(
        waypoint,
        Array.from(series.at(index), (value, axis) => clamp(value, bounds.at(0)[axis], bounds.at(1)[axis])),
      );
    return { series, tolerance, write };
  });
}

/** A field at every sample, blended across those that lack it, or undefined unless more than `fewest` have it. */
function seriesOf(
  field: Field,
  width: number,
  sources: readonly (Waypoint | undefined)[],
  parameters: Float64Array,
  fewest: number,
): Series | undefined {
  const series = new Series(sources.length, width);
  let latest = -1;
  let count = 0;
  sources.forEach((source, index) => {
    const value = source && field.read(source);
    if (value === undefined) return;
    const numbers = typeof value === 'number' ? [value] : value;
    const isFlipped =
      field.isSignless &&
      latest >= 0 &&
      numbers.reduce((dot, own, axis) => dot + own * series.values[latest * width + axis], 0) < 0;
    series.values.set(isFlipped ? numbers.map((own) => -own) : numbers, index * width);
    for (let between = latest + 1; between < index; between++) {
      const share =
        latest < 0 ? 0 : (parameters[between] - parameters[latest]) / (parameters[index] - parameters[latest]);
      series.setBetween(between, latest < 0 ? index : latest, index, share);
    }
    latest = index;
    count++;
  });
  for (let index = latest + 1; index < sources.length; index++) series.setBetween(index, latest, latest, 0);
  return count > fewest ? series : undefined;
}

/** Whether a follower, blending between the knots, would miss a channel on a leg. It is at rest on a knot that `rests`. */
export function straysOn(
  { series: { values, width }, tolerance }: Pick<Channel, 'series' | 'tolerance'>,
  parameters: Float64Array,
  knots: readonly number[],
  leg: number,
  rests: (index: number) => boolean,
): boolean {
  const [from, to] = [knots[leg], knots[leg + 1]];
  const span = parameters[to] - parameters[from];
  let squares = 0;
  for (let axis = 0; axis < width; axis++) {
    const at = (index: number): number => values[index * width + axis];
    const rise = at(to) - at(from);
    const slope = (end: number, beyond: number | undefined): number => {
      if (rests(end)) return 0;
      if (beyond === undefined) return rise;
      const beside = Math.sign(beyond - end) * (at(beyond) - at(end));
      return span * monotoneRate(beside, Math.abs(parameters[beyond] - parameters[end]), rise, span);
    };
    const [leaving, arriving] = [slope(from, knots[leg - 1]), slope(to, knots[leg + 2])];
    for (let index = from + 1; index < to; index++) {
      const share = (parameters[index] - parameters[from]) / span;
      squares += (hermiteBetween(at(from), at(to), leaving, arriving, share) - at(index)) ** 2;
    }
  }
  return squares > (to - from) * tolerance ** 2;
}
