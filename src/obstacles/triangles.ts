import { type BatchedMesh, Box3, type InstancedMesh, Matrix4, Mesh, type Object3D, Triangle, Vector3 } from 'three';
import { readWorldMatrix } from '../scene/sceneGraph.js';

/** Triangles in world coordinates, wound as they are drawn. */
export interface Triangles {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
  /** The first vertex of each mesh or instance, and the box round it. */
  readonly parts: { readonly starts: number[]; readonly boxes: Box3[] };
}

/** One drawing of a range of a mesh's corners: of its index, or else of its vertices. */
interface Part {
  readonly mesh: Mesh;
  readonly matrix: Matrix4;
  readonly start: number;
  readonly count: number;
}

/** Copies the triangles that would be drawn for these objects, less those with no area. */
export function collectTriangles(roots: readonly Object3D[]): Triangles {
  const meshes = new Set<Mesh>();
  for (const root of roots) root.traverseVisible((object) => isSolid(object) && meshes.add(object));
  const parts = [...meshes].flatMap(partsOf);
  const positions: number[] = [];
  const indices = new Uint32Array(parts.reduce((sum, { count }) => sum + count, 0));
  const triangle = new Triangle();
  const corner = new Vector3();
  const starts: number[] = [];
  const boxes: Box3[] = [];
  let size = 0;
  for (const { mesh, matrix, start, count } of parts) {
    const vertexAt = (at: number): number => mesh.geometry.index?.getX(at) ?? at;
    let [least, most] = [Infinity, -1];
    for (let at = start; at < start + count; at++) {
      least = Math.min(least, vertexAt(at));
      most = Math.max(most, vertexAt(at));
    }
    const box = new Box3();
    boxes.push(box);
    starts.push(positions.length / 3);
    const shift = positions.length / 3 - least;
    for (let vertex = least; vertex <= most; vertex++) {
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
  return { positions: new Float64Array(positions), indices: indices.subarray(0, size), parts: { starts, boxes } };
}

/** Three's wide lines are meshes too, but their triangles are only a pattern for the shader. */
function isSolid(object: Object3D): object is Mesh {
  return (
    (object as Mesh).isMesh && !('isLineSegments2' in object) && 'position' in (object as Mesh).geometry.attributes
  );
}

function partsOf(mesh: Mesh): Part[] {
  const world = readWorldMatrix(mesh, new Matrix4());
  const ranges = drawnRanges(mesh);
  if (ranges.length > 0 && (mesh as BatchedMesh).isBatchedMesh) return batchedParts(mesh as BatchedMesh, world);
  if (!(mesh as InstancedMesh).isInstancedMesh) return ranges.map((range) => ({ mesh, matrix: world, ...range }));
  const instanced = mesh as InstancedMesh;
  return Array.from({ length: instanced.count }).flatMap((_, instance) => {
    const matrix = new Matrix4();
    const copy = new Mesh(mesh.geometry, mesh.material);
    if (instanced.morphTexture) instanced.getMorphAt(instance, copy);
    instanced.getMatrixAt(instance, matrix);
    matrix.premultiply(world);
    return ranges.map((range) => ({ mesh: copy, matrix, ...range }));
  });
}

function drawnRanges({ geometry, material }: Mesh): { start: number; count: number }[] {
  const { drawRange, groups, index, attributes } = geometry;
  const end = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count);
  const shown = Array.isArray(material)
    ? groups.filter(({ materialIndex = 0 }) => material[materialIndex]?.visible)
    : [drawRange].filter(() => material.visible);
  return shown.map((range) => {
    const start = Math.max(range.start, drawRange.start);
    return { start, count: Math.max(0, Math.min(range.start + range.count, end) - start) };
  });
}

function batchedParts(mesh: BatchedMesh, world: Matrix4): Part[] {
  const parts: Part[] = [];
  // Deleted instances leave gaps among the ids, and three has no public way to ask which are in use.
  const instances = (mesh as unknown as { _instanceInfo: { active: boolean }[] })._instanceInfo;
  instances.forEach(({ active }, id) => {
    const range = active && mesh.getVisibleAt(id) && mesh.getGeometryRangeAt(mesh.getGeometryIdAt(id));
    if (!range) return;
    const matrix = mesh.getMatrixAt(id, new Matrix4()).premultiply(world);
    parts.push({ mesh, matrix, start: range.start, count: range.count });
  });
  return parts;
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
