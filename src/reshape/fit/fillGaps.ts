import { Vector3 } from 'three';
import { lerp } from '../../core/lerp.js';
import { median } from '../../math/median.js';
import type { Waypoint } from '../../path/waypoint.js';
import { curveBetween } from '../drafts.js';
import type { Recording } from './Recording.js';
import { Series } from './Series.js';

/** A leg this many times as long as most is a gap in the recording. */
const GAP = 6;
/** A polyline that turns by more than this many radians has a corner. Less is a curve, drawn in short lines. */
const CORNER = 0.6;
/** Samples close in on a corner to within this share of its shorter leg. */
const FINEST = 1 / 32;
const SHARES = [1 / 256, 1 / 128, 1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2];

/** The median length of the steps that move. */
export function usualStep(points: Series): number {
  const steps = new Float64Array(points.count);
  let count = 0;
  for (let index = 1; index < points.count; index++) {
    steps[count] = points.distance(index - 1, index);
    if (steps[count] > 0) count++;
  }
  return median(steps.subarray(0, count));
}

/** Adds samples on straight legs, Bézier legs and long gaps, where a curve through their ends alone would swing wide. */
export function fillGaps(recording: Recording, closed: boolean, noise: number): Recording {
  const { sources, origin, points, clock, marked } = recording;
  const legs = points.count - 1;
  const lengths = new Float64Array(legs).map((_, leg) => points.distance(leg, leg + 1));
  const usual = usualStep(points);
  const pointAt = (index: number): Vector3 => new Vector3().fromArray(points.values, 3 * index);
  const chordOf = (leg: number): Vector3 => pointAt(leg + 1).sub(pointAt(leg));

  /** The shares of a leg at which to add samples: closer and closer toward a corner, or toward a short neighbour. */
  const sharesOn = (leg: number, from: Waypoint, to: Waypoint): number[] => {
    const length = lengths[leg];
    const isStraight = from.tension === 1 && to.tension === 1;
    if (length <= 8 * noise || to.spin || (to.duration && !clock)) return [];
    if (from.handleOut && to.handleIn) return clock && legs > 30 ? [] : [0.25, 0.5, 0.75];

    const [early, late] = [leg - 1, leg + 1].map((beside) => {
      const neighbour = closed ? (beside + legs) % legs : beside;
      const turns = lengths[neighbour] > 0 && chordOf(leg).angleTo(chordOf(neighbour)) > CORNER;
      const isCorner = isStraight && turns;
      if (!isStraight && length < GAP * usual && !(turns && length > GAP * lengths[neighbour])) return [];
      const finest = isCorner ? FINEST * Math.min(length, lengths[neighbour]) : 1.5 * (lengths[neighbour] || length);
      return SHARES.filter((share) => share * length >= Math.max(finest, 4 * noise));
    });
    return [...new Set([...early, ...late.reverse().map((share) => 1 - share)])];
  };
  const shares = Array.from(lengths, (_, leg) => sharesOn(leg, sources[leg] as Waypoint, sources[leg + 1] as Waypoint));
  const count = shares.reduce((sum, added) => sum + added.length, points.count);
  if (count === points.count) return recording;

  const filled = {
    sources: [] as (Waypoint | undefined)[],
    origin,
    points: new Series(count, 3),
    clock: clock && new Float64Array(count),
    marked: new Set<number>(),
  };
  const add = (source: Waypoint | undefined, point: Vector3, leg: number, share: number): void => {
    const index = filled.sources.push(source) - 1;
    point.toArray(filled.points.values, 3 * index);
    if (clock && filled.clock) filled.clock[index] = share ? lerp(clock[leg], clock[leg + 1], share) : clock[leg];
  };
  sources.forEach((from, leg) => {
    if (marked.has(leg)) filled.marked.add(filled.sources.length);
    add(from, pointAt(leg), leg, 0);
    for (const share of shares[leg] ?? []) {
      const [start, end] = [leg, leg + 1].map((index) => ({ ...sources[index], position: pointAt(index) }));
      const isCurved = start.handleOut && end.handleIn;
      const point = isCurved ? curveBetween(start, end).getPoint(share) : start.position.lerp(end.position, share);
      add(undefined, point, leg, share);
    }
  });
  return filled;
}
