import type { Vector3 } from 'three';
import type { PathFrames } from '../path/PathFrames.js';
import type { PathSample } from '../path/PathSample.js';
import type { Heading } from './aim/Heading.js';

/** Puts a sample where the object is: on the path, and then shifted by the offset in the frame of the heading. */
export class Placement {
  readonly frames: PathFrames;
  readonly heading: Heading;
  readonly #offset: Vector3 | undefined;

  constructor(heading: Heading, offset: Vector3 | undefined) {
    this.frames = heading.frames;
    this.heading = heading;
    this.#offset = offset;
  }

  /** Places the sample at a distance, and returns its position. */
  place(distance: number, sample: PathSample): Vector3 {
    this.locate(distance, sample);
    return this.#offset ? this.shift(this.heading.face(sample).lean(this.frames.rollAt(sample))) : sample.position;
  }

  /** The same at a share of a leg, which tells how far a turn on the spot has got. */
  placeOnLeg(distance: number, leg: number, share: number, sample: PathSample): Vector3 {
    this.locate(distance, sample);
    return this.#offset ? this.shift(this.heading.face(sample).lean(this.rollAt(sample, leg, share))) : sample.position;
  }

  placeAtStop(stop: number, sample: PathSample): Vector3 {
    const { geometry } = this.frames;
    const leg = Math.min(stop, geometry.legCount - 1);
    return this.placeOnLeg(geometry.distanceOf(stop), leg, stop - leg, sample);
  }

  /** Puts the sample on the path itself. */
  locate(distance: number, sample: PathSample): void {
    const { spline } = this.frames.geometry;
    spline.locate(distance, sample);
    spline.position(sample, sample.position);
  }

  /** Adds the offset to a sample that has its frame, and returns its position. */
  shift({ position, left, up, forward }: PathSample): Vector3 {
    const offset = this.#offset;
    return offset
      ? position.addScaledVector(left, offset.x).addScaledVector(up, offset.y).addScaledVector(forward, offset.z)
      : position;
  }

  /** The waypoints' roll. Distance cannot tell how far a turn on the spot has got, so there it goes by the leg's share. */
  rollAt(sample: PathSample, leg: number, share: number): number {
    const { roll, geometry } = this.frames;
    return !roll ? 0 : geometry.legLength(leg) > 0 ? this.frames.rollAt(sample) : roll.at(leg, share);
  }
}
