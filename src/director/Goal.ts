import type { Vector3 } from 'three';
import type { Subject } from '../framing/subject.js';
import type { ViewAxes } from '../scene/Orbit.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseRate } from '../scene/PoseRate.js';
import type { Lens } from '../scene/Viewport.js';
import type { Values } from './Source.js';

/** The camera as a flight finds it, in world coordinates. */
export interface Departure {
  readonly pose: WorkingPose;
  readonly motion: PoseRate;
  readonly values: Values;
  readonly axes: ViewAxes;
  readonly lens: Lens | undefined;
}

/** The end of a flight. */
export interface Goal {
  readonly pose: WorkingPose;
  /** The point that it looks at, if one was named. */
  readonly subject?: Vector3;
  /** What it frames, and so moves along with. */
  readonly framed?: Subject;
  /** Whether the view left its rotation unsaid. */
  readonly hasNoAim?: boolean;
  readonly values: Values;
}
