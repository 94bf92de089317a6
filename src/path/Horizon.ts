import type { Vector3 } from 'three';
import { Memo } from '../math/Memo.js';
import { CarriedFrames, carriedAmong } from './CarriedFrames.js';
import { type Climb, findClimbs, isHalfLoop, isLoop, isSteepLeg, SLOPED } from './climbs.js';
import { type KeyStops, listedStops } from './KeyStops.js';
import type { PathGeometry } from './PathGeometry.js';
import { PathSample } from './PathSample.js';
import { stationsOver } from './stations.js';

const probe = /* @__PURE__ */ new PathSample();

/** Some legs, from one gentle stop to the next, and the climbs on them. Its frames depend on little beyond it. */
interface Slope {
  readonly first: number;
  readonly end: number;
  readonly climbs: readonly Climb[];
  /** For each climb, once it is needed. */
  readonly frames: (CarriedFrames | undefined)[];
}

/** Which way is up along a path: upright, but carried through climbs and over loops. It is worked out as it is needed. */
export class Horizon {
  /** Whether the path has no climb at all. */
  readonly isUpright: boolean;
  readonly #geometry: PathGeometry;
  readonly #up: Vector3;
  readonly #upAt = (): Vector3 => this.#up;
  readonly #steepLegs: KeyStops;
  readonly #slopes = new Map<number, Slope>();
  readonly #onLeg = new Memo((leg) => this.#findFrames(leg));

  constructor(geometry: PathGeometry, up: Vector3) {
    const steep = geometry.select(`steep ${up.x} ${up.y} ${up.z}`, steepAbout(up));
    this.isUpright = steep.length === 0;
    this.#geometry = geometry;
    this.#up = up;
    this.#steepLegs = listedStops(geometry, steep);
  }

  /** The frames that stand in for upright ones at a located sample, if any do. */
  carriedAt(sample: PathSample): CarriedFrames | undefined {
    return this.isUpright ? undefined : carriedAmong(this.#onLeg.get(sample.leg), sample);
  }

  #findFrames(leg: number): CarriedFrames[] {
    const from = this.#geometry.distanceOf(leg);
    const to = this.#geometry.distanceOf(leg + 1);
    const next = this.#steepLegs.after(leg);
    // Only a shoulder reaches back from a later slope, and then this leg is part of that slope.
    const later = next === leg || !this.#isGentle(leg + 1) ? this.#slopeOf(next) : undefined;
    const own = later && later.first <= leg ? later : this.#slopeBefore(leg);
    const earlier = own && own.end > leg && this.#slopeBefore(own.first);
    return [earlier, own].flatMap((slope) =>
      (slope ? slope.climbs : []).flatMap((climb, i) => {
        if (climb.from > to || (climb.to < from && !climb.over)) return [];
        const { frames } = slope as Slope;
        frames[i] ??= this.#carry(slope as Slope, i);
        return frames[i] && frames[i].to >= from ? [frames[i]] : [];
      }),
    );
  }

  #slopeBefore(stop: number): Slope | undefined {
    return this.#slopeOf(this.#steepLegs.before(stop - 1));
  }

  /** An infinite leg stands for none. */
  #slopeOf(steepLeg: number): Slope | undefined {
    const known = this.#slopes.get(steepLeg);
    if (known || !Number.isFinite(steepLeg)) return known;
    const legCount = this.#geometry.legCount;
    let first = steepLeg;
    let end = steepLeg + 1;
    while (first > steepLeg - legCount && !this.#isGentle(first)) first--;
    if (first === steepLeg - legCount) {
      // A closed path with no gentle stop is cut at its least steep one.
      const sines = Array.from({ length: legCount }, (_, stop) => this.#sineAt(stop));
      const least = sines.indexOf(sines.reduce((a, b) => Math.min(a, b)));
      first = least + legCount * Math.floor((steepLeg - least) / legCount);
    }
    while (end < first + legCount && !this.#isGentle(end)) end++;
    const slope = { first, end, climbs: findClimbs(this.#geometry, first, end, this.#upAt), frames: [] };
    for (let leg = first; leg < end; leg++) this.#slopes.set(leg, slope);
    return slope;
  }

  #isGentle(stop: number): boolean {
    const geometry = this.#geometry;
    return !geometry.joins(stop - 1) || !geometry.joins(stop) || this.#sineAt(stop) < SLOPED;
  }

  /** How steep the path is at a stop, on its steeper side. */
  #sineAt(stop: number): number {
    const geometry = this.#geometry;
    const sineOn = (leg: number | undefined, t: number): number => {
      if (leg === undefined) return 0;
      probe.leg = geometry.wrapLeg(leg);
      probe.t = t;
      return Math.abs(geometry.spline.tangent(probe, probe.forward).dot(this.#up));
    };
    return Math.max(sineOn(geometry.nextMovingLeg(stop, -1), 1), sineOn(geometry.nextMovingLeg(stop - 1, 1), 0));
  }

  /** The frames through a climb. The second half of a loop has none: those of the first run on through it. */
  #carry({ first, end, climbs }: Slope, index: number): CarriedFrames | undefined {
    const geometry = this.#geometry;
    const spline = geometry.spline;
    const climb = climbs[index];
    const over = climb.over;
    if (!over) return new CarriedFrames(spline, climb.stations, this.#upAt);
    if (isLoop(climbs[index - 1] ?? this.#slopeBefore(first)?.climbs.at(-1), climb)) return;
    const next = climbs[index + 1] ?? this.#slopeOf(this.#steepLegs.after(end))?.climbs[0];
    const takeEnd = geometry.takeEnd(first);
    if (isLoop(climb, next)) {
      const stations = stationsOver(geometry, first, next.stations[next.stations.length - 1].leg + 1, 4);
      const inside = stations.filter(({ distance }) => distance >= climb.from && distance <= next.to);
      return new CarriedFrames(spline, inside, this.#upAt, { from: climb.from, to: next.to });
    }
    // After a half loop, the frames roll back upright in about the loop's height, or before the next climb.
    const limit = Math.min(next?.from ?? Infinity, takeEnd < Infinity ? geometry.distanceOf(takeEnd) : Infinity);
    const unrolling = { from: Math.min(over.to, limit - over.height / 2), to: Math.min(over.to + over.height, limit) };
    return new CarriedFrames(
      spline,
      climb.stations,
      this.#upAt,
      isHalfLoop(geometry, climb) && limit - climb.to > over.height / 4 ? unrolling : undefined,
    );
  }
}

function steepAbout(up: Vector3): (geometry: PathGeometry, leg: number) => boolean {
  return (geometry, leg) => isSteepLeg(geometry, leg, up);
}
