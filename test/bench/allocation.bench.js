import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { BoxGeometry, Group, InstancedMesh, Object3D, PerspectiveCamera } from 'three';
import { PathFollower, PathInstances, Shake, WaypointPath } from 'three-path-follower';
import { ypr } from '../support/angles.js';
import { seeded } from '../support/random.js';
import { allocation } from './harness.js';
import { road } from './inputs.js';

const CALLS = 500;
const DELTA = 1 / 60;
const { roughWalk, between } = seeded(1);
const points = roughWalk(24);
const keyed = points.map((position) => ({
  position,
  quaternion: ypr(between(-180, 180), between(-40, 40)),
}));

function follower(waypoints, options) {
  const camera = new PerspectiveCamera();
  new Group().add(camera).position.x = 1;
  return new PathFollower(camera, new WaypointPath(waypoints, { closed: true }), { speed: 20, ...options });
}

const updating = (updated) => () => {
  for (let i = 0; i < CALLS; i++) updated.update(DELTA);
};

const kinds = {
  'follower along the path': () => updating(follower(points)),
  "follower with 'smooth' keys": () => updating(follower(keyed)),
  'follower with fov': () => updating(follower(points.map((position) => ({ position, fov: between(30, 70) })))),
  "follower with 'slerp'": () => updating(follower(keyed, { rotation: 'slerp' })),
  "follower with 'blend'": () => updating(follower(keyed, { rotation: 'blend' })),
  "follower with waypoints' lookAt and roll": () =>
    updating(follower(points.map((position) => ({ position, lookAt: [900, 0, 0], roll: between(0, 1) })))),
  'follower with a live lookAt': () => updating(follower(points, { lookAt: new Object3D().translateX(900) })),
  'follower with lookAhead, bank and offset': () =>
    updating(follower(points, { lookAhead: 3, bank: 1, offset: [0, 1, 0] })),
  "follower with 'yaw', easing and ping-pong": () =>
    updating(follower(points, { orientation: 'yaw', easing: 'smoothstep', loop: 'pingpong' })),
  'follower with shake': () => updating(follower(keyed, { shake: new Shake() })),
  'follower with a space and a trailer': () =>
    updating(follower(points, { space: new Group().rotateY(1) }).addTrailer(new Object3D(), 3)),
  'follower that scrubs': () => updating(follower(points, { smoothing: 1e5 }).scrubTo(1)),
  'follower that tracks': () => updating(follower(points, { smoothing: 1e5 }).track(new Object3D().translateX(9))),
  'follower that drives': () => updating(follower(keyed).drive(15)),
  'follower on a trip': () => {
    const tripping = follower(keyed);
    tripping.goTo(12, { duration: 1e7 });
    return updating(tripping);
  },
  'follower that waits for a feed': () => updating(follower(points, { loop: 'wait', speed: 1e-5 })),
  'follower that changes its aim and looks round': () => {
    const aiming = Object.assign(follower(keyed), { look: { yaw: 0.3, pitch: 0.1 } });
    aiming.aimAt([900, 0, 0], { duration: 1e7 });
    return updating(aiming);
  },
  '16 instances in lanes': () => {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 16);
    return updating(new PathInstances(mesh, new WaypointPath(road(24, 1)), { lanes: [-2, 2] }));
  },
  '16 instances that keep a gap in lanes': () => {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 16);
    return updating(new PathInstances(mesh, new WaypointPath(road(24, 1)), { lanes: [-2, 2], gap: 6 }));
  },
  'spawn and remove': () => {
    const mesh = Object.assign(new InstancedMesh(new BoxGeometry(), undefined, 65), { count: 64 });
    const crowd = new PathInstances(mesh, new WaypointPath(road(24, 1)), { speed: 20, lanes: [-2, 2] });
    return () => {
      for (let i = 0; i < CALLS; i++) crowd.remove(crowd.spawn());
    };
  },
  'shake by itself': () => {
    const [shake, camera] = [new Shake(), new PerspectiveCamera()];
    return () => {
      for (let i = 0; i < CALLS; i++) {
        shake.apply(camera, i);
        shake.revert(camera);
      }
    };
  },
};

// A program uses a few kinds, and the engine compiles for what it has seen. So each kind runs alone, and then all at once.
const [only] = process.argv.slice(2);
if (only) {
  allocation(only, kinds[only](), CALLS);
} else {
  for (const kind of Object.keys(kinds))
    spawnSync(process.execPath, [fileURLToPath(import.meta.url), kind], { stdio: 'inherit' });
  const runs = Object.values(kinds).map((make) => make());
  allocation(
    'all of these in one program',
    () => {
      for (const run of runs) run();
    },
    CALLS * runs.length,
  );
}
