import { type AnimationClip, type Camera, type Object3D, PropertyBinding } from 'three';
import type { Model } from '../world/scenery.js';

/** One object that one of a model's clips moves. */
export interface Move {
  readonly label: string;
  readonly clip: AnimationClip;
  readonly object: Object3D;
}

export const isCamera = (object: Object3D): boolean => (object as Camera).isCamera === true;

export const camerasIn = (object: Object3D): Object3D[] => object.getObjectsByProperty('isCamera', true);

/** The moves in a model, cameras first. A camera also moves when a node above it does, which is how Blender exports. */
export function findMoves({ root, animations }: Model): Move[] {
  const moves = animations.flatMap((clip) => {
    const nodes = clip.tracks
      .map((track) => PropertyBinding.parseTrackName(track.name))
      .filter(({ propertyName }) => propertyName === 'position' || propertyName === 'quaternion')
      .map(({ nodeName }) => PropertyBinding.findNode(root, nodeName) as Object3D);
    const objects = new Set(nodes.flatMap((node) => (camerasIn(node).length ? camerasIn(node) : node)));
    return [...objects].map((object) => ({ label: `${object.name || object.type}: ${clip.name}`, clip, object }));
  });
  return moves.sort((a, b) => Number(isCamera(b.object)) - Number(isCamera(a.object)));
}
