import { Quat } from '../math/Quat.js';
import type { Stage, StageFrame } from '../play/Stage.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseWriter } from '../scene/PoseWriter.js';

/** The camera's own lens and rotation. A shot that leaves one unsaid gets this, and not what the shot before it left. */
export class OwnView implements Stage {
  /** Counts the frames shown. A seek skips one, so a shot can tell whether it follows on from its last. */
  frames = 0;
  /** Set once any shot has a lens. Until then, the camera's is left alone. */
  isLensNeeded = false;
  /** Set while a blend is planned with copies of the shots' modifiers. */
  isRehearsing = false;
  /** Set when a shot's modifiers have found a subject that those copies did not, as when a model has loaded. */
  isPlanStale = false;
  /** The sequence's own option, for the shots that have none. */
  framedFor: number | undefined;
  readonly #quaternion = new Quat();
  readonly #writer: PoseWriter;
  readonly #own = { fov: 0, zoom: 0 };
  readonly #shown = { fov: -1, zoom: -1 };

  constructor(writer: PoseWriter) {
    this.#writer = writer;
    this.#quaternion.copy(writer.object.quaternion);
  }

  /** Takes on a lens that the program has set since the last frame. */
  read(): void {
    if (!this.isLensNeeded) return;
    const { fov, zoom } = this.#writer;
    if (fov !== this.#shown.fov) this.#own.fov = fov;
    if (zoom !== this.#shown.zoom) this.#own.zoom = zoom;
  }

  fillLens(pose: WorkingPose): void {
    if (!this.isLensNeeded) return;
    // A blend would take a view with a fov to be in perspective.
    if (pose.fov && !this.#own.fov && this.#writer.lens) pose.fov = 0;
    pose.fov ||= this.#own.fov;
    pose.zoom ||= this.#own.zoom;
  }

  /** As a follower's first stage, it fills in both for those that come after. */
  apply(pose: WorkingPose, frame: StageFrame): void {
    this.fillLens(pose);
    if (!frame.turns) pose.quaternion.copy(this.#quaternion);
    frame.turns = true;
  }

  /** Notes a pose that is about to be written. */
  show(pose: WorkingPose): void {
    this.#shown.fov = pose.fov;
    this.#shown.zoom = pose.zoom;
    this.frames++;
  }
}
