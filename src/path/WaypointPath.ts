import { Box3, Curve, type CurveJSON, Quaternion, Vector3 } from 'three';
import { checkFinite, checkWhole } from '../input/check.js';
import { declareOptions, type OptionTable, openOptions, readOptions, saveOptions } from '../input/options.js';
import { type PointInput, readPoint } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import { curvatureAt } from '../spline/curvature.js';
import { BOX_SIZE, nearestSearch } from '../spline/NearestSearch.js';
import { BasePath, geometryOf, located } from './BasePath.js';
import { checkTimes } from './checkTimes.js';
import { EditLog, refit } from './EditLog.js';
import type { Edit } from './edits.js';
import { type AnyCurve, fitCurve } from './fitCurve.js';
import { framesOf } from './PathFrames.js';
import { derive, PathGeometry } from './PathGeometry.js';
import { checkSavedWaypoint, openSaved, plainFields, type SavedHeader, savedHeader } from './saved.js';
import {
  PATH_GETTERS,
  PATH_OPTIONS,
  type PathSettings,
  type WaypointPathOptions,
  type WaypointPathProperties,
} from './settings.js';
import {
  changeWaypoint,
  checkWaypointCount,
  MAX_WAYPOINTS,
  readWaypoint,
  type Waypoint,
  type WaypointChange,
  type WaypointFields,
  type WaypointInput,
} from './waypoint.js';

/** The point of a path that is nearest some other point. */
export interface Nearest {
  /** How far along the path it is. */
  distance: number;
  /** In the path's coordinates. */
  point: Vector3;
  /** How far the other point is from it. */
  gap: number;
}

/**
 * A saved path, of version 2. Version 1 has no `natural`, always has `up`, and its waypoints have no `up`, `zoom`,
 * `values`, `cut`, `userData` or `lookAt: 'ahead'`. What three writes for any curve is optional, and is not read.
 */
export interface WaypointPathJSON extends SavedHeader, CurveJSON, Required<Omit<WaypointPathOptions, 'up'>> {
  /** Left out if the path was given none. */
  up?: number[];
  /** The fields that each waypoint has, with vectors and quaternions as arrays. */
  waypoints: WaypointFields<number[], number[]>[];
}

/** A path remembers this many edits. For whatever is further behind, starting afresh is quicker than going through them. */
const MOST_EDITS = 256;

const rotation = /* @__PURE__ */ new Quat();
const query = /* @__PURE__ */ new Vector3();

export interface WaypointPath extends Pick<WaypointPathProperties, 'natural'> {}

/**
 * A Hermite spline through waypoints, sampled by distance at even speed. By default it has the shape of three's
 * `CatmullRomCurve3`. Distances are in scene units; open paths clamp them and closed ones wrap. Sampling a path that
 * has no waypoints throws.
 */
export class WaypointPath extends BasePath<WaypointPathOptions> {
  static readonly #options = /* @__PURE__ */ declareOptions(WaypointPath, PATH_OPTIONS, PATH_GETTERS);

  #lastBuilt: PathGeometry | undefined;
  /** The latest edits, and the list that they led to. Any other list has replaced all the waypoints. */
  #edits: readonly Edit[] = [];
  #edited: readonly Waypoint[] | undefined;
  /** Whether that list has had a time. Until it has, edits need not look for clashes. */
  #timed = false;

  /**
   * A path that traces any three curve as it is now. A `CatmullRomCurve3` is taken exactly, and any other to 1e-7 of
   * its size. A 2D curve lies in the XY plane, and one that ends where it starts gives a closed path.
   */
  static fromCurve(curve: AnyCurve): WaypointPath {
    return (curve as WaypointPath)?.isWaypointPath
      ? (curve as WaypointPath).clone()
      : new WaypointPath(...fitCurve(curve));
  }

  /** The path that `toJSON` saved. */
  static fromJSON(json: unknown): WaypointPath {
    return new WaypointPath().fromJSON(json);
  }

  /**
   * Changes some fields of a waypoint, and keeps the rest. `undefined` or `null` removes a field. Throws a `RangeError`
   * for an index that is out of range. Like adding or removing one, it costs only the legs nearby.
   */
  setWaypoint(index: number, fields: WaypointChange | WaypointInput): this {
    return this.#splice(this.checkIndex(index), 1, changeWaypoint(this.list[index], fields, index));
  }

