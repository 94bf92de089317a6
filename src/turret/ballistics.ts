import type { Vector3 } from 'three';

const MOST_STEPS = 60;
/** A shell has arrived when it is short of the target by no more than this share of the way. */
const ARRIVED = 1e-10;

/** How shells fly. Everything here is in world space. */
export interface Ballistics {
  /** Units a second, out of the muzzle. */
  readonly projectileSpeed: number;
  readonly gravity: Vector3;
}

/**
 * Returns the seconds to the earliest hit on a steady target, which is the low arc. `aimPoint` gets where the target
 * will be, raised by the shell's drop. With no hit it returns `Infinity`, and aims as if the target stood still.
 *
 * It finds the first t at which the aim point, position + velocity·t − gravity·t²/2, is speed·t from the muzzle.
 * Measured along the present line of sight, that distance is a quadratic in t and never more than the true one. So a
 * step to the quadratic's first root cannot skip a hit, and if it has no root then there is no hit.
 */
export function aimShell(
  shell: Ballistics,
  muzzle: Vector3,
  position: Vector3,
  velocity: Vector3,
  aimPoint: Vector3,
): number {
  const { projectileSpeed: speed, gravity } = shell;
  let time = 0;
  for (let step = 0; step < MOST_STEPS; step++) {
    const x = position.x - muzzle.x + (velocity.x - (gravity.x * time) / 2) * time;
    const y = position.y - muzzle.y + (velocity.y - (gravity.y * time) / 2) * time;
    const z = position.z - muzzle.z + (velocity.z - (gravity.z * time) / 2) * time;
    const distance = Math.sqrt(x * x + y * y + z * z);
    const shortfall = distance - speed * time;
    if (shortfall <= ARRIVED * distance) {
      aimPoint.set(muzzle.x + x, muzzle.y + y, muzzle.z + z);
      return time;
    }
    const pull = (gravity.x * x + gravity.y * y + gravity.z * z) / distance;
    const closing = speed - (velocity.x * x + velocity.y * y + velocity.z * z) / distance + pull * time;
    const advance = (2 * shortfall) / (closing + Math.sqrt(closing * closing + 2 * pull * shortfall));
    if (!(advance > 0 && advance < 1e30)) break;
    time += advance;
  }
  aimAtPoint(shell, muzzle, position, false, aimPoint);
  return Infinity;
}

/**
 * Returns the seconds of flight to a still point, and sets `aimPoint` above it by the shell's drop. The time solves
 * |point − muzzle − gravity·t²/2| = speed·t, a quadratic in t². Out of range it is that of the longest throw, which is
 * where the two arcs meet.
 */
export function aimAtPoint(
  shell: Ballistics,
  muzzle: Vector3,
  point: Vector3,
  isHigh: boolean,
  aimPoint: Vector3,
): number {
  const { projectileSpeed: speed, gravity } = shell;
  const x = point.x - muzzle.x;
  const y = point.y - muzzle.y;
  const z = point.z - muzzle.z;
  const distanceSq = x * x + y * y + z * z;
  const gravitySq = gravity.lengthSq();
  const middle = speed * speed + gravity.x * x + gravity.y * y + gravity.z * z;
  const leastSq = gravitySq * distanceSq;
  const isInRange = middle > 0 && middle * middle >= leastSq;
  const sum = isInRange ? middle + Math.sqrt(middle * middle - leastSq) : Math.sqrt(leastSq);
  const timeSq = (isHigh || !isInRange) && gravitySq > 0 ? (2 * sum) / gravitySq : (2 * distanceSq) / sum;
  aimPoint.copy(point).addScaledVector(gravity, gravitySq > 0 ? -timeSq / 2 : 0);
  return Math.sqrt(timeSq);
}
