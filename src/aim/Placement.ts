import type { Vector3 } from 'three';
import type { PathSample } from '../path/PathSample.js';
import type { UprightFrames } from '../path/UprightFrames.js';
import type { TimeSample } from '../timing/TimeSample.js';

/** Where on a path something is: a distance, and the leg and share that tell apart the places at one distance. */
export type Spot = Pick<TimeSample, 'distance' | 'leg' | 'share'>;

/** Puts a sample where the object is. This plain one has it right on the path. */
export class Placement {
  readonly frames: UprightFrames;

  constructor(frames: UprightFrames) {
    this.frames = frames;
  }

  /** Places the sample at a distance, and returns its position. */
  placeAt(distance: number, sample: PathSample): Vector3 {
    this.frames.geometry.spline.locate(distance, sample);
    return this.settle(sample);
  }

  /** The same at a spot. */
  place(spot: Spot, sample: PathSample): Vector3 {
    return this.locate(spot, sample);
  }

  /** Places the sample, but for any offset. */
  locate(spot: Spot, sample: PathSample): Vector3 {
    const geometry = this.frames.geometry;
    if (geometry.hasCuts) return this.#locateAmongCuts(spot, sample);
    geometry.spline.locate(spot.distance, sample);
    return this.settle(sample);
  }

  /** Sets a located sample's position, but for any offset. */
  settle(sample: PathSample): Vector3 {
    return this.frames.geometry.spline.position(sample, sample.position);
  }

  /** Fills in the frame that faces along the path at a located sample, before any roll. */
  faceAhead(sample: PathSample): PathSample {
    return this.frames.level(sample);
  }

  /** The waypoints' roll. Distance cannot tell how far a turn on the spot has got, so there it goes by the leg's share. */
  rollAt(spot: Spot, sample: PathSample): number {
    const { roll, geometry } = this.frames;
    return !roll ? 0 : geometry.legLength(spot.leg) > 0 ? this.frames.rollAt(sample) : roll.at(spot.leg, spot.share);
  }

  /** If the waypoints say which way is up, gives a placed sample the frame that faces a point, and returns it. */
  aimAboutOwnUp?(spot: Spot, sample: PathSample, point: Vector3): PathSample | undefined;

  /** Both sides of a cut are at one distance, so it stays on a leg of the spot's own side. */
  #locateAmongCuts({ distance, leg, share }: Spot, sample: PathSample): Vector3 {
    const geometry = this.frames.geometry;
    const stop = leg + Math.floor(share);
    const moving =
      geometry.legLength(leg) > 0
        ? leg
        : (geometry.nextMovingLeg(stop - 1, 1) ?? geometry.nextMovingLeg(stop, -1) ?? leg);
    const own = geometry.wrapLeg(moving);
    geometry.locateOnLeg(own, distance - geometry.distanceOf(moving) + geometry.distanceOf(own), sample);
    return geometry.legLength(sample.leg) ? this.settle(sample) : sample.position.copy(geometry.stop(stop).position);
  }
}
