import { PerspectiveCamera } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { seeded } from '../support/random.js';
import { report } from './harness.js';
import { road } from './inputs.js';

/** Typed arrays are freed a moment after the collection that finds them. */
async function bytesInUse() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const random = seeded(1);
const routes = {
  'a road': (count) => road(count, 1),
  'a rough walk': (count) => random.roughWalk(count),
  'a rough walk, keyed and timed': (count) =>
    random.roughWalk(count).map((position, time) => ({ position, time, quaternion: random.rotation(), fov: 50 })),
};

function build(waypoints) {
  const follower = new PathFollower(new PerspectiveCamera(), new WaypointPath(waypoints));
  for (let i = 0; i < 2000; i++) follower.update(follower.duration / 2001);
  return follower;
}

async function measure(name, waypoints) {
  const before = await bytesInUse();
  const start = performance.now();
  const follower = build(waypoints);
  const micros = (1e3 * (performance.now() - start)) / waypoints.length;
  const bytes = ((await bytesInUse()) - before) / follower.path.waypoints.length;
  const verdict = bytes > 2000 ? ' (target 2,000, MISSED)' : '';
  report(
    `${name}, ${waypoints.length} waypoints`,
    `${micros.toFixed(1)} µs and ${bytes.toFixed(0)} bytes a waypoint${verdict}`,
  );
}

for (const [name, makeRoute] of Object.entries(routes)) {
  for (const count of [10_000, 100_000]) {
    // This warms the code up, and makes it let go of the last, larger path.
    for (let round = 0; round < 3; round++) build(makeRoute(2000));
    await measure(name, makeRoute(count));
  }
}

const looping = new PathFollower(new PerspectiveCamera(), new WaypointPath(random.roughWalk(16), { closed: true }));
looping.addEventListener('waypoint', () => {});
const playFor = (hours) => {
  for (let frame = 0; frame < hours * 3600 * 60; frame++) looping.update(1 / 60);
};
playFor(1);
const before = await bytesInUse();
playFor(24);
report('growth over a day of looping at 60 Hz', `${(((await bytesInUse()) - before) / 1e3).toFixed(0)} kB`);
