import { Quaternion, Vector3 } from 'three';
import { Quat } from '../math/Quat.js';

/** Where an object is and how it faces, in its parent's coordinates, or for a modifier in the world's. */
export interface Pose {
  /** In scene units. */
  position: Vector3;
  /** What the object's own `quaternion` would be. */
  quaternion: Quaternion;
  /** Degrees: the waypoints' fov, or else the camera's own. Undefined if there is neither. */
  fov: number | undefined;
  /** The waypoints' zoom, or else the camera's own. Undefined if there is neither. */
  zoom: number | undefined;
  /** The waypoints' named numbers. */
  values: Record<string, number>;
  /** The point that it looks at, if it has one. Only modifiers are given this. One that aims elsewhere puts in a vector of its own. */
  lookAt?: Vector3;
}

/** An object to fill in with a pose. It needs only a position and a quaternion to start with. */
export type PoseTarget = Pick<Pose, 'position' | 'quaternion'> & Partial<Pose>;

/** A pose at the origin, with no lens and no values. */
export function createPose(): Pose {
  return { position: new Vector3(), quaternion: new Quaternion(), fov: undefined, zoom: undefined, values: {} };
}

/** A pose being worked out. Its fov and zoom are 0 where the waypoints set none, so that they only ever hold numbers. */
export class WorkingPose {
  readonly position = new Vector3();
  readonly quaternion = new Quat();
  /** A new pose equals no other. */
  fov = Number.NaN;
  zoom = 0;

  copy(source: WorkingPose): this {
    this.position.copy(source.position);
    this.quaternion.copy(source.quaternion);
    this.fov = source.fov;
    this.zoom = source.zoom;
    return this;
  }

  equals(other: WorkingPose): boolean {
    const sameLens = this.fov === other.fov && this.zoom === other.zoom;
    return sameLens && this.position.equals(other.position) && this.quaternion.equals(other.quaternion);
  }
}
