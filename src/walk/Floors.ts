import type * as Navcat from 'navcat';
import { Object3D, Vector3 } from 'three';
import { checkKeys, checkPositive } from '../input/check.js';
import { type PointInput, readDirection, readPoint } from '../input/points.js';
import { Band } from '../obstacles/Band.js';
import type { Ball, Passage, Room } from '../obstacles/FreeSpace.js';
import { nameWaypoint } from '../obstacles/names.js';
import { Obstacles } from '../obstacles/Obstacles.js';
import { RouteGuide } from '../obstacles/RouteGuide.js';
import { followGuide } from '../obstacles/route.js';
import type { WaypointPathOptions } from '../path/settings.js';
import { WaypointPath } from '../path/WaypointPath.js';
import { readWaypoint, type Waypoint, type WaypointInput } from '../path/waypoint.js';
import { CELLS_PER_RADIUS, type Walker } from './buildNavMesh.js';
import { EyeLevel } from './EyeLevel.js';
import { FloorPlan } from './FloorPlan.js';
import { fence } from './fence.js';

/** The size of whoever walks, in scene units. */
export interface FloorsOptions {
  /** How far the eye is above the floor. It needs a tenth more than this to pass under something. Default 1.6. */
  eyeHeight?: number;
  /** How far it keeps from walls, furniture and drops. Default 0.25, or in that proportion to `eyeHeight`. */
  radius?: number;
  /** The highest step that it takes. Default 0.3, or in that proportion to `eyeHeight`. */
  step?: number;
  /** Which way is up. Default `Object3D.DEFAULT_UP`. */
  up?: PointInput;
}

// Lengths in radii.
/** A waypoint that is too near a wall or an edge is moved aside by up to this. */
const NUDGE = 2;
/** The gap that a walk keeps from the edge of the floor where there is room, and the radius that its bends open to. */
const COMFORT = 2;
const GENTLE = 4;

/**
 * Where a person can walk, in a copy of the scenery as it stands. It is also the `Obstacles` of that scenery. Any
 * surface that is level enough counts, up to a slope of 50°, whichever side of it is drawn, and its pieces need not be
 * joined. A small patch that leads nowhere is taken for furniture.
 */
export class Floors extends Obstacles {
  /** How far the eye is above the floor, in scene units. */
  readonly eyeHeight: number;
  readonly #radius: number;
  readonly #plan: FloorPlan;
  readonly #level: EyeLevel;
  readonly #room: Room;

  /** Finds the floors of an object with all its descendants, or of a list of them. It needs the package `navcat`. */
  static async from(objects: Object3D | readonly Object3D[], options: FloorsOptions = {}): Promise<Floors> {
    checkKeys(options, 'options', ['eyeHeight', 'radius', 'step', 'up']);
    const eyeHeight = checkPositive(options.eyeHeight ?? 1.6, 'eyeHeight');
    const radius = checkPositive(options.radius ?? 0.25 * (eyeHeight / 1.6), 'radius');
    const step = checkPositive(options.step ?? 0.3 * (eyeHeight / 1.6), 'step');
    if (step > eyeHeight / 2)
      throw new RangeError(`step is ${step}, but must be at most half of eyeHeight, ${eyeHeight}`);
    const up = readDirection(options.up ?? Object3D.DEFAULT_UP, 'up');
    const navcat = await import('navcat').catch((cause: unknown) => {
      throw new Error('Floors needs the package navcat: run "npm install navcat"', { cause });
    });
    return new Floors(objects, navcat, up, { eyeHeight, radius, step });
  }

