import type { Object3D } from 'three';
import { WorkingPose } from '../scene/Pose.js';
import { PoseWriter } from '../scene/PoseWriter.js';

const pose = /* @__PURE__ */ new WorkingPose();

/** An object that is moved, with its named values, and for a rig the camera inside it. */
export interface View {
  readonly object: Object3D;
  readonly values: Readonly<Record<string, number>>;
  readonly camera?: Object3D;
}

/** Sees the changes that a follower's or a director's `update` does not report: a seek, a cut, or new named values. */
export class ViewWatch {
  readonly #view: View;
  readonly #writer: PoseWriter;
  readonly #lastPose = new WorkingPose();
  readonly #lastValues: Record<string, number> = {};

  constructor(view: View) {
    this.#view = view;
    this.#writer = new PoseWriter(view.object);
  }

  /** Whether the pose, the lens or a value differs from the last call. */
  hasChanged(): boolean {
    const { object, values, camera = object } = this.#view;
    // A rig's camera is an option, which may be set or changed at any time.
    if (this.#writer.lens !== camera) this.#writer.lens = camera;
    let changed = !this.#writer.read(pose).equals(this.#lastPose);
    this.#lastPose.copy(pose);
    for (const name in values) {
      changed ||= values[name] !== this.#lastValues[name];
      this.#lastValues[name] = values[name];
    }
    return changed;
  }
}
