import { type KeyStops, listedStops } from '../path/KeyStops.js';
import type { PathGeometry } from '../path/PathGeometry.js';

/** What the waypoints say about how long each leg takes. It is quickest to ask for the legs in order. */
export class LegTiming {
  readonly #geometry: PathGeometry;
  readonly #turnSeconds: (leg: number) => number;
  readonly #times: KeyStops;
  readonly #speeds: KeyStops;
  /** The legs between the two times last looked at, and the seconds that each is given. */
  #group = { first: 0, seconds: [] as number[] };
  /** The untimed legs last looked at, and the speed that they take from their neighbours. */
  #run = { first: 0, end: 0, speed: 0 };

  /** `turnSeconds` gives the least time that a leg's keyed turn should take. */
  constructor(geometry: PathGeometry, turnSeconds: (leg: number) => number) {
    this.#geometry = geometry;
    this.#turnSeconds = turnSeconds;
    this.#times = listedStops(geometry, geometry.stopsWith('time'));
    this.#speeds = listedStops(geometry, geometry.stopsWith('speed'));
  }

  /** The cruise speed that a waypoint has set for a leg, or 0. It holds until the next one, or the end of the lap. */
  speedOn(leg: number): number {
    const stop = this.#speeds.before(leg);
    return stop >= 0 ? (this.#geometry.stop(stop).speed as number) : 0;
  }

  /** The seconds that a leg is given, or 0: its `duration`, or its share of the gap between two times. */
  secondsOn(leg: number): number {
    const geometry = this.#geometry;
    const { duration, time } = geometry.endOfLeg(leg);
    if (duration) return duration;
    const start = geometry.stop(leg);
    if (time !== undefined && start.time !== undefined) return Math.max(time - start.time - (start.hold ?? 0), 0);
    const { first, seconds } = this.#group;
    if (leg >= first && leg < first + seconds.length) return seconds[leg - first];
    const from = this.#times.before(leg);
    const to = Math.min(this.#times.after(leg + 1), geometry.legCount);
    if (from < 0 || geometry.endOfLeg(to - 1).time === undefined) return 0;
    this.#group = { first: from, seconds: this.#shareOut(from, to) };
    return this.#group.seconds[leg - from];
  }

  /** The mean speed of the legs on either side of an untimed one, over as far as it and its untimed neighbours go. */
  borrowedSpeed(leg: number): number {
    if (leg >= this.#run.first && leg < this.#run.end) return this.#run.speed;
    const geometry = this.#geometry;
    const secondsOf = (index: number): number => {
      const own = geometry.wrapLeg(index);
      const length = geometry.legLength(own);
      return length && (this.secondsOn(own) || length / (this.speedOn(own) || Infinity));
    };
    const isNear = (index: number): boolean => geometry.hasLeg(index) && Math.abs(index - leg) < geometry.legCount;
    let first = leg;
    let end = leg + 1;
    while (isNear(first - 1) && !secondsOf(first - 1)) first--;
    while (isNear(end) && !secondsOf(end)) end++;

    const reach = (geometry.distanceOf(end) - geometry.distanceOf(first)) / 2;
    let length = 0;
    let seconds = 0;
    for (const step of [-1, 1]) {
      for (let next = step < 0 ? first - 1 : end, covered = 0; covered < reach && isNear(next); next += step) {
        if (!secondsOf(next)) continue;
        covered += geometry.legLength(next);
        length += geometry.legLength(next);
        seconds += secondsOf(next);
      }
    }
    this.#run = { first, end, speed: length / seconds || 0 };
    return this.#run.speed;
  }

  /** Shares the gap between two times by length, after turns on the spot have had what they need, up to half of it. */
  #shareOut(from: number, to: number): number[] {
    const geometry = this.#geometry;
    let spare = (geometry.endOfLeg(to - 1).time as number) - (geometry.stop(from).time as number);
    let length = 0;
    let turning = 0;
    let free = 0;
    const seconds: number[] = [];
    for (let leg = from; leg < to; leg++) {
      const { duration = 0 } = geometry.endOfLeg(leg);
      seconds.push(duration);
      spare -= duration + (geometry.stop(leg).hold ?? 0);
      if (duration) continue;
      free++;
      length += geometry.legLength(leg);
      if (!geometry.legLength(leg)) turning += this.#turnSeconds(leg);
    }
    const forTurns = length ? Math.min(turning, spare / 2) : spare;
    return seconds.map((duration, i) => {
      const own = geometry.legLength(from + i);
      if (duration || own) return duration || ((spare - forTurns) * own) / length;
      return Math.max(forTurns, 0) * (turning ? this.#turnSeconds(from + i) / turning : 1 / free);
    });
  }
}

/** Whether any waypoint sets a time, a duration or a speed. */
export function setsPace(geometry: PathGeometry): boolean {
  return geometry.hasAny('time', 'duration', 'speed') || !!geometry.endOfLeg(geometry.legCount - 1).duration;
}
