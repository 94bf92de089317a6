import { createRequire } from 'node:module';
import * as THREE from 'three';
import { Director } from 'three-path-follower';
import { allocation, race, report } from './harness.js';

// Node takes this package for CommonJS, whose default export is one level down.
const CameraControls = createRequire(import.meta.url)('camera-controls-3').default;
const { PerspectiveCamera, MathUtils } = THREE;
const FRAMES = 120;
const DELTA = 1 / 60;
const SECONDS = FRAMES * DELTA;

function cameraAt(x, y, z, fov = 50) {
  const camera = new PerspectiveCamera(fov);
  camera.position.set(x, y, z);
  camera.lookAt(0, 0, 0);
  return camera;
}
const views = [cameraAt(0, 2, 10), cameraAt(-8, 6, -3)];

/** Each call starts a move to the other view, and runs it to its end. */
function moves(start, update) {
  let count = 0;
  return () => {
    const [from, to] = [views[count % 2], views[++count % 2]];
    start(to);
    for (let frame = 1; frame <= FRAMES; frame++) update(from, to, frame / FRAMES);
  };
}

function directed(start) {
  const director = new Director(cameraAt(0, 2, 10));
  return moves(
    (view) => start(director, view),
    () => director.update(DELTA),
  );
}

function byHand() {
  const camera = cameraAt(0, 2, 10);
  return moves(
    () => {},
    (from, to, progress) => {
      const share = MathUtils.smoothstep(progress, 0, 1);
      camera.position.lerpVectors(from.position, to.position, share);
      camera.quaternion.slerpQuaternions(from.quaternion, to.quaternion, share);
    },
  );
}

function transition() {
  // It makes one DOMRect even when it has no element.
  globalThis.DOMRect ??= class {};
  CameraControls.install({ THREE });
  const controls = Object.assign(new CameraControls(cameraAt(0, 2, 10)), { smoothTime: SECONDS / 4 });
  return moves(
    ({ position }) => controls.setLookAt(position.x, position.y, position.z, 0, 0, 0, true),
    () => controls.update(DELTA),
  );
}

const blend = () => directed((director, view) => director.play(view, { blend: SECONDS }));
const flight = () => directed((director, view) => director.flyTo(view, { duration: SECONDS }));
race('a frame of a blend', { ours: blend(), peers: { 'camera-controls': transition() }, operations: FRAMES });
race('a frame of a blend', { ours: blend(), peers: { 'lerp and slerp': byHand() }, operations: FRAMES });
race('a frame of an arc', { ours: flight(), peers: { 'camera-controls': transition() }, operations: FRAMES });

const director = new Director(cameraAt(0, 2, 10));
const frames = () => {
  for (let frame = 0; frame < FRAMES; frame++) director.update(DELTA);
};
for (const count of [2, 1000, 100_000]) {
  for (let i = 0; i < count; i++) {
    director.play(views[i % 2], { blend: 1e9 });
    director.update(DELTA);
  }
  race(`a frame after ${count} interrupted blends`, { ours: frames, operations: FRAMES });
  globalThis.gc();
  report('  heap in use', `${(process.memoryUsage().heapUsed / 1e6).toFixed(2)} MB`);
}
allocation('a frame of a blend', frames, FRAMES);
