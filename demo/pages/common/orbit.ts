import { Vector3, type Vector3Tuple } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { lerpVector, rescaleClamped } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';

/** The point to face, and where to face it from on a wide screen and on a tall one. */
export type Overview = Record<'target' | 'wide' | 'tall', Vector3Tuple>;

/** Orbit controls that stay above the ground. Their `reset` goes back to the overview. */
export function addOrbit({ camera, renderer }: Stage, { target, wide, tall }: Overview): OrbitControls {
  const wideness = rescaleClamped(0.6, 1.65, 0, 1, camera.aspect);
  lerpVector(new Vector3(...tall), new Vector3(...wide), wideness, camera.position);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.set(...target);
  controls.enableDamping = true;
  controls.screenSpacePanning = false;
  controls.zoomToCursor = true;
  controls.maxPolarAngle = 1.52;
  controls.maxDistance = 2 * camera.position.length();
  controls.update();
  controls.saveState();
  return controls;
}
