import { type Object3D, Vector3 } from 'three';
import { checkNonNegative, checkPositive } from '../input/check.js';
import { checkObject3D, type PointInput, readPoint } from '../input/points.js';
import { geometryOf } from '../path/BasePath.js';
import { asPath, type PathInput } from '../path/WaypointPath.js';
import type { Waypoint, WaypointInput } from '../path/waypoint.js';
import { type Clearance, findTightest, findTightStretches, type TightStretch } from './clearance.js';
import { type DrapeOptions, drape } from './drape.js';
import { type RouteOptions, route } from './route.js';
import { Surfaces } from './Surfaces.js';
import { collectTriangles } from './triangles.js';

const start = /* @__PURE__ */ new Vector3();
const end = /* @__PURE__ */ new Vector3();

/**
 * The scenery that paths keep clear of: a copy of the visible meshes as they stand, in world coordinates. Both sides of
 * every triangle count. Make a new one when the scenery changes. Instanced, batched, skinned and morphed meshes count
 * as they are drawn. Nothing is solid: a point deep inside a pillar is shut in, and not too near.
 */
export class Obstacles {
  /** Tells it from other objects, as three's own flags do. */
  readonly isObstacles = true;
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** @internal */
  readonly surfaces: Surfaces;

  /** Takes an object with all its descendants, or a list of them, and changes none. */
  constructor(objects: Object3D | readonly Object3D[]) {
    const roots = Array.isArray(objects)
      ? objects.map((root, index) => checkObject3D(root, `objects[${index}]`))
      : [checkObject3D(objects, 'objects')];
    this.surfaces = new Surfaces(collectTriangles(roots));
  }

  /** How far a point is from the nearest surface, or `Infinity` if there is none. */
  getGap(point: PointInput): number {
    return this.surfaces.gapAt(readPoint(point, 'point'));
  }

  /**
   * How far a ball gets along the line from one point to another before it touches a surface, or `Infinity` if it gets
   * there. The default `radius`, 0, casts a ray. A ball that starts out touching a surface may slide along it or leave it.
   */
  cast(from: PointInput, to: PointInput, radius = 0): number {
    return this.surfaces.cast(
      readPoint(from, 'from', start),
      readPoint(to, 'to', end),
      checkNonNegative(radius, 'radius'),
    );
  }

  /**
   * The tightest place on a path or any three curve. It misses nothing, however thin. An empty path throws. The gap is
   * 0 where it goes through a surface.
   */
  getClearance(path: PathInput): Clearance {
    return findTightest(this.surfaces, geometryOf(asPath(path)));
  }

  /**
   * Every stretch of a path whose gap is under `clearance`, in order, as distances along it. Each is right to a
   * hundredth of the clearance.
   */
  getTightStretches(path: PathInput, clearance: number): TightStretch[] {
    checkPositive(clearance, 'clearance');
    const { geometry } = asPath(path);
    return geometry ? findTightStretches(this.surfaces, geometry, clearance) : [];
  }

  /**
   * The waypoints with a few others added, so that a `WaypointPath` made from them with the same options keeps
   * `clearance` everywhere. Throws a `RangeError` that names the waypoints if one is too near, or if there is no way.
   *
   * - The given waypoints stay, and the same input gives the same path. A clear path comes back unchanged, unless it
   *   has an aim and a bend that is tighter than the clearance.
   * - It finds any way with a third more than the clearance to spare, and often a tighter one, but gives up on a leg
   *   after a long search. Between storeys it may take a wide way where a narrow one is shorter.
   * - It keeps to the middle of doorways, and stays level unless that is over twice as far. No bend is tighter than the
   *   clearance unless the room forces it, so it doubles back in a small loop.
   * - A leg's `duration` is shared among its parts, and a `cut` needs no route.
   * - On a detour with room to turn, the view faces ahead. If any waypoint has an aim, that is done with `lookAt`
   *   points, so route again after moving one.
   */
  route(waypoints: readonly WaypointInput[], options: RouteOptions = {}): Waypoint[] {
    return route(this.surfaces, waypoints, options);
  }

  /**
   * The waypoints moved up or down, with others added, so that a `WaypointPath` made from them stays `height` above the
   * ground. Throws a `RangeError` that names the place if there is no ground there. With `atLeast`, it leaves that part
   * alone.
   *
   * - The ground is the first surface below the given path, or the hill that it is buried in. So it keeps to its side
   *   of a bridge, and to its storey. A leg from one floor to another follows a ramp or stairs along it, or else throws.
   * - A step becomes a ramp on its low side, stairs become a slope, and a narrow pothole is bridged.
   * - A waypoint that is moved loses its handles, and those on a divided leg are shortened.
   */
  drape(waypoints: readonly WaypointInput[], options: DrapeOptions = {}): Waypoint[] {
    return drape(this.surfaces, waypoints, options);
  }
}
