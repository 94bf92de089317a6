import { Vector3 } from 'three';
import { Bounds } from '../framing/Bounds.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import { SHORTEST_FRAME } from '../scene/PoseHistory.js';
import type { Goal } from './Goal.js';
import { type Move, mixValues } from './Move.js';
import type { Values } from './Source.js';

/** A way to a view that is not the straight line. */
export interface Course {
  /** The flight's clock, and its blend where the course leaves that alone. */
  readonly blend: PoseBlend;
  /** Draws the goal's pose back to where the flight has got to. */
  apply(pose: WorkingPose): void;
}

/** A move to a view. One that frames a subject moves along with that. */
export class Flight implements Move {
  readonly goal: Goal;
  readonly blend: PoseBlend;
  /** How fast the goal is moving. */
  readonly velocity = new Vector3();
  readonly #values: Values;
  readonly #course: Course;
  /** Where the goal's subject is, where it was at first, and how far it has moved since. */
  readonly #bounds = new Bounds();
  readonly #origin: Vector3;
  readonly #shift = new Vector3();

  constructor(goal: Goal, course: Course, values: Values) {
    this.goal = goal;
    this.blend = course.blend;
    this.#values = { ...values };
    this.#course = course;
    if (goal.framed) this.#bounds.read(goal.framed);
    this.#origin = this.#bounds.centre.clone();
  }

  readSubject(target: Vector3): Vector3 | undefined {
    return this.goal.subject && target.addVectors(this.goal.subject, this.#shift);
  }

  advance(seconds: number): void {
    this.blend.elapsed += seconds;
    if (!(this.goal.framed && seconds > SHORTEST_FRAME && this.#bounds.read(this.goal.framed))) return;
    this.velocity.copy(this.#shift);
    this.velocity
      .subVectors(this.#shift.subVectors(this.#bounds.centre, this.#origin), this.velocity)
      .divideScalar(seconds);
  }

  pose(target: WorkingPose, ahead = 0): WorkingPose {
    const { done, share } = this.blend;
    target.copy(this.goal.pose);
    if (!done) this.#course.apply(target);
    target.position.addScaledVector(this.#shift, share).addScaledVector(this.velocity, share * ahead);
    return target;
  }

  mixValues(target: Record<string, number>): void {
    mixValues(this.#values, this.goal.values, this.blend.share, target);
  }
}
