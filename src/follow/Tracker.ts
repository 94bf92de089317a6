import { type Object3D, Vector3 } from 'three';
import type { Course } from '../path/Course.js';
import { Place } from '../path/Place.js';

/** Keeps finding the place on a path that is nearest a moving object. */
export class Tracker {
  readonly object: Object3D;
  /** Where the object is, in the path's coordinates. Set it before each `find`. */
  readonly point = new Vector3();
  readonly #place = new Place();
  #course: Course | undefined;

  constructor(object: Object3D) {
    this.object = object;
  }

  /** Keeps to the stretch that it last found, so that a crossing does not switch it to another. */
  find(course: Course): Place {
    if (course === this.#course) course.nearest.nearby(this.point, this.#place);
    else course.nearest.anywhere(this.point, this.#place);
    this.#course = course;
    return this.#place;
  }
}
