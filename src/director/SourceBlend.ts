import { Vector3 } from 'three';
import { falloff } from '../math/falloff.js';
import { type Grip, gripBetween, keepToSubject, type View } from '../scene/keepToSubject.js';
import type { ModelAxes } from '../scene/ModelAxes.js';
import { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import { type Move, mixValues } from './Move.js';
import type { Source } from './Source.js';

/** A blend from where the camera was going takes this share of its time to get hold of the subject. */
const CATCHING = 0.3;

const travel = /* @__PURE__ */ new Vector3();

/** What a blend leaves: a source that goes on being seen, or else a camera that may have been looking at a point. */
export interface Outgoing {
  readonly source?: Source;
  readonly lookAt?: Vector3;
  /** A copy of the camera's values, for the blend to keep. */
  readonly values: Record<string, number>;
}

/** Shows a source, after a blend from the one before or from where the camera was going. */
export class SourceBlend implements Move {
  readonly source: Source;
  readonly blend: PoseBlend;
  /** The source before, for as long as it is seen. */
  #outgoing: Source | undefined;
  readonly #nose: ModelAxes;
  /** The two ends. Each names a point throughout, or never, so that the blend has no step. */
  readonly #from: View;
  readonly #to: View;
  /** How far the two ends showed one subject at the start, from 0 to 1. */
  readonly #shared: number;
  readonly #grip: Grip;
  /** The camera's lens and values at the start, which stand in for any that a source lacks. */
  readonly #fov: number;
  readonly #zoom: number;
  readonly #values: Record<string, number>;
  #hasArrived = false;

  constructor(source: Source, outgoing: Outgoing, blend: PoseBlend, nose: ModelAxes) {
    this.source = source;
    this.#outgoing = outgoing.source;
    this.blend = blend;
    this.#nose = nose;
    this.#fov = blend.from.fov;
    this.#zoom = blend.from.zoom;
    this.#values = outgoing.values;
    this.#from = { pose: new WorkingPose().copy(blend.from), lookAt: outgoing.lookAt };
    this.#to = {
      pose: this.#fillLens(source.recall(new WorkingPose())),
      lookAt: source.hasSubject ? source.recallSubject(new Vector3()) : undefined,
    };
    this.#grip = gripBetween(this.#from, this.#to, nose);
    // Where two bare lines of sight cross is too unsteady to go by, with no way to see how they will turn.
    this.#shared = (this.#from.lookAt ?? this.#to.lookAt) ? this.#grip.place : 0;
  }

  get unplayed(): Source | undefined {
    if (this.#outgoing?.owed !== undefined) return this.#outgoing;
    return this.source.owed === undefined ? undefined : this.source;
  }

  get hasJumped(): boolean {
    return this.source.hasJumped || !!this.#outgoing?.hasJumped;
  }

  /** Notes that each of its sources that has a follower is to be updated by some seconds. */
  owe(seconds: number): void {
    if (this.source.follower) this.source.owed = seconds;
    if (this.#outgoing?.follower) this.#outgoing.owed = seconds;
  }

  readSubject(target: Vector3, ease?: (share: number) => number): Vector3 | undefined {
    const to = this.source.readSubject(target, ease);
    if (this.blend.done) return to;
    const from = this.#from.lookAt;
    if (from && to) return to.lerp(from, 1 - (ease ? ease(this.blend.share) : this.blend.share));
    // An end that names no point may still be looking at the other's.
    return this.#shared > 0.5 ? (to ?? (from && target.copy(from))) : undefined;
  }

  advance(seconds: number): void {
    this.blend.elapsed += seconds;
    this.#outgoing?.record(seconds);
    this.source.record(seconds);
  }

  pose(target: WorkingPose, ahead = 0): WorkingPose {
    const { blend } = this;
    this.source.recall(target, ahead);
    if (this.#hasArrived) return target;
    this.#hasArrived = blend.done && !ahead;
    if (this.#hasArrived) this.#outgoing = undefined;
    this.#fillLens(target);
    if (blend.done) return target;
    this.#readEnds(target, ahead);
    const grip = this.#grip;
    grip.place = this.#shared * (this.#outgoing ? 1 : falloff(blend.elapsed / blend.duration, CATCHING, 0));
    blend.apply(target);
    if (grip.place) keepToSubject(target, this.#from, this.#to, blend.share, this.#nose, grip);
    return target;
  }

  mixValues(target: Record<string, number>): void {
    if (this.#outgoing) {
      Object.assign(this.#values, this.#outgoing.values);
      Object.assign(target, this.#outgoing.values);
    }
    mixValues(this.#values, this.source.values, this.blend.share, target);
  }

  #readEnds(goal: WorkingPose, ahead: number): void {
    const from = this.#from;
    const to = this.#to;
    to.pose.copy(goal);
    travel.set(0, 0, 0);
    if (to.lookAt) travel.sub(to.lookAt).add(this.source.recallSubject(to.lookAt, ahead));
    if (this.#outgoing) {
      from.pose.copy(this.#fillLens(this.#outgoing.recall(this.blend.from, ahead)));
      if (from.lookAt) this.#outgoing.recallSubject(from.lookAt, ahead);
    } else {
      // A view that no source keeps up goes along with the subject that it shares.
      from.pose.position.addScaledVector(travel, this.#shared);
      from.lookAt?.addScaledVector(travel, this.#shared);
    }
  }

  #fillLens(pose: WorkingPose): WorkingPose {
    pose.fov ||= this.#fov;
    pose.zoom ||= this.#zoom;
    return pose;
  }
}
