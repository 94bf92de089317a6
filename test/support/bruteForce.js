import { Triangle, Vector3 } from 'three';

/** Every triangle of some plain meshes, in world coordinates. */
export function trianglesOf(model) {
  const triangles = [];
  model.updateMatrixWorld(true);
  model.traverse(({ isMesh, geometry, matrixWorld }) => {
    if (!isMesh) return;
    const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
    const corner = (i) => new Vector3().fromBufferAttribute(position, i).applyMatrix4(matrixWorld);
    for (let i = 0; i < position.count; i += 3) triangles.push(new Triangle(corner(i), corner(i + 1), corner(i + 2)));
  });
  return triangles;
}

const nearest = new Vector3();

/** The distance from a point to the nearest triangle, by trying them all. */
export function gapOf(triangles, point) {
  let least = Infinity;
  for (const triangle of triangles)
    least = Math.min(least, triangle.closestPointToPoint(point, nearest).distanceToSquared(point));
  return Math.sqrt(least);
}

/** The least gap along a path, to within `step`. A gap shrinks no faster than the path moves, so wide ones are skipped. */
export function leastGapOf(triangles, path, step = 0.01) {
  let least = gapOf(triangles, path.getPointAt(1));
  for (let distance = 0; distance < path.length; ) {
    const gap = gapOf(triangles, path.getPointAtDistance(distance));
    least = Math.min(least, gap);
    distance += Math.max(step, gap - least);
  }
  return least;
}

/** The shortest level way from `start` to any place of a square floor, on a fine grid with moves in 16 directions. */
export function levelDistances(isFree, size, start, step = 0.1) {
  const side = Math.round(size / step);
  const cellOf = ({ x, z }) => Math.round(x / step) * side + Math.round(z / step);
  const free = Array.from({ length: side * side }, (_, cell) =>
    isFree(new Vector3(Math.floor(cell / side) * step, start.y, (cell % side) * step)),
  );
  const moves = [-2, -1, 0, 1, 2]
    .flatMap((x, _, all) => all.map((z) => [x * side + z, Math.hypot(x, z) * step, x % 2 || z % 2]))
    .filter(([, , odd]) => odd);
  const distances = new Float64Array(side * side).fill(Infinity);
  distances[cellOf(start)] = 0;
  const waiting = new Set([cellOf(start)]);
  for (const cell of waiting) {
    waiting.delete(cell);
    for (const [move, length] of moves) {
      if (!free[cell + move] || distances[cell] + length >= distances[cell + move] - 1e-9) continue;
      distances[cell + move] = distances[cell] + length;
      waiting.add(cell + move);
    }
  }
  return (point) => distances[cellOf(point)];
}