  /**
   * Adds a waypoint before the one at `index`, or at the end if `index` is their count. Throws a `RangeError` for an
   * index that is out of range.
   */
  insertWaypoint(index: number, waypoint: WaypointInput): this {
    checkWaypointCount(this.list.length + 1);
    return this.#splice(checkWhole(index, 'index', 0, this.list.length), 0, readWaypoint(waypoint, index));
  }

  /** Removes a waypoint. Throws a `RangeError` for an index that is out of range. */
  removeWaypoint(index: number): this {
    return this.#splice(this.checkIndex(index), 1);
  }

  /** The tightest box round the path. An empty path has an empty one. */
  getBounds(target: Box3 = new Box3()): Box3 {
    const boxes = this.geometry && derive(this.geometry, nearestSearch).boxes;
    if (!boxes) return target.makeEmpty();
    target.min.fromArray(boxes, BOX_SIZE);
    target.max.fromArray(boxes, BOX_SIZE + 3);
    return target;
  }

  /** The unit direction of travel at a distance. At a corner, it is that of the leg that leaves. */
  getTangentAtDistance(distance: number, target: Vector3 = new Vector3()): Vector3 {
    return target.copy(framesOf(this.atDistance(distance)).face(located));
  }

  /** One over the radius of the turn at a distance. */
  getCurvatureAtDistance(distance: number): number {
    return curvatureAt(this.atDistance(distance).spline, located);
  }

  /**
   * The frame at a distance, with the waypoints' roll: its +Z is forward, +Y up and +X left. Frames stay upright, never
   * flip, and meet at a closed path's seam. They twist round through a vertical climb, and go upside down only in a
   * round loop of several legs that the path runs into and out of. After half a loop they roll back upright.
   */
  getFrameAtDistance(distance: number, target: Quaternion = new Quaternion()): Quaternion {
    const frames = framesOf(this.atDistance(distance));
    return target.copy(
      frames.roll ? frames.orient(located).toQuaternion(rotation) : frames.rotationAt(located, rotation),
    );
  }

  /** The point nearest `point`. With `near`, a distance, it keeps to that stretch where the path crosses itself. */
  getNearest(
    point: PointInput,
    options?: { near?: number },
    target: Nearest = { distance: 0, point: new Vector3(), gap: 0 },
  ): Nearest {
    readPoint(point, 'point', query);
    const near = options?.near;
    const geometry = near === undefined ? geometryOf(this) : this.atDistance(checkFinite(near, 'near'));
    const search = derive(geometry, nearestSearch);
    if (near === undefined) search.anywhere(query, located);
    else search.nearby(query, located);
    target.distance = located.distance;
    target.gap = query.distanceTo(geometry.spline.position(located, target.point));
    return target;
  }

