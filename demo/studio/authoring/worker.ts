import { expose } from 'comlink';
import { Box3, BufferAttribute, BufferGeometry, Mesh, Vector3 } from 'three';
import { fitWaypoints, type WaypointFields, WaypointPath, type WaypointPathOptions } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { Floors } from 'three-path-follower/walk';
import type { Report } from '../Job.js';

type Waypoints = readonly WaypointFields[];

/** A route, and the speed that suits it, if one does. */
export interface Routed {
  readonly waypoints: Waypoints;
  readonly speed?: number;
}

/** An eye's height in metres, inches, centimetres and millimetres. */
const EYE_HEIGHTS = [1.6, 63, 160, 1600];
/** Waypoints within this factor of one of those are taken to be meant for it. */
const NEAR_ENOUGH = 2.2;

const meshOf = (corners: Float64Array): Mesh =>
  new Mesh(new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3)));

/** A model does not say what its unit is, so that is told by how high most waypoints are above its floors. */
function guessEyeHeight(scenery: Mesh, waypoints: Waypoints): number {
  const obstacles = new Obstacles(scenery);
  const { min } = new Box3().setFromObject(scenery);
  const heights = new WaypointPath(waypoints).waypoints
    .map(({ position }) => obstacles.cast(position, new Vector3(position.x, min.y - 1, position.z)))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const usual = heights[heights.length >> 1] || EYE_HEIGHTS[0];
  const misfit = (height: number): number => Math.max(height / usual, usual / height);
  const nearest = EYE_HEIGHTS.reduce((best, height) => (misfit(height) < misfit(best) ? height : best));
  return misfit(nearest) < NEAR_ENOUGH ? nearest : usual;
}

/** Slow work on waypoints. `corners` has the scenery's triangles, in world coordinates. */
const planner = {
  fit: (waypoints: Waypoints, tolerance: number, closed: boolean): Waypoints =>
    fitWaypoints(waypoints, { tolerance, closed }),

  fly(
    corners: Float64Array,
    waypoints: Waypoints,
    shape: WaypointPathOptions,
    clearance: number,
    report: Report,
  ): Routed {
    const obstacles = new Obstacles(meshOf(corners));
    report('Finding a way round');
    return { waypoints: obstacles.route(waypoints, { ...shape, clearance }) };
  },

  async walk(corners: Float64Array, waypoints: Waypoints, shape: WaypointPathOptions, report: Report): Promise<Routed> {
    const scenery = meshOf(corners);
    const eyeHeight = guessEyeHeight(scenery, waypoints);
    report('Finding the floors');
    const floors = await Floors.from(scenery, { eyeHeight });
    report('Finding the way on foot');
    return { waypoints: floors.route(waypoints, shape), speed: eyeHeight };
  },
};

export type Planner = typeof planner;

expose(planner);
