import { type Quaternion, Vector3 } from 'three';
import { Quat } from '../math/Quat.js';

/** Where an object is and how it faces, in its parent's coordinates. */
export interface Pose {
  position: Vector3;
  quaternion: Quaternion;
  /** Degrees: the waypoints' fov, or else the camera's own. Undefined if there is neither. */
  fov: number | undefined;
}

/** A pose being worked out. Its fov is 0 where the waypoints set none, so that the field only ever holds numbers. */
export class WorkingPose {
  readonly position = new Vector3();
  readonly quaternion = new Quat();
  /** A new pose equals no other. */
  fov = Number.NaN;

  copy(source: WorkingPose): this {
    this.position.copy(source.position);
    this.quaternion.copy(source.quaternion);
    this.fov = source.fov;
    return this;
  }

  equals(other: WorkingPose): boolean {
    return this.position.equals(other.position) && this.quaternion.equals(other.quaternion) && this.fov === other.fov;
  }
}
