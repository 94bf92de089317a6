import type { Object3D, Vector3 } from 'three';
import type { Easing } from '../core/easings.js';
import type { LiveAim } from '../modifiers/LiveAim.js';
import type { WaypointEvent } from '../play/Crossings.js';
import type { ModifierFrame } from '../scene/Modifier.js';
import type { WorkingPose } from '../scene/Pose.js';

/** A waypoint of one shot, and the seconds into that shot at which it is reached. */
export interface Arrival {
  readonly time: number;
  readonly event: WaypointEvent;
}

/** What a sequence has on the screen: one shot, or a blend into one. */
export interface Layer {
  /** The time on its own clock that it is asked about. */
  at: number;
  /** Its named values, as they were last sampled. */
  readonly values: Record<string, number>;
  /** The share of the view that `findSubject` last spoke for, if that was less than all of it. */
  readonly subjectShare?: number;
  /** What turns it to a live `lookAt`, if nothing changes the pose after that. A shot over it that watches the same thing need not read the scene again. */
  readonly plainAim?: LiveAim;
  /**
   * Fills in the whole pose, in the parent's coordinates. Its own modifiers run only for a frame that is `shown`.
   * `under` is what it is blended over, which has just been sampled.
   */
  sample(pose: WorkingPose, shown?: ModifierFrame, under?: Layer): void;
  /** The point that the last sample looks at, in the same coordinates, if it or its modifiers name one throughout. It may be in `target`. */
  readLookAt(target: Vector3): Vector3 | undefined;
  /** The world point that it looks at, if any. Between two points, `ease` reshapes the share of the second. */
  findSubject(target: Vector3, ease?: Easing): Vector3 | undefined;
  /** The aspect ratio whose width it keeps, given the sequence's `framedFor` and the screen's. */
  aspectFor(usual: number, screen: number): number;
}

/** What one shot of a sequence shows, on a clock that starts at 0. */
export interface Footage extends Layer {
  /** How long it lasts. */
  readonly seconds: number;
  /** The values that it has from other shots, where it names none of its own. */
  held?: Readonly<Record<string, number>>;
  /** Puts the scene as it is at a time on this clock, if the sequence can. */
  animate?: (at: number) => void;
  /** The object about whose up its views are level, or `null` for the world. By default, the camera's parent. */
  readonly space?: Object3D | null;
  readonly framedFor?: number;
  /** Whether no space, shake or modifier changes its aimed pose, so that a view which is planned to face its point always does. */
  readonly isPlain?: boolean;
  /** Whether it has modifiers that a blend can be planned with. */
  readonly canRehearse?: boolean;
  /** Whether it depends on more than the time. */
  readonly isLive: boolean;
  /** The times at which it jumps. */
  readonly cuts: readonly number[];
  /** Takes in any edit of its path, and returns whether there was one. */
  refresh(): boolean;
  /** The waypoints that are reached as its clock runs one way, ±1, by rising time. */
  arrivals(direction: number): Arrival[];
}
