import type { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { Compass } from '../math/Compass.js';
import type { Quat } from '../math/Quat.js';
import { Horizon } from './Horizon.js';
import { KeyedNumber, spacingByDistance } from './keys.js';
import type { PathGeometry } from './PathGeometry.js';
import type { PathSample } from './PathSample.js';
import { UpKeys } from './UpKeys.js';

const isRolled = (geometry: PathGeometry, stop: number): boolean =>
  (geometry.stop(stop).roll ?? geometry.stop(stop).up) !== undefined;

/** The stops that say which way is top, by a `roll` or an `up`. */
export function rolledStops(geometry: PathGeometry): readonly number[] {
  return geometry.select('rolled', isRolled);
}

/** Which way is forward and which is up, all along a geometry. Every method takes a sample that has been located. */
export class PathFrames {
  readonly geometry: PathGeometry;
  readonly up: Vector3;
  readonly compass: Compass;
  /** The waypoints' `roll` and `up`, if any has one. */
  readonly roll: KeyedNumber | undefined;
  readonly ups: UpKeys | undefined;
  #horizon: Horizon | undefined;

  constructor(geometry: PathGeometry, up: Vector3) {
    const rollAt = (stop: number): number => geometry.stop(stop).roll ?? 0;
    this.geometry = geometry;
    this.up = up;
    this.compass = new Compass(up);
    if (geometry.stopsWith('roll').length > 0)
      this.roll = new KeyedNumber(geometry, spacingByDistance(geometry), rolledStops(geometry), rollAt, true);
    if (geometry.stopsWith('up').length > 0) this.ups = new UpKeys(geometry);
  }

  get horizon(): Horizon {
    this.#horizon ??= new Horizon(this.geometry, this.up);
    return this.#horizon;
  }

  /** Whether every frame is simply upright: there is no climb, and no waypoint says which way is top. */
  get isUpright(): boolean {
    return !this.roll && !this.ups && this.horizon.isUpright;
  }

  /** Which way is up at the sample, in a vector that the next call may overwrite. */
  upAt(sample: PathSample): Vector3 {
    return this.ups ? this.ups.at(sample) : this.up;
  }

  /** Fills in the sample's `forward`. A path without length faces along the level. */
  face(sample: PathSample): Vector3 {
    const { spline } = this.geometry;
    return spline.length > 0 ? spline.tangent(sample, sample.forward) : faceLevel(sample, this.upAt(sample));
  }

  /** Fills in the sample's frame, without the waypoints' roll. */
  level(sample: PathSample): PathSample {
    this.face(sample);
    if (this.ups) return this.ups.level(sample);
    const carried = this.horizon.carriedAt(sample);
    return carried ? carried.level(sample, sample.inside) : sample.level(this.up);
  }

  /** The rotation of that frame. It may spoil the frame itself. */
  rotationAt(sample: PathSample, target: Quat): Quat {
    const isUpright = !this.ups && !this.horizon.carriedAt(sample);
    const isFound = isUpright && this.compass.face(this.geometry.spline.direction(sample, sample.forward), target);
    return isFound ? target : this.level(sample).toQuaternion(target);
  }

  /** The waypoints' roll at the sample. */
  rollAt({ leg, distance }: PathSample): number {
    const { legStarts, legLengths } = this.geometry.spline;
    return this.roll ? this.roll.at(leg, clamp((distance - legStarts[leg]) / legLengths[leg] || 0, 0, 1)) : 0;
  }

  /** Fills in the sample's frame. */
  orient(sample: PathSample): PathSample {
    return this.roll ? this.level(sample).lean(this.rollAt(sample)) : this.level(sample);
  }
}

function faceLevel(sample: PathSample, up: Vector3): Vector3 {
  sample.forward.copy(up);
  return sample.forward.copy(sample.level(up).up).negate();
}
