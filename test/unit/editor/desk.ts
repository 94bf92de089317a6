import { PerspectiveCamera, Scene, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { PathEditor } from 'three-path-follower/editor';
import { Canvas } from './Canvas.js';

export const ARCH = [
  [-10, 0, 0],
  [-4, 6, 0],
  [4, 6, 0],
  [10, 0, 0],
];

/** An editor in a scene, seen from +Z, with a hand to work it. */
export function desk(waypoints = ARCH, { camera = new PerspectiveCamera(50, 4 / 3), closed = false, ...options } = {}) {
  const path = new WaypointPath(waypoints, { closed });
  const canvas = new Canvas();
  camera.position.set(0, 0, 30);
  const editor = new PathEditor(path, camera, canvas, options);
  const scene = new Scene().add(camera, editor.helper);

  /** Where a point of the path's space is on screen. */
  const pixel = (point) => {
    scene.updateMatrixWorld();
    return canvas.toClient(editor.helper.localToWorld(new Vector3(...point)).project(camera));
  };
  const key = (key, fields = {}) => {
    canvas.send('keydown', { key, ...fields });
    canvas.send('keyup', { key, ...fields });
  };
  const click = (at, fields = {}) => {
    canvas.pointer('pointerdown', at, fields);
    canvas.pointer('pointerup', at, fields);
  };
  const drag = (from, to, fields = {}) => {
    canvas.pointer('pointerdown', from, fields);
    canvas.pointer('pointermove', [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], fields);
    canvas.pointer('pointermove', to, fields);
    canvas.pointer('pointerup', to, fields);
  };
  return { path, camera, canvas, editor, scene, pixel, key, click, drag };
}

export const gap = (a, b) => new Vector3(...a).distanceTo(new Vector3(...b));
