import { Vector3 } from 'three';

/**
 * The worst relative speed error of `pointAt(distance)` over tiny steps at `count` places. Each step is measured in
 * two halves, and one that turns too sharply for a chord to stand for its arc is left out.
 */
export function worstSpeedError(pointAt, length, count = 5000, step = length * 1e-7) {
  let worst = 0;
  for (let i = 0; i < count; i++) {
    const from = ((i + 0.382) / count) * (length - step);
    const [a, b, c] = [0, 0.5, 1].map((share) => pointAt(from + share * step));
    const halves = a.distanceTo(b) + b.distanceTo(c);
    if (halves - a.distanceTo(c) < 1e-6 * step) worst = Math.max(worst, Math.abs(halves / step - 1));
  }
  return worst;
}

/** The length of a curve by chords of its own parameter, extrapolated from two fine divisions. */
export function chordLength(curve, divisions) {
  const sum = (count) => {
    const [previous, point] = [curve.getPoint(0, new Vector3()), new Vector3()];
    let total = 0;
    for (let i = 1; i <= count; i++) {
      total += curve.getPoint(i / count, point).distanceTo(previous);
      previous.copy(point);
    }
    return total;
  };
  return (4 * sum(2 * divisions) - sum(divisions)) / 3;
}

/** `count` + 1 results of `sample`, at even steps from 0 to `end`. */
export const sweep = (end, count, sample) => Array.from({ length: count + 1 }, (_, i) => sample((end * i) / count));

/** `measure` of each item and the one after it. */
export const betweenNeighbours = (items, measure) => items.slice(1).map((item, i) => measure(items[i], item));

export const greatest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), -Infinity);
export const least = (numbers) => numbers.reduce((fewest, number) => Math.min(fewest, number), Infinity);

/** Points on a circle, from `at(cos, sin)`. */
export const ring = (count, at) =>
  Array.from({ length: count }, (_, i) => at(Math.cos((2 * Math.PI * i) / count), Math.sin((2 * Math.PI * i) / count)));

/** Points along +X. */
export const alongX = (...xs) => xs.map((x) => [x, 0, 0]);
