import type { Vector3 } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';

// Offsets in a node's row, which starts with its box's centre.
/** Half the box's size. */
const HALF = 3;
/** A leaf's first triangle, or the row of a branch's second child. */
const LINK = 6;
/** How many triangles a leaf has, or 0 for a branch. */
const COUNT = 7;
/** The row that follows all of the node's descendants. */
const AFTER = 8;
const NODE_SIZE = 9;

/**
 * The boxes of a `MeshBVH` in one array, with the two walks that a search makes by the thousand. They take a third of
 * the time that they do through `shapecast`. A branch's first child is the row after it.
 */
export class BoxTree {
  readonly #nodes: Float64Array;

  constructor(tree: MeshBVH) {
    const nodes: number[] = [];
    const branches: number[] = [];
    tree.traverse((depth, isLeaf, [x0, y0, z0, x1, y1, z1], first, count) => {
      // Both children write their parent's link, and the second comes last.
      if (depth > 0) nodes[branches[depth - 1] + LINK] = nodes.length;
      branches[depth] = nodes.length;
      nodes.push((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2, (x1 - x0) / 2, (y1 - y0) / 2, (z1 - z0) / 2);
      nodes.push(first, isLeaf ? count : 0, 0);
    });
    for (let node = nodes.length - NODE_SIZE; node >= 0; node -= NODE_SIZE)
      nodes[node + AFTER] = nodes[node + COUNT] > 0 ? node + NODE_SIZE : nodes[nodes[node + LINK] + AFTER];
    this.#nodes = new Float64Array(nodes);
  }

  /**
   * Visits the triangles that may be nearest a point. `measure` takes one with the least squared distance so far, and
   * returns the new least, as this does at the end.
   */
  nearest(point: Vector3, measure: (triangle: number, least: number) => number, least = Infinity, node = 0): number {
    const nodes = this.#nodes;
    const link = nodes[node + LINK] | 0;
    const count = nodes[node + COUNT] | 0;
    let best = least;
    if (count > 0) {
      for (let triangle = link; triangle < link + count; triangle++) best = measure(triangle, best);
      return best;
    }
    const toFirst = this.#distanceSq(node + NODE_SIZE, point);
    const toSecond = this.#distanceSq(link, point);
    if (toSecond < toFirst && toSecond < best) best = this.nearest(point, measure, best, link);
    if (toFirst < best) best = this.nearest(point, measure, best, node + NODE_SIZE);
    if (toSecond >= toFirst && toSecond < best) best = this.nearest(point, measure, best, link);
    return best;
  }

  /** Whether `test` holds for any of the triangles that may be within `margin` of the segment `middle` ± `reach`. */
  someNear(middle: Vector3, reach: Vector3, margin: number, test: (triangle: number) => boolean): boolean {
    const nodes = this.#nodes;
    const { x: middleX, y: middleY, z: middleZ } = middle;
    const { x: dx, y: dy, z: dz } = reach;
    for (let node = 0; node < nodes.length; ) {
      const x = middleX - nodes[node];
      const y = middleY - nodes[node + 1];
      const z = middleZ - nodes[node + 2];
      const halfX = nodes[node + HALF] + margin;
      const halfY = nodes[node + HALF + 1] + margin;
      const halfZ = nodes[node + HALF + 2] + margin;
      // The separating axis test, of the segment and the box grown by the margin.
      const meets =
        Math.abs(x) <= halfX + Math.abs(dx) &&
        Math.abs(y) <= halfY + Math.abs(dy) &&
        Math.abs(z) <= halfZ + Math.abs(dz) &&
        Math.abs(y * dz - z * dy) <= halfY * Math.abs(dz) + halfZ * Math.abs(dy) &&
        Math.abs(z * dx - x * dz) <= halfZ * Math.abs(dx) + halfX * Math.abs(dz) &&
        Math.abs(x * dy - y * dx) <= halfX * Math.abs(dy) + halfY * Math.abs(dx);
      if (!meets) {
        node = nodes[node + AFTER] | 0;
        continue;
      }
      const first = nodes[node + LINK] | 0;
      const end = first + (nodes[node + COUNT] | 0);
      for (let triangle = first; triangle < end; triangle++) if (test(triangle)) return true;
      node += NODE_SIZE;
    }
    return false;
  }

  #distanceSq(node: number, point: Vector3): number {
    const nodes = this.#nodes;
    const x = Math.abs(point.x - nodes[node]) - nodes[node + HALF];
    const y = Math.abs(point.y - nodes[node + 1]) - nodes[node + HALF + 1];
    const z = Math.abs(point.z - nodes[node + 2]) - nodes[node + HALF + 2];
    return (x > 0 ? x * x : 0) + (y > 0 ? y * y : 0) + (z > 0 ? z * z : 0);
  }
}
