import { Box3, BufferAttribute, BufferGeometry, Triangle, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { bisect } from '../math/search.js';
import { BallCast } from './BallCast.js';
import { BoxTree } from './BoxTree.js';
import { bulgeOf, EDGE_SLACK, hullClearsTriangle, isOverTriangle } from './distances.js';
import { readTriangle, type Triangles } from './triangles.js';

const local = /* @__PURE__ */ new Vector3();
const candidate = /* @__PURE__ */ new Vector3();
const closest = /* @__PURE__ */ new Vector3();
const ball = /* @__PURE__ */ new BallCast();
const triangle = /* @__PURE__ */ new Triangle();

/** A surface above or below a point. */
export interface Layer {
  /** How far above the point it is. */
  readonly height: number;
  readonly normal: Vector3;
  /** How far above the point the bottom of its whole mesh is. */
  readonly foot: number;
}

/** Triangles that can be asked about distances, in world coordinates. Both sides of each count. */
export class Surfaces {
  readonly bounds = new Box3();
  /** The tree's boxes are 32-bit, so it is built round a point of the model and not round the world's origin. */
  readonly #origin = new Vector3();
  readonly #positions: Float64Array;
  readonly #indices: Uint32Array;
  readonly #parts: Triangles['parts'];
  readonly #tree: MeshBVH | undefined;
  readonly #boxes: BoxTree | undefined;

  /** Keeps the arrays, and changes them in place. */
  constructor({ positions, indices, parts }: Triangles) {
    this.#parts = parts;
    this.#positions = positions;
    this.#indices = indices;
    if (indices.length === 0) return;
    for (const vertex of indices) this.bounds.expandByPoint(local.fromArray(positions, 3 * vertex));
    this.#origin.fromArray(positions, 3 * indices[indices.length >> 1]).round();
    for (let at = 0; at < positions.length; at += 3)
      local.fromArray(positions, at).sub(this.#origin).toArray(positions, at);
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
    this.#tree = new MeshBVH(geometry.setIndex(new BufferAttribute(indices, 1)), { targetLeafSize: 4 });
    this.#boxes = new BoxTree(this.#tree);
  }

  /** A copy of the vertices, in world coordinates, and the three of each triangle. */
  copyTriangles(): Pick<Triangles, 'positions' | 'indices'> {
    const origin = this.#origin.toArray();
    return { positions: this.#positions.map((length, at) => length + origin[at % 3]), indices: this.#indices };
  }

  /** How far a point is from the nearest surface. The place on that surface goes in `nearest`. */
  gapAt(point: Vector3, nearest?: Vector3): number {
    if (!this.#boxes) return Infinity;
    const least = this.#boxes.nearest(local.subVectors(point, this.#origin), this.#measure);
    nearest?.addVectors(closest, this.#origin);
    return Math.sqrt(least);
  }

  /** Whether the hull of some points is sure to keep `gap`. It is exact for two, and nearly so for a slim hull. */
  isClear(points: readonly Vector3[], gap: number): boolean {
    const hull = points.map((point) => new Vector3().subVectors(point, this.#origin));
    local.lerpVectors(hull[0], hull[hull.length - 1], 0.5);
    candidate.subVectors(local, hull[0]);
    const isInTheWay = (index: number): boolean => !hullClearsTriangle(hull, this.#read(index), gap);
    return !this.#boxes?.someNear(local, candidate, gap + bulgeOf(hull), isInTheWay);
  }

  /** How far a ball gets from one point toward another, or `Infinity` if it gets there. */
  cast(from: Vector3, to: Vector3, radius: number): number {
    ball.start(local.subVectors(from, this.#origin), candidate.subVectors(to, this.#origin), radius);
    local.lerp(candidate, 0.5);
    if (ball.length > 0)
      this.#boxes?.someNear(local, candidate.sub(local), radius + EDGE_SLACK * ball.length, this.#touch);
    return ball.distance;
  }

  /** If a point is inside a mesh whose back faces are not drawn, how far it is toward `to` until it is out. Else 0. */
  depthToward(point: Vector3, to: Vector3): number {
    const depth = this.cast(point, to, 0);
    const part = this.#partLeft();
    if (part < 0) return 0;
    // A point that is inside leaves the same mesh in the opposite direction too.
    const size = this.#parts.boxes[part].getSize(closest).length();
    this.cast(point, closest.lerpVectors(point, to, -size / ball.length), 0);
    return this.#partLeft() === part ? depth : 0;
  }

  /** The index of the one-sided mesh whose back face the last cast crossed first, or −1. */
  #partLeft(): number {
    const part = ball.crossed >= 0 && ball.isFromBehind ? this.#partOf(ball.crossed) : -1;
    return part >= 0 && this.#parts.areOneSided[part] ? part : -1;
  }

  #partOf(index: number): number {
    return bisect(this.#parts.starts, this.#indices[3 * index], 0, this.#parts.starts.length - 1);
  }

  readonly #touch = (index: number): boolean => {
    ball.add(this.#read(index), index);
    return false;
  };

  /** Every surface above or below a point, lowest first. */
  layersAt(point: Vector3, up: Vector3): Layer[] {
    const layers: Layer[] = [];
    const span = this.bounds.distanceToPoint(point) + this.bounds.getSize(candidate).length();
    local.subVectors(point, this.#origin);
    this.#boxes?.someNear(local, up.clone().multiplyScalar(span), EDGE_SLACK * span, (index) => {
      const normal = this.#read(index).getNormal(new Vector3());
      const height = candidate.subVectors(triangle.a, local).dot(normal) / normal.dot(up);
      const crossing = candidate.copy(local).addScaledVector(up, height);
      if (isOverTriangle(crossing, triangle) && Math.abs(normal.dot(up)) > EDGE_SLACK) {
        const box = this.#parts.boxes[this.#partOf(index)];
        layers.push({ height, normal, foot: box.getCenter(candidate).sub(point).dot(up) - extentOf(box, up) });
      }
      return false;
    });
    return layers.sort((a, b) => a.height - b.height);
  }

  /** The shares of a segment at which, seen from above, it crosses the edge of a triangle. */
  edgesUnder(from: Vector3, to: Vector3, up: Vector3): number[] {
    const start = from.clone().sub(this.#origin);
    const along = to.clone().sub(from).projectOnPlane(up);
    const across = along.clone().cross(up);
    const middle = start.clone().addScaledVector(along, 0.5);
    const lengthSq = along.lengthSq();
    const shares: number[] = [];
    // With no direction, every box would count as in the way.
    if (lengthSq === 0) return shares;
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
    const overlaps = (box: Box3, axis: Vector3, reach: number): boolean =>
      Math.abs(box.getCenter(candidate).sub(middle).dot(axis)) <= extentOf(box, axis) + reach;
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

  readonly #measure = (index: number, least: number): number => {
    const squared = this.#read(index).closestPointToPoint(local, candidate).distanceToSquared(local);
    if (!(squared < least)) return least;
    closest.copy(candidate);
    return squared;
  };

  #read(index: number): Triangle {
    return readTriangle(this.#positions, this.#indices, index, triangle);
  }
}

/** How far a box reaches from its centre along an axis, times the axis's length. */
function extentOf({ min, max }: Box3, { x, y, z }: Vector3): number {
  return ((max.x - min.x) * Math.abs(x) + (max.y - min.y) * Math.abs(y) + (max.z - min.z) * Math.abs(z)) / 2;
}
