import type { Vector2Like, Vector3 } from 'three';
import { PathSample } from '../path/PathSample.js';

/** One copy of the profile, at a place on the path. A span is the surface from a ring to the next. */
export class Ring extends PathSample {
  width = 1;
  /** Whether a span leaves it. None does at a cut or an end. */
  joins = true;

  /** Where a point of the profile is. */
  place({ x, y }: Vector2Like, target: Vector3): Vector3 {
    const { position, left, up, width } = this;
    return target.set(
      position.x + width * (x * left.x + y * up.x),
      position.y + width * (x * left.y + y * up.y),
      position.z + width * (x * left.z + y * up.z),
    );
  }
}

/** Whether a step from one ring to the next goes backwards, as seen from either. */
export function isBackward(step: Vector3, from: Ring, to: Ring): boolean {
  return Math.min(step.dot(from.forward), step.dot(to.forward)) < -1e-6 * step.length();
}
