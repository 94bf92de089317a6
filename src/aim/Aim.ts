import type { Vector3 } from 'three';
import type { ModelAxes } from '../scene/ModelAxes.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Placement } from './Placement.js';

/** Where a shot puts its object, and how that faces. This plain one leaves the facing as it is. */
export class Aim {
  readonly placement: Placement;
  /** The direction that it stays level about, and the model's own axes. */
  readonly up: Vector3;
  readonly nose: ModelAxes;
  /** Whether it sets the rotation, and whether the waypoints' keys give that. */
  readonly turns: boolean = false;
  readonly isKeyed: boolean = false;

  constructor(placement: Placement, nose: ModelAxes) {
    this.placement = placement;
    this.up = placement.frames.up;
    this.nose = nose;
  }

  /** The position at a sampled time, which is also left in its `place`. */
  place(cursor: TimeSample): Vector3 {
    return this.placement.place(cursor, cursor.place);
  }

  /** Sets a pose's position and rotation. It is called only if the aim `turns`. */
  sample(_cursor: TimeSample, _pose: WorkingPose): void {}

  /** The point that the waypoints look at, if they have one, in a vector that the next call overwrites. */
  subjectAt?(cursor: TimeSample, share?: (between: number) => number): Vector3 | undefined;
}
