import type { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { carryFrame, Frame, rollToward } from '../math/Frame.js';
import { falloff } from '../math/falloff.js';
import { findInterval } from '../math/search.js';
import { type VectorCubic, vectorAt } from '../math/vectorCubic.js';
import type { Spline } from '../spline/Spline.js';
import { NEAR_VERTICAL, type UpAt } from './climbs.js';
import { PathSample } from './PathSample.js';
import type { Station } from './stations.js';

/** A share of a distance that just survives rounding. */
const HAIR = 1e-15;

const frame = /* @__PURE__ */ new Frame();
const probe = /* @__PURE__ */ new PathSample();

/** The distances between which the roll that a loop leaves is taken out. */
export interface Unrolling {
  readonly from: number;
  readonly to: number;
}

/**
 * Frames that start upright and are carried along some stations, with no twist near the vertical or in a loop. They
 * come out rolled, so a twist is spread to take that out: through a climb as the path turns, and for a loop by distance.
 */
export class CarriedFrames {
  /** The distances between which they are not simply upright. */
  readonly from: number;
  readonly to: number;
  /** Set for a loop or a half loop, whose frames may be upside down. */
  readonly unrolling: Unrolling | undefined;
  readonly #twist: number = 0;
  readonly #endUp: Vector3;
  readonly #distances: number[];
  /** The up, from each station to the next. */
  readonly #ups: VectorCubic[];
  #last = 0;

  /** They are upright at the first station and the last. With `hasFreeEnds`, one that is near the vertical need not be. */
  constructor(
    spline: Spline,
    all: readonly Station[],
    upAt: UpAt,
    unrolling?: Unrolling,
    hasFreeEnds = !spline.closed,
  ) {
    const stations = all.filter(
      ({ distance, forward }, i) => distance !== all[i - 1]?.distance || forward.dot(all[i - 1].forward) < 1 - 1e-12,
    );
    const distances = stations.map(({ distance }) => distance);
    const last = distances.length - 1;
    const endUp = upAt(stations[last]).clone();
    const ups = carryAlong(stations, upAt, !!unrolling);
    const twist = -rollToward(frame.level(endUp), ups[last]);
    if (unrolling) this.#twist = twist;
    else twistAlong(stations, ups, upAt, twist, hasFreeEnds);

    const slopes = ups.map((here, i) => {
      const before = distances[i - 1] < distances[i] ? i - 1 : i;
      const after = distances[i + 1] > distances[i] ? i + 1 : i;
      const span = distances[after] - distances[before] || Infinity;
      const slope = ups[after].clone().sub(ups[before]).divideScalar(span);
      // The ends turn as upright frames do there, so that the turn rate has no step.
      const step = span < Infinity && i % last === 0 ? (i === 0 ? 1e-4 : -1e-4) * span : 0;
      if (step) spline.locate(distances[i] + step, probe);
      if (step && Math.abs(spline.tangent(probe, probe.forward).dot(upAt(probe))) < NEAR_VERTICAL)
        slope.subVectors(probe.level(upAt(probe)).lean(i === 0 ? 0 : -this.#twist).up, here).divideScalar(step);
      return slope.clampLength(0, 1 / span);
    });
    this.#ups = ups.map((here, i) => {
      const next = Math.min(i + 1, last);
      const [leaving, arriving] = [i, next].map((at) =>
        slopes[at].clone().multiplyScalar(distances[next] - distances[i]),
      );
      return [here, ups[next], leaving, arriving];
    });
    this.from = distances[0];
    this.to = Math.max(distances[last], unrolling?.to ?? -Infinity);
    this.unrolling = unrolling;
    this.#distances = distances;
    this.#endUp = endUp;
  }

  /** Levels a frame that has its `forward`, at a distance from `from` to `to`. */
  level<T extends Frame>(target: T, distance: number): T {
    const unrolling = this.unrolling;
    if (!unrolling) return target.level(this.#upAt(distance));
    const twist = this.#twist * falloff(distance, unrolling.to, unrolling.from);
    return distance >= (this.#distances.at(-1) as number)
      ? target.level(this.#endUp).lean(twist - this.#twist)
      : target.level(this.#upAt(distance)).lean(twist);
  }

  #upAt(distance: number): Vector3 {
    const distances = this.#distances;
    const i = findInterval(distances, distance, this.#last);
    this.#last = i;
    return vectorAt(
      this.#ups[i],
      distance < distances[i + 1] ? (distance - distances[i]) / (distances[i + 1] - distances[i]) : 1,
    );
  }
}

/** The last in a list that covers a located sample. */
export function carriedAmong(list: readonly CarriedFrames[], sample: PathSample): CarriedFrames | undefined {
  const inside = distanceInside(sample);
  for (let i = list.length - 1; i >= 0; i--) if (inside >= list[i].from && inside <= list[i].to) return list[i];
}

/** A sample's distance, but on a stop a hair inside its own leg, as a corner has a different frame on each side. */
export function distanceInside({ distance, t }: PathSample): number {
  return t === 0 ? distance * (1 + HAIR) + 1e-300 : distance * (t === 1 ? 1 - HAIR : 1);
}

function isNearVertical(station: Station, upAt: UpAt): boolean {
  return Math.abs(station.forward.dot(upAt(station))) > NEAR_VERTICAL;
}

/** The up at each station. Away from the vertical, a frame that is in no loop keeps its roll. Leaves `frame` at the last. */
function carryAlong(stations: readonly Station[], upAt: UpAt, isLoop: boolean): Vector3[] {
  frame.forward.copy(stations[0].forward);
  frame.level(upAt(stations[0]));
  return stations.map((station, i) => {
    if (isLoop || isNearVertical(station, upAt) || (i > 0 && isNearVertical(stations[i - 1], upAt)))
      return carryFrame(frame, station.forward).up.clone();
    const roll = -rollToward(frame, upAt(stations[Math.max(i - 1, 0)]));
    frame.forward.copy(station.forward);
    return frame.level(upAt(station)).lean(roll).up.clone();
  });
}

/**
 * Twists the ups as the path turns. Half comes before the vertical and half after, so that none is upside down. An open
 * path that starts or ends near the vertical needs no twist, as there its frames may be any way round.
 */
function twistAlong(
  stations: readonly Station[],
  ups: Vector3[],
  upAt: UpAt,
  twist: number,
  hasFreeEnds: boolean,
): void {
  const turned = [0];
  for (let i = 1; i < stations.length; i++)
    turned.push(turned[i - 1] + stations[i].forward.angleTo(stations[i - 1].forward));
  const last = stations.length - 1;
  if (hasFreeEnds && isNearVertical(stations[last], upAt)) return;
  const startsFree = hasFreeEnds && isNearVertical(stations[0], upAt);
  stations.forEach(({ forward }, i) => {
    frame.forward.copy(forward);
    ups[i].copy(frame.level(ups[i]).lean(startsFree ? twist : twist * smoothstep(turned[i] / turned[last] || 0)).up);
  });
}
