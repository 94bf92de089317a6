import { Object3D, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { PathFollower, Shake, WaypointPath } from 'three-path-follower';
import { ypr } from '../support/angles.js';
import { seeded } from '../support/random.js';
import { race, report } from './harness.js';
import { PATHS, road, roughRoutes, threeCurve } from './inputs.js';

const CALLS = 4096;
const DELTA = 1 / 60;
const SPEED = 20;
const [point, tangent] = [new Vector3(), new Vector3()];

function updateAll(followers) {
  return () => {
    for (let i = 0; i < CALLS; i++) followers[i % PATHS].update(DELTA);
  };
}

/** Plays a whole lap, in which each leg is planned, and reports what its frames cost. */
function afterFirstLap(title, followers) {
  const frames = followers.map(({ duration }) => Math.ceil(duration / DELTA));
  const start = performance.now();
  followers.forEach((follower, i) => {
    for (let frame = 0; frame < frames[i]; frame++) follower.update(DELTA);
  });
  const nanoseconds = ((performance.now() - start) * 1e6) / frames.reduce((sum, count) => sum + count);
  if (followers[0].path.waypoints.length > 1000) report(`first lap ${title}`, `ours ${nanoseconds.toFixed(0)} ns`);
  return followers;
}

/** What users write by hand: an object on three's curve, and how far along it is. */
const riders = (routes) =>
  routes.map((points) => {
    const curve = threeCurve(points, true);
    return { curve, camera: new PerspectiveCamera(), u: 0.5, step: (SPEED * DELTA) / curve.getLength() };
  });

const faceAlong = (theirs) => () => {
  for (let i = 0; i < CALLS; i++) {
    const rider = theirs[i % PATHS];
    rider.u = (rider.u + rider.step) % 1;
    rider.curve.getPointAt(rider.u, rider.camera.position);
    rider.camera.lookAt(rider.curve.getTangentAt(rider.u, tangent).add(rider.camera.position));
  }
};

const follow = (waypoints) =>
  new PathFollower(new PerspectiveCamera(), new WaypointPath(waypoints, { closed: true }), { speed: SPEED });

for (const count of [16, 256, 10_000]) {
  const routes = roughRoutes(count);
  const theirs = riders(routes);
  const roads = routes.map((_, i) => road(count, i).map(({ x, y, z }) => new Vector3(x, y, z)));

  race(`update facing along a road, ${count} waypoints`, {
    ours: updateAll(afterFirstLap('along a road', roads.map(follow))),
    peers: { three: faceAlong(riders(roads)) },
    operations: CALLS,
    target: 5,
  });
  race(`update facing along a rough walk, ${count} waypoints`, {
    ours: updateAll(afterFirstLap('along a rough walk', routes.map(follow))),
    peers: { three: faceAlong(theirs) },
    operations: CALLS,
    target: 5,
  });

  const { between } = seeded(count);
  const keys = Array.from({ length: count }, () => ypr(between(-180, 180), between(-40, 40)));
  const turned = new Quaternion();
  const keyed = routes.map((points) => follow(points.map((position, i) => ({ position, quaternion: keys[i] }))));
  race(`update with 'smooth' keys, ${count} waypoints`, {
    ours: updateAll(afterFirstLap('with keys', keyed)),
    peers: {
      three: () => {
        for (let i = 0; i < CALLS; i++) {
          const rider = theirs[i % PATHS];
          rider.u = (rider.u + rider.step) % 1;
          const t = rider.curve.getUtoTmapping(rider.u);
          const leg = Math.floor(t * count);
          rider.curve.getPoint(t, rider.camera.position);
          rider.camera.quaternion.copy(
            turned.slerpQuaternions(keys[leg % count], keys[(leg + 1) % count], t * count - leg),
          );
        }
      },
    },
    operations: CALLS,
    target: 2,
  });
}

const routes = roughRoutes(256);
const followAll = (options) =>
  routes.map(
    (points) =>
      new PathFollower(new PerspectiveCamera(), new WaypointPath(points, { closed: true }), {
        speed: SPEED,
        ...options,
      }),
  );
const theirs = riders(routes);
const subject = new Object3D();

race('update with a live lookAt', {
  ours: updateAll(followAll({ lookAt: subject })),
  peers: {
    three: () => {
      for (let i = 0; i < CALLS; i++) {
        const rider = theirs[i % PATHS];
        rider.u = (rider.u + rider.step) % 1;
        rider.curve.getPointAt(rider.u, rider.camera.position);
        rider.camera.lookAt(subject.getWorldPosition(point));
      }
    },
  },
  operations: CALLS,
});
race('update with lookAhead, bank and offset', {
  ours: updateAll(followAll({ lookAhead: 3, bank: 1, offset: [0, 1, 0] })),
  operations: CALLS,
});
race('update with shake', { ours: updateAll(followAll({ shake: new Shake() })), operations: CALLS });

const steered = {
  drive: (follower) => follower.drive(SPEED / 2),
  goTo: (follower) => follower.goTo(100, { duration: 1e5 }),
  "loop: 'wait'": (follower) => follower.set({ loop: 'wait', duration: 1e5 }),
  'aimAt and look': (follower) =>
    Object.assign(follower, { look: { yaw: 0.3, pitch: 0.1 } }).aimAt(subject, { duration: 1e7 }),
};
for (const [name, steer] of Object.entries(steered)) {
  const followers = followAll();
  followers.forEach(steer);
  race(`update with ${name}`, { ours: updateAll(followers), peers: { three: faceAlong(theirs) }, operations: CALLS });
}

const camera = new PerspectiveCamera();
const turns = Array.from({ length: 64 }, seeded(1).rotation);
race("three's own cost of setting a quaternion", {
  ours: () => {
    for (let i = 0; i < CALLS; i++) camera.quaternion.copy(turns[i % 64]);
  },
  operations: CALLS,
});
