import { Vector3 } from 'three';
import { derive, type PathGeometry } from '../path/PathGeometry.js';
import { nearestSearch } from '../spline/NearestSearch.js';
import type { Cursor } from '../spline/Spline.js';

/** Another stretch of the path is a rival once it is this many times nearer than the one being followed. */
const RIVAL = 2;
/** A rival that stays one for this many seconds takes over. */
const PATIENCE = 1.5;

const nearest: Cursor = { distance: 0.5, leg: 0, t: 0.5 };

/** Keeps finding the place on a path that is nearest a moving point, without switching branch at a crossing. */
export class NearestPointTracker {
  readonly #cursor: Cursor = { distance: 0.5, leg: 0, t: 0.5 };
  /** Where the point was when there was last no rival, how far from its stretch, and how long ago. */
  readonly #undisputed = new Vector3();
  #undisputedGapSq = 0;
  #disputed = 0;
  #geometry: PathGeometry | undefined;

  /** The distance to go to, `delta` seconds after the last call. */
  find(geometry: PathGeometry, point: Vector3, delta: number): number {
    const cursor = this.#cursor;
    const search = derive(geometry, nearestSearch);
    const leastGapSq = search.anywhere(point, nearest);
    if (geometry !== this.#geometry) cursor.distance = nearest.distance;
    this.#geometry = geometry;

    const gapSq = search.nearby(point, cursor);
    if (gapSq > RIVAL * RIVAL * leastGapSq) {
      // A point that only passes a crossing is soon clear of the other branch again.
      this.#disputed += Math.max(delta, 0);
      const passing = point.distanceToSquared(this.#undisputed) < RIVAL * RIVAL * this.#undisputedGapSq;
      if (passing && this.#disputed < PATIENCE) return cursor.distance;
      cursor.distance = nearest.distance;
    }
    this.#undisputed.copy(point);
    this.#undisputedGapSq = gapSq;
    this.#disputed = 0;
    return cursor.distance;
  }
}
