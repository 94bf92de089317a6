import { BoxGeometry, Mesh, PerspectiveCamera, Vector3 } from 'three';
import { expect } from 'vitest';

export const block = (width, height, depth, x = 0, y = 0, z = 0) => {
  const mesh = new Mesh(new BoxGeometry(width, height, depth));
  mesh.position.set(x, y, z);
  return mesh;
};

export function makeCamera(x = 0, y = 0, z = 8, aspect = 16 / 9) {
  const camera = new PerspectiveCamera(50, aspect);
  camera.position.set(x, y, z);
  return camera;
}

/** Where three puts a point on a camera's screen, with its depth in z. */
export function onScreen(camera, point) {
  camera.updateWorldMatrix(true, false);
  camera.matrixWorldInverse.copy(camera.matrixWorld).invert();
  return new Vector3().copy(point).project(camera);
}

/** The edges of what some meshes cover of a camera's screen, by every vertex, and the furthest of those from the middle. */
export function coverOf(camera, ...objects) {
  const cover = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity, depth: 0 };
  onScreen(camera, camera.position);
  for (const object of objects) {
    object.updateMatrixWorld(true);
    object.traverseVisible((mesh) => {
      for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i++) {
        const { x, y, z } = mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld).project(camera);
        cover.left = Math.min(cover.left, x);
        cover.right = Math.max(cover.right, x);
        cover.bottom = Math.min(cover.bottom, y);
        cover.top = Math.max(cover.top, y);
        cover.depth = Math.max(cover.depth, Math.abs(z));
      }
    });
  }
  return { ...cover, reach: Math.max(-cover.left, cover.right, -cover.bottom, cover.top) };
}

/** Runs some seconds at a rate. `move` is given each frame's time before `update`, and what `read` gives after it is collected. */
export function run(seconds, hertz, move, update, read = () => {}) {
  return Array.from({ length: Math.round(seconds * hertz) }, (_, frame) => {
    move((frame + 1) / hertz, frame);
    update(1 / hertz);
    return read((frame + 1) / hertz);
  });
}

export function expectCentred({ left, right, bottom, top }) {
  expect(Math.hypot(left + right, bottom + top)).toBeLessThan(1e-6);
}
