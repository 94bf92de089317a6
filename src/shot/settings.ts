import type { Vector3 } from 'three';
import type { Easing, EasingName } from '../core/easings.js';

/** What happens at the end of a pass. */
export type LoopMode = 'once' | 'repeat' | 'pingpong' | 'wait';
/** Where the object faces: as the waypoints say, along the path, along its heading only, or as it already does. */
export type OrientationMode = 'waypoints' | 'path' | 'yaw' | 'none';
/** How the object turns between the waypoints' orientations. */
export type RotationMode = 'smooth' | 'slerp' | 'blend';

/** The follower's options that a shot is planned from. One whose default depends on the path stays undefined. */
export interface ShotOptions {
  speed: number | undefined;
  duration: number | undefined;
  loop: LoopMode | undefined;
  easing: EasingName | Easing;
  acceleration: number | undefined;
  lateralAcceleration: number | undefined;
  turnSpeed: number;
  orientation: OrientationMode | undefined;
  rotation: RotationMode;
  lookAhead: number;
  wheelbase: number;
  bank: number;
  offset: Vector3 | undefined;
}

/** Those options, and what a shot has to know of the thing that moves. */
export interface ShotSettings extends Readonly<ShotOptions> {
  /** The model's nose and top, in its own coordinates. */
  readonly nose: Vector3;
  readonly top: Vector3;
  /** A camera's turn rate has no step, and where the path sets no `up` it is level about its `top`. */
  readonly isCamera: boolean;
}

/** The defaults that depend on nothing. */
export const SHOT_DEFAULTS = {
  easing: 'linear',
  turnSpeed: Math.PI,
  rotation: 'smooth',
  lookAhead: 0,
  wheelbase: 0,
  bank: 0,
} as const;

/** Whether two sets of settings agree on some of them. */
export function agreeOn(names: readonly (keyof ShotSettings)[], a: ShotSettings, b: ShotSettings): boolean {
  return names.every(
    (name) => a[name] === b[name] || (b[name] && (a[name] as Vector3 | undefined)?.equals?.(b[name] as Vector3)),
  );
}
