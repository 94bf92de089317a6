import { PerspectiveCamera } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { ypr } from '../support/angles.js';
import { seeded } from '../support/random.js';
import { report } from './harness.js';
import { road } from './inputs.js';

const STEPS = 2000;
const { between } = seeded(1);
const onRoad = (fields) => (count) => road(count, 1).map((position, i) => ({ position, ...fields(i) }));
const key = () => ({ quaternion: ypr(between(-180, 180), between(-30, 30)) });

/** Each has its waypoints, the follower's options and the path's. */
const KINDS = {
  road: [onRoad(() => ({})), { speed: 20 }],
  'road, with no pace': [onRoad(() => ({})), {}],
  'road in 500 s': [onRoad(() => ({})), { duration: 500, acceleration: 3 }],
  'rough and closed': [
    (count) =>
      seeded(2)
        .roughWalk(count)
        .map((position) => ({ position })),
    { speed: 5 },
    { closed: true },
  ],
  keyed: [onRoad(key), { speed: 20 }],
  'keyed and timed': [onRoad((time) => ({ time, ...key() })), {}],
  'keyed, with no pace': [onRoad(key), {}],
  'slowing for bends': [onRoad(() => ({})), { speed: 20, lateralAcceleration: 5 }],
};

const nudged = ({ position: { x, y, z } }) => ({ position: [x + 1, y, z + 0.5] });

const EDITS = {
  move: (path, list, count, i) => path.setWaypoint((37 * i) % count, nudged(list[(37 * i) % count])),
  'insert and remove': (path, list, count, i) => {
    const index = 1 + ((37 * (i >> 1)) % (count - 1));
    return i % 2 ? path.removeWaypoint(index) : path.insertWaypoint(index, nudged(list[index]));
  },
  'append and shift': (path, list, count, i) =>
    i % 2 ? path.removeWaypoint(0) : path.insertWaypoint(count, list[count + i / 2]),
};

/** The mean of the later steps, in microseconds, so that collecting their garbage counts too. */
function meanTime(step) {
  for (let i = 0; i < STEPS / 2; i++) step(i);
  const start = performance.now();
  for (let i = STEPS / 2; i < STEPS; i++) step(i);
  return ((performance.now() - start) * 2000) / STEPS;
}

for (const [kind, [make, options, pathOptions]] of Object.entries(KINDS)) {
  const timeOn = (count, step) => {
    const list = make(count + STEPS);
    const follower = new PathFollower(
      new PerspectiveCamera(),
      new WaypointPath(list.slice(0, count), pathOptions),
      options,
    );
    follower.progress = 0.6;
    return meanTime((i) => step(follower, list, i)).toFixed(0);
  };
  for (const [name, edit] of Object.entries(EDITS)) {
    const times = [1000, 10_000].map((count) =>
      timeOn(count, (follower, list, i) => {
        edit(follower.path, list, count, i);
        follower.update(1e-4);
      }),
    );
    report(
      `${kind}: ${name}, and a frame`,
      `${times.join(' and ')} µs on 1,000 and 10,000 waypoints (targets 500 and 3,000)`,
    );
  }
  const times = [20, 2000].map((count) => timeOn(count, ({ object, path }) => new PathFollower(object, path, options)));
  report(`${kind}: another follower`, `${times.join(' and ')} µs on 20 and 2,000 waypoints`);
}
