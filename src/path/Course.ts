import type { Vector3 } from 'three';
import type { Cubics } from '../math/Cubics.js';
import { Spline } from '../spline/Spline.js';
import type { Horizon } from './Horizon.js';
import { keyedNumber } from './keyedNumber.js';
import { NearestSearch } from './NearestSearch.js';
import type { Place } from './Place.js';
import type { PathSettings } from './settings.js';
import { nextMovingLeg, samePosition, shapeLeg } from './shapeLeg.js';
import { traceHorizon } from './traceHorizon.js';
import type { Waypoint } from './waypoint.js';

/** The waypoint at each end of each leg. A closed path ends on its first one, with the closing leg's own timing. */
function stopsOf(waypoints: readonly Waypoint[], closed: boolean): Waypoint[] {
  const [first, second = first] = waypoints;
  const last = waypoints[waypoints.length - 1];
  if (!closed)
    return waypoints.length > 1
      ? [...waypoints]
      : [first, { ...first, duration: undefined, spin: 0, time: undefined, hold: 0 }];
  const repeat =
    waypoints.length > 1 && samePosition(first.position, last.position, second.position) ? last : undefined;
  const duration = repeat?.duration ?? (repeat?.time === undefined ? first.duration : undefined);
  const closing = { ...first, time: repeat?.time, duration, spin: repeat?.spin ?? first.spin, hold: 0 };
  return [...waypoints.slice(0, repeat ? -1 : undefined), closing];
}

function faceLevel(place: Place, up: Vector3): Vector3 {
  place.forward.copy(up);
  return place.forward.copy(place.level(up).up).negate();
}

/** The geometry that a path's waypoints and settings give: its spline, and its frames once they are asked for. */
export class Course {
  readonly settings: PathSettings;
  readonly spline: Spline;
  readonly stops: readonly Waypoint[];
  #framed = false;
  #horizon: Horizon | undefined;
  #roll: Cubics | undefined;
  #nearest: NearestSearch | undefined;

  /** Takes over the spline of `earlier`, if only the waypoints at the indices in `changed` differ from it. */
  constructor(
    waypoints: readonly Waypoint[],
    settings: PathSettings,
    earlier?: Course,
    changed: readonly number[] = [],
  ) {
    const stops = stopsOf(waypoints, settings.closed);
    const legs = stops.length - 1;
    const reuse = earlier?.spline.legCount === legs;
    this.settings = settings;
    this.stops = stops;
    this.spline = reuse ? earlier.spline : new Spline(legs, settings.closed, settings.tolerance);
    const runs = reuse ? changed.flatMap((index) => this.#legsAround(index)) : [[0, legs] as const];
    for (const [first, end] of runs)
      for (let leg = first; leg < end; leg++) shapeLeg(this.spline, stops, settings, leg);
    shapeLeg(this.spline, stops, settings, legs);
    this.spline.measureLegs(runs);
  }

  get nearest(): NearestSearch {
    this.#nearest ??= new NearestSearch(this.spline);
    return this.#nearest;
  }

  /** The waypoints' `roll` along each leg, if any has one. */
  get roll(): Cubics | undefined {
    if (!this.#framed) this.#buildFrames();
    return this.#roll;
  }

  /** Whether every frame is simply upright: there is no steep stretch and no roll. */
  get isUpright(): boolean {
    return !this.roll && !this.#horizon;
  }

  /** The roll at a stop, whether it sets one or lies between others that do. */
  rollAtStop(index: number): number {
    return this.roll?.at({ leg: index, share: 0 }).value ?? 0;
  }

  /** Fills in a place's position from its distance. */
  locate(place: Place): Vector3 {
    this.spline.locate(place);
    return this.spline.position(place, place.position);
  }

  /** Fills in a located place's `forward`. A path without length faces along the level. */
  face(place: Place): Vector3 {
    return this.spline.length > 0 ? this.spline.tangent(place, place.forward) : faceLevel(place, this.settings.up);
  }

  /** Fills in a located place's frame without the waypoints' roll, and leaves that in `place.roll` for `lean`. */
  level(place: Place): Place {
    if (!this.#framed) this.#buildFrames();
    this.face(place);
    if (this.#horizon) this.#horizon.level(place);
    else place.level(this.settings.up);
    return this.readRoll(place);
  }

  /** Puts the waypoints' roll at a located place in `place.roll`. */
  readRoll(place: Place): Place {
    const { roll } = this;
    if (roll) this.#blendRoll(roll, place);
    else place.roll = 0;
    return place;
  }

  #blendRoll(roll: Cubics, place: Place): void {
    const starts = this.spline.arcs.legStarts;
    const { leg } = place;
    roll.share = (place.distance - starts[leg]) / (starts[leg + 1] - starts[leg]) || 0;
    place.roll = roll.evaluate(leg).value;
  }

  #buildFrames(): void {
    const { spline, stops, settings } = this;
    this.#horizon = traceHorizon(spline, settings.up);
    const spans = new Float64Array(spline.legCount).map((_, leg) => spline.legLength(leg));
    this.#roll = keyedNumber(
      stops.map((stop) => stop.roll),
      { spans, closed: settings.closed, restsAt: () => false },
      true,
    );
    this.#framed = true;
  }

  /** The runs of legs whose shape depends on a waypoint: its own two, and the next that moves on either side. */
  #legsAround(index: number): (readonly [number, number])[] {
    const legs = this.stops.length - 1;
    const { closed } = this.settings;
    const own = closed
      ? [(index + legs - 1) % legs, index % legs]
      : [Math.max(index - 1, 0), Math.min(index, legs - 1)];
    const outer = [nextMovingLeg(this.stops, closed, own[0], -1), nextMovingLeg(this.stops, closed, own[1], 1)];
    const runs: [number, number][] = [];
    for (const leg of [outer[0], ...own, outer[1]]) {
      const run = runs[runs.length - 1];
      if (run?.[1] === leg) run[1]++;
      else if (leg >= 0) runs.push([leg, leg + 1]);
    }
    return runs;
  }
}
