import {
  type Box3,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  type Sphere,
  Vector3,
} from 'three';
import { poseSkin } from '../scene/meshes.js';
import { readWorldMatrix, readWorldPosition } from '../scene/sceneGraph.js';

/** A skeleton's trunk is its last bone that carries at least this share of the others, as the hips do. */
const TRUNK_SHARE = 0.8;

/** A box and a sphere that each hold a mesh, in its own coordinates. */
export interface MeshBounds {
  readonly boundingBox: Box3;
  readonly boundingSphere: Sphere;
}

/** A skinned mesh's bounds in one pose, and where its trunk then was in its own coordinates. */
interface SkinBounds extends MeshBounds {
  readonly trunk: Object3D;
  readonly rest: Vector3;
}

const skins = /* @__PURE__ */ new WeakMap<Mesh, SkinBounds>();
/** What the instances of each mesh were like when it was last measured. */
const revisions = /* @__PURE__ */ new WeakMap<Mesh, number>();
const moved = /* @__PURE__ */ new Vector3();
const rest = /* @__PURE__ */ new Vector3();

/**
 * The bounds of a mesh, read from its vertices only once. `matrix` starts as its world matrix, and is moved as far as
 * its skeleton has carried it since then.
 */
export function boundsOf(mesh: Mesh, matrix: Matrix4): MeshBounds {
  if ((mesh as SkinnedMesh).skeleton?.bones.length) {
    const skin = skins.get(mesh) ?? measureSkin(mesh as SkinnedMesh);
    readWorldPosition(skin.trunk, moved).sub(rest.copy(skin.rest).applyMatrix4(matrix));
    matrix.setPosition(rest.setFromMatrixPosition(matrix).add(moved));
    return skin;
  }
  const owner = 'boundingBox' in mesh ? (mesh as InstancedMesh) : mesh.geometry;
  const isStale = haveInstancesMoved(mesh as InstancedMesh);
  if (isStale || !owner.boundingBox) owner.computeBoundingBox();
  if (isStale || !owner.boundingSphere) owner.computeBoundingSphere();
  return owner as MeshBounds;
}

function haveInstancesMoved(mesh: InstancedMesh): boolean {
  if (!mesh.isInstancedMesh) return false;
  const { version, count: capacity } = mesh.instanceMatrix;
  const revision = version * (capacity + 1) + mesh.count;
  if (revisions.get(mesh) === revision) return false;
  revisions.set(mesh, revision);
  return true;
}

function measureSkin(mesh: SkinnedMesh): SkinBounds {
  poseSkin(mesh);
  mesh.computeBoundingBox();
  mesh.computeBoundingSphere();
  const trunk = trunkOf(mesh.skeleton.bones);
  const skin = {
    boundingBox: (mesh.boundingBox as Box3).clone(),
    boundingSphere: (mesh.boundingSphere as Sphere).clone(),
    trunk,
    rest: readWorldPosition(trunk, new Vector3()).applyMatrix4(readWorldMatrix(mesh, new Matrix4()).invert()),
  };
  skins.set(mesh, skin);
  return skin;
}

function trunkOf(bones: readonly Object3D[]): Object3D {
  const loads = new Map(bones.map((bone) => [bone, 0]));
  for (const bone of bones)
    for (let node: Object3D | null = bone; node; node = node.parent)
      if (loads.has(node)) loads.set(node, (loads.get(node) as number) + 1);
  const byLoad = [...loads].sort((a, b) => b[1] - a[1]);
  return (byLoad.filter(([, load]) => load >= TRUNK_SHARE * bones.length).at(-1) ?? byLoad[0])[0];
}
