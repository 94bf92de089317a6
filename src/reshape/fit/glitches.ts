import { Line3, Vector3 } from 'three';
import type { Series } from './Series.js';

/** An outlier is at least this many times the noise off the route, with at most this many in a row. */
const FAR = 5;
const LONGEST_BURST = 3;
/** The leap to it or back is at least this many times as fast as the steps on either side. */
const TOO_FAST = 1.25;

const line = /* @__PURE__ */ new Line3();
const point = /* @__PURE__ */ new Vector3();
const foot = /* @__PURE__ */ new Vector3();

/**
 * Spreads out the samples at which a moving receiver only repeated its last fix, and then caught up. Returns the mean
 * number of samples to a fix.
 */
export function spreadStaleFixes(points: Series, clock: Float64Array, noise: number): number {
  let spread = 0;
  const fixes = [0];
  for (let index = 1; index < points.count; index++) if (points.distance(index - 1, index) > 0) fixes.push(index);
  const speedAfter = (fix: number, slack = 0): number =>
    fix >= 0 && fix + 1 < fixes.length
      ? (points.distance(fixes[fix], fixes[fix + 1]) + slack) / (clock[fixes[fix + 1]] - clock[fixes[fix]])
      : Infinity;
  for (let fix = 0; fix + 1 < fixes.length; fix++) {
    const [from, to] = [fixes[fix], fixes[fix + 1]];
    if (to === from + 1 || speedAfter(fix, 2 * noise) < 0.55 * Math.min(speedAfter(fix - 1), speedAfter(fix + 1)))
      continue;
    for (let index = from + 1; index < to; index++)
      points.setBetween(index, from, to, (clock[index] - clock[from]) / (clock[to] - clock[from]));
    spread += to - from - 1;
  }
  return 1 + spread / fixes.length;
}

/** Puts back on the route any samples that leap off it, where it carries on as if they had not. `marked` ones stay. */
export function mendOutliers(points: Series, clock: Float64Array, noise: number, marked: Set<number>): void {
  const offLine = (index: number, from: number, to: number): number => {
    line.start.fromArray(points.values, 3 * from);
    line.end.fromArray(points.values, 3 * to);
    point.fromArray(points.values, 3 * index);
    return point.distanceTo(line.at(shareOf(index, from, to), foot));
  };
  const shareOf = (index: number, from: number, to: number): number =>
    (clock[index] - clock[from]) / (clock[to] - clock[from]);
  const speed = (from: number, to: number): number =>
    points.distance(from, to) / Math.abs(clock[to] - clock[from]) || 0;
  const mend = (index: number, from: number, to: number): void =>
    points.setBetween(index, from, to, shareOf(index, from, to));
  const last = points.count - 1;
  for (let from = 0; from < last - 1; from++) {
    if (points.distance(from, from + 1) <= FAR * noise) continue;
    for (let to = from + 2; to <= Math.min(from + 1 + LONGEST_BURST, last) && !marked.has(to - 1); to++) {
      let leap = Infinity;
      for (let index = from + 1; index < to; index++) leap = Math.min(leap, offLine(index, from, to));
      const step = points.distance(from, to) / (to - from);
      if (leap <= FAR * noise || leap < step / 2) continue;
      // At a real corner the samples on either side are off the line too, or the legs there are far longer than others.
      const [before, after] = [Math.max(from - 1, 0), Math.min(to + 1, last)];
      if (leap < 2.5 * Math.max(offLine(from, before, after), offLine(to, before, after))) continue;
      const stepBeside = Math.max(points.distance(before, from), points.distance(to, after));
      if (step > 2 * stepBeside + FAR * noise) continue;
      const speedBeside = Math.max(speed(before, from), speed(to, after));
      if (Math.max(speed(from, from + 1), speed(to - 1, to)) < TOO_FAST * speedBeside) continue;
      for (let index = from + 1; index < to; index++) mend(index, from, to);
      break;
    }
  }
  // A receiver's first fix is often its worst. At an end, only an impossible speed gives it away.
  const meanSpeed = points.distancesAlong()[last] / (clock[last] - clock[0]);
  for (const [end, next, inner] of [
    [0, 1, 4],
    [last, last - 1, last - 4],
  ]) {
    const likely = Math.max(speed(next, inner), meanSpeed) * Math.abs(clock[next] - clock[end]);
    if (points.distance(end, next) > FAR * (noise + likely) && !marked.has(end)) mend(end, next, inner);
  }
}
