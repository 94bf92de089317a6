import { Box3, Curve, type CurveJSON, Quaternion, Vector3 } from 'three';
import { clamp, wrap } from '../core/range.js';
import { badNumber, checkFinite, checkWhole } from '../input/check.js';
import { declareOptions, openOptions, readChanges, readOptions, saveOptions } from '../input/options.js';
import { type PointInput, readPoint } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import { BOX_SIZE } from '../spline/LegStore.js';
import { checkTimes } from './checkTimes.js';
import type { Edit } from './edits.js';
import { type AnyCurve, fitCurve } from './fitCurve.js';
import { PathGeometry } from './PathGeometry.js';
import { PathSample } from './PathSample.js';
import { checkSavedWaypoint, openSaved, plainFields, type SavedHeader, savedHeader } from './saved.js';
import {
  PATH_OPTIONS,
  type PathSettings,
  readPathSettings,
  upOf,
  type WaypointPathOptions,
  type WaypointPathProperties,
} from './settings.js';
import {
  changeWaypoint,
  checkWaypointCount,
  MAX_WAYPOINTS,
  readWaypoint,
  readWaypoints,
  refuseEmpty,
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

/** A saved path. */
export interface WaypointPathJSON extends SavedHeader, CurveJSON, Required<Omit<WaypointPathOptions, 'up'>> {
  /** Left out if the path was given none. */
  up?: number[];
  /** The fields that each waypoint has, with vectors and quaternions as arrays. */
  waypoints: WaypointFields<number[], number[]>[];
}

/** After more edits than this with no sample between them, building afresh is quicker than going through them. */
const MOST_EDITS = 256;

const sample = /* @__PURE__ */ new PathSample();
const rotation = /* @__PURE__ */ new Quat();
const query = /* @__PURE__ */ new Vector3();

export interface WaypointPath extends WaypointPathProperties {}

/**
 * A Hermite spline through waypoints, sampled by distance at even speed. By default it has the shape of three's
 * `CatmullRomCurve3`. Distances are in scene units; open paths clamp them and closed ones wrap. Sampling a path that
 * has no waypoints throws.
 */
export class WaypointPath extends Curve<Vector3> {
  /** Tells it from other objects, as three's own flags do. */
  readonly isWaypointPath = true;
  override readonly type: string = 'WaypointPath';

  /** @internal */
  static readonly options = /* @__PURE__ */ declareOptions(WaypointPath, PATH_OPTIONS, {
    up: (path) => upOf(path.settings),
  });
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** @internal Replaced, never changed. */
  settings: PathSettings;
  #waypoints: Waypoint[] = [];
  #revision = 0;
  /** Whether any waypoint has ever had a time. Until one has, edits need not look for clashes. */
  #timed = false;
  #published: readonly Waypoint[] | undefined;
  /** The geometry as it is, once it is built; the last that was built; and the edits since, if they are known. */
  #geometry: PathGeometry | undefined;
  #lastBuilt: PathGeometry | undefined;
  #edits: Edit[] | undefined;

  /**
   * Copies up to 1,000,000 waypoints. Throws a `TypeError` or `RangeError` that names the waypoint for a bad field, and
   * for times that do not rise or that leave no room for the holds between them.
   */
  constructor(waypoints: readonly WaypointInput[] = [], options: WaypointPathOptions = {}) {
    super();
    this.settings = readPathSettings(options);
    this.setWaypoints(waypoints);
  }

  /** A path that traces any three curve as it is now. */
  static fromCurve(curve: AnyCurve): WaypointPath {
    return (curve as WaypointPath)?.isWaypointPath
      ? (curve as WaypointPath).clone()
      : new WaypointPath(...fitCurve(curve));
  }

  /** The path that `toJSON` saved. */
  static fromJSON(json: unknown): WaypointPath {
    return new WaypointPath().fromJSON(json);
  }

  /** The waypoints, frozen. Each edit makes a new list. */
  get waypoints(): readonly Waypoint[] {
    this.#published ??= Object.freeze([...this.#waypoints]);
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
    return this.#geometry ?? this.#build();
  }

  /** Changes several options at once, all or none. An equal value costs nothing. */
  set(options: WaypointPathOptions): this {
    const changes = readChanges(PATH_OPTIONS, this.settings, options);
    if (!changes) return this;
    this.settings = { ...this.settings, ...changes };
    return this.#changed();
  }

  /** Replaces all the waypoints. */
  setWaypoints(waypoints: readonly WaypointInput[]): this {
    const read = readWaypoints(waypoints);
    checkTimes(read, 0, read.length);
    this.#timed = read.some((waypoint) => waypoint.time !== undefined);
    this.#waypoints = read;
    this.#edits = undefined;
    return this.#changed();
  }

  /**
   * Changes some fields of a waypoint, and keeps the rest. `undefined` or `null` removes a field. Throws a `RangeError`
   * for an index that is out of range.
   */
  setWaypoint(index: number, fields: WaypointChange | WaypointInput): this {
    return this.#splice(this.#checkIndex(index), 1, changeWaypoint(this.#waypoints[index], fields, index));
  }

  /**
   * Adds a waypoint before the one at `index`, or at the end if `index` is their count. Throws a `RangeError` for an
   * index that is out of range.
   */
  insertWaypoint(index: number, waypoint: WaypointInput): this {
    checkWaypointCount(this.#waypoints.length + 1);
    return this.#splice(checkWhole(index, 'index', 0, this.#waypoints.length), 0, readWaypoint(waypoint, index));
  }

  /** Removes a waypoint. Throws a `RangeError` for an index that is out of range. */
  removeWaypoint(index: number): this {
    return this.#splice(this.#checkIndex(index), 1);
  }

  /** How far along the path a waypoint is. Throws a `RangeError` for an index that is out of range. */
  getWaypointDistance(index: number): number {
    return geometryOf(this).spline.legStarts[this.#checkIndex(index)];
  }

  /** The tightest box round the path. An empty path has an empty one. */
  getBounds(target: Box3 = new Box3()): Box3 {
    const boxes = this.geometry?.nearest.boxes;
    if (!boxes) return target.makeEmpty();
    target.min.fromArray(boxes, BOX_SIZE);
    target.max.fromArray(boxes, BOX_SIZE + 3);
    return target;
  }

  /** The point at a distance along the path. */
  getPointAtDistance(distance: number, target: Vector3 = new Vector3()): Vector3 {
    return this.#atDistance(distance).spline.position(sample, target);
  }

  /** The unit direction of travel at a distance. At a corner, it is that of the leg that leaves. */
  getTangentAtDistance(distance: number, target: Vector3 = new Vector3()): Vector3 {
    return target.copy(this.#atDistance(distance).frames.face(sample));
  }

  /** One over the radius of the turn at a distance. */
  getCurvatureAtDistance(distance: number): number {
    return this.#atDistance(distance).spline.curvature(sample);
  }

  /** The frame at a distance, with the waypoints' roll: its +Z is forward, +Y up and +X left. */
  getFrameAtDistance(distance: number, target: Quaternion = new Quaternion()): Quaternion {
    const { frames } = this.#atDistance(distance);
    return target.copy(
      frames.roll ? frames.orient(sample).toQuaternion(rotation) : frames.rotationAt(sample, rotation),
    );
  }

  /** The point nearest `point`. With `near`, a distance, it keeps to that stretch where the path crosses itself. */
  getNearest(
    point: PointInput,
    options?: { near?: number },
    target: Nearest = { distance: 0, point: new Vector3(), gap: 0 },
  ): Nearest {
    readPoint(point, 'point', query);
    const geometry =
      options?.near === undefined ? geometryOf(this) : this.#atDistance(checkFinite(options.near, 'near'));
    if (options?.near === undefined) geometry.nearest.anywhere(query, sample);
    else geometry.nearest.nearby(query, sample);
    target.distance = sample.distance;
    target.gap = query.distanceTo(geometry.spline.position(sample, target.point));
    return target;
  }

  /** The point at the spline's own parameter, which reaches waypoint i at i / legs. Its speed is uneven. */
  override getPoint(t: number, target: Vector3 = new Vector3()): Vector3 {
    return this.#atParameter(t).spline.position(sample, target);
  }

  /** The point at a share of the length. */
  override getPointAt(u: number, target: Vector3 = new Vector3()): Vector3 {
    return this.#atShare(u).spline.position(sample, target);
  }

  /** The unit direction of travel at the spline's own parameter. */
  override getTangent(t: number, target: Vector3 = new Vector3()): Vector3 {
    const geometry = this.#atParameter(t);
    // A turn on the spot has no direction of its own, so it takes that of the path at the same distance.
    if (geometry.legLength(sample.leg) === 0) return this.getTangentAtDistance(this.#distanceAt(t), target);
    return target.copy(geometry.spline.tangent(sample, sample.forward));
  }

  /** The unit direction of travel at a share of the length. */
  override getTangentAt(u: number, target: Vector3 = new Vector3()): Vector3 {
    return target.copy(this.#atShare(u).frames.face(sample));
  }

  /** The same as `length`. */
  override getLength(): number {
    return this.length;
  }

  /** The distances at even steps of the spline's own parameter. */
  override getLengths(divisions: number = this.arcLengthDivisions): number[] {
    return Array.from({ length: divisions + 1 }, (_, i) => this.#distanceAt(i / divisions));
  }

  /** The spline's own parameter at a share of the length, or at `distance` if that is given. */
  override getUtoTmapping(u: number, distance?: number | null): number {
    const { spline } = distance == null ? this.#atShare(u) : this.#atDistance(distance);
    return (sample.leg + sample.t) / spline.legCount;
  }

  /** Our frames, for three's geometries. Normals point left and binormals up, so an extruded shape stands upright. */
  override computeFrenetFrames(segments: number): { tangents: Vector3[]; normals: Vector3[]; binormals: Vector3[] } {
    const frames = { tangents: [] as Vector3[], normals: [] as Vector3[], binormals: [] as Vector3[] };
    for (let i = 0; i <= segments; i++) {
      this.#atShare(this.closed && i === segments ? 0 : i / segments).frames.orient(sample);
      frames.tangents.push(sample.forward.clone());
      frames.normals.push(sample.left.clone());
      frames.binormals.push(sample.up.clone());
    }
    return frames;
  }

  /** Takes on the waypoints and options of another path, or traces any other three curve. */
  override copy(source: AnyCurve): this {
    const path = asPath(source);
    this.setWaypoints(path.#waypoints).settings = path.settings;
    return super.copy(path);
  }

  /** The waypoints and options, as plain data. */
  override toJSON(): WaypointPathJSON {
    return {
      ...savedHeader('path'),
      ...super.toJSON(),
      ...(saveOptions(PATH_OPTIONS, this.settings) as Required<Omit<WaypointPathOptions, 'up'>>),
      waypoints: this.#waypoints.map((waypoint) => plainFields(waypoint)),
    };
  }

  /** Takes on what `toJSON` saved. A damaged file is refused, and changes nothing. */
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

  #atDistance(distance: number): PathGeometry {
    if (!Number.isFinite(distance)) badNumber('distance', distance);
    const geometry = geometryOf(this);
    geometry.spline.locate(distance, sample);
    return geometry;
  }

  #atShare(u: number): PathGeometry {
    if (!Number.isFinite(u)) badNumber('u', u);
    const geometry = geometryOf(this);
    geometry.spline.locate(u * geometry.spline.length, sample);
    return geometry;
  }

  #atParameter(t: number): PathGeometry {
    if (!Number.isFinite(t)) badNumber('t', t);
    const geometry = geometryOf(this);
    const { legCount, closed } = geometry.spline;
    const along = (closed && (t < 0 || t > 1) ? wrap(t, 1) : clamp(t, 0, 1)) * legCount;
    sample.leg = Math.min(along | 0, legCount - 1);
    sample.t = along - sample.leg;
    return geometry;
  }

  #distanceAt(t: number): number {
    this.#atParameter(t).spline.measure(sample.leg, sample.t, sample);
    return sample.distance;
  }

  #checkIndex(index: number): number {
    return checkWhole(index, 'index', 0, this.#waypoints.length - 1);
  }

  /** Edits the list of waypoints, unless their times would then clash. */
  #splice(index: number, count: number, ...added: Waypoint[]): this {
    // A geometry keeps the list that it was built from.
    if (this.#waypoints === this.#lastBuilt?.waypoints) this.#waypoints = this.#waypoints.slice();
    const removed = this.#waypoints.splice(index, count, ...added);
    this.#timed ||= added[0]?.time !== undefined;
    try {
      if (this.#timed) checkTimes(this.#waypoints, index, index);
    } catch (error) {
      this.#waypoints.splice(index, added.length, ...removed);
      throw error;
    }
    if (this.#edits?.length === MOST_EDITS) this.#edits = undefined;
    this.#edits?.push({ index, removed: count, added: added.length });
    return this.#changed();
  }

  #changed(): this {
    this.#geometry = undefined;
    this.#published = undefined;
    this.#revision++;
    return this;
  }

  #build(): PathGeometry | undefined {
    if (this.#waypoints.length === 0) return;
    this.#geometry = new PathGeometry(this.#waypoints, this.settings, this.#lastBuilt, this.#edits);
    this.#lastBuilt = this.#geometry;
    this.#edits = [];
    return this.#geometry;
  }
}

/** A path's geometry, or an error if it is empty. */
export function geometryOf(path: WaypointPath): PathGeometry {
  return path.geometry ?? refuseEmpty();
}

/** The curve itself if it is a `WaypointPath`, or else one that traces it. */
export function asPath(curve: AnyCurve): WaypointPath {
  return (curve as WaypointPath)?.isWaypointPath ? (curve as WaypointPath) : WaypointPath.fromCurve(curve);
}
