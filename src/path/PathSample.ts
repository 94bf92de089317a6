import { Vector3 } from 'three';
import { Frame } from '../math/Frame.js';
import type { Cursor } from '../spline/Spline.js';

/** A place on a path, with its position and its frame. It is made once, and filled in again and again. */
export class PathSample extends Frame implements Cursor {
  distance = 0;
  leg = 0;
  t = 0;
  readonly position = new Vector3();
}
