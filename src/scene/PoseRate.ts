import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import type { Quat } from '../math/Quat.js';
import { Turn, type TurnAxes } from '../math/Turn.js';
import type { WorkingPose } from './Pose.js';
import type { PoseHistory } from './PoseHistory.js';

/** A rate that grew by more than this factor in one frame shows a cut, not motion. */
const CUT = 10;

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
  untilVertical?: number;
  /** Seconds within which it has to have died away, if there is no room for more. */
  untilRest?: number;

  /** Radians a second, roughly. */
  get turnRate(): number {
    return Math.abs(this.turn.yaw) + this.turn.body.length();
  }

  /** Carries a rotation on for some seconds, less a share that has `faded`. Its pitch levels off short of tipping over. */
  addTurn(target: Quat, up: Vector3, seconds: number, faded = 0): void {
    if (!this.turnRate) return;
    turn.yaw = this.turn.yaw * seconds;
    turn.body.copy(this.turn.body).multiplyScalar(levelOff(seconds, this.untilVertical));
    turn.scale(1 - faded).applyTo(target, up);
  }

  /** The same for a whole pose. */
  addTo(pose: WorkingPose, up: Vector3, seconds: number, faded = 0): WorkingPose {
    const lead = seconds * (1 - faded);
    pose.position.addScaledVector(this.velocity, lead);
    this.addTurn(pose.quaternion, up, seconds, faded);
    pose.fov = Math.min(pose.fov * Math.exp(this.fov * lead), 179.9);
    pose.zoom *= Math.exp(this.zoom * lead);
    return pose;
  }
}

/** Seconds that pass as they are at first, and come ever nearer to a limit. */
export function levelOff(seconds: number, limit = Infinity): number {
  return limit < Infinity ? limit * Math.tanh(seconds / limit) : seconds;
}

/** The motion over a history's last frame, or if that was a cut, over the one before. */
export function measureMotion(history: PoseHistory, axes: TurnAxes): PoseRate {
  const [latest, previous, earliest] = [1, 2, 3].map((frames) => history.back(frames));
  const earlier = previous.delta ? motionBetween(earliest.pose, previous.pose, previous.delta, axes) : undefined;
  return latest.delta ? motionBetween(previous.pose, latest.pose, latest.delta, axes, earlier) : new PoseRate();
}

/** The motion from one pose to the next. Any part of it that shows a cut is taken from the `earlier` motion. */
export function motionBetween(
  from: WorkingPose,
  to: WorkingPose,
  delta: number,
  axes: TurnAxes,
  earlier?: PoseRate,
): PoseRate {
  const motion = new PoseRate();
  motion.delta = delta;
  motion.velocity.subVectors(to.position, from.position).divideScalar(delta);
  if (!to.quaternion.equals(from.quaternion))
    motion.turn.between(from.quaternion, to.quaternion, axes).scale(1 / delta);
  if (earlier && motion.velocity.length() > CUT * earlier.velocity.length()) motion.velocity = earlier.velocity;
  if (earlier && motion.turnRate > CUT * earlier.turnRate) motion.turn = earlier.turn;
  for (const key of ['fov', 'zoom'] as const) {
    // A pose that sets no lens has 0 for it.
    const rate = from[key] && to[key] && Math.log(to[key] / from[key]) / delta;
    motion[key] = earlier && Math.abs(rate) > CUT * Math.abs(earlier[key]) ? earlier[key] : rate;
  }
  const rise = nose.copy(axes.nose.forward).applyQuaternion(to.quaternion).dot(axes.up);
  const sinking = motion.turn.body.dot(axes.nose.left);
  const room = Math.acos(clamp(sinking > 0 ? -rise : rise, -1, 0.995));
  motion.untilVertical = room / Math.abs(sinking);
  return motion;
}
