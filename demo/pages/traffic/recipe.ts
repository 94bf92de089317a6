import { type InstancedMesh, MathUtils, type Vector3Tuple } from 'three';
import { PathInstances, WaypointPath } from 'three-path-follower';

/** A trefoil knot, which flies over itself three times. */
const KNOT = Array.from({ length: 36 }, (_, i): Vector3Tuple => {
  const angle = (2 * Math.PI * i) / 36;
  return [
    19 * (Math.sin(angle) + 2 * Math.sin(2 * angle)),
    6.5 - 4.5 * Math.sin(3 * angle),
    -16 * (Math.cos(angle) - 2 * Math.cos(2 * angle)) + 8,
  ];
});

export const road = new WaypointPath(KNOT, { closed: true });

/** About how many seconds a driver keeps to one speed. */
const WHIM = 6;

/**
 * Spreads the instances of `mesh` over `lanes`, which are offsets to the left of the road's middle.
 * Call the result on every frame.
 */
export function startTraffic(mesh: InstancedMesh, lanes: number[], laneWidth: number): (delta: number) => void {
  // Each driver has a speed in mind, but keeps the gap to the car ahead. Lanes on the left run the other way.
  const traffic = new PathInstances(mesh, road, { lanes, gap: 2.4 * laneWidth });
  const chooseSpeed = (i: number): void => {
    traffic.speeds[i] = -Math.sign(traffic.offsets[i]) * MathUtils.randFloat(3, 7) * Math.sqrt(laneWidth);
  };
  for (let i = 0; i < mesh.count; i++) chooseSpeed(i);

  return (delta) => {
    for (let i = Math.random(); i < (mesh.count * delta) / WHIM; i++) chooseSpeed(MathUtils.randInt(0, mesh.count - 1));
    traffic.update(delta);
  };
}
