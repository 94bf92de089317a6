import type { Vector3 } from 'three';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import { type Move, mixValues } from './Move.js';
import type { Source, Values } from './Source.js';

/** Shows a source, after a blend from the one before or from where the camera was going. */
export class Take implements Move {
  readonly source: Source;
  readonly blend: PoseBlend;
  /** The source before, for as long as it is seen. */
  outgoing: Source | undefined;
  /** The camera's lens and values at the start, which stand in for any that a source lacks. */
  readonly #fov: number;
  readonly #zoom: number;
  readonly #values: Record<string, number>;
  #hasArrived = false;

  constructor(source: Source, outgoing: Source | undefined, blend: PoseBlend, values: Values) {
    this.source = source;
    this.outgoing = outgoing;
    this.blend = blend;
    this.#fov = blend.from.fov;
    this.#zoom = blend.from.zoom;
    this.#values = { ...values };
  }

  get subject(): Vector3 | undefined {
    return this.blend.done ? this.source.subject : undefined;
  }

  pose(target: WorkingPose): WorkingPose {
    const { blend } = this;
    this.source.read(target);
    if (this.#hasArrived) return target;
    this.#hasArrived = blend.done;
    if (blend.done) this.outgoing = undefined;
    if (this.outgoing) this.#fillLens(this.outgoing.read(blend.from));
    return blend.apply(this.#fillLens(target));
  }

  mixValues(target: Record<string, number>): void {
    if (this.outgoing) {
      Object.assign(this.#values, this.outgoing.values);
      Object.assign(target, this.outgoing.values);
    }
    mixValues(this.#values, this.source.values, this.blend.share, target);
  }

  #fillLens(pose: WorkingPose): WorkingPose {
    pose.fov ||= this.#fov;
    pose.zoom ||= this.#zoom;
    return pose;
  }
}