  private constructor(objects: Object3D | readonly Object3D[], navcat: typeof Navcat, up: Vector3, walker: Walker) {
    super(objects);
    const { eyeHeight, radius } = walker;
    if (this.surfaces.bounds.isEmpty())
      throw new RangeError('there is no floor: the objects have no visible triangles');
    this.#plan = new FloorPlan(navcat, this.surfaces, up, walker);
    if (this.#plan.isEmpty)
      throw new RangeError(`there is no floor with room for an eyeHeight of ${eyeHeight} and a radius of ${radius}`);
    this.eyeHeight = eyeHeight;
    this.#radius = radius;
    this.#level = new EyeLevel(this.surfaces, up, walker);
    // The fence stands outside its floor, but short of the next one, which may be only a cell of the mesh away.
    const margin = (0.6 * radius) / CELLS_PER_RADIUS;
    const surfaces = fence(this.#plan.getEdges(), up, eyeHeight, margin);
    this.#room = { surfaces, clearance: margin / 2, up, settle: this.#level.settle };
  }

  /**
   * The nearest place that a walker's eye can be, and see the point from. For a point on a floor, that is straight
   * above it. A point that is hidden from all round gets the nearest place of any.
   */
  getNearest(point: PointInput, target = new Vector3()): Vector3 {
    return target.copy(this.#eyeOver(this.#plan.findFloor(readPoint(point, 'point')) as Vector3));
  }

  /**
   * As `getNearest`, among the places that can be walked to `from` another. That leaves out a roof, or the top of a
   * large table.
   */
  getNearestFrom(from: PointInput, point: PointInput, target = new Vector3()): Vector3 {
    const floor = this.#plan.findFloor(readPoint(point, 'point'), Infinity, readPoint(from, 'from'));
    return target.copy(this.#eyeOver(floor as Vector3));
  }

  /**
   * The waypoints at eye height, with others added, so that a `WaypointPath` made from them with the same options walks
   * from each to the next. Throws a `RangeError` that names a waypoint with no floor under it, or no way to it. A
   * waypoint that is too near a wall is moved aside. The eye glides up stairs, and faces ahead wherever there is room
   * to turn.
   */
  override route(waypoints: readonly WaypointInput[], pathOptions: WaypointPathOptions = {}): Waypoint[] {
    const options = { ...pathOptions, up: pathOptions.up ?? this.#room.up };
    const given = new WaypointPath(waypoints, options).waypoints.map((waypoint, index, all) => {
      const position = this.#standAt(waypoint.position);
      if (!position) throw new RangeError(`${nameWaypoint(all, index)} has no floor under it with room to stand`);
      return readWaypoint({ ...waypoint, position }, index);
    });
    const { geometry } = new WaypointPath(given, options);
    if (!geometry) return given;
    const guide = new RouteGuide(this.#room, geometry, this.#findWay, (curve) => this.#level.findWrongHeight(curve));
    const style = { radius: GENTLE * this.#radius, tightest: this.#radius, pace: this.eyeHeight, walks: true };
    return followGuide(guide, style);
  }

  #eyeOver(floor: Vector3): Vector3 {
    return this.#level.settle(floor.addScaledVector(this.#room.up, this.eyeHeight));
  }

  /** Where the eye is for a waypoint, unless that would be through a wall or a floor from it. */
  #standAt(point: Vector3): Vector3 | undefined {
    const floor = this.#plan.findFloor(point, NUDGE * this.#radius);
    if (!floor) return;
    const eye = this.#eyeOver(floor);
    const depth = eye.dot(this.#room.up) - point.dot(this.#room.up);
    const lifted = depth > 0 ? point.clone().addScaledVector(this.#room.up, depth) : point;
    const isUnder = depth < this.eyeHeight + this.#radius && this.surfaces.cast(lifted, eye, 0) === Infinity;
    return isUnder ? eye : undefined;
  }

  readonly #findWay = (passage: Passage, ends: string): Ball[] => {
    const { start, end, surfaces } = passage;
    const corners = this.#plan.findWay(start, end);
    if (!corners)
      throw new RangeError(
        `${ends}: there is no way to walk between them, with a radius of ${+this.#radius.toPrecision(4)}`,
      );
    const taut = this.#level.strideOver([start, ...corners.slice(1, -1), end]);
    const band = new Band(passage, taut, true, COMFORT * this.#radius).relax(4, 10);
    return this.#level
      .glideOver(band.map(({ point }) => point))
      .map((point) => ({ point, gap: surfaces.gapAt(point) }));
  };
}
