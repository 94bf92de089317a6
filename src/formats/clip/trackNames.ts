import { type Object3D, PropertyBinding, type SkinnedMesh } from 'three';

/** What a track's name says: which node, which of its properties, and which part of that. */
interface TrackName {
  nodeName?: string;
  objectName?: string;
  objectIndex?: string;
  propertyName?: string;
  propertyIndex?: string;
}

/** What a loader of `KHR_animation_pointer` puts before a node's name, and teaches mixers to pass over. */
const POINTER_PREFIX = /^\.(?:nodes|cameras)\.(?=.+\.)/;

/** The parts of a track's name; none if three cannot parse it. */
export function parseTrackName(name: string): TrackName {
  try {
    return PropertyBinding.parseTrackName(name.replace(POINTER_PREFIX, ''));
  } catch {
    return {};
  }
}

/** An object's ancestors from the top down, and then the object. */
export function lineageOf(object: Object3D): Object3D[] {
  const lineage = [object];
  object.traverseAncestors((ancestor) => lineage.unshift(ancestor));
  return lineage;
}

/** What a track has to call an object: its name if a mixer would find it by that, and otherwise its uuid. */
export function nodeNameOf(object: Object3D): string {
  const { name, uuid } = object;
  const survivesParsing = parseTrackName(`${name}.position`).nodeName === name;
  return survivesParsing && PropertyBinding.findNode(lineageOf(object)[0], name) === object ? name : uuid;
}

/** The index in a lineage of a bone, given by its name or by its place in the skeleton of a mesh. */
function findBone(meshName: string | undefined, bone: string | undefined, lineage: readonly Object3D[]): number {
  let depth = lineage.findIndex(({ name }) => name === bone);
  // A track that names no mesh is played on one, which is then any that has such a bone in this lineage.
  lineage[0].traverse((node) => {
    const { skeleton, name, uuid } = node as SkinnedMesh;
    if (depth < 0 && skeleton && (!meshName || meshName === name || meshName === uuid))
      depth = lineage.indexOf(skeleton.bones[Number(bone)]);
  });
  return depth;
}

/** The index in a lineage of the node that a track drives, or −1. As in a mixer, the topmost of namesakes wins. */
export function findInLineage({ nodeName, objectName, objectIndex }: TrackName, lineage: readonly Object3D[]): number {
  if (objectName) return objectName === 'bones' ? findBone(nodeName, objectIndex, lineage) : -1;
  if (!nodeName) return lineage.length - 1;
  return lineage.findIndex(({ name, uuid }) => name === nodeName || uuid === nodeName);
}
