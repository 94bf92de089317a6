import { lerp } from '../../core/lerp.js';
import { clamp } from '../../core/range.js';
import { bisect } from '../../math/IntervalIndex.js';
import { Memo } from '../../math/Memo.js';
import { angleBetween, Quat } from '../../math/Quat.js';
import type { PathGeometry } from '../../path/PathGeometry.js';
import { PathSample } from '../../path/PathSample.js';

/** A leg is first looked at in this many steps, which are halved until each turns by at most this many radians. */
const STEPS = 6;
const STEP_TURN = 0.14;
/** A turn within this much of the parameter is a jump. */
const FINEST = 1e-5;
/** A smaller turn than this, in radians, is rounding. */
export const ROUNDING_TURN = 1e-7;
/** Easing that cannot bring the quickest turn below this share of itself is not worth leaving the tangent for. */
const WORTHWHILE = 0.7;

/** What says whether a bend is too sharp. */
export interface BendRules {
  /** Radians a second. */
  readonly turnSpeed: number;
  /** The rotation that faces exactly along the path, at a located sample. */
  exactAt(sample: PathSample, target: Quat): Quat;
  /** How fast a distance on a leg is passed. */
  speedAt(distance: number, leg: number): number;
}

/** The exact rotation at some places in a row. */
export interface Survey {
  readonly distances: number[];
  readonly rotations: Quat[];
  /** The whole turn so far, in radians. */
  readonly turned: number[];
}

/** What lies around one waypoint, as far as the calm middle of the leg on either side. */
export interface Bend extends Survey {
  readonly from: number;
  readonly to: number;
  /** The distances at which the part that turns too fast starts and ends, if any does. */
  readonly sharp: readonly [number, number] | undefined;
  /** The top speed along it. */
  readonly speed: number;
}

interface LegSurvey extends Survey {
  /** The steps, by the index of their end, that turn too fast. */
  readonly sharp: number[];
  /** The distance, in its middle third, that is furthest from those. */
  readonly calm: number;
  readonly speed: number;
}

/** Finds where facing exactly along a path would turn too fast. */
export class Bends {
  readonly #geometry: PathGeometry;
  readonly #rules: BendRules;
  /** Each leg is needed for two bends, and seldom after that. */
  #legs = new Memo((leg) => this.#survey(leg));
  #surveys = 0;
  readonly #probe = new PathSample();

  constructor(geometry: PathGeometry, rules: BendRules) {
    this.#geometry = geometry;
    this.#rules = rules;
  }

