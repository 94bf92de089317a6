import type { Vector3 } from 'three';
import type { Subject } from '../framing/subject.js';
import type { ViewAxes } from '../scene/Orbit.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseRate } from '../scene/PoseRate.js';
import type { PoseWriter } from '../scene/PoseWriter.js';
import type { Lens, Margins } from '../scene/Viewport.js';
import type { Values } from './Source.js';

/** The camera as a flight finds it, in world coordinates. */
export interface Departure {
  readonly pose: WorkingPose;
  readonly motion: PoseRate;
  readonly values: Values;
  readonly axes: ViewAxes;
  readonly lens: Lens | undefined;
}

/** A subject, and the screen that it has to fit on. */
export interface Framed {
  readonly subject: Subject;
  readonly margins: Margins;
  readonly screen: PoseWriter;
}

/** The end of a flight. */
export interface Goal {
  readonly pose: WorkingPose;
  /** The point that it looks at, if one was named. */
  readonly subject?: Vector3;
  /** What it frames, and so moves along with. */
  readonly framed?: Framed;
  /** Whether the view left its rotation unsaid. */
  readonly hasNoAim?: boolean;
  readonly values: Values;
}
