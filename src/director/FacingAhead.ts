import { smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { wrapAngle } from '../core/range.js';
import type { Quat } from '../math/Quat.js';
import { Gaze } from '../path/Gaze.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import type { ViewAxes } from '../scene/Orbit.js';
import type { WorkingPose } from '../scene/Pose.js';
import { turnLevel } from './turnLevel.js';
import type { Facing } from './WayRound.js';

/** The view faces a place this share of the way on. */
const REACH = 0.08;
/** The seconds that it takes to change its rate of turn. */
const EASING = 0.5;

/** Turns a flight to face along its way. The blend from view to view still gives the roll, and the turn rate that it starts with. */
export class FacingAhead implements Facing {
  readonly gaze: Gaze;
  readonly #axes: ViewAxes;

  /** `rate` is the fastest that the view may turn, in radians a second. */
  constructor(way: WaypointPath, start: Quat, goal: Quat, axes: ViewAxes, seconds: number, rate: number) {
    const { up, nose } = axes;
    const [first, last] = [start, goal].map((rotation) => {
      const [forward, left] = [nose.forward, nose.left].map((own) => own.clone().applyQuaternion(rotation));
      // A view straight down has the heading of its top.
      return forward.addScaledVector(left.cross(up), 1e-6);
    });
    const distanceAt = (share: number): number => way.length * smoothstep(share);
    this.gaze = new Gaze({
      way,
      distanceAt,
      first,
      last,
      up,
      reach: REACH * way.length,
      mostTurn: rate * seconds,
      steps: seconds / EASING,
    });
    this.#axes = axes;
  }

  /** Turns the blend's rotation at a share of the flight's time. */
  apply(share: number, { quaternion: rotation }: WorkingPose): void {
    const { yaw, pitch } = this.gaze;
    const eased = smoothstep(share);
    const higher = pitch.at(share) - lerp(pitch.at(0), pitch.at(1), eased);
    const further = yaw.at(share) - yaw.at(0) - eased * wrapAngle(yaw.at(1) - yaw.at(0));
    turnLevel(rotation, further, higher, this.#axes);
  }
}
