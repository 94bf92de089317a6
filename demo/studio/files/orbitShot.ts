import { BufferGeometry, PerspectiveCamera, Points, type Vector3 } from 'three';
import { orbitAround, WaypointPath } from 'three-path-follower';
import { DEFAULT_FOV, type ShotContent } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import type { Model } from '../world/scenery.js';

const ORBIT_SECONDS = 20;

/** A turn round a model that keeps all of it in the video's frame, starting from the editor's side. */
export function orbitShot({ shot, stage }: Studio, { root, centers, ownBounds }: Model): ShotContent {
  const { clearance, videoSize, model } = shot.notes;
  const [width, height] = shot.videoSize;
  const camera = new PerspectiveCamera(DEFAULT_FOV, width / height, stage.camera.near, stage.camera.far);
  camera.position.copy(stage.camera.position);
  // Splats have no vertices, and their strays are left out.
  const cloud = centers?.filter((center: Vector3) => ownBounds.containsPoint(center));
  const subject = cloud ? new Points(new BufferGeometry().setFromPoints(cloud).applyMatrix4(root.matrix)) : root;
  return {
    path: new WaypointPath(orbitAround(subject, camera), { closed: true }),
    options: { duration: ORBIT_SECONDS, loop: 'repeat' },
    notes: { clearance, videoSize, model },
  };
}
