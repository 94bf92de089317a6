import { Vector3 } from 'three';
import type { PathFrames } from '../path/PathFrames.js';
import type { PathSample } from '../path/PathSample.js';
import { restOnWheels } from './aim/alongPath.js';
import type { Heading } from './aim/Heading.js';
import type { TimeSample } from './TimeSample.js';

const chord = /* @__PURE__ */ new Vector3();

/** Where on a path something is: a distance, and the leg and share that tell apart the places at one distance. */
export type Spot = Pick<TimeSample, 'distance' | 'leg' | 'share'>;

/** Puts a sample where the object is: on the path or between its wheels, and then shifted by the offset. */
export class Placement {
  readonly frames: PathFrames;
  readonly heading: Heading;
  readonly #offset: Vector3 | undefined;
  readonly #wheelbase: number;

  constructor(heading: Heading, offset: Vector3 | undefined, wheelbase: number) {
    this.frames = heading.frames;
    this.heading = heading;
    this.#offset = offset;
    this.#wheelbase = wheelbase;
  }

  /** Places the sample at a distance, and returns its position. */
  placeAt(distance: number, sample: PathSample): Vector3 {
    this.frames.geometry.spline.locate(distance, sample);
    this.settle(sample);
    return this.#offset ? this.shift(this.heading.face(sample).lean(this.frames.rollAt(sample))) : sample.position;
  }

  /** The same at a spot. With a `time`, the offset swings round a corner during a hold there. */
  place(spot: Spot, sample: PathSample, time?: TimeSample): Vector3 {
    this.locate(spot, sample);
    return this.#offset ? this.shift(this.heading.face(sample, time).lean(this.rollAt(spot, sample))) : sample.position;
  }

  /** Places the sample without the offset. */
  locate(spot: Spot, sample: PathSample): void {
    const { geometry } = this.frames;
    if (geometry.hasCuts) this.#locateAmongCuts(spot, sample);
    else geometry.spline.locate(spot.distance, sample);
    this.settle(sample);
    if (geometry.hasCuts && !geometry.legLength(sample.leg))
      sample.position.copy(geometry.stop(spot.leg + Math.floor(spot.share)).position);
  }

  /** Sets a located sample's position, without the offset. At an open end, it may be a distance `beyond`. */
  settle(sample: PathSample, beyond = 0): void {
    const { frames } = this;
    if (this.#wheelbase > 0) {
      sample.distance += beyond;
      sample.position.copy(restOnWheels(frames, sample, this.#wheelbase, chord)).addScaledVector(chord, 1 / 2);
    } else {
      frames.geometry.spline.position(sample, sample.position);
      if (beyond !== 0) sample.position.addScaledVector(frames.face(sample), beyond);
    }
  }

  /** Adds the offset to a sample that has its frame, and returns its position. */
  shift({ position, left, up, forward }: PathSample): Vector3 {
    const offset = this.#offset;
    return offset
      ? position.addScaledVector(left, offset.x).addScaledVector(up, offset.y).addScaledVector(forward, offset.z)
      : position;
  }

  /** The waypoints' roll. Distance cannot tell how far a turn on the spot has got, so there it goes by the leg's share. */
  rollAt(spot: Spot, sample: PathSample): number {
    const { roll, geometry } = this.frames;
    return !roll ? 0 : geometry.legLength(spot.leg) > 0 ? this.frames.rollAt(sample) : roll.at(spot.leg, spot.share);
  }

  /** Likewise the waypoints' up, if any has one, in a vector that the next call overwrites. */
  upAt(spot: Spot, sample: PathSample): Vector3 | undefined {
    const { ups, geometry } = this.frames;
    return ups && (geometry.legLength(spot.leg) > 0 ? ups.at(sample) : ups.onLeg(spot.leg, spot.share));
  }

  /** Both sides of a cut are at one distance, so it stays on a leg of the spot's own side. */
  #locateAmongCuts({ distance, leg, share }: Spot, sample: PathSample): void {
    const { geometry } = this.frames;
    const stop = leg + Math.floor(share);
    const moving =
      geometry.legLength(leg) > 0
        ? leg
        : (geometry.nextMovingLeg(stop - 1, 1) ?? geometry.nextMovingLeg(stop, -1) ?? leg);
    geometry.locateOnLeg(
      geometry.wrapLeg(moving),
      distance - geometry.distanceOf(moving) + geometry.distanceOf(geometry.wrapLeg(moving)),
      sample,
    );
  }
}
