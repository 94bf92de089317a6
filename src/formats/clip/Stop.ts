import type { Pose } from '../../scene/Pose.js';

/** A moment of a clip that becomes a waypoint. */
export interface Stop {
  readonly time: number;
  readonly pose: Pose;
  /** Whether the clip has a key here, so that its speed may change at once. */
  readonly isKey: boolean;
}

/**
 * The seconds that a jump takes, if it lands at `time`. That is well under the float32 rounding of a key's time, so a
 * frame that falls just before a step does not catch it halfway, and well over the rounding of a double.
 */
export const instantAt = (time: number): number => 1e-9 * Math.max(time, 1e-3);

/** Whether the leg between two stops is a jump, too short to be looked into. */
export const isJump = (from: Stop, to: Stop): boolean => to.time - from.time < 2 * instantAt(to.time);
