import type { Object3D } from 'three';
import { WorkingPose } from '../scene/Pose.js';
import { PoseWriter } from '../scene/PoseWriter.js';

const pose = /* @__PURE__ */ new WorkingPose();

/** Sees the changes that `update` does not report: a seek or a cut between two frames, and the named values. */
export class ViewWatch {
  readonly #writer: PoseWriter;
  readonly #values: Readonly<Record<string, number>>;
  readonly #lastPose = new WorkingPose();
  readonly #lastValues: Record<string, number> = {};

  constructor(object: Object3D, values: Readonly<Record<string, number>>, lens?: Object3D) {
    this.#writer = new PoseWriter(object, lens);
    this.#values = values;
  }

  /** Whether the pose, the lens or a value differs from the last call. */
  hasChanged(): boolean {
    let changed = !this.#writer.read(pose).equals(this.#lastPose);
    this.#lastPose.copy(pose);
    for (const name in this.#values) {
      changed ||= this.#values[name] !== this.#lastValues[name];
      this.#lastValues[name] = this.#values[name];
    }
    return changed;
  }
}
