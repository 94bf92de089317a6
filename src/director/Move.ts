import type { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import { motionBetween, type PoseRate } from '../scene/PoseRate.js';
import type { Source, Values } from './Source.js';

/** The seconds over which a move's velocity is measured. */
const INSTANT = 1e-6;

/** What a director is doing: a flight to a view, or showing a source. */
export interface Move {
  /** It keeps the move's time. */
  readonly blend: PoseBlend;
  /** A source whose follower has yet to be updated in this frame. */
  readonly unplayed?: Source;
  /** Whether what it shows has just jumped. */
  readonly hasJumped?: boolean;
  /** The world point that the camera is looking at, if known. Between two points, `ease` reshapes the share of the second. */
  readSubject(target: Vector3, ease?: (share: number) => number): Vector3 | undefined;
  /** Lets some seconds pass, once the sources have moved. */
  advance(seconds: number): void;
  /** The world pose at the blend's `elapsed`, with its sources carried on some seconds `ahead`. */
  pose(target: WorkingPose, ahead?: number): WorkingPose;
  /** Writes the values at that time into `target`. */
  mixValues(target: Record<string, number>): void;
}

/** How a move has the camera moving right now. A whole frame would give its mean, which depends on the frame rate. */
export function motionOf(move: Move, axes: ViewAxes): PoseRate {
  const { blend } = move;
  const { elapsed } = blend;
  blend.elapsed += INSTANT;
  const next = move.pose(new WorkingPose(), INSTANT);
  blend.elapsed = elapsed;
  return motionBetween(move.pose(new WorkingPose()), next, INSTANT, axes);
}

/** Blends named numbers into `target`. One that the goal lacks stays as it is, and a new one appears at once. */
export function mixValues(from: Values, to: Values, share: number, target: Record<string, number>): void {
  for (const name in to) target[name] = Object.hasOwn(from, name) ? lerp(from[name], to[name], share) : to[name];
}
