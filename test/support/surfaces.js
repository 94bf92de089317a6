import { Box3, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Triangle, Vector3 } from 'three';

/** The triangles that a geometry draws, each with the `indices` of its vertices. */
export function trianglesOf({ index, attributes: { position }, drawRange: { start, count } }) {
  const triangles = [];
  for (let at = start; at < Math.min(start + count, (index ?? position).count); at += 3) {
    const indices = [at, at + 1, at + 2].map((i) => index?.getX(i) ?? i);
    triangles.push(Object.assign(new Triangle().setFromAttributeAndIndices(position, ...indices), { indices }));
  }
  return triangles;
}

export const areaOf = (geometry) => trianglesOf(geometry).reduce((sum, triangle) => sum + triangle.getArea(), 0);

const bothSides = new MeshBasicMaterial({ side: DoubleSide });

/** What a ray hits of a geometry, from either side, on its way down to (x, z). */
export const hitsAt = (geometry, x, z) =>
  new Raycaster(new Vector3(x, 1e4, z), new Vector3(0, -1, 0)).intersectObject(new Mesh(geometry, bothSides));

/** Where a point of a cross-section truly is, at a distance along a path. */
export const onSurface = (path, distance, x, y = 0) =>
  new Vector3(x, y, 0).applyQuaternion(path.getFrameAtDistance(distance)).add(path.getPointAtDistance(distance));

/** How far the farthest of some points is from a geometry's triangles, by brute force. */
export function farthestFrom(geometry, points) {
  const triangles = trianglesOf(geometry).filter((triangle) => triangle.getArea() > 0);
  const boxes = triangles.map(({ a, b, c }) => new Box3().setFromPoints([a, b, c]));
  const nearest = new Vector3();
  let worst = 0;
  let found = 0;
  for (const point of points) {
    // The search starts near the last point's triangle, and ends once this point cannot be the farthest.
    let least = Infinity;
    const first = Math.max(found - 40, 0);
    for (let i = 0; i < triangles.length && least > worst; i++) {
      const at = (first + i) % triangles.length;
      if (boxes[at].distanceToPoint(point) >= least) continue;
      const gap = triangles[at].closestPointToPoint(point, nearest).distanceTo(point);
      if (gap < least) [least, found] = [gap, at];
    }
    worst = Math.max(worst, least);
  }
  return worst;
}
