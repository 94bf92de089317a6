import { Euler, type Object3D, Raycaster, Vector2, Vector3 } from 'three';
import type { WaypointFields } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';
import type { World } from '../world/World.js';

/** Radians. A view that is steeper than this has a heading which a `lookAt` would lose. */
const STEEP = 1.45;

const raycaster = new Raycaster();

const isShown = (object: Object3D | null): boolean => !object || (object.visible && isShown(object.parent));

/**
 * The surface at a place on the editor's view, from −1 to 1 each way. Where there is none in the scene, it is the point
 * that is as far away as `other`.
 */
export function pointAt({ camera, ground }: Stage, { solids, reach }: World, place: Vector2, other: Vector3): Vector3 {
  camera.updateMatrixWorld();
  raycaster.setFromCamera(place, camera);
  // The ground runs on to the horizon, which is no subject.
  raycaster.far = camera.position.distanceTo(reach.center) + 2 * reach.radius;
  const hit = raycaster.intersectObjects(solids ? [solids, ground] : [ground]).find(({ object }) => isShown(object));
  return hit?.point ?? raycaster.ray.at(camera.position.distanceTo(other) || reach.radius, new Vector3());
}

/** The editor's view as a waypoint. It looks at the point in its middle, so that this stays in frame on the way to the next. */
export function viewOfEditor(stage: Stage, world: World): WaypointFields {
  const { position, quaternion, fov } = stage.camera;
  const { x: pitch, z: roll } = new Euler().setFromQuaternion(quaternion, 'YXZ');
  const view = { position: position.clone(), fov };
  if (Math.abs(pitch) > STEEP || Math.abs(roll) > 1e-6) return { ...view, quaternion: quaternion.clone() };
  return { ...view, lookAt: pointAt(stage, world, new Vector2(), world.reach.center) };
}
