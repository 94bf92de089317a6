import { PerspectiveCamera } from 'three';
import { type PathFollower, WaypointPath } from 'three-path-follower';
import { DEFAULT_FOV, follow, type ShotDocument } from '../ShotDocument.js';
import { whenChanged } from '../whenChanged.js';

/** Seconds. The two sides of a cut share a time, so the first is seen this much earlier. */
const BEFORE_CUT = 1e-6;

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
    const waypoint = steady.path.waypoints[index];
    // One that is cut away from as soon as it is reached is never shown, so it is seen by itself.
    const isSkipped = isCutAfter(steady.path, index) && !waypoint.hold && (waypoint.cut || index === 0);
    const pose = isSkipped
      ? follow({ path: new WaypointPath([waypoint]), options: {} }).getPoseAt(0)
      : steady.getPoseAt(timeOf(steady, index));
    const { position, quaternion, fov = DEFAULT_FOV, zoom = 1 } = pose;
    this.#camera.position.copy(position);
    this.#camera.quaternion.copy(quaternion);
    return Object.assign(this.#camera, { fov, zoom });
  }
}

function isCutAfter({ waypoints, closed }: WaypointPath, index: number): boolean {
  return waypoints[closed ? (index + 1) % waypoints.length : index + 1]?.cut ?? false;
}

/** When a waypoint is seen. */
export function timeOf(follower: PathFollower, index: number): number {
  const early = isCutAfter(follower.path, index) && !follower.path.waypoints[index].hold ? BEFORE_CUT : 0;
  return Math.max(follower.getWaypointTime(index) - early, 0);
}
