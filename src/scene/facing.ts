import { type Camera, type DirectionalLight, type Light, Object3D, Vector3 } from 'three';

/** The way that an object faces in its own coordinates: −Z for cameras and lights, +Z for all else. */
export function defaultForward(object: Object3D): Vector3 {
  return new Vector3(0, 0, (object as Camera).isCamera || (object as Light).isLight ? -1 : 1);
}

/**
 * Spot and directional lights shine at their `target` whatever their rotation. This makes the target a child of the
 * light, one unit along `forward`, so that the beam turns with it. A target that is already in a scene is the user's
 * own, and stays where it is; the light gets a new one.
 */
export function attachBeam(object: Object3D, forward: Vector3): void {
  const light = object as DirectionalLight;
  if (!light.isLight || !light.target) return;
  if (light.target.parent && light.target.parent !== light) light.target = new Object3D();
  light.add(light.target);
  light.target.position.copy(forward);
  light.target.updateMatrix();
}
