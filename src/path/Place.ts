import { Vector3 } from 'three';
import { Frame } from '../math/Frame.js';
import type { Cursor } from '../spline/ArcTable.js';

/** A place on a path, and what has been worked out there. Set `distance`, and let a `Course` fill in the rest. */
export class Place extends Frame implements Cursor {
  distance = 0;
  leg = 0;
  t = 0;
  readonly position = new Vector3();
}
