import { Vector3 } from 'three';
import { aimAtPoint, type Ballistics } from './ballistics.js';
import type { Trajectory } from './Trajectory.js';

const MOST_STEPS = 60;
/** A flight time is found when it is right to this share of itself. */
const ON_TIME = 1e-8;

/**
 * Finds where to aim a shell, for any trajectory and either arc. It looks for the time at which the flight to where the
 * target will then be takes just that long. Asked again for a muzzle nearby, it goes on from its last answer.
 */
export class ImpactSearch {
  /** The time last tried, and where the target will be then. */
  #time = 0;
  readonly #place = new Vector3();
  /** How fast the wait changes with the time. The wait is how much longer the flight takes than the time tried. */
  #slope = -1;

  /** Starts again from now. */
  start({ position }: Trajectory): void {
    this.#time = 0;
    this.#place.copy(position);
    this.#slope = -1;
  }

  /** Returns the seconds to the hit, or `Infinity`, and sets `aimPoint`. */
  aim(shell: Ballistics, muzzle: Vector3, trajectory: Trajectory, isHigh: boolean, aimPoint: Vector3): number {
    const place = this.#place;
    // Secant steps, kept between the times known to be too early and too late.
    let early = 0;
    let late = Infinity;
    let time = this.#time;
    let wait = aimAtPoint(shell, muzzle, place, isHigh, aimPoint) - time;
    for (let step = 0; step < MOST_STEPS && Math.abs(wait) > ON_TIME * time; step++) {
      if (wait > 0) early = time;
      else late = time;
      let next = time - wait / this.#slope;
      if (late === Infinity) next = next > early ? Math.min(next, time + Math.max(wait, time)) : time + wait;
      else if (!(next > early && next < late)) next = (early + late) / 2;
      const nextWait = aimAtPoint(shell, muzzle, trajectory.at(next, place), isHigh, aimPoint) - next;
      this.#slope = (nextWait - wait) / (next - time);
      time = next;
      wait = nextWait;
    }
    this.#time = time;
    const isInRange = aimPoint.distanceTo(muzzle) <= shell.projectileSpeed * (time + wait) * (1 + ON_TIME);
    if (isInRange && Math.abs(wait) <= ON_TIME * time) return time + wait;
    this.start(trajectory);
    aimAtPoint(shell, muzzle, place, isHigh, aimPoint);
    return Infinity;
  }
}
