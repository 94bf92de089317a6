import type { Matrix4, Ray } from 'three';
import type { Solution } from './solveAim.js';

// Offsets of the vectors in a sight: the mount's axes in the world, and the point to aim at in mount space.
// One flat array is quicker on every update than three's vectors and matrices.
const X_AXIS = 0;
const Y_AXIS = 3;
const Z_AXIS = 6;
const POINT = 9;
const SIZE = 12;

/** Where a turret should have pointed at one update, kept so that its error need not be measured until it is wanted. */
export class Sight {
  readonly #seen = Array.from({ length: SIZE }, () => 0);
  #isValid = false;

  /** `mount` leads from mount space to the world. */
  take({ point, isValid }: Solution, { elements }: Matrix4): this {
    const seen = this.#seen;
    for (let i = 0; i < 3; i++) {
      seen[X_AXIS + i] = elements[i];
      seen[Y_AXIS + i] = elements[4 + i];
      seen[Z_AXIS + i] = elements[8 + i];
    }
    seen[POINT] = point.x;
    seen[POINT + 1] = point.y;
    seen[POINT + 2] = point.z;
    this.#isValid = isValid;
    return this;
  }

  /** The angle in the world between a bore, given in mount space, and the way from its muzzle to the point. */
  errorOf({ origin, direction }: Ray): number {
    const seen = this.#seen;
    const x = seen[POINT] - origin.x;
    const y = seen[POINT + 1] - origin.y;
    const z = seen[POINT + 2] - origin.z;
    const sightX = seen[X_AXIS] * x + seen[Y_AXIS] * y + seen[Z_AXIS] * z;
    const sightY = seen[X_AXIS + 1] * x + seen[Y_AXIS + 1] * y + seen[Z_AXIS + 1] * z;
    const sightZ = seen[X_AXIS + 2] * x + seen[Y_AXIS + 2] * y + seen[Z_AXIS + 2] * z;
    const boreX = seen[X_AXIS] * direction.x + seen[Y_AXIS] * direction.y + seen[Z_AXIS] * direction.z;
    const boreY = seen[X_AXIS + 1] * direction.x + seen[Y_AXIS + 1] * direction.y + seen[Z_AXIS + 1] * direction.z;
    const boreZ = seen[X_AXIS + 2] * direction.x + seen[Y_AXIS + 2] * direction.y + seen[Z_AXIS + 2] * direction.z;
    const along = sightX * boreX + sightY * boreY + sightZ * boreZ;
    const across = Math.sqrt(
      (sightY * boreZ - sightZ * boreY) ** 2 +
        (sightZ * boreX - sightX * boreZ) ** 2 +
        (sightX * boreY - sightY * boreX) ** 2,
    );
    // A target right on the muzzle gives no direction to compare.
    return this.#isValid && (along !== 0 || across !== 0) ? Math.atan2(across, along) : Math.PI;
  }
}
