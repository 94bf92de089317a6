import type { PathFrames } from '../path/PathFrames.js';
import { PathSample } from '../path/PathSample.js';

/** Few enough that a batch stays in the processor's nearest cache. */
export const BATCH_SIZE = 128;

const sample = /* @__PURE__ */ new PathSample();

/**
 * Many places on a path, sampled in stages. Each sum for one instance waits on the one before, and only a short loop
 * lets the processor work on several instances at once: that is twice as fast as one long loop.
 */
export class SampleBatch {
  /** x, y and z for each instance. Directions have any length. */
  readonly positions = new Float64Array(3 * BATCH_SIZE);
  readonly forwards = new Float64Array(3 * BATCH_SIZE);
  readonly ups = new Float64Array(3 * BATCH_SIZE);
  readonly #legs = new Int32Array(BATCH_SIZE);
  readonly #parameters = new Float64Array(BATCH_SIZE);
  readonly #frames: PathFrames;

  constructor(frames: PathFrames) {
    this.#frames = frames;
    for (let i = 0; i < BATCH_SIZE; i++) frames.up.toArray(this.ups, 3 * i);
  }

  /** Fills the batch from `count` distances, which must be on the path. */
  fill(distances: Float64Array, first: number, count: number): void {
    const frames = this.#frames;
    const { spline } = frames.geometry;
    const legs = this.#legs;
    const parameters = this.#parameters;
    spline.locateMany(distances, first, count, legs, parameters);
    spline.sampleMany(legs, parameters, count, this.positions, this.forwards);
    if (frames.isUpright && spline.length > 0) return;
    for (let i = 0; i < count; i++) {
      sample.distance = distances[first + i];
      sample.leg = legs[i];
      sample.t = parameters[i];
      frames.orient(sample).forward.toArray(this.forwards, 3 * i);
      sample.up.toArray(this.ups, 3 * i);
    }
  }
}
