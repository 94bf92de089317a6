import { PerspectiveCamera } from 'three';
import { type PathFollower, WaypointPath } from 'three-path-follower';
import { DEFAULT_FOV, follow, type ShotDocument } from '../ShotDocument.js';
import { whenChanged } from '../whenChanged.js';

/** What the shot's camera sees at each waypoint, with all that blends in from the others, and without the shake. */
export class Viewpoints {
  readonly #camera = new PerspectiveCamera();
  readonly #refresh: () => void;
  #steady!: PathFollower;

  constructor(shot: ShotDocument) {
    this.#refresh = whenChanged(
      () => [shot.path.revision, shot.options],
      () => (this.#steady = follow({ path: shot.path, options: { ...shot.options, shake: null, loop: 'once' } })),
    );
  }

  /** A camera at a waypoint. Each call moves the same one. */
  cameraAt(index: number): PerspectiveCamera {
    this.#refresh();
    const steady = this.#steady;
    // A shot that takes no time shows only its last waypoint, so each is seen by itself.
    const pose = steady.duration
      ? steady.getPoseAt(steady.getWaypointTime(index))
      : follow({ path: new WaypointPath([steady.path.waypoints[index]]), options: {} }).getPoseAt(0);
    const { position, quaternion, fov = DEFAULT_FOV, zoom = 1 } = pose;
    this.#camera.position.copy(position);
    this.#camera.quaternion.copy(quaternion);
    return Object.assign(this.#camera, { fov, zoom });
  }
}
