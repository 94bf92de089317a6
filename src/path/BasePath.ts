import { Curve, Vector3 } from 'three';
import { clamp, wrap } from '../core/range.js';
import { checkFinite, checkWhole } from '../input/check.js';
import { type OptionTable, readChanges } from '../input/options.js';
import type { PointInput } from '../input/points.js';
import { checkTimes } from './checkTimes.js';
import type { PathGeometry } from './PathGeometry.js';
import { PathSample } from './PathSample.js';
import {
  type PathSettings,
  readPathSettings,
  type WaypointPathOptions,
  type WaypointPathProperties,
} from './settings.js';
import { readWaypoints, refuseEmpty, type Waypoint, type WaypointInput } from './waypoint.js';

/** Where the last query of any path was located. */
export const located = /* @__PURE__ */ new PathSample();

/** Counts the edits of every path, so that whatever holds many need look at them only after one. */
export let editCount = 0;

/** The options that the paths of both entry points take. */
export type BasePathOptions = Omit<WaypointPathOptions, 'natural'>;

// biome-ignore lint/correctness/noUnusedVariables: it has to match the class.
export interface BasePath<Options> extends Omit<WaypointPathProperties, 'natural' | 'up'> {
  /** It reads back frozen, so assign to change it. Default `Object3D.DEFAULT_UP`, or for a camera on the path its own `up`. */
  get up(): Vector3;
  set up(up: PointInput | undefined);
}

/** What the paths of both entry points have: waypoints, options, and points by distance. */
export abstract class BasePath<Options extends BasePathOptions = BasePathOptions> extends Curve<Vector3> {
  /** Tells it from other objects, as three's own flags do. */
  readonly isWaypointPath = true;
  override readonly type: string = 'WaypointPath';
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** @internal Replaced, never changed. */
  settings: PathSettings;
  /** @internal The waypoints. */
  protected list: Waypoint[] = [];
  /** @internal Stands for this path in its geometries. */
  protected readonly lineage = {};
  #revision = 0;
  #published: readonly Waypoint[] | undefined;
  #geometry: PathGeometry | undefined;

  /**
   * Copies up to 1,000,000 waypoints. Throws a `TypeError` or `RangeError` that names the waypoint for a bad field, and
   * for times that do not rise or that leave no room for the holds between them.
   *
   * Coordinates must be within ±1e30. One waypoint is a fixed pose, and with none a follower leaves its object alone.
   * Neighbours at one position count as one point for the shape.
   */
  constructor(waypoints: readonly WaypointInput[] = [], options: Options = {} as Options) {
    super();
    this.settings = readPathSettings(this.table(), options);
    this.setWaypoints(waypoints);
  }

  /** The waypoints, frozen. Each edit makes a new list. */
  get waypoints(): readonly Waypoint[] {
    this.#published ??= Object.freeze([...this.list]);
    return this.#published;
  }

  /** Goes up with every edit, so that whatever is drawn from the path can tell when to draw again. */
  get revision(): number {
    return this.#revision;
  }

  /** The length in scene units, right to 1e-6 of itself. */
  get length(): number {
    return this.geometry?.spline.length ?? 0;
  }

  /** @internal The geometry, built when first needed after an edit. An empty path has none. */
  get geometry(): PathGeometry | undefined {
    if (!this.#geometry && this.list.length > 0) this.#geometry = this.build();
    return this.#geometry;
  }

  /** Changes several options at once, all or none. An equal value costs nothing. */
  set(options: Options): this {
    const changes = readChanges(this.table(), this.settings, options);
    if (!changes) return this;
    this.settings = { ...this.settings, ...changes };
    return this.change(this.list);
  }

  /**
   * Replaces all the waypoints, and works the whole path out again. Followers keep their place by those whose positions
   * stay.
   */
  setWaypoints(waypoints: readonly WaypointInput[]): this {
    const read = readWaypoints(waypoints);
    checkTimes(read, 0, read.length);
    return this.change(read);
  }

  /** How far along the path a waypoint is. Throws a `RangeError` for an index that is out of range. */
  getWaypointDistance(index: number): number {
    return geometryOf(this).spline.legStarts[this.checkIndex(index)];
  }

  /** The point at a distance along the path. */
  getPointAtDistance(distance: number, target: Vector3 = new Vector3()): Vector3 {
    return this.atDistance(distance).spline.position(located, target);
  }

  /** The point at the spline's own parameter, which reaches waypoint i at i / legs. Its speed is uneven. */
  override getPoint(t: number, target: Vector3 = new Vector3()): Vector3 {
    return this.atParameter(t).spline.position(located, target);
  }

  /** The point at a share of the length. */
  override getPointAt(u: number, target: Vector3 = new Vector3()): Vector3 {
    return this.atShare(u).spline.position(located, target);
  }

  /** The same as `length`. */
  override getLength(): number {
    return this.length;
  }

  /** @internal */
  protected atDistance(distance: number): PathGeometry {
    const geometry = geometryOf(this);
    geometry.spline.locate(checkFinite(distance, 'distance'), located);
    return geometry;
  }

  /** @internal */
  protected atShare(u: number): PathGeometry {
    const geometry = geometryOf(this);
    geometry.spline.locate(checkFinite(u, 'u') * geometry.spline.length, located);
    return geometry;
  }

  /** @internal */
  protected atParameter(t: number): PathGeometry {
    checkFinite(t, 't');
    const geometry = geometryOf(this);
    const { legCount, closed } = geometry.spline;
    const along = (closed && (t < 0 || t > 1) ? wrap(t, 1) : clamp(t, 0, 1)) * legCount;
    located.leg = Math.min(along | 0, legCount - 1);
    located.t = along - located.leg;
    return geometry;
  }

  /** @internal */
  protected checkIndex(index: number): number {
    return checkWhole(index, 'index', 0, this.list.length - 1);
  }

  /** @internal Takes on a list of waypoints, and drops all that was worked out from the last. */
  protected change(list: Waypoint[]): this {
    this.list = list;
    this.#geometry = this.#published = undefined;
    this.#revision++;
    editCount++;
    return this;
  }

  /** @internal The options that it takes. */
  protected abstract table(): OptionTable<PathSettings>;

  /** @internal */
  protected abstract build(): PathGeometry;
}

/** A path's geometry, or an error if it is empty. */
export function geometryOf(path: BasePath): PathGeometry {
  return path.geometry ?? refuseEmpty();
}
