import type { WaypointPath } from 'three-path-follower';
import type { ShotContent } from '../ShotDocument.js';

export const NOTHING = 'it has no route, camera or mesh. Export it again with one of those';

/** A shot that goes along a path again and again. */
export function shotAlong(path: WaypointPath): ShotContent {
  if (!path.waypoints.length) throw new Error(NOTHING);
  return { path, options: { loop: 'repeat' } };
}
