import { PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { seeded } from './random.js';

/** A camera at the start of a tour, which goes at a walking pace. */
export function tourOf(waypoints, pathOptions) {
  const camera = new PerspectiveCamera();
  const follower = new PathFollower(camera, new WaypointPath(waypoints, pathOptions), { speed: 1.5 });
  follower.update(0);
  return { camera, follower };
}

/** The fastest that a tour's view turns, in degrees a second. */
export function peakTurnRate(waypoints, pathOptions) {
  const { camera, follower } = tourOf(waypoints, pathOptions);
  const before = camera.quaternion.clone();
  let peak = 0;
  for (let frame = 1; frame < 30 * follower.duration; frame++) {
    follower.update(1 / 30);
    peak = Math.max(peak, before.angleTo(camera.quaternion));
    before.copy(camera.quaternion);
  }
  return (peak * 30 * 180) / Math.PI;
}

/** Three or four views with holds, each facing any way, and at least `apart` from the others. */
export function viewsOf(seed, viewpoint, apart = 2.5) {
  const { between } = seeded(seed + 999);
  const views = [];
  while (views.length < 3 + (seed % 2)) {
    const position = viewpoint();
    const yaw = between(0, 2 * Math.PI);
    const lookAt = new Vector3(Math.sin(yaw), between(-0.3, 0.1), Math.cos(yaw)).setLength(between(1.5, 4));
    if (views.every((view) => view.position.distanceTo(position) > apart))
      views.push({ name: `view ${views.length}`, position, lookAt: lookAt.add(position), hold: 2 });
  }
  return views;
}

/** The radius of a path's tightest bend. */
export function tightestRadius(path) {
  let most = 0;
  for (let distance = 0; distance < path.length; distance += 0.02)
    most = Math.max(most, path.getCurvatureAtDistance(distance));
  return 1 / most;
}
