import type { Vector3 } from 'three';
import { QuickCompass } from '../math/Compass.js';
import type { Quat } from '../math/Quat.js';
import { distanceInside } from './CarriedFrames.js';
import { Horizon } from './Horizon.js';
import { derive, type PathGeometry } from './PathGeometry.js';
import type { PathSample } from './PathSample.js';
import { UpKeys } from './UpKeys.js';
import { UprightFrames } from './UprightFrames.js';

/** Frames that also follow the waypoints' `up`, and are carried through climbs and over loops. */
export class PathFrames extends UprightFrames {
  declare readonly ups: UpKeys | undefined;
  declare readonly compass: QuickCompass;
  #horizon: Horizon | UpKeys | undefined;

  constructor(geometry: PathGeometry, up: Vector3) {
    super(geometry, up, new QuickCompass(up));
    if (geometry.hasAny('up')) this.ups = new UpKeys(geometry);
  }

  /** What knows where the frames are carried, and not simply upright. */
  get horizon(): Horizon | UpKeys {
    this.#horizon ??= this.ups ?? new Horizon(this.geometry, this.up);
    return this.#horizon;
  }

  override level(sample: PathSample): PathSample {
    this.face(sample);
    const carried = this.horizon.carriedAt(sample);
    return carried ? carried.level(sample, distanceInside(sample)) : sample.level(this.upAt(sample));
  }

  /** The rotation of that frame. It may spoil the frame itself. */
  rotationAt(sample: PathSample, target: Quat): Quat {
    const isUpright = !this.ups && !this.horizon.carriedAt(sample);
    const isFound = isUpright && this.compass.face(this.geometry.spline.direction(sample, sample.forward), target);
    return isFound ? target : this.level(sample).toQuaternion(target);
  }

  /** Fills in the sample's frame. */
  orient(sample: PathSample): PathSample {
    return this.level(sample).lean(this.rollAt(sample));
  }
}

const ownFrames = (geometry: PathGeometry): PathFrames => new PathFrames(geometry, geometry.up);

/** The frames along a geometry, by default about its own `up`. */
export function framesOf(geometry: PathGeometry, up = geometry.up): PathFrames {
  return up.equals(geometry.up) ? derive(geometry, ownFrames) : new PathFrames(geometry, up);
}
