import type { PathFollower, WaypointPath } from 'three-path-follower';
import { follow, type ShotContent } from '../ShotDocument.js';

/** Whether a closed path's list ends by repeating its first waypoint, which then stands for the closing leg. */
function endsInRepeat({ closed, waypoints }: WaypointPath): boolean {
  return closed && waypoints.length > 1 && waypoints[0].position.equals(waypoints[waypoints.length - 1].position);
}

/** Whether there is a leg from the last waypoint back to the first, which that one times. */
export const hasClosingLeg = (path: WaypointPath): boolean => path.closed && !endsInRepeat(path);

/** Whether the waypoints time every leg, so that a speed has no say, and a duration rescales the whole pass. */
function isFullyTimed(path: WaypointPath): boolean {
  const { waypoints } = path;
  const times = waypoints.map(({ time }) => time !== undefined);
  const [first, last] = [times.indexOf(true), times.lastIndexOf(true)];
  const isTimed = waypoints.map(({ duration, cut }, i) => duration || cut || (i > first && i <= last));
  return waypoints.length > 1 && isTimed.slice(hasClosingLeg(path) ? 0 : 1).every(Boolean);
}

/** When things happen in one pass of a shot, in seconds from the timeline's left end. It holds until the next edit. */
export class Schedule {
  /** Without its shake, which would drown the shot's own motion. */
  readonly follower: PathFollower;
  readonly duration: number;
  /** How much longer a hold lasts than it says. */
  readonly stretch: number = 1;
  /** A ping-pong's clock starts this long before its first pass. */
  readonly #lead: number = 0;

  constructor({ path, options }: ShotContent) {
    this.follower = follow({ path, options: { ...options, shake: null } });
    this.duration = this.follower.duration;
    if (options.duration && isFullyTimed(path)) {
      this.stretch = this.duration / follow({ path, options: { loop: options.loop } }).duration || 1;
    }
    if (this.follower.loop === 'pingpong' && path.waypoints.length) this.#lead = this.holdAt(0);
  }

  arrivalAt(index: number): number {
    return Math.max(this.follower.getWaypointTime(index) - this.#lead, 0);
  }

  /** Two passes of a ping-pong share the hold at either end. */
  holdAt(index: number): number {
    const { loop, path } = this.follower;
    const isShared = loop === 'pingpong' && (index === 0 || (index === path.waypoints.length - 1 && !path.closed));
    return (path.waypoints[index].hold ?? 0) * this.stretch * (isShared ? 0.5 : 1);
  }

  /** The seconds of the leg that arrives at a waypoint. For the first, that is any closing leg. */
  legBefore(index: number): number {
    const { path } = this.follower;
    if (index === 0 && !hasClosingLeg(path)) return 0;
    const from = (index || path.waypoints.length) - 1;
    return Math.max((index ? this.arrivalAt(index) : this.duration) - this.arrivalAt(from) - this.holdAt(from), 0);
  }

  timeAtDistance(distance: number): number {
    const { follower } = this;
    return distance < follower.path.length ? follower.getTimeAtDistance(distance) - this.#lead : this.duration;
  }
}
