import { Box3, FrontSide, type Object3D, Triangle, Vector3 } from 'three';
import { drawnParts, vertexRangeOf } from '../scene/meshes.js';

/** Triangles in world coordinates, wound as they are drawn. */
export interface Triangles {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
  /** For each mesh or instance: its first vertex, the box round it, and whether only its front faces are drawn. */
  readonly parts: { readonly starts: number[]; readonly boxes: Box3[]; readonly areOneSided: boolean[] };
}

/** Copies the triangles that would be drawn for these objects, less those with no area. */
export function collectTriangles(roots: readonly Object3D[]): Triangles {
  const parts = drawnParts(roots);
  const positions: number[] = [];
  const indices = new Uint32Array(parts.reduce((sum, { count }) => sum + count, 0));
  const triangle = new Triangle();
  const corner = new Vector3();
  const starts: number[] = [];
  const boxes: Box3[] = [];
  const areOneSided = parts.map(({ mesh }) => [mesh.material].flat().every(({ side }) => side === FrontSide));
  let size = 0;
  for (const part of parts) {
    const { mesh, matrix, start, count } = part;
    const vertexAt = (at: number): number => mesh.geometry.index?.getX(at) ?? at;
    const [least, end] = vertexRangeOf(part);
    const box = new Box3();
    boxes.push(box);
    starts.push(positions.length / 3);
    const shift = positions.length / 3 - least;
    for (let vertex = least; vertex < end; vertex++) {
      mesh.getVertexPosition(vertex, corner).applyMatrix4(matrix);
      box.expandByPoint(corner);
      positions.push(corner.x, corner.y, corner.z);
    }
    const mirrored = matrix.determinant() < 0;
    for (let at = start; at + 2 < start + count; at += 3) {
      indices[size] = shift + vertexAt(at);
      indices[size + 1] = shift + vertexAt(at + (mirrored ? 2 : 1));
      indices[size + 2] = shift + vertexAt(at + (mirrored ? 1 : 2));
      readTriangle(positions, indices, size / 3, triangle);
      const area = triangle.getArea();
      if (area > 0 && area < Infinity) size += 3;
    }
  }
  return {
    positions: new Float64Array(positions),
    indices: indices.subarray(0, size),
    parts: { starts, boxes, areOneSided },
  };
}

/** Reads one triangle out of flat arrays. */
export function readTriangle(
  positions: ArrayLike<number>,
  indices: Uint32Array,
  index: number,
  target: Triangle,
): Triangle {
  target.a.fromArray(positions, 3 * indices[3 * index]);
  target.b.fromArray(positions, 3 * indices[3 * index + 1]);
  target.c.fromArray(positions, 3 * indices[3 * index + 2]);
  return target;
}
