import type { Vector3 } from 'three';
import { normalize } from '../math/direction.js';
import { Memo } from '../math/Memo.js';
import { vectorAt } from '../math/vectorCubic.js';
import { CarriedFrames, carriedAmong } from './CarriedFrames.js';
import { findClimbs, isHalfLoop, isLoop, type UpAt } from './climbs.js';
import { type KeyedVector, keyVector, type SlopeRule } from './KeyedVector.js';
import { type KeyStops, listedStops } from './KeyStops.js';
import { spacingByDistance } from './keys.js';
import type { PathGeometry } from './PathGeometry.js';
import type { PathSample } from './PathSample.js';
import { stationsOver } from './stations.js';

/** The cosine of 100°. A blend between two ups that differ by more says little of which way is up between them. */
const MOST_TURN = -0.17;

/** Which way is up along a path whose waypoints say so, as on terrain or round a globe. */
export class UpKeys {
  readonly isUpright = false;
  readonly #geometry: PathGeometry;
  readonly #stops: KeyStops;
  readonly #ups: KeyedVector;
  readonly #legs = new Memo((leg) => this.#ups.cubicOver(this.#ups.row.gapOn(leg)));
  readonly #gaps = new Memo((leg) => this.#gapAround(leg));
  /** By the first leg of a gap, for where the blend will not do. */
  readonly #carried = new Memo((first) => this.#carry(first));

  constructor(geometry: PathGeometry) {
    this.#geometry = geometry;
    this.#stops = listedStops(geometry, geometry.stopsWith('up'));
    // The slopes are linear in the keys, so that ups which lie in one plane stay in it.
    const slope: SlopeRule = (change, beside, span) => beside.add(change).divideScalar(1 + span);
    this.#ups = keyVector(geometry, spacingByDistance(geometry), this.#stops, 'up', slope);
  }

  atStop(stop: number): Vector3 {
    return this.#ups.row.at(stop);
  }

  /** The up at a located sample, in a vector that the next call overwrites. */
  at({ leg, distance }: Pick<PathSample, 'leg' | 'distance'>): Vector3 {
    const geometry = this.#geometry;
    return this.onLeg(leg, (distance - geometry.distanceOf(leg)) / geometry.legLength(leg) || 0);
  }

  /** The same at a share of a leg. */
  onLeg(leg: number, share: number): Vector3 {
    return normalize(vectorAt(this.#legs.get(this.#geometry.wrapLeg(leg)), share));
  }

  /** The frames that stand in for the blend at a located sample, if any do. */
  carriedAt(sample: PathSample): CarriedFrames | undefined {
    return carriedAmong(this.#carried.get(this.#gaps.get(sample.leg)[0]), sample);
  }

  /** The stops between which a leg lies: those with an up, or else the ends of the path or of its part between cuts. */
  #gapAround(leg: number): [number, number] {
    const first = this.#geometry.takeStart(leg);
    const end = this.#geometry.takeEnd(leg);
    return [Math.max(this.#stops.before(leg), first), Math.min(this.#stops.after(leg + 1), end)];
  }

  /** Frames are carried through each climb along the up, and over a loop from one key to the next. */
  #carry(first: number): CarriedFrames[] {
    const geometry = this.#geometry;
    const spline = geometry.spline;
    const [, end] = this.#gapAround(first);
    const upAt: UpAt = (place) => this.at(place);
    const climbs = findClimbs(geometry, first, end, upAt);
    const goesOver =
      this.atStop(first).dot(this.atStop(end)) <= MOST_TURN ||
      climbs.some((climb, i) => isHalfLoop(geometry, climb) || isLoop(climb, climbs[i + 1]));
    if (!goesOver) return climbs.map(({ stations }) => new CarriedFrames(spline, stations, upAt, undefined, false));
    const stations = stationsOver(geometry, first, end, 2);
    // Beyond the first and the last key there is nothing to meet, so all the twist or none of it is made at once.
    const start = geometry.distanceOf(first);
    const finish = geometry.distanceOf(end);
    const shift = !geometry.stop(first).up ? start - finish : !geometry.stop(end).up ? finish - start : 0;
    return stations.length > 0
      ? [new CarriedFrames(spline, stations, upAt, { from: start + shift, to: finish + shift })]
      : [];
  }
}