  /** The bend between two moving legs in a row. At an open end there is only one. */
  between(before: number | undefined, after: number | undefined): Bend {
    if (++this.#surveys % 64 === 0) this.#legs = new Memo((leg) => this.#survey(leg));
    const [first, second] = [before, after].map((leg) => (leg === undefined ? undefined : this.#legs.get(leg)));
    const from = first?.calm ?? (second as LegSurvey).distances[0];
    const to = second?.calm ?? ((first as LegSurvey).distances.at(-1) as number);
    const distances = [...(first?.distances ?? []), ...(second?.distances ?? [])];
    const rotations = [...(first?.rotations ?? []), ...(second?.rotations ?? [])];
    const count = first?.distances.length ?? 0;
    const corner = first && second ? angleBetween(rotations[count - 1], rotations[count]) : 0;
    const turned = [
      ...(first?.turned ?? []),
      ...(second?.turned ?? []).map((angle) => angle + corner + (first?.turned[count - 1] ?? 0)),
    ];

    const steps = [
      ...(first?.sharp ?? []),
      ...(corner > ROUNDING_TURN ? [count] : []),
      ...(second?.sharp ?? []).map((step) => step + count),
    ];
    const own = steps.filter((step) => distances[step] >= from && distances[step - 1] <= to);
    const sharp =
      own.length > 0
        ? ([Math.max(distances[own[0] - 1], from), Math.min(distances[own[own.length - 1]], to)] as const)
        : undefined;
    return { distances, rotations, turned, from, to, sharp, speed: Math.max(first?.speed ?? 0, second?.speed ?? 0) };
  }

  #survey(leg: number): LegSurvey {
    const geometry = this.#geometry;
    const rules = this.#rules;
    const probe = this.#probe;
    const own = geometry.wrapLeg(leg);
    const [start, length] = [geometry.distanceOf(leg), geometry.legLength(leg)];
    const lap = start - geometry.distanceOf(own);
    const speed = Math.max(...[1 / 6, 1 / 2, 5 / 6].map((share) => rules.speedAt(start - lap + share * length, own)));
    const survey: Survey = { distances: [], rotations: [], turned: [] };
    const { distances, rotations, turned } = survey;
    const sharp: number[] = [];

    // Where the spline nearly stalls at an end, it can hook within a sliver of the leg.
    const [startStalls, endStalls] = [0, 1].map(
      (t) => geometry.spline.derivative({ distance: 0, leg: own, t }, probe.forward).length() < length / 4,
    );
    for (let reached = 0, step = 0; reached < 1; ) {
      const t = Math.min(reached + step, 1);
      geometry.spline.measure(own, t, probe);
      const distance = t === 1 ? geometry.distanceOf(leg + 1) : lap + probe.distance;
      const rotation = rules.exactAt(probe, new Quat());
      const last = rotations.length - 1;
      const angle = last < 0 ? 0 : angleBetween(rotations[last], rotation);
      // How many times too fast it would turn at top speed. Near the limit, shorter steps find the peak.
      const excess = angle > ROUNDING_TURN ? (angle * speed) / (rules.turnSpeed * (distance - distances[last])) : 0;
      if (angle > (excess > 0.6 && excess < 1.5 ? STEP_TURN / 2 : STEP_TURN) && step > FINEST) {
        step /= 2;
        continue;
      }
      if (excess > 1 && !(excess * rules.speedAt((distances[last] + distance) / 2 - lap, own) < speed && step > FINEST))
        sharp.push(last + 1);
      distances.push(distance);
      rotations.push(rotation);
      turned.push((turned[last] ?? 0) + angle);
      reached = t;
      const room = Math.min(startStalls ? 3 * reached : 1, endStalls ? 0.75 * (1 - reached) : 1);
      step = Math.min(angle < STEP_TURN / 3 ? 4 * step || 1 : step, Math.max(room, 2e-3), 1 / STEPS + 1e-9);
    }

    const nearness = (at: number): number =>
      sharp.reduce(
        (sum, i) => sum + (turned[i] - turned[i - 1]) / (Math.abs(distances[i] - at) + 1e-3 * length) ** 2,
        0,
      );
    const places =
      sharp.length > 0
        ? [1 / 2, 5 / 12, 7 / 12, 1 / 3, 2 / 3].map((share) => start + share * length)
        : [start + length / 2];
    return { ...survey, sharp, speed, calm: places.reduce((best, at) => (nearness(at) < nearness(best) ? at : best)) };
  }
}

/**
 * The shortest stretch around a bend's sharp part, within `first` and `last`, over which a cubic turns no faster than
 * `limit` radians a unit, or else all of that. There is none if it would turn about as fast as the path does.
 */
export function widen(
  { distances, turned, sharp }: Bend,
  first: number,
  last: number,
  limit: number,
): [number, number] | undefined {
  if (!sharp) return;
  const stepAt = (distance: number): number => bisect(distances, distance, 0, distances.length - 2);
  const rateOn = (i: number): number =>
    turned[i + 1] - turned[i] > ROUNDING_TURN ? (turned[i + 1] - turned[i]) / (distances[i + 1] - distances[i]) : 0;
  const turnedAt = (distance: number, i: number): number =>
    lerp(turned[i], turned[i + 1], clamp((distance - distances[i]) / (distances[i + 1] - distances[i]) || 0, 0, 1));
  const around = (margin: number): [number, number] => [
    Math.max(sharp[0] - margin, first),
    Math.min(sharp[1] + margin, last),
  ];
  const peakOver = ([from, to]: [number, number]): number => {
    const [i, j] = [stepAt(from), stepAt(to)];
    const mean = (turnedAt(to, j) - turnedAt(from, i)) / (to - from);
    return Math.max(mean, 1.5 * mean - Math.min(rateOn(i) + rateOn(j), 2 * mean) / 4);
  };

  let [low, high] = [0, last - first];
  const least = peakOver(around(high));
  let steepest = 0;
  for (let i = stepAt(first); i <= stepAt(last); i++) steepest = Math.max(steepest, rateOn(i));
  if (least > limit) return least < WORTHWHILE * steepest ? around(high) : undefined;
  for (let halvings = 0; halvings < 12; halvings++) {
    const middle = (low + high) / 2;
    if (peakOver(around(middle)) > limit) low = middle;
    else high = middle;
  }
  return around(high);
}
