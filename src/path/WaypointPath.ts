import { Box3, Curve, type CurveJSON, Quaternion, Vector3 } from 'three';
import { clamp, wrap } from '../core/range.js';
import { badNumber, checkFinite, checkWhole, outOfRange, wrongType } from '../input/check.js';
import { type PointInput, readPoint } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import { Course } from './Course.js';
import { checkTimes } from './checkTimes.js';
import { type AnyCurve, fitCurve } from './fitCurve.js';
import { matchIds, newId } from './matchIds.js';
import { Place } from './Place.js';
import { checkSavedWaypoint, openSaved, plainFields, type SavedHeader, savedHeader } from './saved.js';
import { type PathSettings, readSettings, type WaypointPathOptions } from './settings.js';
import {
  changeWaypoint,
  MAX_WAYPOINTS,
  readWaypoint,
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
  point: Vector3;
  /** How far the other point is from it. */
  gap: number;
}

/** A saved path. */
export interface WaypointPathJSON extends SavedHeader, CurveJSON, Required<WaypointPathOptions> {
  up: number[];
  waypoints: WaypointFields<number[], number[]>[];
}

/** With more waypoints changed than this, building afresh is quicker than patching. */
const MOST_PATCHES = 8;

const place = /* @__PURE__ */ new Place();
const rotation = /* @__PURE__ */ new Quat();
const query = /* @__PURE__ */ new Vector3();

/**
 * A Hermite spline through waypoints, sampled by distance at even speed. By default it has the shape of three's
 * `CatmullRomCurve3`. Distances are in scene units; open paths clamp them and closed ones wrap.
 */
export class WaypointPath extends Curve<Vector3> {
  readonly isWaypointPath = true;
  override readonly type: string = 'WaypointPath';

  #settings: PathSettings;
  #waypoints: Waypoint[] = [];
  #ids: number[] = [];
  #revision = 0;
  /** Whether any waypoint has ever had a time. Until one has, edits need not look for clashes. */
  #timed = false;
  #published: readonly Waypoint[] | undefined;
  #course: Course | undefined;
  /** The last course built, while it differs only by the waypoints at the indices in `#changed`. */
  #patchable: Course | undefined;
  #changed: number[] = [];

