import type { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import type { Values } from './Source.js';

/** What a director is doing: a flight to a view, or showing a source. */
export interface Move {
  /** Its clock. */
  readonly blend: PoseBlend;
  /** The world point that the camera is looking at, if known. */
  readonly subject: Vector3 | undefined;
  /** The world pose at the blend's `elapsed`. */
  pose(target: WorkingPose): WorkingPose;
  /** Writes the values at that time into `target`. */
  mixValues(target: Record<string, number>): void;
}

/** Blends named numbers into `target`. One that the goal lacks stays as it is, and a new one appears at once. */
export function mixValues(from: Values, to: Values, share: number, target: Record<string, number>): void {
  for (const name in to) target[name] = Object.hasOwn(from, name) ? lerp(from[name], to[name], share) : to[name];
}
