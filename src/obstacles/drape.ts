import type { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { checkBoolean, checkNonNegative, checkPositive } from '../input/check.js';
import { type OptionTable, readOptions } from '../input/options.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PATH_OPTIONS, type PathSettings, type WaypointPathOptions } from '../path/settings.js';
import { WaypointPath } from '../path/WaypointPath.js';
import type { Waypoint, WaypointInput } from '../path/waypoint.js';
import { Bezier } from './Bezier.js';
import { Draft, type Guide, type Span } from './Draft.js';
import { distanceToLine } from './distances.js';
import { Ground } from './Ground.js';
import { Lift, type Shortfall } from './Lift.js';
import { nameLeg, nameWaypoint } from './names.js';
import type { Surfaces } from './Surfaces.js';

/** Options of `Obstacles.drape`, with those of the path that will be made from the result, but for its `tolerance`. */
export interface DrapeOptions extends Omit<WaypointPathOptions, 'tolerance'> {
  /** How far above the ground, in scene units. Default 0. */
  height?: number;
  /** How far from that height the path may be. Default: a tenth of `height`, or if that is 0, 1/2000 of the length. */
  tolerance?: number;
  /** Gives each waypoint the ground's normal as its `up`. Default false. */
  tilt?: boolean;
  /** Only lifts the parts that are under `height`, smoothly, and never leaves one under it. Default false. */
  atLeast?: boolean;
}

interface DrapeSettings {
  height: number;
  tolerance: number | undefined;
  tilt: boolean;
  atLeast: boolean;
}

const DRAPE_OPTIONS: OptionTable<DrapeSettings> = {
  height: { read: checkNonNegative, default: 0 },
  tolerance: { read: checkPositive },
  tilt: { read: checkBoolean, default: false },
  atLeast: { read: checkBoolean, default: false },
};

// Shares of the tolerance.
/** How far a chord may be from the curve that it stands for. */
const FLATNESS = 0.05;
/** What is left for the chords, after that on a steep slope. */
const ALLOWED = 0.8;
/** A span is compared with its guide at this many places. */
const PROBES = 8;

/** The waypoints at a height above the ground, with others added to keep the path there. */
export function drape(surfaces: Surfaces, waypoints: readonly WaypointInput[], options: DrapeOptions): Waypoint[] {
  const table: OptionTable<Omit<PathSettings, 'tolerance'> & DrapeSettings> = { ...PATH_OPTIONS, ...DRAPE_OPTIONS };
  const { height, tolerance: asked, tilt, atLeast, ...pathOptions } = readOptions(table, options);
  const { geometry, waypoints: given, length } = new WaypointPath(waypoints, pathOptions);
  if (!geometry) return [];
  const tolerance = asked ?? (height / 10 || length / 2000);
  const ground = new Ground(surfaces, geometry.up);
  const guide = new (atLeast ? LiftGuide : GroundGuide)(ground, geometry, height, tolerance);

  // A handle suits a leg only as it was, so on a leg that changes, added waypoints keep the shape instead.
  const placed = given.map((waypoint, index) => ({
    ...waypoint,
    position: guide.place(index),
    handleIn: guide.changes(index - 1) ? undefined : waypoint.handleIn,
    handleOut: guide.changes(index) ? undefined : waypoint.handleOut,
  }));
  const draft = new Draft(placed, pathOptions, guide);
  const stuck = draft.refine();
  if (stuck)
    throw new RangeError(`${nameLeg(given, stuck.leg)}: the path cannot be kept within ${tolerance} of its height`);
  return draft.finish(({ leg, share }) => {
    const normal = tilt ? ground.at(share > 0 ? guide.givenAt(leg, share) : given[leg].position)?.normal : undefined;
    return normal && { up: normal.dot(ground.up) < 0 ? normal.negate() : normal };
  });
}

/** The given path, moved up or down. Shares are its legs' own parameters. */
abstract class DrapeGuide implements Guide {
  protected readonly ground: Ground;
  protected readonly given: PathGeometry;
  protected readonly legs: readonly Bezier[];
  protected readonly height: number;
  protected readonly tolerance: number;

  constructor(ground: Ground, given: PathGeometry, height: number, tolerance: number) {
    this.ground = ground;
    this.given = given;
    this.legs = Bezier.legsOf(given);
    this.height = height;
    this.tolerance = tolerance;
  }

  /** Where a given waypoint goes. */
  abstract place(index: number): Vector3;
  /** Whether a given leg, which may be on another lap or past an end, is moved. */
  abstract changes(leg: number): boolean;
  abstract pointAt(leg: number, share: number): Vector3;
  abstract findFault(span: Span): number | undefined;

  givenAt(leg: number, share: number): Vector3 {
    return this.legs[leg].pointAt(share);
  }

  sizeOf({ curve: { points } }: Span): number {
    return points[3].clone().sub(points[0]).projectOnPlane(this.ground.up).length();
  }

  protected raised(point: Vector3, amount: number): Vector3 {
    return point.clone().addScaledVector(this.ground.up, amount);
  }

  /** How far above its height a span is at each station, or undefined where there is no ground. */
  protected survey({ leg, from, to, curve }: Span): { share: number; excess: number | undefined }[] {
    const { ground } = this;
    return ground.stationsOn(curve, FLATNESS * this.tolerance).map(({ t, point }) => {
      const share = lerp(from, to, t);
      // The given path's level tells which storey is meant.
      const drop = this.givenAt(leg, share).sub(point).dot(ground.up);
      const layer = ground.at(this.raised(point, drop));
      return { share, excess: layer && -drop - layer.height - this.height };
    });
  }

  /** Whether a span goes further than `limit` from a line, when both are seen through `view`. */
  protected strays(
    span: Span,
    lineAt: (share: number) => Vector3,
    view: (point: Vector3) => Vector3,
    limit: number,
  ): boolean {
    const steps = Array.from({ length: 2 * PROBES + 1 }, (_, i) => i / (2 * PROBES));
    const line = steps.map((t) => view(lineAt(lerp(span.from, span.to, t))));
    return steps.some((t, i) => i % 2 === 1 && distanceToLine(view(span.curve.pointAt(t)), line) > limit);
  }
}

/** Follows the ground. */
class GroundGuide extends DrapeGuide {
  constructor(ground: Ground, given: PathGeometry, height: number, tolerance: number) {
    super(ground, given, height, tolerance);
    for (const index of given.waypoints.keys()) this.place(index);
    for (const curve of this.legs)
      for (const { point } of ground.stationsOn(curve, FLATNESS * tolerance))
        this.#settle(point, nameLeg(given.waypoints, curve.leg));
  }

  place(index: number): Vector3 {
    const { waypoints } = this.given;
    return this.#settle(waypoints[index].position, nameWaypoint(waypoints, index));
  }

  changes(): boolean {
    return true;
  }

  pointAt(leg: number, share: number): Vector3 {
    return this.#settle(this.givenAt(leg, share), nameLeg(this.given.waypoints, leg));
  }

  findFault(span: Span): number | undefined {
    // No curve can follow a step, so it is climbed within a tolerance of where it is.
    if (this.sizeOf(span) < this.tolerance / 2 && span.to - span.from < 1) return;
    let worst = ALLOWED * this.tolerance;
    let found: number | undefined;
    for (const { share, excess = Infinity } of this.survey(span))
      if (Math.abs(excess) > worst) [worst, found] = [Math.abs(excess), share];
    if (found !== undefined) return found;
    const fromAbove = (point: Vector3): Vector3 => point.projectOnPlane(this.ground.up);
    if (this.strays(span, (share) => this.givenAt(span.leg, share), fromAbove, ALLOWED * this.tolerance))
      return (span.from + span.to) / 2;
  }

  #settle(point: Vector3, place: string): Vector3 {
    const layer = this.ground.at(point);
    if (layer) return this.raised(point, layer.height + this.height);
    const coordinates = point.toArray().map((value) => +value.toFixed(3));
    throw new RangeError(`${place}: there is no ground below (${coordinates.join(', ')})`);
  }
}

