import { type Object3D, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { Director, LookAround, PathFollower, type WaypointInput, WaypointPath } from 'three-path-follower';
import type { Floors } from 'three-path-follower/walk';

/** Seconds in which the head turns forward again, once the visitor moves on. */
const RETURN_TIME = 1.5;
const UP = new Vector3(0, 1, 0);
const RIGHT = new Vector3(1, 0, 0);

/** A named place to stand, and what to look at from there. */
export type Viewpoint = WaypointInput & { name: string };

export interface Visit {
  readonly path: WaypointPath;
  /** Follows the tour to a viewpoint. */
  followTo(view: Viewpoint): void;
  /** Takes the shortest way to a viewpoint, or to a point on a floor. */
  walkTo(goal: Viewpoint | Vector3): void;
  update(delta: number): void;
}

/** A tour of `views` on foot. Dragging on `canvas` turns the head. */
export function createVisit(camera: Object3D, canvas: HTMLElement, floors: Floors, views: Viewpoint[]): Visit {
  const shape = { closed: true, natural: true };
  const stops = views.map((view) => ({ ...view, hold: 1 }));
  const path = new WaypointPath(floors.route(stops, shape), shape);

  // The tour moves a spare camera. The director shows what that sees, until the visitor leaves the tour.
  const guide = new PerspectiveCamera(55);
  const tour = new PathFollower(guide, path, { speed: 2.2, acceleration: 2 }).pause();
  const director = new Director(camera, { framedFor: 1.1 });
  director.play(guide);

  // The head turns on top of whatever the director shows, so a drag works on and off the tour.
  const look = { yaw: 0, pitch: 0 };
  const lookAround = new LookAround({ look }, canvas, { yaw: Math.PI });
  const turn = new Quaternion();
  director.modifiers.push({
    apply({ quaternion }) {
      quaternion.premultiply(turn.setFromAxisAngle(UP, look.yaw)).multiply(turn.setFromAxisAngle(RIGHT, look.pitch));
    },
  });

  const pace = matchMedia('(prefers-reduced-motion: reduce)').matches ? { duration: 0 } : {};
  let isOnTour = true;

  async function walkTo(goal: Viewpoint | Vector3): Promise<void> {
    const walk = director.flyTo(goal, { avoid: floors, ...pace });
    isOnTour = false;
    lookAround.returnTime = pace.duration ?? RETURN_TIME;
    if (!(await walk) || goal instanceof Vector3) return;
    isOnTour = true;
    tour.goTo(goal.name, { duration: 0 });
    director.play(guide, { blend: 0.5 });
  }

  function followTo(view: Viewpoint): void {
    lookAround.returnTime = pace.duration ?? RETURN_TIME;
    if (isOnTour) tour.goTo(view.name, pace);
    else walkTo(view);
  }

  function update(delta: number): void {
    lookAround.update(delta);
    tour.update(delta);
    director.update(delta);
    // At rest, the head stays wherever it is turned next.
    const isAtRest = isOnTour ? tour.currentSpeed === 0 : !director.directing;
    if (isAtRest && !look.yaw && !look.pitch) lookAround.returnTime = Infinity;
  }

  return { path, followTo, walkTo, update };
}
