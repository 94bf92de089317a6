import type { Vector3 } from 'three';
import type { Quat } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseRate } from '../scene/PoseRate.js';

/** The seconds in which the turn dies away. A turn to face along the way takes about as long to get up to its rate. */
const SECONDS = 0.6;

/** The turn that a camera already has as a flight round obstacles starts. It dies away as the flight's own gets going, so that their rates never add up. */
export class RunOn {
  /** The pose that it leads to, which the flight is planned from, and the rest of the motion. */
  readonly start: WorkingPose;
  readonly rest: PoseRate;
  readonly #motion: PoseRate;
  readonly #up: Vector3;
  readonly #seconds: number;

  constructor(pose: WorkingPose, motion: PoseRate, up: Vector3, duration: number) {
    this.#motion = motion;
    this.#up = up;
    this.#seconds = Math.min(SECONDS, duration);
    this.start = new WorkingPose().copy(pose);
    motion.addTurn(this.start.quaternion, up, this.#seconds / 2);
    this.rest = Object.assign(new PoseRate(), motion, { turn: new Turn() });
  }

  /** Takes the part that is still to come off a rotation. */
  apply(elapsed: number, rotation: Quat): void {
    const toCome = Math.max(1 - elapsed / this.#seconds, 0) ** 2;
    if (toCome > 0) this.#motion.addTurn(rotation, this.#up, this.#seconds / 2, 1 + toCome);
  }
}
