import { median } from '../../math/median.js';
import { Series } from './Series.js';

/** A standstill lasts this many times as long as it takes to get three radii away. Turning back without one gives 2.7. */
const CONTRAST = 3.5;
/** A crawl keeps under this share of the usual speed, for at least this many samples. */
const CRAWL = 0.3;
const FEWEST_CRAWLING = 5;

/**
 * Moves the samples of each standstill to their mean. A standstill is a stay in one small place that is long compared
 * with the coming and going, so a slow, steady walk has none. `reach` is the radius of that place.
 * Returns the sum of the squared moves.
 */
export function gatherStandstills(points: Series, clock: Float64Array, noise: number, reach: number): number {
  let scatter = 0;
  const taken = new Uint8Array(points.count);
  // Long ones drift, and need the wider radius. Short ones stand out only within the narrower.
  for (const radius of [reach, reach / 2]) {
    for (let first = 0, last = 0; first < points.count; first = last + 1) {
      last = taken[first] ? first : endOfStay(points, first, radius, taken);
      if (last === first || !isStandstill(points, clock, first, last, radius, noise)) continue;
      const [from, to] = withoutApproach(points, first, last, noise);
      scatter += gather(points, from, to);
      taken.fill(1, first, last + 1);
    }
  }
  return scatter;
}

/** As `gatherStandstills`, for stops that drift has hidden: where `fitted` crawls, and goes no farther than noise could. */
export function gatherCrawls(points: Series, fitted: Series, clock: Float64Array, noise: number): number {
  const speeds = clock.map((time, index) => index && fitted.distance(index - 1, index) / (time - clock[index - 1]));
  const slow = CRAWL * median(speeds.filter((speed) => speed > 0));
  let scatter = 0;
  for (let first = 0, last = 0; first < points.count; first = ++last) {
    // A standstill that is already known has no speed at all, and joins a crawl beside it.
    while (last + 1 < points.count && !(speeds[last + 1] >= slow)) last++;
    if (last - first >= FEWEST_CRAWLING && fitted.slice(first, last + 1).size() < 4 * noise)
      scatter += gather(points, first, last);
  }
  return scatter;
}

function gather(points: Series, first: number, last: number): number {
  const center = meanOf(points, first, last);
  let scatter = 0;
  for (let index = first; index <= last; index++) {
    scatter += points.distance(index, 0, center) ** 2;
    points.values.set(center.values, 3 * index);
  }
  return scatter;
}

const running = /* @__PURE__ */ new Series(1, 3);

/** The last sample of those from `first` that keep near their own mean, a stray or two apart. */
function endOfStay(points: Series, first: number, radius: number, taken: Uint8Array): number {
  let last = first;
  for (let index = first, count = 0; index < points.count && index <= last + 3 && !taken[index]; index++) {
    if (count > 0 && points.distance(index, 0, running) > radius) continue;
    last = index;
    count++;
    for (let axis = 0; axis < 3; axis++)
      running.values[axis] = (running.values[axis] * (count - 1) + points.values[3 * index + axis]) / count;
  }
  return last;
}

function meanOf({ values }: Series, first: number, last: number): Series {
  const mean = new Series(1, 3);
  for (let at = 3 * first; at < 3 * last + 3; at++) mean.values[at % 3] += values[at] / (last - first + 1);
  return mean;
}

function isStandstill(
  points: Series,
  clock: Float64Array,
  first: number,
  last: number,
  radius: number,
  noise: number,
): boolean {
  const allowed = (clock[last] - clock[first]) / CONTRAST;
  const leavesSoon = (edge: number, step: number): boolean => {
    for (let index = edge + step; index >= 0 && index < points.count; index += step) {
      if (Math.abs(clock[index] - clock[edge]) > allowed) return false;
      if (points.distance(index, edge) > 2 * radius) break;
    }
    return true;
  };
  if (!leavesSoon(first, -1) || !leavesSoon(last, 1)) return false;
  const middle = (first + last) >> 1;
  const drift = meanOf(points, first, middle).distance(0, 0, meanOf(points, middle + 1, last));
  return drift < 0.4 * radius + (2 * noise) / Math.sqrt(last - first);
}

/** A stay without the samples at its ends that are still on the way. */
function withoutApproach(points: Series, first: number, last: number, noise: number): [number, number] {
  let from = first;
  let to = last;
  // The approach pulls the mean and the scatter with it, so each round sees them better.
  for (let round = 0; round < 3; round++) {
    const center = meanOf(points, from, to);
    let squares = 0;
    for (let index = from; index <= to; index++) squares += points.distance(index, 0, center) ** 2;
    const near = 1.3 * Math.max(noise, Math.sqrt(squares / (to - from + 1)));
    while (from > 0 && from < to && points.distance(from, 0, center) > near) from++;
    while (to < points.count - 1 && to > from && points.distance(to, 0, center) > near) to--;
  }
  return [from, to];
}
