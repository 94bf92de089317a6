import type { Vector3 } from 'three';
import type { ModifierFrame } from '../scene/Modifier.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Shot } from './Shot.js';

/** The order of a player's stages. Those before `SPACE` work in the path's coordinates, and the rest in the parent's. */
export const INERTIA = 0;
export const AIM = 1;
export const LOOK = 2;
export const SPACE = 3;
export const SHAKE = 4;
export const MODIFIERS = 5;
export const HAND_OVER = 6;
export const TRAILERS = 7;
export const SCROLL = 8;

/** What the stages know of the pose that is being worked out. */
export interface StageFrame extends ModifierFrame {
  shot: Shot;
  cursor: TimeSample;
  /** Whether the pose is for the object. If not, it is only asked about, and must leave no trace. */
  isShown: boolean;
  /** Whether objects that others have moved are taken back. */
  insists: boolean;
  /** Whether the rotation is the player's, and not the object's own. A stage that aims sets it. */
  turns: boolean;
  /** A stage sets it if it has moved some other object. */
  moved: boolean;
}

/** One of the library's own modifiers. A player has it only while it is in use. */
export interface Stage {
  /** Whether it sets the whole rotation, so that the shot need not. */
  readonly aims?: boolean;
  /** Lets some seconds pass, and reads what is live. It comes first, so that bad input stops a call before it moves anything. */
  prepare?(delta: number): void;
  apply(pose: WorkingPose, frame: StageFrame): void;
  /** Drops what depends on where the object has been, after a seek. */
  reset?(): void;
  /** The point that the view faces after this stage, in the path's coordinates, given the one that it faced before. */
  subjectAfter?(before: Vector3 | undefined): Vector3 | undefined;
}
