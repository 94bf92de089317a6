import { MathUtils, type Object3D, PerspectiveCamera, Quaternion, Vector3 } from 'three';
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
/** A camera that is nearer to the car than the first of these rises by up to the second. */
const CLOSE = 5;
const RISE = 5;
/** It tilts by this share of the way down to the car, which leaves some road in view. */
const TILT = 0.8;
const RIGHT = new Vector3(1, 0, 0);

const sight = new Vector3();
const tilt = new Quaternion();

/** Films a car in three ways with one `camera`. A drag on `canvas` swings the chase round. */
export function createCameras(camera: PerspectiveCamera, canvas: HTMLElement, scene: Scene): Cameras {
  const { car, rival, walls, rail } = scene;

  // Each view places a spare camera, and has its own framing. A short damping keeps the car near the dead zone.
  const framings = {
    chase: new Framing(car, { damping: 0.05 }),
    rail: new Framing(car, { damping: 0.05 }),
    rival: new Framing([car, rival], { fit: 'dolly', padding: 0.1 }),
  };
  const spare = (fov = 50) => new PerspectiveCamera(fov, camera.aspect);
  const views = {
    chase: new Chase(spare(), car, { offset: [0, 2, -7], damping: 0.2, modifiers: [framings.chase] }),
    rail: new PathFollower(spare(36), rail, { lookAt: car, smoothing: 0.6, modifiers: [framings.rail] }),
    rival: new Chase(spare(), [car, rival], { offset: [-8, 24, 14], behind: false, modifiers: [framings.rival] }),
  };
  const lookAround = new LookAround(views.chase, canvas, { yaw: Math.PI });

  // The director blends the views, and keeps the result out of the walls. Above the roofs there are none to fear.
  const chooseSight: Modifier = {
    apply(pose) {
      pose.lookAt = pose.position.y > SKYLINE ? undefined : car.position;
    },
  };
  // With the car's back to a wall, that would put the camera inside it. So a close camera rises, and tilts down.
  const riseOverCar: Modifier = {
    apply({ position, quaternion }) {
      const before = sight.subVectors(car.position, position).angleTo(camera.up);
      position.y += RISE * MathUtils.smoothstep(CLOSE - sight.length(), 0, CLOSE);
      const after = sight.subVectors(car.position, position).angleTo(camera.up);
      quaternion.multiply(tilt.setFromAxisAngle(RIGHT, TILT * (before - after)));
    },
  };
  // The second line of sight keeps a camera that has risen out of the arches and the eaves.
  const obstacles = new Obstacles(walls);
  const director = new Director(camera, {
    modifiers: [chooseSight, new LineOfSight(obstacles), riseOverCar, new LineOfSight(obstacles, { damping: 0 })],
  });

  return {
    show(view, blend) {
      director.play(views[view], { blend });
      if (view !== 'rail') return;
      // Playing a follower starts it from the beginning, and this one belongs beside the car.
      views.rail.distance = rail.getNearest(car.position).distance;
      views.rail.track(car, { speed: 20 });
    },
    setDeadZone(size) {
      for (const framing of Object.values(framings)) framing.deadZone = size;
    },
    update(delta) {
      for (const { object } of Object.values(views)) Object.assign(object, { aspect: camera.aspect });
      lookAround.update(delta);
      director.update(delta);
    },
  };
}
