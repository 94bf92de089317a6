import type { Vector3Tuple } from 'three';
import { type FlyOverOptions, flyOver, type Waypoint, WaypointPath } from 'three-path-follower';
import type { ShotContent } from '../../ShotDocument.js';
import { shotAlong } from '../shotAlong.js';

/**
 * A fly-over of a track. Each of its waypoints says, as the value `track`, what share of its way the rider has come,
 * so the rider stays in step however the shot is retimed.
 */
export function flyOverShot(waypoints: readonly Waypoint[], options: FlyOverOptions): ShotContent {
  const { rider, camera } = flyOver(waypoints, options);
  const track: Vector3Tuple[][] = [];
  for (const { position, cut } of rider) {
    if (cut || !track.length) track.push([]);
    track[track.length - 1].push(position.toArray());
  }
  const duration = camera.at(-1)?.time as number;
  const views = camera.map((view) => ({ ...view, values: { track: (view.time as number) / duration } }));
  return { ...shotAlong(new WaypointPath(views)), notes: { track } };
}
