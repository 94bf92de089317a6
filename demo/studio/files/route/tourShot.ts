import { Box3, type Quaternion, Vector3 } from 'three';
import { type Waypoint, WaypointPath } from 'three-path-follower';
import type { ShotContent } from '../../ShotDocument.js';

/** Seconds that it takes to cross the capture, and radians a second. */
const CROSSING = 10;
const TURN_SPEED = 0.4;
/** Seconds. A view that is nearer than this to a stop shows nothing new. */
const NEW_VIEW = 1.5;
/** Of more photographs, only some are looked at, as the work grows with the square of their number. */
const MOST_PHOTOS = 2000;

/** A calm tour of a capture, whose photographs may shake, repeat and jump about: each stop is the nearest new view. */
export function tourShot(photos: readonly Waypoint[]): ShotContent {
  const bounds = new Box3().setFromPoints(photos.map(({ position }) => position));
  const speed = (bounds.getSize(new Vector3()).length() || 1) / CROSSING;
  const seconds = (a: Waypoint, b: Waypoint): number =>
    Math.hypot(
      a.position.distanceTo(b.position) / speed,
      (a.quaternion as Quaternion).angleTo(b.quaternion as Quaternion) / TURN_SPEED,
    );

  const stride = Math.ceil(photos.length / MOST_PHOTOS);
  let unseen = photos.filter((_, index) => index % stride === 0);
  const stops = [photos[0]];
  for (const stop of stops) {
    unseen = unseen.filter((photo) => seconds(stop, photo) > NEW_VIEW);
    if (unseen.length)
      stops.push(unseen.reduce((best, photo) => (seconds(stop, photo) < seconds(stop, best) ? photo : best)));
  }
  const limits = { speed, turnSpeed: TURN_SPEED, acceleration: speed, lateralAcceleration: speed };
  return { path: new WaypointPath(stops), options: { ...limits, loop: 'repeat' } };
}
