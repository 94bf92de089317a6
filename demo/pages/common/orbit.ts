import { Vector3, type Vector3Tuple } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { lerpVector, rescaleClamped } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';

/** The point to face, and where to face it from on a wide screen and on a tall one. */
export type Overview = Record<'target' | 'wide' | 'tall', Vector3Tuple>;

/**
 * Orbit controls that stay above the ground. Their `reset` goes back to the overview, which follows the shape of the
 * stage. So does the camera, until it is moved.
 */
export function addOrbit({ camera, renderer }: Stage, { target, wide, tall }: Overview): OrbitControls {
  const findOverview = (): Vector3 =>
    lerpVector(new Vector3(...tall), new Vector3(...wide), rescaleClamped(0.6, 1.65, 0, 1, camera.aspect));
  camera.position.copy(findOverview());
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.set(...target);
  controls.enableDamping = true;
  controls.screenSpacePanning = false;
  controls.zoomToCursor = true;
  controls.maxPolarAngle = 1.52;
  controls.maxDistance = 2 * camera.position.length();
  controls.update();
  controls.saveState();
  new ResizeObserver(() => {
    const unmoved = controls.enabled && camera.position.distanceTo(controls.position0) < 1e-6;
    controls.maxDistance = Math.max(controls.maxDistance, 2 * controls.position0.copy(findOverview()).length());
    if (unmoved) controls.reset();
  }).observe(renderer.domElement);
  return controls;
}
