import type { Vector3 } from 'three';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import { type Move, mixValues } from './Move.js';
import type { Goal } from './readView.js';
import type { Values } from './Source.js';
import type { WayRound } from './WayRound.js';

/** A move to a view that stands still. */
export class Flight implements Move {
  readonly goal: Goal;
  readonly blend: PoseBlend;
  readonly #values: Values;
  readonly #wayRound: WayRound | undefined;

  constructor(goal: Goal, blend: PoseBlend, values: Values, wayRound?: WayRound) {
    this.goal = goal;
    this.blend = blend;
    this.#values = { ...values };
    this.#wayRound = wayRound;
  }

  readSubject(target: Vector3): Vector3 | undefined {
    return this.goal.subject && target.copy(this.goal.subject);
  }

  advance(seconds: number): void {
    this.blend.elapsed += seconds;
  }

  pose(target: WorkingPose): WorkingPose {
    const { blend } = this;
    blend.apply(target.copy(this.goal.pose));
    if (!blend.done) this.#wayRound?.apply(blend.elapsed, target);
    return target;
  }

  mixValues(target: Record<string, number>): void {
    mixValues(this.#values, this.goal.values, this.blend.share, target);
  }
}
