import type { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { Compass } from '../math/Compass.js';
import { KeyedNumber, spacingByDistance } from './keys.js';
import type { PathGeometry } from './PathGeometry.js';
import type { PathSample } from './PathSample.js';

const isRolled = (geometry: PathGeometry, stop: number): boolean =>
  (geometry.stop(stop).roll ?? geometry.stop(stop).up) !== undefined;

/** The stops that say which way is top, by a `roll` or an `up`. */
export function rolledStops(geometry: PathGeometry): readonly number[] {
  return geometry.select('rolled', isRolled);
}

/** Which way the waypoints say is up. Each result is overwritten by the next call. */
export interface Ups {
  atStop(stop: number): Vector3;
  at(place: Pick<PathSample, 'leg' | 'distance'>): Vector3;
}

/** Which way is forward and which is up, all along a geometry. Every method takes a sample that has been located. */
export class UprightFrames {
  readonly geometry: PathGeometry;
  readonly up: Vector3;
  readonly compass: Compass;
  /** The waypoints' `roll` and `up`, if any has one. Only `PathFrames` have the second. */
  readonly roll: KeyedNumber | undefined;
  readonly ups: Ups | undefined;

  constructor(geometry: PathGeometry, up: Vector3, compass = new Compass(up)) {
    const rollAt = (stop: number): number => geometry.stop(stop).roll ?? 0;
    this.geometry = geometry;
    this.up = up;
    this.compass = compass;
    if (geometry.hasAny('roll'))
      this.roll = new KeyedNumber(geometry, spacingByDistance(geometry), rolledStops(geometry), rollAt, true);
  }

  /** Which way is up at the sample, in a vector that the next call may overwrite. */
  upAt(sample: PathSample): Vector3 {
    return this.ups ? this.ups.at(sample) : this.up;
  }

  /** Fills in the sample's `forward`. A path without length faces along the level. */
  face(sample: PathSample): Vector3 {
    const spline = this.geometry.spline;
    if (spline.length > 0) return spline.tangent(sample, sample.forward);
    sample.forward.copy(this.upAt(sample));
    return sample.forward.copy(sample.level(sample.forward).up).negate();
  }

  /** Fills in the sample's frame, without the waypoints' roll. */
  level(sample: PathSample): PathSample {
    this.face(sample);
    return sample.level(this.up);
  }

  /** The waypoints' roll at the sample. */
  rollAt({ leg, distance }: PathSample): number {
    const { legStarts, legLengths } = this.geometry.spline;
    return this.roll ? this.roll.at(leg, clamp((distance - legStarts[leg]) / legLengths[leg] || 0, 0, 1)) : 0;
  }
}
