import { Box3, type InstancedMesh, Matrix4, Sphere } from 'three';

const matrix = /* @__PURE__ */ new Matrix4();
const box = /* @__PURE__ */ new Box3();
const sphere = /* @__PURE__ */ new Sphere();

/** A box and a ball that each hold a mesh, in its own coordinates. */
export interface MeshBounds {
  readonly boundingBox: Box3;
  readonly boundingSphere: Sphere;
}

/** Each mesh's bounds, with a number that changes when its instances are moved, added or removed. */
const measured = /* @__PURE__ */ new WeakMap<InstancedMesh, MeshBounds & { revision: number }>();

/** The bounds of a mesh's instances as they are now, given those of one. A scale of 0 hides an instance. */
export function instanceBounds(mesh: InstancedMesh, one: MeshBounds): MeshBounds {
  const { version, count: capacity } = mesh.instanceMatrix;
  const revision = version * (capacity + 1) + mesh.count;
  const bounds = measured.get(mesh) ?? { boundingBox: new Box3(), boundingSphere: new Sphere(), revision: -1 };
  if (bounds.revision === revision) return bounds;
  measured.set(mesh, bounds);
  bounds.revision = revision;
  measure(mesh, one, bounds, false);
  // Where they all are is still the best place to look, while they blink or once they have shrunk away.
  if (bounds.boundingBox.isEmpty()) measure(mesh, one, bounds, true);
  return bounds;
}

function measure(mesh: InstancedMesh, one: MeshBounds, bounds: MeshBounds, countsHidden: boolean): void {
  bounds.boundingBox.makeEmpty();
  bounds.boundingSphere.makeEmpty();
  for (let instance = 0; instance < mesh.count; instance++) {
    mesh.getMatrixAt(instance, matrix);
    if (!countsHidden && matrix.getMaxScaleOnAxis() === 0) continue;
    bounds.boundingBox.union(box.copy(one.boundingBox).applyMatrix4(matrix));
    bounds.boundingSphere.union(sphere.copy(one.boundingSphere).applyMatrix4(matrix));
  }
}
