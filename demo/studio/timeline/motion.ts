import { Quaternion } from 'three';
import type { PathFollower } from 'three-path-follower';

/** Rates at even steps through one pass: units and radians a second. */
export interface Motion {
  readonly speeds: number[];
  readonly turnRates: number[];
}

/** Measures how fast a follower moves and turns, from pairs of poses a moment apart. */
export function measureMotion(follower: PathFollower, count: number): Motion {
  const step = follower.duration / count;
  const moment = step / 16;
  const [from, to] = [follower.getPoseAt(0), follower.getPoseAt(0)];
  const turn = new Quaternion();
  const motion: Motion = { speeds: [], turnRates: [] };
  for (let i = 0; i < count; i++) {
    follower.getPoseAt((i + 0.5) * step, from);
    follower.getPoseAt((i + 0.5) * step + moment, to);
    // `angleTo` loses small angles to rounding.
    const { x, y, z, w } = turn.copy(from.quaternion).invert().multiply(to.quaternion);
    motion.speeds.push(from.position.distanceTo(to.position) / moment);
    motion.turnRates.push((2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w))) / moment);
  }
  return motion;
}
