import {
  type AnimationClip,
  type Camera,
  type Object3D,
  type PerspectiveCamera,
  PropertyBinding,
  Quaternion,
  Vector3,
} from 'three';
import { WaypointPath } from 'three-path-follower';
import { waypointsFromClip } from 'three-path-follower/formats';
import type { ShotContent } from '../ShotDocument.js';
import { emptyShot } from '../startingShots.js';
import type { Model } from '../world/scenery.js';
import { shotAlong } from './shotAlong.js';

/** One object that one of a model's clips moves. */
export interface Move {
  readonly label: string;
  readonly clip: AnimationClip;
  readonly object: Object3D;
}

const isCamera = (object: Object3D): boolean => (object as Camera).isCamera === true;

const camerasIn = (object: Object3D): Object3D[] => object.getObjectsByProperty('isCamera', true);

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

/** A shot of one move. */
export function shotOfMove({ clip, object }: Move): ShotContent {
  return { ...shotAlong(new WaypointPath(waypointsFromClip(clip, object))), notes: { pathOnModel: true } };
}

/** The move that a model opens with: a camera's, or with no meshes to be the scenery, any. */
export function firstMove(model: Model): Move | undefined {
  const move = findMoves(model).at(0);
  return move && (isCamera(move.object) || model.bounds.isEmpty()) ? move : undefined;
}

/** A shot with a view from each of a model's cameras, in the order of their names, if it has any. */
export function shotOfCameras({ root }: Model): ShotContent | undefined {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const views = (camerasIn(root) as PerspectiveCamera[])
    .sort((a, b) => compare(a.name, b.name))
    .map((camera) => ({
      name: camera.userData.name ?? (camera.name || undefined),
      position: camera.getWorldPosition(new Vector3()),
      quaternion: camera.getWorldQuaternion(new Quaternion()),
      fov: camera.fov,
    }));
  return views.length ? { ...emptyShot(), path: new WaypointPath(views), notes: { pathOnModel: true } } : undefined;
}
