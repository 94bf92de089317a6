import { type Object3D, Vector3 } from 'three';
import type { Course } from '../path/Course.js';
import { Place } from '../path/Place.js';

/** Another stretch of the path is a rival once it is this many times nearer than the one being followed. */
const RIVAL = 2;
/** A rival that stays one for this many seconds takes over. */
const PATIENCE = 1.5;

const nearest = /* @__PURE__ */ new Place();

/** Keeps finding the place on a path that is nearest a moving object, without switching branch at a crossing. */
export class Tracker {
  readonly object: Object3D;
  /** Where the object is, in the path's coordinates. Set it before each `find`. */
  readonly point = new Vector3();
  readonly #place = new Place();
  /** Where the object was when there was last no rival, how far from its stretch, and how long ago. */
  readonly #undisputed = new Vector3();
  #undisputedGapSq = 0;
  #disputed = 0;
  #course: Course | undefined;

  constructor(object: Object3D) {
    this.object = object;
  }

  /** The place to go to, `remaining` seconds after the last call. */
  find(course: Course, { remaining }: { readonly remaining: number }): Place {
    const { point } = this;
    const place = this.#place;
    course.nearest.anywhere(point, nearest);
    const leastGapSq = course.nearest.gapSq;
    if (course !== this.#course) place.distance = nearest.distance;
    this.#course = course;
    course.nearest.nearby(point, place);

    const { gapSq } = course.nearest;
    if (gapSq > RIVAL * RIVAL * leastGapSq) {
      // An object that only passes a crossing is soon clear of the other branch again.
      this.#disputed += Math.max(remaining, 0);
      const passing = point.distanceToSquared(this.#undisputed) < RIVAL * RIVAL * this.#undisputedGapSq;
      if (passing && this.#disputed < PATIENCE) return place;
      place.distance = nearest.distance;
    }
    this.#undisputed.copy(point);
    this.#undisputedGapSq = gapSq;
    this.#disputed = 0;
    return place;
  }
}
