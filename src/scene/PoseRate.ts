import { Vector3 } from 'three';
import type { Quat } from '../math/Quat.js';
import { Turn, type TurnAxes } from '../math/Turn.js';
import { WorkingPose } from './Pose.js';

/** A rate that grew by more than this factor in one frame shows a cut, not motion. */
const CUT = 10;

/** No velocity can be measured over fewer seconds than this. */
export const SHORTEST_FRAME = 1e-7;

const turn = /* @__PURE__ */ new Turn();
const nose = /* @__PURE__ */ new Vector3();

/** How fast a pose is changing, a second. A new one is at rest. */
export class PoseRate {
  velocity = new Vector3();
  turn = new Turn();
  /** The logarithms of the factors by which the fov and the zoom grow. */
  fov = 0;
  zoom = 0;
  /** The seconds over which it was measured. */
  delta = 1;
  /** Seconds until the turn would take the view just past straight up or down. */
  untilVertical = Infinity;

  /** Radians a second, roughly. */
  get turnRate(): number {
    return Math.abs(this.turn.yaw) + this.turn.body.length();
  }

  /** Carries a rotation on for some seconds, less a share that has `faded`. Its pitch levels off short of tipping over. */
  addTurn(target: Quat, up: Vector3, seconds: number, faded = 0): void {
    if (this.turn.yaw === 0 && this.turn.body.lengthSq() === 0) return;
    const limit = this.untilVertical;
    turn.yaw = this.turn.yaw * seconds;
    turn.body.copy(this.turn.body).multiplyScalar(limit < Infinity ? limit * Math.tanh(seconds / limit) : seconds);
    turn.scale(1 - faded).applyTo(target, up);
  }

  /** The same for a whole pose. */
  addTo(pose: WorkingPose, up: Vector3, seconds: number, faded = 0): WorkingPose {
    const lead = seconds * (1 - faded);
    pose.position.addScaledVector(this.velocity, lead);
    this.addTurn(pose.quaternion, up, seconds, faded);
    if (this.fov !== 0) pose.fov = Math.min(pose.fov * Math.exp(this.fov * lead), 179.9);
    if (this.zoom !== 0) pose.zoom *= Math.exp(this.zoom * lead);
    return pose;
  }
}

/** The last three poses of an object, which tell how it is moving, whoever moves it. */
export class PoseHistory {
  readonly #poses = [new WorkingPose(), new WorkingPose(), new WorkingPose()];
  /** The seconds that led up to each pose, or 0 if it did not follow from the one before. */
  readonly #deltas = [0, 0, 0];
  #latest = 0;

  /** The pose to fill in for a frame that took `delta` seconds. With 0, the object starts afresh from there, at rest. */
  next(delta: number): WorkingPose {
    this.#latest = (this.#latest + 1) % 3;
    this.#deltas[this.#latest] = delta;
    return this.#poses[this.#latest];
  }

  /** The motion over the last frame, or if that was a cut, over the one before. */
  measure(axes: TurnAxes): PoseRate {
    const motion = this.#motionInto(this.#latest, axes) ?? new PoseRate();
    const earlier = this.#motionInto((this.#latest + 2) % 3, axes) ?? motion;
    if (motion.velocity.length() > CUT * earlier.velocity.length()) motion.velocity = earlier.velocity;
    if (motion.turnRate > CUT * earlier.turnRate) motion.turn = earlier.turn;
    for (const key of ['fov', 'zoom'] as const) {
      if (Math.abs(motion[key]) > CUT * Math.abs(earlier[key])) motion[key] = earlier[key];
    }
    const rise = nose.copy(axes.nose.forward).applyQuaternion(this.#poses[this.#latest].quaternion).dot(axes.up);
    const sinking = motion.turn.body.dot(axes.nose.left);
    const room = Math.acos(Math.max(-1, Math.min(sinking > 0 ? -rise : rise, 0.995)));
    motion.untilVertical = room / Math.abs(sinking);
    return motion;
  }

  #motionInto(index: number, axes: TurnAxes): PoseRate | undefined {
    const [from, to, delta] = [this.#poses[(index + 2) % 3], this.#poses[index], this.#deltas[index]];
    if (delta === 0) return undefined;
    const motion = new PoseRate();
    motion.delta = delta;
    motion.velocity.subVectors(to.position, from.position).divideScalar(delta);
    if (!to.quaternion.equals(from.quaternion))
      motion.turn.between(from.quaternion, to.quaternion, axes).scale(1 / delta);
    motion.fov = Math.log(to.fov / from.fov || 1) / delta;
    motion.zoom = Math.log(to.zoom / from.zoom || 1) / delta;
    return motion;
  }
}
