import { WorkingPose } from './Pose.js';

/** No velocity can be measured over fewer seconds than this. */
export const SHORTEST_FRAME = 1e-7;

/** The last three poses of an object, which tell how it is moving. They are worked out in place, so none is copied. */
export class PoseHistory {
  /** The pose to fill in for the frame that is under way. */
  draft = new WorkingPose();
  /** The latest, and the two before it. Each has the seconds that led up to it, or 0 if it did not follow from the last. */
  latest = { pose: new WorkingPose(), delta: 0 };
  previous = { pose: new WorkingPose(), delta: 0 };
  earliest = { pose: new WorkingPose(), delta: 0 };

  /** Makes the draft the latest pose, after a frame of `delta` seconds. With 0, the object starts afresh there, at rest. */
  commit(delta: number): void {
    const entry = this.earliest;
    const spare = entry.pose;
    entry.pose = this.draft;
    entry.delta = delta;
    this.draft = spare;
    this.earliest = this.previous;
    this.previous = this.latest;
    this.latest = entry;
  }
}
