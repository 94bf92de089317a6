import { Vector3 } from 'three';
import type { Waypoint } from '../path/waypoint.js';
import { mendOutliers } from '../reshape/fit/glitches.js';
import { FEWEST_FOR_NOISE } from '../reshape/fit/noise.js';
import { recordingOf } from '../reshape/fit/Recording.js';
import { sumOf } from './series.js';

/** A point of a track, as a GPS receiver logs it. */
export type Fix = Pick<Waypoint, 'position' | 'time' | 'cut'>;

/** A receiver's usual error, in metres. */
const NOISE = 10;
/** A gap is at least this share of the track, and this many times as long as most of the legs nearby. */
const GAP = { share: 1 / 60, ratio: 20, nearby: 10 };

/** The length of the leg to each fix: 0 for the first, and for a cut. */
export const lengthsOf = (track: readonly Fix[]): number[] =>
  track.map(({ position, cut }, index) => (cut || index === 0 ? 0 : position.distanceTo(track[index - 1].position)));

/** Puts back the fixes that a recording reached impossibly fast. Without rising times, they could be real side trips. */
export function mendStrays(track: readonly Waypoint[]): readonly Fix[] {
  if (track.length < FEWEST_FOR_NOISE) return track;
  const { origin, points, clock } = recordingOf(track);
  if (!clock?.every((time, index) => index === 0 || time > clock[index - 1])) return track;
  mendOutliers(points, clock, NOISE, new Set([...track.keys()].filter((index) => track[index].cut)));
  return track.map(({ time, cut }, index) => ({
    position: new Vector3().fromArray(points.values, 3 * index).add(origin),
    time,
    cut,
  }));
}

/** Splits a track at its cuts, and where a recording broke off and went on far away. A drawn leg may have any length. */
export function splitAtGaps(track: readonly Fix[]): Fix[][] {
  const lengths = lengthsOf(track);
  const shortest = Math.max(GAP.share * sumOf(lengths, Number), GAP.ratio * NOISE);
  const isGap = (length: number, index: number): boolean => {
    if (length < shortest || track[index].time === undefined) return false;
    const nearby = lengths.slice(Math.max(index - GAP.nearby, 1), index + GAP.nearby + 1);
    const short = nearby.filter((other) => other > 0 && other < length / GAP.ratio);
    return short.length >= Math.max(GAP.nearby, 0.75 * nearby.length);
  };
  const starts = [...track.keys()].filter((index) => index === 0 || track[index].cut || isGap(lengths[index], index));
  return starts.map((start, index) => track.slice(start, starts[index + 1]));
}
