import fc from 'fast-check';
import { BoxGeometry, InstancedMesh, Object3D, PerspectiveCamera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { PathFollower, PathInstances, Shake, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { deltas, evenly, followerOptions, pathOptions, point, scales, waypoint } from '../support/arbitraries.js';
import { drive } from '../support/follow.js';
import { expectPoint } from '../support/geometry.js';
import { ring, sweep } from '../support/measure.js';

const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 300) };

/** Our refusals all say what a value is, or name a waypoint. An engine's own TypeError does neither. */
const isRefusal = (error) =>
  (error instanceof TypeError || error instanceof RangeError) &&
  /, but |^waypoint \d|path is empty/.test(error.message);

function expectSound({ position, quaternion, fov = 50 }) {
  const sound =
    Number.isFinite(position.lengthSq()) && Math.abs(quaternion.length() - 1) < 1e-9 && fov > 0 && fov < 180;
  if (!sound) expect.fail(`unsound pose: ${position.toArray()}; ${quaternion.toArray()}; fov ${fov}`);
}

/** Times are sorted and spread, so that most lists can be built. */
const waypoints = (scale, minLength) =>
  fc
    .array(waypoint(scale), { minLength, maxLength: 7 })
    .map((list) =>
      list.map(({ duration, ...fields }, i) =>
        fields.time === undefined ? { duration, ...fields } : { ...fields, time: 6 * i },
      ),
    );

test('any path gives finite points, unit tangents and frames, and a true nearest point', () => {
  const cases = scales.chain((scale) => fc.tuple(waypoints(scale, 1), pathOptions, point(scale)));
  fc.assert(
    fc.property(cases, ([list, options, query]) => {
      const path = new WaypointPath(list, options);
      const nearest = path.getNearest(query);
      const nearby = path.getNearest(query, { near: path.length / 3 });
      const slack = 1e-9 * (path.length + nearest.gap);
      expect(nearby.gap).toBeGreaterThanOrEqual(nearest.gap - slack);
      const distances = [...sweep(path.length, 12, (d) => d), ...list.map((_, i) => path.getWaypointDistance(i))];
      for (const distance of distances) {
        const position = path.getPointAtDistance(distance);
        expectSound({ position, quaternion: path.getFrameAtDistance(distance) });
        expect(path.getTangentAtDistance(distance).length()).toBeCloseTo(1, 9);
        expect(path.getCurvatureAtDistance(distance)).toBeLessThan(Infinity);
        expect(Math.hypot(...position.toArray().map((part, i) => part - query[i]))).toBeGreaterThanOrEqual(
          nearest.gap - slack,
        );
      }
      list.forEach(({ position }, i) => {
        expectPoint(
          path.getPointAtDistance(path.getWaypointDistance(i)),
          position,
          1e-9 * (path.length + Math.hypot(...position)) + 1e-40,
        );
      });
    }),
    RUNS,
  );
});

function commands(scale) {
  const index = fc.integer({ min: 0, max: 6 });
  const call = (target, method, ...args) => fc.tuple(fc.constant(target), fc.constant(method), fc.tuple(...args));
  const options = Object.entries(followerOptions(scale)).map(([name, values]) =>
    call('follower', 'set', fc.constant(name), values),
  );
  return fc.oneof(
    { weight: 6, arbitrary: call('follower', 'update', deltas) },
    { weight: 5, arbitrary: fc.oneof(...options) },
    call('follower', 'seek', deltas),
    fc.oneof(call('follower', 'goTo', index), call('follower', 'next'), call('follower', 'previous')),
    call('follower', 'drive', evenly(-9 * scale, 9 * scale)),
    call('follower', 'aimAt', fc.constantFrom(null, [0, 0, 0], [scale, 0, 0])),
    call('follower', 'scrubTo', evenly(-0.2, 1.2)),
    fc.oneof(call('follower', 'play'), call('follower', 'pause'), call('scene', 'track')),
    fc.oneof(call('scene', 'release'), call('follower', 'release'), call('follower', 'resume')),
    call('path', 'setWaypoint', index, waypoint(scale)),
    fc.oneof(call('path', 'insertWaypoint', index, waypoint(scale)), call('path', 'removeWaypoint', index)),
    call('path', 'set', fc.constant('closed'), fc.boolean()),
  );
}

test('any order of calls, from outside or from a listener, keeps poses sound, and a refused one changes nothing', () => {
  const cases = scales.chain((scale) =>
    fc.tuple(
      waypoints(scale, 0),
      pathOptions,
      fc.array(commands(scale), { maxLength: 30, size: 'max' }),
      fc.array(commands(scale), { maxLength: 5 }),
    ),
  );
  fc.assert(
    fc.property(cases, ([list, options, outside, inside]) => {
      const [camera, trailer, quarry] = [new PerspectiveCamera(), new Object3D(), new Object3D()];
      const path = new WaypointPath(list, options);
      const follower = new PathFollower(camera, path, { shake: new Shake() }).addTrailer(trailer, path.length / 5);
      const crowd = new PathInstances(new InstancedMesh(new BoxGeometry(), undefined, 3), path, {
        lanes: [0, path.length / 9],
      });
      const controls = new OrbitControls(camera);
      const targets = {
        follower,
        path,
        scene: { track: () => follower.track(quarry), release: () => follower.release(controls) },
      };
      let listened = false;
      const stateNow = () =>
        JSON.stringify([
          path.toJSON(),
          camera.position,
          camera.quaternion,
          follower.playing,
          follower.released,
          follower.easing,
        ]);

      const run = ([name, method, args]) => {
        const before = stateNow();
        listened = false;
        try {
          if (method === 'set') targets[name][args[0]] = args[1];
          else targets[name][method](...args);
        } catch (error) {
          if (!isRefusal(error)) throw error;
          if (!listened) expect(stateNow()).toBe(before);
        }
        for (const object of [camera, trailer]) expectSound(object);
      };
      const queue = [...inside];
      follower.addEventListener('waypoint', ({ index }) => {
        expect(index).toBeLessThan(path.waypoints.length);
        if (queue.length > 0) run(queue.pop());
        listened = true;
      });
      for (const command of outside) run(command);
      crowd.update(0.3);
      expect(crowd.mesh.instanceMatrix.array.every(Number.isFinite)).toBe(true);
    }),
    RUNS,
  );
});

test('a day of looping at 60 Hz has no drift, and drops no event', () => {
  const follower = drive(
    ring(5, (cos, sin) => [30 * cos, sin, 30 * sin]),
    { closed: true, duration: 7 },
  );
  const counts = { waypoint: 0, loop: 0 };
  for (const type in counts) follower.addEventListener(type, () => counts[type]++);
  const day = 7 * 12_343 + 0.5;
  for (let frame = 0; frame < day * 60; frame++) follower.update(1 / 60);
  expect(follower.time).toBeCloseTo(day, 9);
  expectPoint(follower.object.position, follower.getPoseAt(0.5).position, 1e-8);
  expect(counts).toEqual({ waypoint: 5 * Math.floor(day / 7) + 1, loop: Math.floor(day / 7) });
});