  constructor(waypoints: readonly WaypointInput[] = [], options: WaypointPathOptions = {}) {
    super();
    this.#settings = readSettings(options);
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

  /** Joins the last waypoint to the first. Default false. */
  get closed(): boolean {
    return this.#settings.closed;
  }
  set closed(closed: boolean) {
    this.#configure({ closed });
  }

  /** 0 is Catmull-Rom, 1 gives straight legs, and below 0 bulges. Default 0. */
  get tension(): number {
    return this.#settings.tension;
  }
  set tension(tension: number) {
    this.#configure({ tension });
  }

  /** Above 0 favours the earlier leg at each waypoint, below 0 the later one. Default 0. */
  get bias(): number {
    return this.#settings.bias;
  }
  set bias(bias: number) {
    this.#configure({ bias });
  }

  /** Away from 0, waypoints become corners. Default 0. */
  get continuity(): number {
    return this.#settings.continuity;
  }
  set continuity(continuity: number) {
    this.#configure({ continuity });
  }

  /** Knot spacing: 0 uniform, 0.5 centripetal, 1 chordal. Default 0.5. */
  get alpha(): number {
    return this.#settings.alpha;
  }
  set alpha(alpha: number) {
    this.#configure({ alpha });
  }

  /** Keeps each leg between the heights of its two ends. Default false. */
  get clampHeight(): boolean {
    return this.#settings.clampHeight;
  }
  set clampHeight(clampHeight: boolean) {
    this.#configure({ clampHeight });
  }

  /** The worst relative speed error. Default 1e-4. */
  get tolerance(): number {
    return this.#settings.tolerance;
  }
  set tolerance(tolerance: number) {
    this.#configure({ tolerance });
  }

  /** The up direction. Assign to change it: the vector that this gives is frozen. */
  get up(): Vector3 {
    return Object.freeze(this.#settings.up.clone()) as Vector3;
  }
  set up(up: PointInput) {
    this.#configure({ up });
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
    return this.#waypoints.length ? this.course.spline.length : 0;
  }

  /** @internal A number for each waypoint that stays with it through edits. */
  get ids(): readonly number[] {
    return this.#ids;
  }

  /** @internal The geometry, built when first needed after an edit. */
  get course(): Course {
    return this.#course ?? this.#build();
  }

  /** Replaces all the waypoints. */
  setWaypoints(waypoints: readonly WaypointInput[]): this {
    if (!Array.isArray(waypoints)) wrongType('waypoints', waypoints, 'an array');
    checkCount(waypoints.length);
    const read = Array.from(waypoints, readWaypoint);
    checkTimes(read, 0, read.length);
    this.#timed = read.some((waypoint) => waypoint.time !== undefined);
    this.#ids = matchIds(read, this.#waypoints, this.#ids);
    this.#waypoints = read;
    return this.#edited();
  }

  /** Changes some fields of a waypoint, and keeps the rest. `undefined` or `null` removes a field. */
  setWaypoint(index: number, fields: WaypointChange | WaypointInput): this {
    this.#splice(this.#checkIndex(index), 1, changeWaypoint(this.#waypoints[index], fields, index));
    return this.#edited(index);
  }

  /** Adds a waypoint before the one at `index`, or at the end if `index` is their count. */
  insertWaypoint(index: number, waypoint: WaypointInput): this {
    checkCount(this.#waypoints.length + 1);
    this.#splice(checkWhole(index, 'index', 0, this.#waypoints.length), 0, readWaypoint(waypoint, index));
    this.#ids.splice(index, 0, newId());
    return this.#edited();
  }

  /** Removes a waypoint. */
  removeWaypoint(index: number): this {
    this.#splice(this.#checkIndex(index), 1);
    this.#ids.splice(index, 1);
    return this.#edited();
  }

  /** How far along the path a waypoint is. */
  getWaypointDistance(index: number): number {
    return this.course.spline.arcs.legStarts[this.#checkIndex(index)];
  }

  /** The tightest box round the path. An empty path has an empty one. */
  getBounds(target: Box3 = new Box3()): Box3 {
    return this.#waypoints.length ? this.course.nearest.bounds(target) : target.makeEmpty();
  }

  /** The point at a distance along the path. */
  getPointAtDistance(distance: number, target: Vector3 = new Vector3()): Vector3 {
    return this.#atDistance(distance).spline.position(place, target);
  }

  /** The unit direction of travel at a distance. At a corner, it is that of the leg that leaves. */
  getTangentAtDistance(distance: number, target: Vector3 = new Vector3()): Vector3 {
    return target.copy(this.#atDistance(distance).face(place));
  }

  /** One over the radius of the turn at a distance. */
  getCurvatureAtDistance(distance: number): number {
    return this.#atDistance(distance).spline.curvature(place);
  }

  /** The frame at a distance, with the waypoints' roll: its +Z is forward, +Y up and +X left. */
  getFrameAtDistance(distance: number, target: Quaternion = new Quaternion()): Quaternion {
    return target.copy(this.#atDistance(distance).level(place).lean().toQuaternion(rotation));
  }

  /** The point nearest `point`. With `near`, a distance, it keeps to that stretch where the path crosses itself. */
  getNearest(
    point: PointInput,
    options?: { near?: number },
    target: Nearest = { distance: 0, point: new Vector3(), gap: 0 },
  ): Nearest {
    readPoint(point, 'point', query);
    if (options?.near === undefined) {
      this.course.nearest.anywhere(query, place);
    } else {
      this.#atDistance(checkFinite(options.near, 'near')).nearest.nearby(query, place);
    }
    target.distance = place.distance;
    target.gap = query.distanceTo(target.point.copy(place.position));
    return target;
  }

  /** The point at the spline's own parameter, which reaches waypoint i at i / legs. Its speed is uneven. */
  override getPoint(t: number, target: Vector3 = new Vector3()): Vector3 {
    return this.#atParameter(t).spline.position(place, target);
  }

  /** The point at a share of the length. */
  override getPointAt(u: number, target: Vector3 = new Vector3()): Vector3 {
    return this.#atShare(u).spline.position(place, target);
  }

  /** The unit direction of travel at the spline's own parameter. */
  override getTangent(t: number, target: Vector3 = new Vector3()): Vector3 {
    const course = this.#atParameter(t);
    // A turn on the spot has no direction of its own, so it takes that of the path at the same distance.
    if (course.spline.legLength(place.leg) === 0) return this.getTangentAtDistance(this.#distanceAt(t), target);
    return target.copy(course.face(place));
  }

  /** The unit direction of travel at a share of the length. */
  override getTangentAt(u: number, target: Vector3 = new Vector3()): Vector3 {
    return target.copy(this.#atShare(u).face(place));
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
    return (place.leg + place.t) / spline.legCount;
  }

  /** Our frames, for three's geometries. Normals point left and binormals up, so an extruded shape stands upright. */
  override computeFrenetFrames(segments: number): { tangents: Vector3[]; normals: Vector3[]; binormals: Vector3[] } {
    const frames = { tangents: [] as Vector3[], normals: [] as Vector3[], binormals: [] as Vector3[] };
    for (let i = 0; i <= segments; i++) {
      this.#atShare(this.closed && i === segments ? 0 : i / segments)
        .level(place)
        .lean();
      frames.tangents.push(place.forward.clone());
      frames.normals.push(place.left.clone());
      frames.binormals.push(place.up.clone());
    }
    return frames;
  }

  /** Takes on the waypoints and options of another path. */
  override copy(source: WaypointPath): this {
    this.setWaypoints(source.#waypoints).#settings = source.#settings;
    return super.copy(source);
  }

  /** The waypoints and options, as plain data. */
  override toJSON(): WaypointPathJSON {
    return {
      ...savedHeader('path'),
      ...super.toJSON(),
      ...plainFields<Required<WaypointPathOptions> & { up: number[] }>(this.#settings),
      waypoints: this.#waypoints.map((waypoint) => plainFields(waypoint)),
    };
  }

  /** Takes on what `toJSON` saved. A damaged file is refused, and changes nothing. */
  override fromJSON(json: unknown): this {
    const saved = openSaved(json, 'path', ['waypoints', ...Object.keys(this.#settings)]);
    const { waypoints, metadata: _metadata, type: _type, arcLengthDivisions: _divisions, ...options } = saved;
    const settings = readSettings(options);
    if (Array.isArray(waypoints) && waypoints.length <= MAX_WAYPOINTS) waypoints.forEach(checkSavedWaypoint);
    this.setWaypoints(waypoints as WaypointInput[]).#settings = settings;
    return this;
  }

  #atDistance(distance: number): Course {
    if (!Number.isFinite(distance)) badNumber('distance', distance);
    const { course } = this;
    place.distance = distance;
    course.spline.locate(place);
    return course;
  }

  #atShare(u: number): Course {
    if (!Number.isFinite(u)) badNumber('u', u);
    const { course } = this;
    place.distance = u * course.spline.length;
    course.spline.locate(place);
    return course;
  }

  #atParameter(t: number): Course {
    if (!Number.isFinite(t)) badNumber('t', t);
    const { course } = this;
    const { legCount, closed } = course.spline;
    const along = (closed && (t < 0 || t > 1) ? wrap(t, 1) : clamp(t, 0, 1)) * legCount;
    place.leg = Math.min(along | 0, legCount - 1);
    place.t = along - place.leg;
    return course;
  }

  #distanceAt(t: number): number {
    this.#atParameter(t).spline.arcs.measure(place);
    return place.distance;
  }

  #checkIndex(index: number): number {
    return checkWhole(index, 'index', 0, this.#waypoints.length - 1);
  }

  /** Edits the list of waypoints, unless their times would then clash. */
  #splice(index: number, count: number, ...added: Waypoint[]): void {
    const removed = this.#waypoints.splice(index, count, ...added);
    this.#timed ||= added[0]?.time !== undefined;
    try {
      if (this.#timed) checkTimes(this.#waypoints, index, index);
    } catch (error) {
      this.#waypoints.splice(index, added.length, ...removed);
      throw error;
    }
  }

  #configure(change: WaypointPathOptions): void {
    this.#settings = readSettings({ ...this.#settings, ...change });
    this.#edited();
  }

  /** Drops what was worked out. `index` names the waypoint, if only one changed. */
  #edited(index?: number): this {
    if (index === undefined || this.#changed.length === MOST_PATCHES) this.#patchable = undefined;
    else if (!this.#changed.includes(index)) this.#changed.push(index);
    this.#course = undefined;
    this.#published = undefined;
    this.#revision++;
    return this;
  }

  #build(): Course {
    if (!this.#waypoints.length) refuseEmpty();
    this.#course = new Course(this.#waypoints, this.#settings, this.#patchable, this.#changed);
    this.#patchable = this.#course;
    this.#changed = [];
    return this.#course;
  }
}

/** The curve itself if it is a `WaypointPath`, or else one that traces it. */
export function asPath(curve: AnyCurve): WaypointPath {
  return (curve as WaypointPath)?.isWaypointPath ? (curve as WaypointPath) : WaypointPath.fromCurve(curve);
}

function checkCount(count: number): void {
  if (count > MAX_WAYPOINTS) outOfRange('the number of waypoints', count, `at most ${MAX_WAYPOINTS}`);
}
