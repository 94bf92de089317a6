import { type Box3, MathUtils, type PerspectiveCamera, Vector3 } from 'three';

/** A box that is flatter than this, height over width, is a plan, and is seen from higher up. */
const FLAT = 0.1;

/** Moves a camera to face a box, from as near as it can while it sees all eight corners. */
export function frameBox(camera: PerspectiveCamera, box: Box3): void {
  const half = box.getSize(new Vector3()).divideScalar(2);
  camera.position.set(0.3, half.y < FLAT * Math.max(half.x, half.z) ? 1 : 0.32, 1).normalize();
  camera.lookAt(0, 0, 0);

  const toView = camera.quaternion.clone().invert();
  const slope = Math.tan(MathUtils.degToRad(camera.fov / 2));
  const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => {
    const signs = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    const { x, y, z } = signs.multiply(half).applyQuaternion(toView);
    // The top and bottom of the view have the inset and the keys over them.
    return z + Math.max(Math.abs(x) / camera.aspect / 0.95, Math.abs(y) / 0.78) / slope;
  });
  camera.position.multiplyScalar(Math.max(...distances)).add(box.getCenter(new Vector3()));
}
