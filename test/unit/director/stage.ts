import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { Director } from 'three-path-follower';

export const ORIGIN = new Vector3();

/** An object at a position, looking at a point. */
export function placed(object, position, lookAt = ORIGIN) {
  object.position.fromArray(position);
  object.lookAt(lookAt);
  return object;
}

export const cameraAt = (position, lookAt = ORIGIN, fov = 50) => placed(new PerspectiveCamera(fov), position, lookAt);
export const objectAt = (position, lookAt = ORIGIN) => placed(new Object3D(), position, lookAt);

export function direct(camera = cameraAt([0, 2, 10]), options = {}) {
  return { camera, director: new Director(camera, options) };
}

/** Updates until the director lets go, and returns how many seconds that took. */
export function land(director, afterEach = () => {}, hertz = 60) {
  let frames = 0;
  for (; director.directing; frames++) {
    if (frames > 100 * hertz) throw new Error('the flight never ends');
    director.update(1 / hertz);
    afterEach();
  }
  return frames / hertz;
}
