import type { Vector3 } from 'three';
import { movesOf, sumOf } from './series.js';
import type { Fix } from './track.js';

/** The way from one point of a track to the next. `share` is how long it lasts in the film, in any unit. */
export interface Leg {
  readonly from: Vector3;
  readonly to: Vector3;
  readonly length: number;
  /** How long it took, if the track has times. */
  seconds?: number;
  share: number;
}

/** Anything slower than this share of the usual speed is a stop. */
const CRAWL = 1 / 20;
/** The most that one stop lasts, and that all do together, as shares of the time on the move. */
const MOMENT = 1 / 120;
const ALL_MOMENTS = 1 / 20;

/** The legs of an unbroken part of a track, at an even pace. Those between two rising times share the seconds by length. */
export function legsOf(fixes: readonly Fix[]): Leg[] {
  const legs = fixes.slice(1).map(({ position: to }, index): Leg => {
    const from = fixes[index].position;
    return { from, to, length: from.distanceTo(to), share: from.distanceTo(to) };
  });
  let stamped = 0;
  let before = Number.NaN;
  for (const [index, { time }] of fixes.entries()) {
    if (time === undefined || time === before) continue;
    const between = time > before ? legs.slice(stamped, index) : [];
    const length = sumOf(between, (leg) => leg.length);
    for (const leg of between) leg.seconds = (time - before) * (length ? leg.length / length : 1 / between.length);
    [stamped, before] = [index, time];
  }
  return legs;
}

/** The speed that half of the timed distance was covered under, or 1 if none was timed. */
function usualSpeed(legs: readonly Leg[]): number {
  const timed = legs.flatMap(({ length, seconds }) => (length && seconds ? { length, speed: length / seconds } : []));
  let left = sumOf(timed, ({ length }) => length) / 2;
  for (const { length, speed } of timed.sort((a, b) => a.speed - b.speed)) {
    left -= length;
    if (left <= 0) return speed;
  }
  return 1;
}

/** Gives the legs their recorded times, with each stop cut to a moment. One with no time goes at the usual speed. */
export function keepRecordedPace(legs: readonly Leg[]): void {
  const usual = usualSpeed(legs);
  const stops: { leg: Leg; wait: number }[] = [];
  for (const [index, leg] of legs.entries()) {
    const { length, seconds = length / usual } = leg;
    const isStop = length < CRAWL * usual * seconds;
    leg.share = isStop ? length / usual : seconds;
    if (!isStop) continue;
    // The legs of one stop have one wait, on the latest of them.
    const waited = stops.length > 0 && stops[stops.length - 1].leg === legs[index - 1] ? stops.pop()?.wait : 0;
    stops.push({ leg, wait: (waited ?? 0) + seconds - leg.share });
  }
  const moving = sumOf(legs, ({ share }) => share);
  for (const stop of stops) stop.wait = Math.min(stop.wait, MOMENT * moving);
  const scale = Math.min(1, (ALL_MOMENTS * moving) / sumOf(stops, ({ wait }) => wait));
  for (const { leg, wait } of stops) leg.share += scale * wait;
}

/** The points that cut some legs into `steps` equal shares, with both ends. */
function sampleLegs(legs: readonly Leg[], steps: number): Vector3[] {
  const total = sumOf(legs, ({ share }) => share);
  let index = 0;
  let passed = 0;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const goal = (total * step) / steps;
    while (index < legs.length - 1 && passed + legs[index].share < goal) passed += legs[index++].share;
    const { from, to, share } = legs[index];
    return from.clone().lerp(to, Math.min((goal - passed) / share || 0, 1));
  });
}

/** Shares `steps` among the unbroken parts of a track, and samples each that gets one or more. */
function shareSteps(segments: readonly Leg[][], steps: number): Vector3[][] {
  const total = sumOf(segments.flat(), ({ share }) => share);
  let passed = 0;
  let taken = 0;
  return segments.flatMap((legs) => {
    passed += sumOf(legs, ({ share }) => share);
    const count = Math.round((steps * passed) / total) - taken;
    taken += count;
    return count > 0 ? [sampleLegs(legs, count)] : [];
  });
}

/**
 * Where the rider is at each step of each take, which is a part of the film between cuts. If each step were just one lap
 * of a circuit, the rider would seem to stand still, so one step more is tried too.
 */
export function sampleTakes(segments: readonly Leg[][], steps: number): Vector3[][] {
  const travelOf = (takes: Vector3[][]): number => sumOf(takes.flatMap(movesOf), (move) => move.length());
  const [takes, others] = [steps, steps + 1].map((count) => shareSteps(segments, count));
  return travelOf(others) > 2 * travelOf(takes) ? others : takes;
}
