import { Object3D, PerspectiveCamera } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { angleBetween, axisOf, DEGREE } from './geometry.js';

/** A camera on a new path. `options` may carry `closed` and `tension` for the path. */
export function fly(waypoints, { closed, tension, ...options } = {}, object = new PerspectiveCamera()) {
  return new PathFollower(object, new WaypointPath(waypoints, { closed, tension }), options);
}

/** The same for a plain object, which faces +Z. */
export const drive = (waypoints, options) => fly(waypoints, options, new Object3D());

export function play(follower, seconds, hertz = 60, afterEach = () => {}) {
  for (let frame = 0; frame < Math.round(seconds * hertz); frame++) {
    follower.update(1 / hertz);
    afterEach();
  }
}

/** The speed over a short step from `time`; a negative `step` looks back. */
export const speedAt = (follower, time, step = 1e-6) =>
  follower.getPoseAt(time + step).position.distanceTo(follower.getPoseAt(time).position) / Math.abs(step);

/** The angular velocity, as a world vector in radians a second, over a short step from `time`. */
export function turnRateAt(follower, time, step = 1e-6) {
  const turn = follower.getPoseAt(time + step).quaternion.multiply(follower.getPoseAt(time).quaternion.invert());
  return follower
    .getPoseAt(time)
    .position.set(turn.x, turn.y, turn.z)
    .multiplyScalar((2 * Math.sign(turn.w)) / step);
}

/** Degrees by which a camera's horizon is tilted. */
export const tiltOf = ({ quaternion }) => Math.asin(axisOf(quaternion, 1, 0, 0).y) / DEGREE;

/** Degrees by which a camera's view misses a point. */
export const missOf = ({ position, quaternion }, point) =>
  angleBetween(axisOf(quaternion, 0, 0, -1), position.clone().negate().add(point)) / DEGREE;

/** Collects a follower's events: a waypoint's index, marked if crossed backwards, or the event's type. */
export function record(follower) {
  const events = [];
  follower.addEventListener('waypoint', ({ index, direction }) => events.push(direction > 0 ? index : `back ${index}`));
  for (const type of ['loop', 'finished']) follower.addEventListener(type, () => events.push(type));
  return events;
}
