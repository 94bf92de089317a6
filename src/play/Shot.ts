import type { Aim } from '../aim/Aim.js';
import type { WorkingPose } from '../scene/Pose.js';
import { hasKeyedValues, KeyedValues } from '../timing/KeyedValues.js';
import type { KeySpacing } from '../timing/KeySpacing.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';

/**
 * A pose, in the path's coordinates, for every time. It has no history, needs no object and never changes, so it stays
 * valid after its path is edited, and any number of followers can share it.
 */
export class Shot {
  readonly timing: Timing;
  readonly aim: Aim;
  readonly #spacing: KeySpacing | undefined;
  readonly #values: KeyedValues | undefined;

  /** It needs a `spacing` if anything blends from waypoint to waypoint, or if the path has cuts. */
  constructor(timing: Timing, aim: Aim, spacing: KeySpacing | undefined) {
    this.timing = timing;
    this.aim = aim;
    this.#spacing = spacing;
    if (spacing && hasKeyedValues(timing.geometry)) this.#values = new KeyedValues(timing.geometry, spacing);
  }

  /** Fills in a cursor from its time, and the pose and named values there. The rotation is set only if it is wanted, and the aim `turns`. */
  sample(cursor: TimeSample, pose: WorkingPose, values: Record<string, number>, wantsRotation = true): void {
    this.locate(cursor);
    pose.fov = pose.zoom = 0;
    this.#values?.sample(cursor, pose, values);
    if (wantsRotation && this.aim.turns) this.aim.sample(cursor, pose);
    else pose.position.copy(this.aim.place(cursor));
  }

  /** Fills in a cursor from its time. */
  locate(cursor: TimeSample): TimeSample {
    this.timing.sample(cursor);
    this.#spacing?.sampleLeg(cursor);
    return cursor;
  }

  /** Removes the named values that its waypoints do not give. */
  dropOtherValues(values: Record<string, number>): void {
    for (const name in values) if (!this.#values?.names.includes(name)) delete values[name];
  }
}
