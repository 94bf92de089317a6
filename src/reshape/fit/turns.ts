import { Vector3 } from 'three';
import { median } from '../../math/median.js';
import { FEWEST_FOR_NOISE } from './noise.js';
import type { Series } from './Series.js';

/** Turns under this many radians are alike in mild noise too, and in points that were rounded to whole pixels. */
const CORNER = 0.9;
/** In white noise, one turn and the next have a correlation of about −0.55. On a road they have about none. */
const TURNS_BACK = -0.35;
/** Noise that makes turns as sharp as this, in radians, seldom leaves others under this share of them. */
const HAIRPIN = 1.5;
const STRAIGHT = 0.2;

/** Whether a line turns as streets or a mountain road do, and as noise would not. */
export function turnsAsDrawn(points: Series): boolean {
  const turns = turnsOf(points);
  const angles = turns.map((turn) => 2 * Math.asin(Math.min(turn.length() / 2, 1)));
  return turnsAlike(angles) || (hasHairpins(angles) && !turnsBack(turns));
}

/** The change of unit direction from each step to the next, where both have a length. */
function turnsOf(points: Series): Vector3[] {
  const last = new Vector3();
  const ways = Array.from({ length: points.count - 1 }, (_, at) =>
    new Vector3()
      .fromArray(points.at(at + 1))
      .sub(last.fromArray(points.at(at)))
      .normalize(),
  );
  return ways.slice(1).flatMap((way, at) => (way.lengthSq() && ways[at].lengthSq() ? way.clone().sub(ways[at]) : []));
}

/** Whether most corners have the angle of the one before, as on a grid of streets. Noise would make each differ. */
function turnsAlike(angles: readonly number[]): boolean {
  const corners = angles.map(Math.cos).filter((cosine) => Math.abs(cosine) < 0.9);
  if (corners.length <= FEWEST_FOR_NOISE || median(corners) > Math.cos(CORNER)) return false;
  return median(corners.slice(1).map((cosine, at) => Math.abs(cosine - corners[at]))) < 0.03;
}

/** Whether it runs nearly straight between its sharp turns, as a road with hairpins does. */
function hasHairpins(angles: readonly number[]): boolean {
  const sorted = [...angles].sort((a, b) => a - b);
  const [gentle, sharp] = [0.25, 0.85].map((share) => sorted[Math.floor(share * sorted.length)]);
  return sharp > HAIRPIN && gentle < STRAIGHT * sharp;
}

/** Whether each turn tends to be undone by the next, as it is round a point that noise has moved. */
function turnsBack(turns: readonly Vector3[]): boolean {
  const products = turns.slice(1).reduce((sum, turn, at) => sum + turn.dot(turns[at]), 0);
  return products < TURNS_BACK * turns.reduce((sum, turn) => sum + turn.lengthSq(), 0);
}
