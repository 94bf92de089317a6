import { Box3, BufferAttribute, BufferGeometry, DoubleSide, type Intersection, Ray, Triangle, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { distanceToSegment, hullClearsTriangle, segmentMeetsBox } from './distances.js';
import { readTriangle, type Triangles } from './triangles.js';

const local = /* @__PURE__ */ new Vector3();
const candidate = /* @__PURE__ */ new Vector3();
const unwanted = /* @__PURE__ */ new Vector3();
const triangle = /* @__PURE__ */ new Triangle();
const ray = /* @__PURE__ */ new Ray();

/** Triangles that can be asked about distances, in world coordinates. Both sides of each count. */
export class Surfaces {
  readonly bounds = new Box3();
  /** The tree's boxes are 32-bit, so it is built round a point of the model and not round the world's origin. */
  readonly #origin = new Vector3();
  readonly #positions: Float64Array;
  readonly #indices: Uint32Array;
  readonly #tree: MeshBVH | undefined;

  /** Takes over the arrays. */
  constructor({ positions, indices }: Triangles) {
    this.#positions = positions;
    this.#indices = indices;
    if (indices.length === 0) return;
    for (const vertex of indices) this.bounds.expandByPoint(local.fromArray(positions, 3 * vertex));
    this.#origin.fromArray(positions, 3 * indices[indices.length >> 1]).round();
    for (let at = 0; at < positions.length; at += 3)
      local.fromArray(positions, at).sub(this.#origin).toArray(positions, at);
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
    this.#tree = new MeshBVH(geometry.setIndex(new BufferAttribute(indices, 1)), { targetLeafSize: 4 });
  }

  /** How far a point is from the nearest surface. The place on that surface goes in `nearest`. */
  gapAt(point: Vector3, nearest: Vector3 = unwanted): number {
    local.subVectors(point, this.#origin);
    let least = Infinity;
    this.#tree?.shapecast({
      boundsTraverseOrder: (box) => box.clampPoint(local, candidate).distanceToSquared(local),
      intersectsBounds: (_box, _isLeaf, score) => (score as number) < least,
      intersectsRange: (first, count) => {
        for (let index = first; index < first + count; index++) {
          const squared = this.#read(index).closestPointToPoint(local, candidate).distanceToSquared(local);
          if (!(squared < least)) continue;
          least = squared;
          nearest.addVectors(candidate, this.#origin);
        }
        return false;
      },
    });
    return Math.sqrt(least);
  }

  /** Whether the hull of some points is sure to keep `gap`. It is exact for two, and nearly so for a slim hull. */
  isClear(points: readonly Vector3[], gap: number): boolean {
    const hull = points.map((point) => point.clone().sub(this.#origin));
    const start = hull[0];
    const end = hull[hull.length - 1];
    const margin = gap + bulgeOf(hull);
    return !this.#tree?.shapecast({
      intersectsBounds: (box) => segmentMeetsBox(start, end, box, margin),
      intersectsRange: (first, count) => {
        for (let index = first; index < first + count; index++)
          if (!hullClearsTriangle(hull, this.#read(index), gap)) return true;
        return false;
      },
    });
  }

  /** Every surface on the line through a point, lowest first. Each `distance` is a height above the point. */
  stackAt(point: Vector3, up: Vector3): Intersection[] {
    const depth = this.#spanFrom(point);
    ray.origin.subVectors(point, this.#origin).addScaledVector(up, -depth);
    ray.direction.copy(up);
    const hits = this.#tree?.raycast(ray, DoubleSide) ?? [];
    for (const hit of hits) hit.distance -= depth;
    return hits.sort((a, b) => a.distance - b.distance);
  }

  /** The shares of a segment at which, seen from above, it crosses the edge of a triangle. */
  edgesUnder(from: Vector3, to: Vector3, up: Vector3): number[] {
    const start = from.clone().sub(this.#origin);
    const along = to.clone().sub(from).projectOnPlane(up);
    const across = along.clone().cross(up);
    const middle = start.clone().addScaledVector(along, 0.5);
    const lengthSq = along.lengthSq();
    const shares: number[] = [];
    const cross = (a: Vector3, b: Vector3): void => {
      const sideOfA = candidate.subVectors(a, start).dot(across);
      const sideOfB = candidate.subVectors(b, start).dot(across);
      if (sideOfA * sideOfB > 0) return;
      const share =
        candidate
          .lerpVectors(a, b, sideOfA / (sideOfA - sideOfB))
          .sub(start)
          .dot(along) / lengthSq;
      if (share >= 0 && share <= 1) shares.push(share);
    };
    const overlaps = (box: Box3, axis: Vector3, reach: number): boolean => {
      const { x, y, z } = box.getSize(candidate);
      const extent = (Math.abs(x * axis.x) + Math.abs(y * axis.y) + Math.abs(z * axis.z)) / 2;
      return Math.abs(box.getCenter(candidate).sub(middle).dot(axis)) <= extent + reach;
    };
    this.#tree?.shapecast({
      intersectsBounds: (box) => overlaps(box, across, 0) && overlaps(box, along, lengthSq / 2),
      intersectsTriangle: ({ a, b, c }) => {
        cross(a, b);
        cross(b, c);
        cross(c, a);
      },
    });
    return shares;
  }

  /** A distance from a point within which all the surfaces lie. */
  #spanFrom(point: Vector3): number {
    return this.bounds.distanceToPoint(point) + 2 * this.bounds.getSize(candidate).length();
  }

  #read(index: number): Triangle {
    return readTriangle(this.#positions, this.#indices, index, triangle);
  }
}

/** How far some points stray from the chord between the first and the last. */
export function bulgeOf(points: readonly Vector3[]): number {
  const last = points.length - 1;
  let bulge = 0;
  for (let i = 1; i < last; i++) bulge = Math.max(bulge, distanceToSegment(points[i], points[0], points[last]));
  return bulge;
}
