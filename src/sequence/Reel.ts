import { bisect } from '../math/search.js';
import { geometryOf } from '../path/BasePath.js';
import { WaypointPath } from '../path/WaypointPath.js';
import { ROUNDING } from '../timing/PassClock.js';
import type { LoopMode } from '../timing/settings.js';
import type { TimeSample } from '../timing/TimeSample.js';
import { Timing } from '../timing/Timing.js';

/**
 * A sequence's timing: that of a path which goes nowhere, and has a waypoint at each time when there is something to
 * report. So a player's own rules decide what fires, and when. Waypoint `n` stands for `times[n − 1]`.
 */
export class Reel extends Timing {
  /** The rising times at which the view jumps. */
  readonly cuts: readonly number[];

  constructor(times: readonly number[], duration: number, cuts: readonly number[], loop: LoopMode) {
    let reached = 0;
    const waypoints = [0, ...times, duration].map((time) => {
      const gap = Math.max(time - reached, 0);
      reached += gap;
      return { position: [0, 0, 0], duration: gap || undefined };
    });
    const settings = { speed: 1, loop, easing: 'linear', turnSpeed: Math.PI } as const;
    super(geometryOf(new WaypointPath(waypoints)), settings, { angleOn: () => 0 });
    this.cuts = cuts;
  }

  override takeAt({ easedTime, pass }: TimeSample): number {
    const { cuts, clock } = this;
    const take = bisect(cuts, easedTime + ROUNDING * clock.duration, -1, cuts.length - 1);
    return take + (clock.loop === 'repeat' ? pass * (cuts.length + 1) : 0);
  }
}
