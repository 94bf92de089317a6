import { Vector3 } from 'three';

const MOST_STEPS = 60;
/** A shell has arrived when it is short of the target by no more than this share of the way. */
const ARRIVED = 1e-10;

const STILL = /* @__PURE__ */ new Vector3();
const aimPoint = /* @__PURE__ */ new Vector3();

/** A shell's flight to a target that moves steadily. Everything is in world space. */
export class Shot {
  /** Units a second. */
  speed = Infinity;
  readonly gravity = new Vector3();
  /** Seconds to the earliest hit, which is the low arc, or `Infinity` if there is none. */
  time = Infinity;

  /**
   * Sets `time`, and gives the point to lay the bore through: where the target will be, raised by what the shell will
   * drop. With no hit to be had, it aims where the target is now, or else as far as it can. Valid until the next call.
   */
  solve(muzzle: Vector3, position: Vector3, velocity: Vector3): Vector3 {
    if (this.#intercept(muzzle, position, velocity)) return aimPoint;
    if (!this.#intercept(muzzle, position, STILL)) this.#throwFarthest(muzzle, position);
    this.time = Infinity;
    return aimPoint;
  }

  /** The longest throw halves the angle between the target and straight up. */
  #throwFarthest(muzzle: Vector3, { x, y, z }: Vector3): void {
    const { gravity } = this;
    const rangeSq = (x - muzzle.x) ** 2 + (y - muzzle.y) ** 2 + (z - muzzle.z) ** 2;
    const ratio = rangeSq / (gravity.x ** 2 + gravity.y ** 2 + gravity.z ** 2);
    const lift = ratio < Infinity ? Math.sqrt(ratio) : 0;
    aimPoint.x = x - gravity.x * lift;
    aimPoint.y = y - gravity.y * lift;
    aimPoint.z = z - gravity.z * lift;
  }

  /**
   * Finds the first t at which the aim point, position + velocity·t − gravity·t²/2, is speed·t from the muzzle.
   * Measured along the present line of sight, that distance is a quadratic in t and never more than the true one. So a
   * step to the quadratic's first root cannot skip a hit, and if it has no root then there is no hit.
   */
  #intercept(muzzle: Vector3, position: Vector3, velocity: Vector3): boolean {
    const { speed, gravity } = this;
    let time = 0;
    for (let step = 0; step < MOST_STEPS; step++) {
      const x = position.x - muzzle.x + (velocity.x - (gravity.x * time) / 2) * time;
      const y = position.y - muzzle.y + (velocity.y - (gravity.y * time) / 2) * time;
      const z = position.z - muzzle.z + (velocity.z - (gravity.z * time) / 2) * time;
      const distance = Math.sqrt(x * x + y * y + z * z);
      const shortfall = distance - speed * time;
      if (shortfall <= ARRIVED * distance) {
        aimPoint.x = muzzle.x + x;
        aimPoint.y = muzzle.y + y;
        aimPoint.z = muzzle.z + z;
        this.time = time;
        return true;
      }
      const pull = (gravity.x * x + gravity.y * y + gravity.z * z) / distance;
      const closing = speed - (velocity.x * x + velocity.y * y + velocity.z * z) / distance + pull * time;
      const advance = (2 * shortfall) / (closing + Math.sqrt(closing * closing + 2 * pull * shortfall));
      if (!(advance > 0 && advance < 1e30)) return false;
      time += advance;
    }
    return false;
  }
}
