import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { Frame } from '../math/Frame.js';
import { Quat } from '../math/Quat.js';
import type { ModelAxes } from './ModelAxes.js';
import type { WorkingPose } from './Pose.js';
import type { PoseRate } from './PoseRate.js';
import { RotationBlend } from './RotationBlend.js';

/** The scene's up, and the axes of the object that looks. */
export interface ViewAxes {
  readonly up: Vector3;
  readonly nose: ModelAxes;
}

const frame = /* @__PURE__ */ new Frame();
const bearing = /* @__PURE__ */ new Quat();
const offset = /* @__PURE__ */ new Vector3();
const ahead = /* @__PURE__ */ new Vector3();

/** Sets `target` to the level view from a pose's position to a point. Straight up or down, it keeps the pose's heading. */
export function viewToward(point: Vector3, pose: WorkingPose, { up, nose }: ViewAxes, target: Quat): Quat {
  const { forward } = frame;
  if (forward.subVectors(point, pose.position).normalize().lengthSq() === 0) return target.copy(pose.quaternion);
  const isVertical = ahead.crossVectors(forward, up).lengthSq() < 1e-18;
  const top = isVertical ? ahead.copy(nose.left).applyQuaternion(pose.quaternion).cross(forward).negate() : up;
  return nose.align(frame.level(top), target);
}

/** Whether a point is within `tolerance` radians of the middle of a pose's view. */
export function isCentred(
  point: Vector3,
  pose: WorkingPose,
  { nose }: Pick<ViewAxes, 'nose'>,
  tolerance = 0.05,
): boolean {
  ahead.copy(nose.forward).applyQuaternion(pose.quaternion);
  return offset.subVectors(point, pose.position).angleTo(ahead) < tolerance;
}

/** The positions of a blend that goes round a subject and never through it. Between views that centre it, it stays centred. */
export class Orbit {
  readonly turn = new RotationBlend();
  readonly #subject: Vector3;
  readonly #axes: ViewAxes;
  readonly #motion: PoseRate;
  readonly #start = new Quat();
  readonly #range: number;
  /** Whether the view was held on the subject, so that its turn carries it on round. */
  readonly #circles: boolean;
  /** The part of the first velocity that such a turn does not explain. If it circles, this is in the bearing's own axes. */
  readonly #drift: Vector3;

  constructor(subject: Vector3, from: WorkingPose, motion: PoseRate, axes: ViewAxes) {
    this.#subject = subject;
    this.#axes = axes;
    this.#motion = motion;
    this.#range = from.position.distanceTo(subject);
    this.#circles = isCentred(subject, from, axes);
    this.#drift = motion.velocity.clone();
    viewToward(subject, from, axes, this.#start);
    if (!this.#circles) return;
    // Where the subject was a frame ago, as seen along the bearing of then, against where it is now.
    const { delta } = motion;
    motion.addTurn(bearing.copy(this.#start), axes.up, -delta);
    this.#drift.multiplyScalar(delta).add(subject).sub(from.position).applyQuaternion(bearing.invert());
    this.#drift.addScaledVector(axes.nose.forward, -this.#range).divideScalar(delta);
  }

  /** Sets `target` to the position a share of the way to `to`, with the first motion carried on for `coast` seconds. */
  place(to: WorkingPose, share: number, coast: number, target: Vector3): Vector3 {
    const axes = this.#axes;
    const range = lerp(this.#range, to.position.distanceTo(this.#subject), share);
    this.turn.mix(this.#start, viewToward(this.#subject, to, axes, bearing), share, axes, bearing);
    offset.copy(this.#drift).multiplyScalar(coast * (1 - share));
    if (this.#circles) {
      this.#motion.addTurn(bearing, axes.up, coast, share);
      offset.applyQuaternion(bearing);
    }
    return target
      .copy(axes.nose.forward)
      .applyQuaternion(bearing)
      .multiplyScalar(-range)
      .add(this.#subject)
      .add(offset);
  }
}
