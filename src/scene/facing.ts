import { type Camera, type DirectionalLight, type Light, Object3D, Vector3 } from 'three';

/** The way that an object faces in its own coordinates: −Z for cameras and lights, +Z for all else. */
export function defaultForward(object: Object3D): Vector3 {
  return new Vector3(0, 0, (object as Camera).isCamera || (object as Light).isLight ? -1 : 1);
}

/** The targets that `attachBeam` has made. */
const beamTargets = /* @__PURE__ */ new WeakSet<Object3D>();

/**
 * Spot and directional lights shine at their `target` whatever their rotation. This gives the light a new target, a
 * child one unit along `forward`, so that the beam turns with it. The old one may be any object, and is left alone.
 */
export function attachBeam(object: Object3D, forward: Vector3): void {
  const light = object as DirectionalLight;
  if (!light.isLight || !light.target) return;
  if (!beamTargets.has(light.target) || light.target.parent !== light) {
    light.target = new Object3D();
    beamTargets.add(light.target);
    light.add(light.target);
  }
  light.target.position.copy(forward);
  light.target.updateMatrix();
}
