import { Box3, type Object3D, type SkinnedMesh, Sphere, Vector3 } from 'three';

/** A vertex counts for each bone that has at least this much of its weight. */
const LEAST_WEIGHT = 0.2;

/** A sphere, in a bone's own coordinates, round the vertices that the bone moves. */
export interface BoneBall {
  readonly bone: Object3D;
  readonly sphere: Sphere;
}

const known = /* @__PURE__ */ new WeakMap<SkinnedMesh, BoneBall[]>();

/** The balls whose hull holds a skinned mesh in any pose. Its vertices are read only the first time. */
export function boneBallsOf(mesh: SkinnedMesh): readonly BoneBall[] {
  if (!known.has(mesh)) known.set(mesh, measure(mesh));
  return known.get(mesh) as BoneBall[];
}

function measure({ geometry, skeleton, bindMatrix }: SkinnedMesh): BoneBall[] {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const point = new Vector3();
  const visit = (note: (bone: number) => void): void => {
    for (let vertex = 0; vertex < position.count; vertex++)
      for (let slot = 0; slot < 4; slot++) {
        if (skinWeight.getComponent(vertex, slot) < LEAST_WEIGHT) continue;
        const bone = skinIndex.getComponent(vertex, slot);
        point.fromBufferAttribute(position, vertex).applyMatrix4(bindMatrix).applyMatrix4(skeleton.boneInverses[bone]);
        note(bone);
      }
  };
  const boxes = skeleton.bones.map(() => new Box3());
  visit((bone) => boxes[bone].expandByPoint(point));
  const spheres = boxes.map((box) => new Sphere(box.getCenter(new Vector3())));
  visit((bone) => {
    spheres[bone].radius = Math.max(spheres[bone].radius, point.distanceTo(spheres[bone].center));
  });
  return skeleton.bones.map((bone, i) => ({ bone, sphere: spheres[i] })).filter(({ sphere }) => !sphere.isEmpty());
}
