import { bisect } from '../../math/search.js';
import { LeastSquaresSpline, type Samples } from './LeastSquaresSpline.js';
import type { Noise } from './noise.js';
import type { Series } from './Series.js';

/** The most samples on a leg. It bounds the rounds of halving, which keeps the cost linear. */
const LONGEST = 4096;
/** No one leg may miss by more than this many times the tolerance, however well the others do. */
const LOCAL_LIMIT = 1.5;
/** A leg's misses are averaged in this many blocks. Noise cancels within a block, and shape does not. */
const BLOCKS = 4;
/**
 * A leg's score is the part of its squared misses that those averages explain. Noise gives about 3 variances, and
 * seldom this many.
 */
const SIGNIFICANT = 5;
/** A leg of only this many samples needs twice the evidence before its misses count as shape. */
const SHORT = 7;

/** The sample nearest to halfway between two others whose parameter is strictly between theirs, if there is one. */
function sampleBetween(parameters: Float64Array, from: number, to: number): number | undefined {
  const half = (parameters[from] + parameters[to]) / 2;
  const below = bisect(parameters, half, from, to - 1);
  const margin = (index: number): number =>
    Math.min(parameters[index] - parameters[from], parameters[to] - parameters[index]);
  const best = margin(below) >= margin(below + 1) ? below : below + 1;
  return margin(best) > 1e-6 * (half - parameters[from]) ? best : undefined;
}

/** The knots, with one more in each leg that is picked and has room for it. */
export function halveLegs(knots: number[], parameters: Float64Array, isPicked: (leg: number) => boolean): number[] {
  const halved = [knots[0]];
  for (let leg = 0; leg < knots.length - 1; leg++) {
    const middle = isPicked(leg) ? sampleBetween(parameters, knots[leg], knots[leg + 1]) : undefined;
    if (middle !== undefined) halved.push(middle);
    halved.push(knots[leg + 1]);
  }
  return halved;
}

/**
 * A spline with few knots, `seeds` among them, within a root-mean-square `tolerance` of the samples. Given their
 * `noise`, it also stops wherever noise explains what is left.
 */
export function fitSpline(
  samples: Samples,
  seeds: readonly number[],
  tolerance: number,
  noise?: Noise,
): { spline: LeastSquaresSpline; knots: number[] } {
  const { series, parameters, closed } = samples;
  let knots = [0];
  for (const seed of [...seeds, series.count - 1])
    if (parameters[seed] > parameters[knots[knots.length - 1]]) knots.push(seed);
  // A closed spline needs at least three legs.
  for (let count = 0; count < knots.length; ) {
    count = knots.length;
    knots = halveLegs(knots, parameters, (leg) => knots[leg + 1] - knots[leg] > LONGEST || (!!closed && count < 4));
  }
  for (let spline: LeastSquaresSpline | undefined; ; ) {
    spline = new LeastSquaresSpline(samples, knots, spline?.fitted);
    const picked = pickLegs(samples, spline.fitted, knots, tolerance, noise);
    const halved = halveLegs(knots, parameters, (leg) => picked.has(leg));
    if (halved.length === knots.length) return { spline, knots };
    knots = halved;
  }
}

/** The legs to halve next: any that is far out, and enough of the worst others to bring the whole within tolerance. */
function pickLegs(samples: Samples, fitted: Series, knots: number[], tolerance: number, noise?: Noise): Set<number> {
  const { series, parameters } = samples;
  const picked = new Set<number>();
  const others: { leg: number; excess: number }[] = [];
  const hasRoom = (leg: number): boolean =>
    leg >= 0 && leg < knots.length - 1 && sampleBetween(parameters, knots[leg], knots[leg + 1]) !== undefined;
  let total = 0;
  for (let leg = 0; leg < knots.length - 1; leg++) {
    const count = knots[leg + 1] - knots[leg];
    const { squares, score } = missesOn(series, fitted, knots[leg], knots[leg + 1]);
    if (noise && isNoise(noise, count, squares, score)) continue;
    const excess = squares - count * tolerance ** 2;
    total += excess;
    if (excess <= 0) continue;
    // A leg with no sample to halve it at is helped by its neighbours.
    for (const target of hasRoom(leg) ? [leg] : [leg - 1, leg + 1].filter(hasRoom)) {
      if (squares > count * (LOCAL_LIMIT * tolerance) ** 2) picked.add(target);
      else others.push({ leg: target, excess });
    }
  }
  if (picked.size > 0 || total <= 0) return picked;
  for (const { leg, excess } of others.sort((a, b) => b.excess - a.excess)) {
    // Taking a tenth at least keeps the last rounds from crawling.
    if (total <= 0 && picked.size > others.length / 10) break;
    picked.add(leg);
    total -= excess;
  }
  return picked;
}

/** Whether noise alone could give a leg of `count` samples its sum of squared misses, and its score. */
function isNoise({ level, span }: Noise, count: number, squares: number, score: number): boolean {
  // One wild sample looks like shape on a short leg, and chasing it would leave a spike.
  const caution = 1 + (SHORT / count) ** 2;
  const likely = 1.2 * count + 4 * caution * Math.sqrt(count * span);
  // Shape under a tenth of the noise is not worth a waypoint, however sure.
  return squares <= likely * level ** 2 && score <= Math.max(SIGNIFICANT * caution * span, count / 100) * level ** 2;
}

/** The sum of a leg's squared misses, and the part of it that the means of its blocks account for. */
function missesOn(
  { values, width }: Series,
  fitted: Series,
  from: number,
  to: number,
): { squares: number; score: number } {
  let squares = 0;
  let score = 0;
  for (let block = 0; block < BLOCKS; block++) {
    const first = from + Math.round(((to - from) * block) / BLOCKS);
    const end = from + Math.round(((to - from) * (block + 1)) / BLOCKS);
    for (let axis = 0; axis < width && first < end; axis++) {
      let sum = 0;
      for (let at = first * width + axis; at < end * width; at += width) {
        const miss = values[at] - fitted.values[at];
        sum += miss;
        squares += miss * miss;
      }
      score += (sum * sum) / (end - first);
    }
  }
  return { squares, score };
}
