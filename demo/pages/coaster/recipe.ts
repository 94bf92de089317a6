import type { Object3D } from 'three';
import { PathFollower, rescaleClamped, WaypointPath } from 'three-path-follower';
import { BRAKES, CAR_COUNT, CAR_LENGTH, LAYOUT, LIFT_TOP } from './layout.js';

const GRAVITY = 9.81;
/** Metres a second, through the station and up the lift. */
const CHAIN_SPEED = 6;

export const track = new WaypointPath(LAYOUT, { closed: true });

/** `bank` scales the roll of each waypoint, so the rails lean and the cars with them. */
export function shapeTrack({ tension, bias, bank }: Record<'tension' | 'bias' | 'bank', number>): void {
  track.set({ tension, bias });
  track.setWaypoints(LAYOUT.map(({ roll, ...rest }) => ({ ...rest, roll: roll && roll * bank })));
}

export function createTrain([first, ...others]: Object3D[]): PathFollower {
  const train = new PathFollower(first, track, { acceleration: 30, turnSpeed: Infinity });
  for (const [i, car] of others.entries()) train.addTrailer(car, (i + 1) * CAR_LENGTH);
  return train;
}

/** Call it on every frame. Past the top of the lift, the height that the train has lost is its speed. */
export function coast(train: PathFollower, delta: number): void {
  const top = track.getWaypointDistance(LIFT_TOP);
  const brakes = track.getWaypointDistance(BRAKES);
  const middle = train.distance - ((CAR_COUNT - 1) * CAR_LENGTH) / 2;
  const fall = track.getPointAtDistance(top).y - track.getPointAtDistance(middle).y;
  const coasting = Math.sqrt(CHAIN_SPEED ** 2 + 2 * GRAVITY * Math.max(fall, 0));
  const braked = rescaleClamped(brakes, track.length, coasting, CHAIN_SPEED, train.distance);
  train.drive(middle < top ? CHAIN_SPEED : braked);
  train.update(delta);
}