  /** The unit direction of travel at the spline's own parameter. */
  override getTangent(t: number, target: Vector3 = new Vector3()): Vector3 {
    const geometry = this.atParameter(t);
    // A turn on the spot has no direction of its own, so it takes that of the path at the same distance.
    if (geometry.legLength(located.leg) === 0) return this.getTangentAtDistance(this.#distanceAt(t), target);
    return target.copy(geometry.spline.tangent(located, located.forward));
  }

  /** The unit direction of travel at a share of the length. */
  override getTangentAt(u: number, target: Vector3 = new Vector3()): Vector3 {
    return target.copy(framesOf(this.atShare(u)).face(located));
  }

  /** The distances at even steps of the spline's own parameter. */
  override getLengths(divisions: number = this.arcLengthDivisions): number[] {
    return Array.from({ length: divisions + 1 }, (_, i) => this.#distanceAt(i / divisions));
  }

  /** The spline's own parameter at a share of the length, or at `distance` if that is given. */
  override getUtoTmapping(u: number, distance?: number | null): number {
    const { spline } = distance == null ? this.atShare(u) : this.atDistance(distance);
    return (located.leg + located.t) / spline.legCount;
  }

  /**
   * Our frames, for three's geometries. Normals point left and binormals up, so an extruded shape stands upright. They
   * close by the path's own `closed`.
   */
  override computeFrenetFrames(segments: number): { tangents: Vector3[]; normals: Vector3[]; binormals: Vector3[] } {
    const frames = { tangents: [] as Vector3[], normals: [] as Vector3[], binormals: [] as Vector3[] };
    for (let i = 0; i <= segments; i++) {
      framesOf(this.atShare(this.closed && i === segments ? 0 : i / segments)).orient(located);
      frames.tangents.push(located.forward.clone());
      frames.normals.push(located.left.clone());
      frames.binormals.push(located.up.clone());
    }
    return frames;
  }

  /** Takes on the waypoints and options of another path, or traces any other three curve. */
  override copy(source: AnyCurve): this {
    const path = asPath(source);
    this.setWaypoints(path.waypoints).settings = path.settings;
    this.arcLengthDivisions = path.arcLengthDivisions;
    return this;
  }

  /** The waypoints and options, as plain data. */
  override toJSON(): WaypointPathJSON {
    return savePath(this);
  }

  /**
   * Takes on what `toJSON` saved. A damaged file is refused, and changes nothing. The path's followers go along. An
   * unknown field counts as damage.
   */
  override fromJSON(json: unknown): this {
    const optional = (json as SavedHeader | undefined)?.version === 1 ? 'natural' : 'up';
    const saved = openSaved(json, 'path', [
      'waypoints',
      ...Object.keys(PATH_OPTIONS).filter((name) => name !== optional),
    ]);
    const { waypoints, metadata: _metadata, type: _type, arcLengthDivisions: _divisions, ...options } = saved;
    const settings = readOptions(PATH_OPTIONS, openOptions(PATH_OPTIONS, options));
    if (Array.isArray(waypoints) && waypoints.length <= MAX_WAYPOINTS) waypoints.forEach(checkSavedWaypoint);
    this.setWaypoints(waypoints as WaypointInput[]).settings = settings;
    return this;
  }

  #distanceAt(t: number): number {
    this.atParameter(t).spline.measure(located.leg, located.t, located);
    return located.distance;
  }

  /** Edits the list of waypoints, unless their times would then clash. */
  #splice(index: number, count: number, ...added: Waypoint[]): this {
    this.#openLog();
    // A geometry keeps the list that it was built from.
    const list = this.list === this.#lastBuilt?.waypoints ? this.list.slice() : this.list;
    const removed = list.splice(index, count, ...added);
    this.#timed ||= added[0]?.time !== undefined;
    try {
      if (this.#timed) checkTimes(list, index, index);
    } catch (error) {
      list.splice(index, added.length, ...removed);
      throw error;
    }
    this.#edits = [...this.#edits.slice(-MOST_EDITS), { index, removed: count, added: added.length }];
    this.#edited = list;
    return this.change(list);
  }

  /** If all the waypoints have been replaced, starts the log again from an empty edit. */
  #openLog(): void {
    if (this.list === this.#edited) return;
    this.#edits = [{ index: 0, removed: 0, added: 0 }];
    this.#edited = this.list;
    this.#timed = this.list.some(({ time }) => time !== undefined);
  }

  /** @internal */
  protected table(): OptionTable<PathSettings> {
    return WaypointPath.#options;
  }

  /** @internal */
  protected build(): PathGeometry {
    this.#openLog();
    const log = new EditLog(this.lineage, this.#edits);
    this.#lastBuilt = new PathGeometry(this.list, this.settings, log, (geometry) => refit(geometry, this.#lastBuilt));
    return this.#lastBuilt;
  }
}

/** What serves as a path: any three curve, or a list of waypoints. */
export type PathInput = AnyCurve | readonly WaypointInput[];

/** The path itself if it is a `WaypointPath`, or else one that traces it. */
export function asPath(path: PathInput): WaypointPath {
  if (Array.isArray(path)) return new WaypointPath(path);
  return (path as WaypointPath)?.isWaypointPath ? (path as WaypointPath) : WaypointPath.fromCurve(path as AnyCurve);
}

/** A path of either entry point, as plain data. */
export function savePath(path: BasePath): WaypointPathJSON {
  return {
    ...savedHeader('path'),
    ...Curve.prototype.toJSON.call(path),
    ...(saveOptions(PATH_OPTIONS, path.settings) as Required<Omit<WaypointPathOptions, 'up'>>),
    waypoints: path.waypoints.map((waypoint) => plainFields(waypoint)),
  };
}
