import { CylinderGeometry, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { Model } from '../common/Model.js';

/** The height of a car's origin, which is its middle. */
export const CAR_HEIGHT = 0.7;

/** A small car that points along +Z. */
export function createCar(color: string): Mesh {
  const model = new Model()
    .box(color, [1.3, 0.5, 2.5], [0, -0.45, 0])
    .box('#27324a', [1.12, 0.42, 1.25], [0, 0.05, -0.15])
    .box('#fff6e6', [1.2, 0.09, 1.35], [0, 0.47, -0.15]);
  for (const side of [-1, 1]) {
    model.box('#fff3b0', [0.26, 0.16, 0.04], [0.42 * side, -0.2, 1.25]);
    model.box('#7a1420', [0.26, 0.14, 0.04], [0.42 * side, -0.18, -1.25]);
    for (const z of [-0.78, 0.78]) {
      model.add('#23252e', new CylinderGeometry(0.32, 0.32, 0.24, 12).rotateZ(Math.PI / 2), [0.6 * side, -0.38, z]);
    }
  }
  return model.toMesh();
}

/** Shows a car as a pale shape wherever a wall hides it. */
export function showThroughWalls(car: Mesh, color: string): void {
  const ghost = new Mesh(car.geometry, new MeshBasicMaterial({ color, depthTest: false, depthWrite: false }));
  // It is drawn over the town, and then the car is drawn over it wherever that can be seen.
  ghost.renderOrder = 2;
  car.renderOrder = 3;
  car.add(ghost);
}

/** The rival's lap, which keeps to the streets. */
export function createLap(): WaypointPath {
  const corners = [
    [-14, 14],
    [14, 14],
    [14, 42],
    [42, 42],
    [42, -14],
    [14, -14],
    [-14, -14],
    [-14, -42],
    [-42, -42],
    [-42, 14],
  ].map(([x, z]) => new Vector3(x, CAR_HEIGHT, z));
  // Two points near each end of a street keep it straight, and the corners tight.
  const points = corners.flatMap((corner, i) => {
    const next = corners[(i + 1) % corners.length];
    const way = next.clone().sub(corner).normalize();
    return [
      corner.clone().addScaledVector(way, 4),
      corner.clone().addScaledVector(way, 8),
      next.clone().addScaledVector(way, -8),
      next.clone().addScaledVector(way, -4),
    ];
  });
  return new WaypointPath(points, { closed: true });
}

/** The camera's rail: a ring above the roofs. */
export function createRail(): WaypointPath {
  const points = Array.from({ length: 12 }, (_, i) =>
    new Vector3().setFromCylindricalCoords(24, (i * Math.PI) / 6, 40),
  );
  return new WaypointPath(points, { closed: true });
}
