import { type Waypoint, WaypointPath } from 'three-path-follower';
import { PathHelper } from 'three-path-follower/editor';

const hasOwnShape = ({ tension, bias, continuity, handleIn, handleOut }: Waypoint): boolean =>
  Boolean(tension || bias || continuity || handleIn || handleOut);

function isPlain({ tension, bias, continuity, alpha, clampHeight, waypoints }: WaypointPath): boolean {
  return !(tension || bias || continuity || clampHeight) && alpha === 0.5 && !waypoints.some(hasOwnShape);
}

/** A faint plain Catmull-Rom path through the same points, shown while the real one differs from it. */
export class Ghost {
  readonly helper = new PathHelper(new WaypointPath(), {
    color: 0xffffff,
    opacity: 0.5,
    lineWidth: 1.5,
    markers: false,
  });
  enabled = true;
  readonly #path: WaypointPath;
  #revision = -1;
  #differs = false;

  constructor(path: WaypointPath) {
    this.#path = path;
  }

  update(): void {
    if (this.enabled && this.#revision !== this.#path.revision) {
      this.#revision = this.#path.revision;
      this.#differs = !isPlain(this.#path);
      if (this.#differs) this.#copyPositions();
    }
    this.helper.visible = this.enabled && this.#differs;
  }

  /** During a drag only one waypoint moves, and patching it is far quicker than building afresh. */
  #copyPositions(): void {
    const { waypoints, closed } = this.#path;
    const plain = this.helper.path;
    const copied = plain.waypoints;
    if (plain.closed !== closed) plain.closed = closed;
    if (copied.length !== waypoints.length) plain.setWaypoints(waypoints.map(({ position }) => position));
    else {
      waypoints.forEach(({ position }, index) => {
        if (!position.equals(copied[index].position)) plain.setWaypoint(index, position);
      });
    }
  }
}
