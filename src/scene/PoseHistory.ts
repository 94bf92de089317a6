import { WorkingPose } from './Pose.js';

/** No velocity can be measured over fewer seconds than this. */
export const SHORTEST_FRAME = 1e-7;

/** The last three poses of an object, which tell how it is moving. They are worked out in a ring, so none is copied. */
export class PoseHistory {
  readonly #ring = Array.from({ length: 4 }, () => ({ pose: new WorkingPose(), delta: 0 }));
  #index = 0;

  /** The pose to fill in for the frame that is under way. */
  get draft(): WorkingPose {
    return this.#ring[this.#index].pose;
  }

  /** The pose of some frames ago, from 1 to 3, and the seconds that led up to it: 0 if it did not follow from the last. */
  back(frames: number): { readonly pose: WorkingPose; readonly delta: number } {
    return this.#ring[(this.#index - frames) & 3];
  }

  /** Makes the draft the latest pose, after a frame of `delta` seconds. With 0, the object starts afresh there, at rest. */
  commit(delta: number): void {
    this.#ring[this.#index].delta = delta;
    this.#index = (this.#index + 1) & 3;
  }
}
