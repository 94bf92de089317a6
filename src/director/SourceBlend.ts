import { Vector3 } from 'three';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import { type Move, mixValues } from './Move.js';
import type { Source, Values } from './Source.js';

const earlier = /* @__PURE__ */ new Vector3();

/** Shows a source, after a blend from the one before or from where the camera was going. */
export class SourceBlend implements Move {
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

  get unplayed(): Source | undefined {
    return this.outgoing?.owed !== undefined ? this.outgoing : this.source.owed !== undefined ? this.source : undefined;
  }

  /** Has the followers among its sources owed some seconds. */
  owe(seconds: number): void {
    if (this.source.follower) this.source.owed = seconds;
    if (this.outgoing?.follower) this.outgoing.owed = seconds;
  }

  readSubject(target: Vector3, ease?: (share: number) => number): Vector3 | undefined {
    const from = this.outgoing?.follower?.readSubject(earlier, ease);
    const to = this.source.follower?.readSubject(target, ease);
    return this.blend.done ? to : from && to?.lerp(from, 1 - this.blend.share);
  }

  advance(seconds: number): void {
    this.blend.elapsed += seconds;
    this.outgoing?.record(seconds);
    this.source.record(seconds);
  }

  pose(target: WorkingPose, ahead = 0): WorkingPose {
    const { blend } = this;
    this.source.recall(target, ahead);
    if (this.#hasArrived) return target;
    this.#hasArrived = blend.done && !ahead;
    if (this.#hasArrived) this.outgoing = undefined;
    if (this.outgoing) this.#fillLens(this.outgoing.recall(blend.from, ahead));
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
