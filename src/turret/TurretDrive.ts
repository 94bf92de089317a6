import type { Ray } from 'three';
import type { Engagement, Solution } from './solveAim.js';

/** How a turret's parts move: their limits, their speeds and their present pose. */
export interface TurretDrive {
  /** Radians from rest. */
  readonly yawAngle: number;
  readonly pitchAngle: number;
  /** Whether the last `advance` ended exactly on the goal. */
  readonly arrived: boolean;
  /**
   * Fills `solution` for one arc, works out the pose for it, and returns whether that is a hit within the limits.
   * Nothing changes. The pose holds good until the next call on any drive.
   */
  plan(engagement: Engagement, isHigh: boolean, solution: Solution): boolean;
  /** Seconds that it would take to turn to the planned pose. */
  timeToTurn(): number;
  /** Makes the planned pose the goal, or the nearest that the limits allow. */
  engage(solution: Solution): void;
  /** Makes the rest pose the goal. */
  standDown(): void;
  /** Moves toward the goal for `delta` seconds, if that is above 0, and writes to the scene. Returns whether anything moved. */
  advance(delta: number): boolean;
  /** The muzzle and the bore's direction now, in mount space. */
  getBore(target: Ray): Ray;
}