/** Keeps to the given path, but rises over the places where that is too low. */
class LiftGuide extends DrapeGuide {
  readonly #lift: Lift;
  readonly #lowLegs = new Set<number>();

  constructor(ground: Ground, given: PathGeometry, height: number, tolerance: number) {
    super(ground, given, height, tolerance);
    const shortfalls: Shortfall[] = [];
    for (const curve of this.legs) {
      const { leg } = curve;
      for (const { share, excess = Infinity } of this.survey({ leg, from: 0, to: 1, curve })) {
        if (excess < -this.#rounding) this.#lowLegs.add(leg);
        if (excess < tolerance) shortfalls.push({ leg, distance: curve.distanceAt(share), amount: tolerance - excess });
      }
    }
    const isLow = (stop: number): boolean => this.#lackAt(given.stop(stop).position) > 0;
    this.#lift = new Lift(given, this.#lowLegs.size > 0 ? shortfalls : [], height, isLow);
  }

  place(index: number): Vector3 {
    const { position } = this.given.waypoints[index];
    const lack = this.#lackAt(position);
    if (lack === 0) return position;
    const stop = this.given.wrapLeg(index);
    const lift = this.#lift.at(stop, this.given.distanceOf(stop));
    return this.raised(position, Math.max(lift, lack + this.tolerance));
  }

  changes(leg: number): boolean {
    return this.#lowLegs.has(this.given.wrapLeg(leg));
  }

  pointAt(leg: number, share: number): Vector3 {
    const point = this.givenAt(leg, share);
    const lack = this.#lackAt(point);
    return this.raised(point, Math.max(this.#liftAt(leg, share), lack && lack + this.tolerance));
  }

  findFault(span: Span): number | undefined {
    const { leg, from, to } = span;
    let worst = -this.#rounding;
    let found: number | undefined;
    for (const { share, excess = Infinity } of this.survey(span)) if (excess < worst) [worst, found] = [excess, share];
    if (found !== undefined || this.#lowLegs.size === 0) return found;
    const middle = (from + to) / 2;
    const limit = this.tolerance + this.#liftAt(leg, middle) / 4;
    if (
      this.strays(
        span,
        (share) => this.pointAt(leg, share),
        (point) => point,
        limit,
      )
    )
      return middle;
  }

  get #rounding(): number {
    return 1e-6 * this.tolerance;
  }

  #liftAt(leg: number, share: number): number {
    return this.#lift.at(leg, this.legs[leg].distanceAt(share));
  }

  /** How far a point is under its height, or else 0. */
  #lackAt(point: Vector3): number {
    const lack = (this.ground.at(point)?.height ?? -Infinity) + this.height;
    return lack > this.#rounding ? lack : 0;
  }
}
