import type { Vector3 } from 'three';
import { smoothstep } from '../../core/easings.js';
import { lerp } from '../../core/lerp.js';
import { wrapAngle } from '../../core/range.js';
import { Frame } from '../../math/Frame.js';
import { Quat } from '../../math/Quat.js';
import { Turn, type TurnAxes } from '../../math/Turn.js';
import { WorkingPose } from '../../scene/Pose.js';

const bearing = /* @__PURE__ */ new Frame();
const plain = /* @__PURE__ */ new Frame();
const start = /* @__PURE__ */ new Quat();
const end = /* @__PURE__ */ new Quat();
const turn = /* @__PURE__ */ new Turn();

/** An eased move from a fixed pose to one that may be moving, round a subject and never through it. */
export class PoseBlend {
  readonly #from = new WorkingPose();
  elapsed = 0;
  readonly #subject: Vector3;
  readonly #axes: TurnAxes;
  readonly #bearingAxes: TurnAxes;
  readonly #duration: number;
  /** The yaws last used, of the bearing and of the view. As the goal moves on past half a turn, the move must not switch sides. */
  #yaw = 0;
  #viewYaw = 0;
  #begun = false;

  constructor(from: WorkingPose, subject: Vector3, axes: TurnAxes, duration: number) {
    this.#from.copy(from);
    this.#subject = subject;
    this.#axes = axes;
    this.#bearingAxes = { up: axes.up, nose: plain };
    this.#duration = duration;
  }

  get done(): boolean {
    return this.elapsed >= this.#duration * (1 - 1e-12);
  }

  /** Draws `pose` back to where the move has got to on its way there. */
  apply(pose: WorkingPose): WorkingPose {
    if (this.done) return pose;
    const from = this.#from;
    const { up } = this.#axes;
    const share = smoothstep(this.elapsed / this.#duration);
    const radius = lerp(this.#bearingOf(from, start), this.#bearingOf(pose, end), share);

    this.#yaw += wrapAngle(turn.between(start, end, this.#bearingAxes).yaw - this.#yaw);
    turn.yaw = this.#yaw;
    pose.position.set(0, 0, -radius).applyQuaternion(turn.scale(share).applyTo(start, up)).add(this.#subject);

    turn.between(from.quaternion, pose.quaternion, this.#axes);
    this.#viewYaw += wrapAngle(turn.yaw - this.#viewYaw);
    // A view that turns much as the bearing does goes round the same way, and so stays on the subject.
    if (Math.abs(this.#viewYaw - this.#yaw) > 1.9 * Math.PI && !this.#begun)
      this.#viewYaw = this.#yaw + wrapAngle(turn.yaw - this.#yaw);
    this.#begun = true;
    turn.yaw = this.#viewYaw;
    turn.scale(share).applyTo(pose.quaternion.copy(from.quaternion), up);
    if (from.fov && pose.fov) pose.fov = lerp(from.fov, pose.fov, share);
    return pose;
  }

  /** Sets `target` to the level view from a pose's position to the subject, and returns the range. */
  #bearingOf({ position }: WorkingPose, target: Quat): number {
    const range = bearing.forward.subVectors(this.#subject, position).length();
    bearing.forward.normalize();
    bearing.level(this.#axes.up).toQuaternion(target);
    return range;
  }
}
