import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { angleBetween, Quat } from '../math/Quat.js';
import { bisect, lastWhere } from '../math/search.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';

/** A leg is first looked at in this many steps, which are halved until each turns by at most this many radians. */
const STEPS = 5;
const STEP_TURN = 0.3;
/** Near the limit, steps that turn no more than this find the peak. */
const FINE_TURN = 0.1;
/** A step is near the limit if it turns at between these multiples of `turnSpeed`. */
const NEAR_BELOW = 0.6;
const NEAR_ABOVE = 1.5;
/** A turn within this much of the parameter is a jump. */
const FINEST = 1e-5;
/** A smaller turn than this, in radians, is rounding. */
const ROUNDING_TURN = 1e-7;
/** Easing that cannot bring the quickest turn below this share of itself is not worth leaving the tangent for. */
const WORTHWHILE = 0.7;
/** An easing is fitted to one part in this many of its room. */
const MARGINS = 4096;
/** The shares of a leg at which one bend may give way to the next. */
const BORDERS = [1 / 2, 5 / 12, 7 / 12, 1 / 3, 2 / 3];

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
  /** The steps, by the index of their end, that turn too fast. */
  readonly sharp: number[];
  /** The top speed along it. */
  speed: number;
}

/** What lies around one waypoint, as far as the calm middle of the leg on either side. */
export interface Bend {
  readonly from: number;
  readonly to: number;
  /** The distances at which the part that turns too fast starts and ends, if any does. */
  readonly sharp: readonly [number, number] | undefined;
  readonly survey: Survey;
}

/** Finds where facing exactly along a path would turn too fast. */
export class Bends {
  readonly #geometry: PathGeometry;
  readonly #rules: BendRules;
  readonly #probe = new PathSample();
  /** Each leg is needed for two bends in a row, so the last few are kept. */
  readonly #recent: { leg: number; survey: Survey }[] = [];

  constructor(geometry: PathGeometry, rules: BendRules) {
    this.#geometry = geometry;
    this.#rules = rules;
  }

  /** The bend between two moving legs in a row. At an open end there is only one. */
  between(before: number | undefined, after: number | undefined): Bend {
    const first = this.#surveyOf((before ?? after) as number);
    const second = this.#surveyOf((after ?? before) as number);
    const survey = before === undefined || after === undefined ? first : join(first, second);
    const distances = survey.distances;
    const from = before === undefined ? distances[0] : calmestOn(first);
    const to = after === undefined ? distances[distances.length - 1] : calmestOn(second);
    const own = survey.sharp.filter((step) => distances[step] >= from && distances[step - 1] <= to);
    const sharp = [Math.max(distances[own[0] - 1], from), Math.min(distances[own[own.length - 1]], to)] as const;
    return { from, to, sharp: own.length > 0 ? sharp : undefined, survey };
  }

  #surveyOf(leg: number): Survey {
    const slot = leg & 3;
    if (this.#recent[slot]?.leg !== leg) this.#recent[slot] = { leg, survey: this.#survey(leg) };
    return this.#recent[slot].survey;
  }

  #survey(leg: number): Survey {
    const geometry = this.#geometry;
    const { turnSpeed, exactAt, speedAt } = this.#rules;
    const probe = this.#probe;
    const own = geometry.wrapLeg(leg);
    const start = geometry.distanceOf(own);
    const length = geometry.legLength(own);
    const lap = geometry.distanceOf(leg) - start;
    const speeds = [0.05, 0.5, 0.95].map((share) => speedAt(start + share * length, own));
    const speed = Math.max(...speeds);
    const isSteady = Math.min(...speeds) > 0.99 * speed;
    const startStalls = this.#stalls(own, 0);
    const endStalls = this.#stalls(own, 1);

