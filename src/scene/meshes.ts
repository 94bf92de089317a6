import { type BatchedMesh, type InstancedMesh, type LOD, Matrix4, Mesh, type Object3D, type SkinnedMesh } from 'three';
import { readWorldMatrix } from './sceneGraph.js';

/** One drawing of a range of a mesh's corners: of its index, or else of its vertices. */
export interface Part {
  readonly mesh: Mesh;
  readonly matrix: Matrix4;
  readonly start: number;
  readonly count: number;
}

/** Whether an object is a mesh. three's wide lines are meshes too, but their triangles are only a pattern for the shader. */
export function isSolid(object: Object3D): boolean {
  return !!(object as Mesh).isMesh && !('isLineSegments2' in object) && hasVertices(object);
}

/** Whether an object is a mesh, a line or a cloud of points. */
export function hasVertices(object: Object3D): boolean {
  return !!(object as Mesh).geometry?.attributes.position;
}

/** Whether a child is drawn. Of the levels of an `LOD`, only the finest is, whichever the last render chose. */
export function isShown(child: Object3D): boolean {
  const levels = (child.parent as LOD | null)?.levels;
  for (let i = 0; levels && i < levels.length; i++) if (levels[i].object === child) return i === 0;
  return child.visible;
}

/** What would be drawn of some objects and their descendants, among those that pass a test. */
export function drawnParts(roots: readonly Object3D[], test = isSolid): Part[] {
  const meshes = new Set<Mesh>();
  const visit = (object: Object3D): void => {
    if (test(object)) meshes.add(object as Mesh);
    for (const child of object.children) if (isShown(child)) visit(child);
  };
  for (const root of roots) if (root.visible) visit(root);
  return [...meshes].flatMap(partsOf);
}

/** Brings up to date what a skinned mesh's vertices depend on, as a render would. */
function poseSkin(mesh: SkinnedMesh): void {
  for (const bone of mesh.skeleton.bones) readWorldMatrix(bone, bone.matrixWorld);
  if (mesh.bindMode === 'attached') readWorldMatrix(mesh, mesh.bindMatrixInverse).invert();
}

/** The first vertex that a part uses, and the one after its last. */
export function vertexRangeOf({ mesh, start, count }: Part): [number, number] {
  const index = mesh.geometry.index?.array;
  if (!index || count === 0) return [start, start + count];
  let least = index[start];
  let most = index[start];
  for (let at = start; at < start + count; at++) {
    if (index[at] < least) least = index[at];
    if (index[at] > most) most = index[at];
  }
  return [least, most + 1];
}

function partsOf(mesh: Mesh): Part[] {
  const world = readWorldMatrix(mesh, new Matrix4());
  const ranges = drawnRanges(mesh);
  if ((mesh as SkinnedMesh).skeleton) poseSkin(mesh as SkinnedMesh);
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
