import { type Object3D, PerspectiveCamera } from 'three';
import {
  Chase,
  Director,
  Framing,
  LookAround,
  type Modifier,
  PathFollower,
  type WaypointPath,
} from 'three-path-follower';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';

export type View = 'chase' | 'rail' | 'rival';

export interface Scene {
  car: Object3D;
  rival: Object3D;
  /** What the camera must neither enter nor look through. */
  walls: Object3D;
  rail: WaypointPath;
}

export interface Cameras {
  /** Blends to a view over some seconds. */
  show(view: View, blend: number): void;
  /** How far the subject may stray before the camera turns, as a share of the screen. */
  setDeadZone(size: number): void;
  /** Call it after the cars have moved. */
  update(delta: number): void;
}

/** A height that is above every roof. */
const SKYLINE = 17;

/** Gives a view a number that says whether it is of both cars. The director blends it along with the view. */
const ofBoth = (both: number): Modifier => ({
  apply({ values }) {
    values.both = both;
  },
});

/** Films a car in three ways with one `camera`. A drag on `canvas` swings the chase round. */
export function createCameras(camera: PerspectiveCamera, canvas: HTMLElement, scene: Scene): Cameras {
  const { car, rival, walls, rail } = scene;

  // Each view places a spare camera.
  const fit = new Framing([car, rival], { aim: false, fit: 'dolly' });
  const wide = new PerspectiveCamera(45, camera.aspect);
  const views = {
    chase: new Chase(new PerspectiveCamera(60), car, { offset: [0, 2, -6.5], damping: 0.2, modifiers: [ofBoth(0)] }),
    rail: new PathFollower(new PerspectiveCamera(45), rail, { lookAt: car, smoothing: 0.6, modifiers: [ofBoth(0)] }),
    rival: new Chase(wide, [car, rival], { offset: [-8, 24, 14], behind: false, modifiers: [fit, ofBoth(1)] }),
  };
  const lookAround = new LookAround(views.chase, canvas, { yaw: Math.PI });

  // The director blends the views, aims the result, and keeps it out of the walls.
  const focus = car.position.clone();
  const moveFocus: Modifier = {
    apply({ values }) {
      // Squared, it stays near the car until the camera is far enough off to hold both.
      focus.lerpVectors(car.position, rival.position, values.both ** 2 / 2);
    },
  };
  // The focus crosses half the town in a blend, so a long lag would lose the car.
  const framing = new Framing(focus, { damping: 0.04 });
  // Coming closer to one car would lose the other, so a view of both is left alone once it is above the roofs.
  const chooseSight: Modifier = {
    apply(pose) {
      pose.lookAt = pose.values.both > 0 && pose.position.y > SKYLINE ? undefined : car.position;
    },
  };
  const sight = new LineOfSight(new Obstacles(walls));
  const director = new Director(camera, { modifiers: [moveFocus, framing, chooseSight, sight] });

  return {
    show(view, blend) {
      director.play(views[view], { blend });
      if (view !== 'rail') return;
      // Playing a follower starts it from the beginning, and this one belongs beside the car.
      views.rail.distance = rail.getNearest(car.position).distance;
      views.rail.track(car, { speed: 20 });
    },
    setDeadZone(size) {
      framing.deadZone = size;
      // The pair may be that far off centre, and must still fit.
      fit.padding = 0.1 + size / 2;
    },
    update(delta) {
      wide.aspect = camera.aspect;
      lookAround.update(delta);
      director.update(delta);
    },
  };
}
