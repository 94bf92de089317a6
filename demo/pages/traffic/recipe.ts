import { type InstancedMesh, MathUtils } from 'three';
import { PathInstances, WaypointPath } from 'three-path-follower';
import { KNOT } from './scenery.js';

export const road = new WaypointPath(KNOT, { closed: true });

/**
 * Spreads the instances of `mesh` over `lanes`, which are offsets to the left of the road's middle.
 * Call `update(delta)` on the result on every frame: that one call moves them all.
 */
export function startTraffic(mesh: InstancedMesh, lanes: number[], laneWidth: number): PathInstances {
  const traffic = new PathInstances(mesh, road, { lanes });

  // Cars in one lane share a speed, so they keep their gaps. Lanes on the left run the other way.
  const speeds = lanes.map((offset) => -Math.sign(offset) * MathUtils.randFloat(3, 6) * Math.sqrt(laneWidth));
  for (let i = 0; i < mesh.count; i++) {
    traffic.speeds[i] = speeds[i % lanes.length];
    traffic.distances[i] += MathUtils.randFloat(-0.4, 0.4) * laneWidth;
  }
  return traffic;
}
