import { WaypointPath } from 'three-path-follower';
import type { ShotContent } from './ShotDocument.js';

/** The flight through the ruins that the studio opens on. */
export function sampleShot(): ShotContent {
  const path = new WaypointPath(
    [
      { name: 'approach', position: [-19, 5, 23], lookAt: [6, 6, 21], fov: 55 },
      { name: 'arch', position: [2, 5, 25], lookAt: [24, 6, 14] },
      { name: 'reveal', position: [24, 9, 16], lookAt: [0, 7, 0], fov: 45 },
      { name: 'climb', position: [29, 18, -12], lookAt: [0, 7, 0] },
      { name: 'summit', position: [8, 24, -24], lookAt: [0, 8, 0], fov: 50 },
      { name: 'crystal', position: [-7, 15, -7], lookAt: [-22, 14, -14], fov: 62 },
      { name: 'tower', position: [-20, 17, -26], lookAt: [-22, 14, -14] },
      { name: 'dive', position: [-35, 10, -3], lookAt: [0, 7, 0], fov: 50 },
    ],
    { closed: true },
  );
  return { path, options: { speed: 10 } };
}

/** Whether a path is the sample's, or was made by editing it. */
export function isSample({ waypoints }: WaypointPath): boolean {
  const names = new Set(waypoints.map(({ name }) => name));
  const sample = sampleShot().path.waypoints;
  return sample.filter(({ name }) => names.has(name)).length >= sample.length / 2;
}

/** A shot with no waypoints. It plays once, and an easing starts and stops it gently at any scale. */
export function emptyShot(): ShotContent {
  return { path: new WaypointPath(), options: { easing: 'cosine' } };
}
