import { Vector3 } from 'three';
import { WorkingPose } from '../scene/Pose.js';
import { Flight } from './Flight.js';
import type { Move } from './Move.js';

/** The fewest seconds in which a camera is braked. */
const SOONEST = 0.03;
/** A blend to a source has left the flight before it behind by this share. */
const TAKEN_OVER = 0.2;

/** The lowest goal of a run of interrupted flights. The ground may be just below, so a camera does not coast down past it. */
export class Floor {
  #goal: Vector3 | undefined;

  /** Notes that a move is being cut short, or with none that the camera is free. Returns the seconds that it may coast for. */
  interrupt(move: Move | undefined, velocity: Vector3, up: Vector3): number {
    if (move instanceof Flight) {
      const goal = move.foreseeGoal(new Vector3());
      if (!(this.#goal && this.#goal.dot(up) < goal.dot(up))) this.#goal = goal;
    } else if (!(move && move.blend.share < TAKEN_OVER)) this.#goal = undefined;
    const sinking = -velocity.dot(up);
    if (!(move && this.#goal && sinking > 0)) return Infinity;
    const above = move.pose(new WorkingPose()).position.sub(this.#goal);
    // A way that only dips to that height, far from the goal, has room to go on.
    return Math.max(above.dot(up) / sinking, above.length() / velocity.length(), SOONEST);
  }
}
