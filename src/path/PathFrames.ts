import type { Vector3 } from 'three';
import { Compass } from '../math/Compass.js';
import type { Quat } from '../math/Quat.js';
import { Horizon } from './Horizon.js';
import { KeyedNumber, spacingByDistance } from './keys.js';
import type { PathGeometry } from './PathGeometry.js';
import type { PathSample } from './PathSample.js';

/** Which way is forward and which is up, all along a geometry. Every method takes a sample that has been located. */
export class PathFrames {
  readonly geometry: PathGeometry;
  readonly up: Vector3;
  readonly compass: Compass;
  /** The waypoints' `roll`, if any has one. */
  readonly roll: KeyedNumber | undefined;
  #horizon: Horizon | undefined;

  constructor(geometry: PathGeometry, up: Vector3) {
    const rolls = geometry.stopsWith('roll');
    const rollAt = (stop: number): number => geometry.stop(stop).roll as number;
    this.geometry = geometry;
    this.up = up;
    this.compass = new Compass(up);
    this.roll = rolls.length ? new KeyedNumber(geometry, spacingByDistance(geometry), rolls, rollAt, true) : undefined;
  }

  get horizon(): Horizon {
    this.#horizon ??= new Horizon(this.geometry, this.up);
    return this.#horizon;
  }

  /** Whether every frame is simply upright: there is no steep stretch and no roll. */
  get isUpright(): boolean {
    return !this.roll && this.horizon.isUpright;
  }

  /** Fills in the sample's `forward`. A path without length faces along the level. */
  face(sample: PathSample): Vector3 {
    const { spline } = this.geometry;
    return spline.length > 0 ? spline.tangent(sample, sample.forward) : faceLevel(sample, this.up);
  }

  /** Fills in the sample's frame, without the waypoints' roll. */
  level(sample: PathSample): PathSample {
    const { horizon } = this;
    const carried = horizon.isUpright ? undefined : horizon.carriedAt(sample);
    this.face(sample);
    return carried ? carried.level(sample, sample.distance) : sample.level(this.up);
  }

  /** The waypoints' roll at the sample. */
  rollAt({ leg, distance }: PathSample): number {
    const { legStarts, legLengths } = this.geometry.spline;
    return this.roll ? this.roll.at(leg, Math.min((distance - legStarts[leg]) / legLengths[leg] || 0, 1)) : 0;
  }

  /** The rotation of the sample's frame, without the waypoints' roll. It may spoil the frame itself. */
  rotationAt(sample: PathSample, target: Quat): Quat {
    const { horizon } = this;
    const isUpright = horizon.isUpright || !horizon.carriedAt(sample);
    const isFound = isUpright && this.compass.face(this.geometry.spline.direction(sample, sample.forward), target);
    return isFound ? target : this.level(sample).toQuaternion(target);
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
