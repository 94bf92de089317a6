import { type Object3D, PerspectiveCamera } from 'three';
import { Director, LookAround, PathFollower, type WaypointInput, WaypointPath } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';

/** Seconds in which the head turns forward again, once the visitor moves on. */
const RETURN_TIME = 1.5;

/** A named place to stand, and what to look at from there. */
export type Viewpoint = WaypointInput & { name: string };

export interface Visit {
  readonly path: WaypointPath;
  /** Follows the tour to a viewpoint. */
  walkTo(view: Viewpoint): void;
  /** Takes the shortest way to a viewpoint. */
  flyTo(view: Viewpoint): void;
  update(delta: number): void;
}

/** A tour of `views` that keeps clear of `building`. Dragging on `canvas` turns the head. */
export function createVisit(camera: Object3D, canvas: HTMLElement, building: Object3D, views: Viewpoint[]): Visit {
  const avoid = new Obstacles(building);
  const shape = { closed: true, natural: true };
  const stops = views.map((view) => ({ ...view, hold: 1 }));
  const path = new WaypointPath(avoid.route(stops, { clearance: 0.5, ...shape }), shape);

  // The tour moves a spare camera. The director shows what that sees, except while it flies.
  const guide = new PerspectiveCamera(55);
  const tour = new PathFollower(guide, path, { speed: 3.5, acceleration: 3, turnSpeed: 1.2 }).pause();
  const look = new LookAround(tour, canvas, { yaw: Math.PI });
  const director = new Director(camera, { framedFor: 1.1 });
  director.play(guide);

  const pace = matchMedia('(prefers-reduced-motion: reduce)').matches ? { duration: 0 } : {};
  let flying = false;

  async function flyTo(view: Viewpoint): Promise<void> {
    const flight = director.flyTo(view, { avoid, clearance: 0.4, ...pace });
    flying = true;
    look.returnTime = pace.duration ?? RETURN_TIME;
    if (!(await flight)) return;
    flying = false;
    tour.goTo(view.name, { duration: 0 });
    director.play(guide, { blend: 0.5 });
  }

  function walkTo(view: Viewpoint): void {
    look.returnTime = pace.duration ?? RETURN_TIME;
    if (flying) flyTo(view);
    else tour.goTo(view.name, pace);
  }

  function update(delta: number): void {
    look.update(delta);
    tour.update(delta);
    director.update(delta);
    // At a viewpoint, the head stays wherever it is turned next.
    if (!flying && tour.currentSpeed === 0 && !tour.look.yaw && !tour.look.pitch) look.returnTime = Infinity;
  }

  return { path, walkTo, flyTo, update };
}
