import { Vector3 } from 'three';
import { Frame } from '../math/Frame.js';
import type { Cursor } from '../spline/Spline.js';

/** A place on a path, with its position and its frame. It is made once, and filled in again and again. */
export class PathSample extends Frame implements Cursor {
  distance = 0;
  leg = 0;
  t = 0;
  readonly position = new Vector3();

  /** Its distance, but on a stop a hair inside its own leg, as a corner has a different frame on each side. */
  get inside(): number {
    const { distance, t } = this;
    return t === 0
      ? distance * (1 + 4 * Number.EPSILON) + 1e-300
      : t === 1
        ? distance * (1 - 4 * Number.EPSILON)
        : distance;
  }
}
