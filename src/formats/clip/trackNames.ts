import { type Object3D, PropertyBinding } from 'three';

/** What a track's name says: which node, which of its properties, and which part of that. */
export interface TrackName {
  nodeName?: string;
  objectName?: string;
  objectIndex?: string;
  propertyName?: string;
  propertyIndex?: string;
}

/** The parts of a track's name; none if three cannot parse it. */
export function parseTrackName(name: string): TrackName {
  try {
    return PropertyBinding.parseTrackName(name);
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

/** The index in a lineage of the node that a track drives, or −1. As in a mixer, the topmost of namesakes wins. */
export function findInLineage({ nodeName, objectName, objectIndex }: TrackName, lineage: readonly Object3D[]): number {
  if (objectName) return objectName === 'bones' ? lineage.findIndex(({ name }) => name === objectIndex) : -1;
  if (!nodeName) return lineage.length - 1;
  return lineage.findIndex(({ name, uuid }) => name === nodeName || uuid === nodeName);
}
