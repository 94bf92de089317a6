import type { Ray } from 'three';
import type { Solver } from './Solver.js';

/** How a turret's parts move: their limits, their speeds and their present pose. */
export interface Drive {
  /** Radians from rest. */
  readonly yawAngle: number;
  readonly pitchAngle: number;
  /** Whether the last `advance` ended exactly on the goal. */
  readonly arrived: boolean;
  /** Makes the solver's aim the goal, or the nearest that the limits allow. Returns whether that goal is a hit. */
  engage(solver: Solver): boolean;
  /** Makes the rest pose the goal. */
  standDown(): void;
  /** Moves toward the goal for `delta` seconds, if that is above 0, and writes to the scene. Returns whether anything moved. */
  advance(delta: number): boolean;
  /** The muzzle and the bore's direction now, in mount space. */
  getBore(target: Ray): Ray;
}
