import type { Vector3 } from 'three';
import { WorkingPose } from '../scene/Pose.js';
import { Flight } from './Flight.js';
import type { Move } from './Move.js';

/** A camera may pass it by as far as it goes in this many seconds, so that level motion is not braked for a slight dip. */
const GIVE = 0.002;
/** A blend to a source has left the flight before it behind by this share. */
const TAKEN_OVER = 0.2;

/** The lowest that a run of interrupted flights was going to. The ground may be just below, so no first motion coasts past it. */
export class Floor {
  #height = Infinity;

  /** Notes that a move is being cut short, or with none that the camera is free. Returns the seconds until it would pass the floor. */
  interrupt(move: Move | undefined, velocity: Vector3, up: Vector3): number {
    if (!move || !(move instanceof Flight || move.blend.share < TAKEN_OVER)) this.#height = Infinity;
    else if (move instanceof Flight) this.#height = Math.min(this.#height, move.heightOfGoal(up));
    const sinking = -velocity.dot(up);
    if (!(move && sinking > 0 && this.#height < Infinity)) return Infinity;
    const height = move.pose(new WorkingPose()).position.dot(up);
    // A flight that dips, or that was sinking as it set out for a higher view, knows of no floor.
    return height < this.#height - GIVE * velocity.length()
      ? Infinity
      : (height - this.#height + 2 * GIVE * velocity.length()) / sinking;
  }
}
