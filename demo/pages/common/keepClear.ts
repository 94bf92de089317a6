import { type Object3D, Vector3 } from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { stepVector } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';

/** Stops the camera of `controls` short of `solids`, by `clearance` units, however it is zoomed, panned or turned. */
export function keepClear(controls: OrbitControls, solids: Object3D[], clearance: number): void {
  const obstacles = new Obstacles(solids);
  const { object: camera, target } = controls;
  const last = { position: camera.position.clone(), target: target.clone() };
  const [reached, next] = [new Vector3(), new Vector3()];

  function remember(): void {
    last.position.copy(camera.position);
    last.target.copy(target);
  }

  controls.addEventListener('start', remember);
  controls.addEventListener('change', () => {
    if (!controls.enabled) return remember();
    reached.copy(last.position);
    while (!reached.equals(camera.position)) {
      // A step that is no longer than the gap cannot pass through anything.
      const gap = obstacles.getGap(reached);
      stepVector(reached, camera.position, gap, next);
      const nextGap = obstacles.getGap(next);
      if (nextGap < clearance && nextGap <= gap) break;
      reached.copy(next);
    }
    if (!reached.equals(camera.position)) {
      const share = last.position.distanceTo(reached) / last.position.distanceTo(camera.position);
      camera.position.copy(reached);
      camera.lookAt(target.lerp(last.target, 1 - share));
    }
    remember();
  });
}
