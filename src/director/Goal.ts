import type { Vector3 } from 'three';
import type { Subject } from '../framing/subject.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { Values } from './Source.js';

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
