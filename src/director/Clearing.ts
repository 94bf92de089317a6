import { Vector3 } from 'three';
import type { WaypointPathOptions } from '../path/settings.js';
import { WaypointPath } from '../path/WaypointPath.js';
import type { WaypointInput } from '../path/waypoint.js';
import { type Lens, Viewport } from '../scene/Viewport.js';

/** What a flight needs of `Obstacles`. */
export interface ObstaclesLike {
  /** As `Obstacles.route`. */
  route(
    waypoints: readonly WaypointInput[],
    options: WaypointPathOptions & { clearance?: number },
  ): readonly WaypointInput[];
  /** As `Obstacles.getClearance`. */
  getClearance(path: WaypointPath): { gap: number };
  /** As `Obstacles.getGap`. */
  getGap(point: Vector3): number;
  /** As `Obstacles.cast`. */
  cast(from: Vector3, to: Vector3, radius: number): number;
}

/** What a walk needs of `Floors`. */
export interface FloorsLike extends ObstaclesLike {
  /** As `Floors.eyeHeight`. */
  readonly eyeHeight: number;
  /** As `Floors.getNearest`. */
  getNearest(point: Vector3): Vector3;
}

/** The floors to walk on, if that is what some obstacles are. */
export function floorsOf(obstacles: ObstaclesLike | null | undefined): FloorsLike | undefined {
  return obstacles && 'getNearest' in obstacles ? (obstacles as FloorsLike) : undefined;
}

/** A curve is judged by a spline through this many of its points, and must have this factor to spare for the difference. */
const SAMPLES = 48;
const SPARE = 1.02;

/** The room that a flight has among obstacles. */
export class Clearing {
  readonly clearance: number;
  /** How far the start is from the nearest surface. It may be less than the clearance. */
  readonly startGap: number;
  readonly #obstacles: ObstaclesLike;
  readonly #start: Vector3;
  readonly #goal: Vector3;

  constructor(obstacles: ObstaclesLike, start: Vector3, goal: Vector3, lens?: Lens, clearance?: number) {
    this.#obstacles = obstacles;
    this.#start = start;
    this.#goal = goal;
    this.startGap = obstacles.getGap(start);
    const usual = usualClearance(lens, start.distanceTo(goal)) || this.startGap / 2;
    // A view that is close to a surface on purpose is still flown to.
    this.clearance = clearance ?? Math.min(usual, Math.max(0.7 * obstacles.getGap(goal), usual / 8));
  }

  /** Whether a curve from the start, given for shares from 0 to 1, keeps the clearance, or what the start has of it. */
  allows(pointAt: (share: number) => Vector3, fromStart = false): boolean {
    const points = Array.from({ length: SAMPLES + 1 }, (_, i) => pointAt(i / SAMPLES).clone());
    const needed = SPARE * this.clearance;
    const { gap } = this.#obstacles.getClearance(new WaypointPath(points));
    return gap >= (fromStart ? Math.min(needed, this.startGap / SPARE) : needed);
  }

  /** A clear path to the goal from the start, or from just beside it if that is too close. Throws a `RangeError` if there is none. */
  findWay(): WaypointPath {
    const { clearance } = this;
    const floors = floorsOf(this.#obstacles);
    try {
      const start = floors?.getNearest(this.#start) ?? this.#stepOut();
      const routed = this.#obstacles.route([start, this.#goal], floors ? {} : { clearance });
      return new WaypointPath(routed);
    } catch (cause) {
      const reason = (cause as Error).message;
      throw new RangeError(
        `cannot ${floors ? 'walk' : 'fly'} from the camera (waypoint 0) to the view (waypoint 1): ${reason}`,
        { cause },
      );
    }
  }

  /** Climbs away from the nearest surfaces until there is room. No step is longer than the gap, so none goes through a wall. */
  #stepOut(): Vector3 {
    const point = this.#start.clone();
    const wanted = 1.1 * this.clearance;
    for (let gap = this.startGap, steps = 0; gap < wanted && steps < 24; steps++) {
      const stride = Math.max(0.9 * gap, wanted / 1000);
      const from = point.clone();
      for (let cell = 0; cell < 27; cell++) {
        const direction = new Vector3((cell % 3) - 1, (Math.floor(cell / 3) % 3) - 1, Math.floor(cell / 9) - 1);
        const tried = direction.setLength(stride).add(from);
        const found = this.#obstacles.getGap(tried);
        if (found <= gap) continue;
        gap = found;
        point.copy(tried);
      }
      if (point.equals(from)) break;
    }
    return point;
  }
}

/** The clearance that suits a camera's near plane, and a flight of some length. */
export function usualClearance(lens: Lens | undefined, length: number): number {
  return Math.max(lens ? 1.5 * new Viewport().read(lens).reach : 0, length / 200);
}
