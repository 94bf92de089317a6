import { PerspectiveCamera } from 'three';
import type { PathFollower } from 'three-path-follower';
import { DEFAULT_FOV, follow } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import { whenChanged } from '../whenChanged.js';

/** Seconds. The two sides of a cut share a time, so the first is seen this much earlier. */
const BEFORE_CUT = 1e-6;

/** What the shot's camera sees at each waypoint, with all that blends in from the others, and without the shake. */
export class Viewpoints {
  readonly #camera = new PerspectiveCamera();
  readonly #refresh: () => void;
  #steady!: PathFollower;

  constructor(studio: Studio) {
    const { shot, editor, stage } = studio;
    this.#refresh = whenChanged(
      () => [shot.path.revision, shot.options],
      () => (this.#steady = follow({ path: shot.path, options: { ...shot.options, shake: null, loop: 'once' } })),
    );

    // Until the view is moved, it keeps to the waypoint that it looks through, and so shows each edit.
    let through: { index: number; view: PerspectiveCamera } | undefined;
    editor.addEventListener('look', ({ index }) => {
      studio.views.lookFrom(this.cameraAt(index));
      shot.follower.pause().seek(timeOf(shot.follower, index));
      through = { index, view: stage.camera.clone() };
    });
    editor.addEventListener('commit', () => {
      if (through?.index !== editor.selected) return;
      const { position, quaternion } = stage.camera;
      if (position.equals(through.view.position) && quaternion.equals(through.view.quaternion)) editor.lookThrough();
    });
  }

  /** A camera at a waypoint. Each call moves the same one. */
  cameraAt(index: number): PerspectiveCamera {
    this.#refresh();
    const { position, quaternion, fov = DEFAULT_FOV, zoom = 1 } = this.#steady.getPoseAt(timeOf(this.#steady, index));
    this.#camera.position.copy(position);
    this.#camera.quaternion.copy(quaternion);
    return Object.assign(this.#camera, { fov, zoom });
  }
}

function timeOf(follower: PathFollower, index: number): number {
  const { waypoints } = follower.path;
  const early = waypoints[(index + 1) % waypoints.length].cut && !waypoints[index].cut ? BEFORE_CUT : 0;
  return Math.max(follower.getWaypointTime(index) - early, 0);
}