    const survey: Survey = { distances: [], rotations: [], turned: [], sharp: [], speed };
    const { distances, rotations, turned } = survey;
    for (let reached = 0, step = 0; reached < 1; ) {
      const t = Math.min(reached + step, 1);
      geometry.spline.measure(own, t, probe);
      const distance = t === 1 ? geometry.distanceOf(leg + 1) : lap + probe.distance;
      const rotation = exactAt(probe, new Quat());
      const last = rotations.length - 1;
      const angle = last < 0 ? 0 : angleBetween(rotations[last], rotation);
      // How many times too fast it would turn at top speed.
      const excess = angle > ROUNDING_TURN ? (angle * speed) / (turnSpeed * (distance - distances[last])) : 0;
      if (angle > (excess > NEAR_BELOW && excess < NEAR_ABOVE ? FINE_TURN : STEP_TURN) && step > FINEST) {
        step /= 2;
        continue;
      }
      if (
        excess > 1 &&
        (isSteady || step <= FINEST || excess * speedAt((distances[last] + distance) / 2 - lap, own) > speed)
      )
        survey.sharp.push(last + 1);
      distances.push(distance);
      rotations.push(rotation);
      turned.push(last < 0 ? 0 : turned[last] + angle);
      reached = t;
      // Steps shrink toward an end that stalls, so that a hook there is not stepped over.
      const room = Math.min(startStalls ? 3 * reached : 1, endStalls ? 0.75 * (1 - reached) : 1);
      step = Math.min(angle < FINE_TURN / 2 ? 2 * step || 1 : step, Math.max(room, 2e-3), 1 / STEPS + 1e-9);
    }
    return survey;
  }

  /** Where the spline nearly stalls at an end of a leg, it can hook within a sliver of it. */
  #stalls(leg: number, t: number): boolean {
    const probe = this.#probe;
    probe.leg = leg;
    probe.t = t;
    return this.#geometry.spline.derivative(probe, probe.forward).length() < this.#geometry.legLength(leg) / 4;
  }
}

/** Two legs' surveys as one. Any turn at the waypoint between them is a sharp step of no length. */
function join(first: Survey, second: Survey): Survey {
  const count = first.distances.length;
  const corner = angleBetween(first.rotations[count - 1], second.rotations[0]);
  const turned = first.turned[count - 1] + corner;
  return {
    distances: first.distances.concat(second.distances),
    rotations: first.rotations.concat(second.rotations),
    turned: first.turned.concat(second.turned.map((angle) => turned + angle)),
    sharp: first.sharp.concat(
      corner > ROUNDING_TURN ? count : [],
      second.sharp.map((step) => step + count),
    ),
    speed: Math.max(first.speed, second.speed),
  };
}

/** The distance, in the middle third of a leg, that is furthest from its sharp steps. */
function calmestOn({ distances, turned, sharp }: Survey): number {
  const length = distances[distances.length - 1] - distances[0];
  let calmest = 0;
  let least = Infinity;
  for (const share of BORDERS) {
    const at = distances[0] + share * length;
    let nearness = 0;
    for (const i of sharp) nearness += (turned[i] - turned[i - 1]) / ((distances[i] - at) / length + 1e-9) ** 2;
    if (nearness < least) [calmest, least] = [at, nearness];
  }
  return calmest;
}

/**
 * The shortest stretch around a bend's sharp part, within `first` and `last`, over which a cubic turns no faster than
 * `turnSpeed`, or else all of that. There is none if it would turn about as fast as the path does.
 */
export function widen(
  { survey, sharp }: Bend,
  first: number,
  last: number,
  turnSpeed: number,
): [number, number] | undefined {
  if (!sharp) return;
  const { distances, turned } = survey;
  const limit = turnSpeed / survey.speed;
  const stepAt = (distance: number): number => bisect(distances, distance, 0, distances.length - 2);
  const rateOn = (i: number): number =>
    turned[i + 1] - turned[i] > ROUNDING_TURN ? (turned[i + 1] - turned[i]) / (distances[i + 1] - distances[i]) : 0;
  const turnedAt = (distance: number, i: number): number =>
    lerp(turned[i], turned[i + 1], clamp((distance - distances[i]) / (distances[i + 1] - distances[i]) || 0, 0, 1));
  const peakWith = (margin: number): number => {
    const from = Math.max(sharp[0] - margin, first);
    const to = Math.min(sharp[1] + margin, last);
    const i = stepAt(from);
    const j = stepAt(to);
    const mean = (turnedAt(to, j) - turnedAt(from, i)) / (to - from);
    // A cubic's rate in its middle, given its mean and the rates at its ends.
    return Math.max(mean, 1.5 * mean - Math.min(rateOn(i) + rateOn(j), 2 * mean) / 4);
  };

  const least = peakWith(last - first);
  let steepest = 0;
  for (let i = stepAt(first), end = stepAt(last); i <= end; i++) steepest = Math.max(steepest, rateOn(i));
  if (least > limit && !(least < WORTHWHILE * steepest)) return;
  const step = (last - first) / MARGINS;
  const margin = step * (least > limit ? MARGINS : 1 + lastWhere((i) => peakWith(i * step) > limit, 0, MARGINS - 1));
  return [Math.max(sharp[0] - margin, first), Math.min(sharp[1] + margin, last)];
}
