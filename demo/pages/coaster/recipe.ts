import type { Object3D } from 'three';
import { PathFollower, rescaleClamped, type WaypointFields, WaypointPath } from 'three-path-follower';

const GRAVITY = 9.81;
/** Metres a second, through the station and up the lift. */
const CHAIN_SPEED = 6;

export const CAR_COUNT = 6;
/** From one car to the next, in metres. */
export const CAR_LENGTH = 2.9;

/** The waypoint where the chain lets go. */
export const LIFT_TOP = 3;
/** The waypoint where the brakes begin. */
const BRAKES = 23;

/** In metres and radians. A positive `roll` banks to the right. */
const LAYOUT: WaypointFields[] = [
  // The station and the lift.
  { position: [-22, 2, -20], roll: 0 },
  { position: [-14, 4, -20] },
  { position: [14, 23, -20] },
  { position: [24, 26, -19], roll: 0 },
  // A diving turn.
  { position: [38, 22, -12], roll: 0.7 },
  { position: [44, 13, 3], roll: 1.05 },
  { position: [35, 5, 17], roll: 0.9, up: [0, 1, 0] },
  { position: [18, 2, 21], roll: 0, up: [0, 1, 0] },
  // The loop. `up` points to its middle, so it stays a loop however tension and bias bend it. Two level waypoints
  // on either side keep the rest of the track upright.
  { position: [4, 2.6, 21] },
  { position: [-5, 7.5, 20.4], up: [5, 3, 0] },
  { position: [-6.5, 15, 19.6], up: [5, -2, 0] },
  { position: [0, 20.5, 18.5], up: [0, -1, 0] },
  { position: [6.5, 15, 17.4], up: [-5, -2, 0] },
  { position: [5, 7.5, 16.6], up: [-5, 3, 0] },
  { position: [-4, 2.6, 16] },
  { position: [-17, 3, 17], roll: 0, up: [0, 1, 0] },
  // A hill, and a spiral down to the brakes.
  { position: [-32, 12, 19], roll: 0.2, up: [0, 1, 0] },
  { position: [-45, 14, 13], roll: 0.8 },
  { position: [-47, 12.5, 0], roll: 0.9 },
  { position: [-36, 10.5, -7], roll: 0.9 },
  { position: [-26, 8, 1], roll: 1 },
  { position: [-32, 5.5, 11], roll: 1 },
  { position: [-46, 3.5, 9], roll: 0.9 },
  { position: [-54, 3, -4], roll: 0.7 },
  { position: [-49, 2.3, -17], roll: 0.4 },
  { position: [-37, 2, -20], roll: 0 },
];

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

/**
 * Carries `seat` along with the third car. The cars snap round the tightest bend, as their rails do, but the seat eases
 * any turn that would be over `turnSpeed` at the train's top speed. Call the result after the train has moved.
 */
export function addSeat(train: PathFollower, seat: Object3D): () => void {
  const rider = new PathFollower(seat, track, { speed: 22, turnSpeed: 4 });
  return () => {
    rider.distance = (train.distance - 2 * CAR_LENGTH + track.length) % track.length;
  };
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
