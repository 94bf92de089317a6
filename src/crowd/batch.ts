import type { Course } from '../path/Course.js';
import { Place } from '../path/Place.js';
import type { Spline } from '../spline/Spline.js';

/*
 * Instances are sampled a batch at a time, in stages. Each sum for one instance waits on the one before, and only a
 * short loop lets the processor work on several instances at once: that is twice as fast as one long loop.
 */

/** Few enough that a batch stays in the processor's nearest cache. */
export const BATCH_SIZE = 128;

const legs = /* @__PURE__ */ new Int32Array(BATCH_SIZE);
const parameters = /* @__PURE__ */ new Float64Array(BATCH_SIZE);
const place = /* @__PURE__ */ new Place();

/** x, y and z for each instance of the batch. Directions have any length. */
export const positions = /* @__PURE__ */ new Float64Array(3 * BATCH_SIZE);
export const forwards = /* @__PURE__ */ new Float64Array(3 * BATCH_SIZE);
export const ups = /* @__PURE__ */ new Float64Array(3 * BATCH_SIZE);

/** Gets ready to sample a course. Where frames are upright all along, `ups` is the same for every batch. */
export function beginBatches(course: Course): void {
  for (let i = 0; i < BATCH_SIZE; i++) course.settings.up.toArray(ups, 3 * i);
}

function locateMany(spline: Spline, distances: Float64Array, first: number, count: number): void {
  for (let i = 0; i < count; i++) {
    place.distance = distances[first + i];
    spline.locate(place);
    legs[i] = place.leg;
    parameters[i] = place.t;
  }
}

/** Fills the batch from `count` distances, which must be on the path. */
export function sampleBatch(course: Course, distances: Float64Array, first: number, count: number): void {
  const { spline } = course;
  locateMany(spline, distances, first, count);
  spline.sampleMany(legs, parameters, count, positions, forwards);
  if (course.isUpright && spline.length > 0) return;
  for (let i = 0; i < count; i++) {
    place.distance = distances[first + i];
    place.leg = legs[i];
    place.t = parameters[i];
    course
      .level(place)
      .lean()
      .forward.toArray(forwards, 3 * i);
    place.up.toArray(ups, 3 * i);
  }
}
