import { Vector3 } from 'three';

const MOST_STEPS = 60;
/** A shell has arrived when it is short of the target by no more than this share of the way. */
const ARRIVED = 1e-10;

const STILL = /* @__PURE__ */ new Vector3();

/** How shells fly. Everything here is in world space. */
export interface Ballistics {
  /** Units a second, out of the muzzle. */
  readonly projectileSpeed: number;
  readonly gravity: Vector3;
}

/**
 * Returns the seconds to the earliest hit on a steady target, which is the low arc. `aimPoint` gets where the target
 * will be, raised by the shell's drop. With no hit it returns `Infinity`, and aims where the target is, or at most range.
 */
export function aimShell(
  shell: Ballistics,
  muzzle: Vector3,
  position: Vector3,
  velocity: Vector3,
  aimPoint: Vector3,
): number {
  const time = intercept(shell, muzzle, position, velocity, aimPoint);
  if (time < Infinity || intercept(shell, muzzle, position, STILL, aimPoint) < Infinity) return time;
  // The longest throw halves the angle between the target and straight up.
  const ratio = position.distanceToSquared(muzzle) / shell.gravity.lengthSq();
  aimPoint.copy(position).addScaledVector(shell.gravity, ratio < Infinity ? -Math.sqrt(ratio) : 0);
  return Infinity;
}

/**
 * Finds the first t at which the aim point, position + velocity·t − gravity·t²/2, is speed·t from the muzzle.
 * Measured along the present line of sight, that distance is a quadratic in t and never more than the true one. So a
 * step to the quadratic's first root cannot skip a hit, and if it has no root then there is no hit.
 */
function intercept(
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
    if (!(advance > 0 && advance < 1e30)) return Infinity;
    time += advance;
  }
  return Infinity;
}
