import { type Quaternion, Vector3 } from 'three';
import type { WaypointFields } from '../../path/waypoint.js';
import type { ClipPlayer } from './ClipPlayer.js';
import { isJump, type Stop } from './Stop.js';

/** A waypoint that was read from a clip. */
export type ClipWaypoint = WaypointFields<Vector3, Quaternion> & { quaternion: Quaternion; time: number };

/** A waypoint for each stop, with handles that make each leg the cubic through the clip's own points at its thirds. */
export function shapeWaypoints(stops: readonly Stop[], player: ClipPlayer): ClipWaypoint[] {
  const waypoints = stops.map(({ time, pose: { position, quaternion, fov, zoom } }): ClipWaypoint => {
    return { time, position, quaternion, ...(fov !== undefined && { fov }), ...(zoom !== undefined && { zoom }) };
  });
  for (let leg = 0; leg < stops.length - 1; leg++) {
    const [from, to] = [stops[leg], stops[leg + 1]];
    const [start, end] = [from.pose.position, to.pose.position];
    if (start.equals(end)) continue;
    const [early, late] = [1 / 3, 2 / 3].map((share) =>
      isJump(from, to)
        ? start.clone().lerp(end, share)
        : player.getPoseAt(from.time + share * (to.time - from.time)).position,
    );
    waypoints[leg].handleOut = handleAt(start, early, late, end);
    waypoints[leg + 1].handleIn = handleAt(end, late, early, start);
  }
  return waypoints;
}

/** The Bézier handle at `point`, of the cubic that goes on through three more points at even steps. */
function handleAt(point: Vector3, near: Vector3, far: Vector3, end: Vector3): Vector3 {
  const offset = new Vector3();
  return new Vector3()
    .addScaledVector(offset.subVectors(near, point), 3)
    .addScaledVector(offset.subVectors(far, point), -3 / 2)
    .addScaledVector(offset.subVectors(end, point), 1 / 3);
}
