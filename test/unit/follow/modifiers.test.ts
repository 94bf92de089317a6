import { Group, Object3D, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { PathFollower, Shake } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { drive, fly, play } from '../../support/follow.js';
import { expectPoint, expectRotation, turnBetween, ypr } from '../../support/geometry.js';
import { alongX } from '../../support/measure.js';

const VIEWS = [
  { position: [0, 2, 10], lookAt: [0, 1, 0] },
  { position: [8, 3, 0], lookAt: [0, 1, 0], hold: 1 },
  { position: [0, 6, -9], lookAt: [0, 0, -20] },
];
const lift = { apply: (pose) => pose.position.setY(pose.position.y + 1) };
const worldPositionOf = (object) => object.getWorldPosition(new Vector3());

/** A modifier that notes each call. */
function spy() {
  const calls = [];
  return {
    calls,
    apply: (pose, frame) => calls.push({ ...frame, lookAt: pose.lookAt?.clone() }),
    reset: () => calls.push('reset'),
  };
}

test('they run in order, on a fresh pose, playing and at rest', () => {
  const double = { apply: (pose) => pose.position.multiplyScalar(2) };
  const follower = fly(VIEWS, { speed: 3, modifiers: [lift, double] });
  for (const state of [follower, follower.pause()]) {
    play(state, 0.5);
    const { x, y, z } = follower.getPoseAt(follower.time).position;
    expectPoint(follower.object.position, [2 * x, 2 * (y + 1), 2 * z]);
  }
});

test('the list is live, and is not the one that was given', () => {
  const given = [];
  const follower = fly(VIEWS, { modifiers: given }).pause();
  follower.modifiers.push(lift);
  expect([follower.update(0.1), follower.object.position.y, follower.update(0.1), given]).toEqual([true, 3, false, []]);
  follower.modifiers = null;
  follower.update(0.1);
  expect([follower.object.position.y, follower.modifiers]).toEqual([2, []]);
});

test('they work in world coordinates under any parent', () => {
  const parent = new Group().translateX(5).rotateZ(1);
  parent.scale.setScalar(3);
  const [plain, modified] = [[], [lift, { apply: (pose) => pose.quaternion.premultiply(ypr(30, 0)) }]].map(
    (modifiers) => {
      const camera = new PerspectiveCamera();
      parent.add(camera);
      return fly(VIEWS, { modifiers }, camera).seek(2).object;
    },
  );
  expectPoint(worldPositionOf(modified), worldPositionOf(plain).add(new Vector3(0, 1, 0)), 1e-9);
  expectRotation(
    modified.getWorldQuaternion(new Quaternion()),
    ypr(30, 0).multiply(plain.getWorldQuaternion(new Quaternion())),
    1e-7,
  );
});

test("a change to the camera's own lens or rotation does not build up, and goes when the modifier does", () => {
  const widen = { apply: (pose) => Object.assign(pose, { fov: pose.fov + 5 }).quaternion.multiply(ypr(10, 0)) };
  const follower = fly(
    [
      [0, 0, 0],
      [9, 0, 0],
    ],
    { orientation: 'none', modifiers: [widen] },
  );
  play(follower, 1);
  expect([follower.object.fov, follower.getPoseAt(1).fov]).toEqual([55, 50]);
  expectRotation(follower.object.quaternion, ypr(10, 0));
  follower.modifiers.pop();
  follower.update(0.1);
  expect([follower.object.fov, turnBetween(follower.object.quaternion, new Quaternion())]).toEqual([50, 0]);
});

describe('pose.lookAt', () => {
  test('is the keyed point in the world, and moves with no jump from one to the next', () => {
    const [watcher, camera] = [spy(), new PerspectiveCamera()];
    new Group().translateY(7).add(camera);
    const follower = fly(VIEWS, { speed: 3, modifiers: [watcher] }, camera);
    play(follower, follower.duration + 0.1);
    const points = watcher.calls.flatMap(({ lookAt }) => lookAt ?? []);
    expectPoint(points[30], [0, 8, 0]);
    expectPoint(points.at(-1), [0, 7, -20]);
    expect(Math.max(...points.slice(1).map((point, i) => point.distanceTo(points[i])))).toBeLessThan(0.2);
  });

  test('is a live lookAt where there is one, and otherwise missing', () => {
    const [watcher, hero] = [spy(), new Object3D().translateZ(4)];
    const follower = drive(
      [
        [0, 0, 0],
        [9, 0, 0],
      ],
      { modifiers: [watcher] },
    );
    follower.set({ lookAt: hero }).update(0.1);
    expect(watcher.calls.slice(1).map(({ lookAt }) => lookAt)).toEqual([undefined, hero.position]);
  });
});

test('the deltas add up however many events split a frame, and time has no jump at a change of speed', () => {
  const watcher = spy();
  const follower = fly(VIEWS, { speed: 9, modifiers: [watcher] });
  follower.addEventListener('waypoint', ({ index }) => index === 1 && follower.set({ speed: 3 }));
  play(follower, 8, 7);
  const calls = watcher.calls.slice(1);
  expect(calls.reduce((sum, { delta }) => sum + delta, 0)).toBeCloseTo(8, 9);
  expect(
    calls.every(({ time }, i) => time >= (calls[i - 1]?.time ?? 0) && time <= (calls[i - 1]?.time ?? 0) + 0.15),
  ).toBe(true);
  expect(calls[0].object).toBe(follower.object);
});

test.each([
  ['a seek', VIEWS, {}, (follower) => follower.seek(1), 1],
  ['a cut', [...VIEWS, { ...VIEWS[0], cut: true }, VIEWS[1]], {}, (follower) => play(follower, 11), 1],
  ['the jump back of an open path that repeats', VIEWS, { loop: 'repeat' }, (follower) => play(follower, 25), 2],
  ['a closed lap', VIEWS, { closed: true }, (follower) => play(follower, 25), 0],
  ['a ping-pong', VIEWS, { loop: 'pingpong' }, (follower) => play(follower, 25), 0],
])('reset is called as often as %s jumps', (_, waypoints, options, act, count) => {
  const watcher = spy();
  const follower = fly(waypoints, { duration: 10, ...options, modifiers: [watcher] });
  watcher.calls.length = 0;
  act(follower);
  expect(watcher.calls.filter((call) => call === 'reset')).toHaveLength(count);
});

test('a Shake among them shakes as the option does, and its jolts die away at rest', () => {
  const shakes = [new Shake(), new Shake()];
  const [modified, plain] = [fly(VIEWS, { modifiers: [shakes[0]] }), fly(VIEWS, { shake: shakes[1] })];
  for (const act of [() => {}, (follower, i) => shakes[i].impulse() ?? follower.pause()]) {
    [modified, plain].forEach((follower, i) => {
      act(follower, i);
      play(follower, 0.2);
    });
    expect(turnBetween(modified.object.quaternion, modified.getPoseAt(modified.time).quaternion)).toBeGreaterThan(1e-3);
    expectRotation(modified.object.quaternion, plain.object.quaternion, 1e-7);
    expectPoint(modified.object.position, plain.object.position, 1e-9);
  }
});

test('they are not saved, and a saved follower opens without them', () => {
  const saved = fly(VIEWS, { modifiers: [lift] }).toJSON();
  expect(saved).toEqual(fly(VIEWS).toJSON());
  expect(PathFollower.fromJSON(new PerspectiveCamera(), saved, { modifiers: [lift] }).object.position.y).toBe(3);
});

test.each([
  [lift, /modifiers is an object, but must be an array/],
  [[lift, () => {}], /modifiers\[1\] is a function, but must be an object with an apply method/],
  [[{ apply: (pose) => pose.position.setX(Number.NaN) }], /pose from modifiers\[0\] is NaN/],
])('a bad one is named (%#)', (modifiers, message) => {
  expect(() => fly(VIEWS, { modifiers })).toThrow(message);
});

test('a lens that a modifier changes does not build up on the way back from a hand-over', () => {
  const widen = { apply: (pose, { time }) => Object.assign(pose, { fov: pose.fov + 5 + Math.sin(time) }) };
  const follower = fly(alongX(0, 100), { modifiers: [widen] });
  play(follower, 1);
  follower.release();
  play(follower, 1);
  follower.resume();
  play(follower, 2, 60, () => expect(follower.object.fov).toBeLessThan(56.01));
});

test('with a listener, the deltas of a finishing update still add up, and none is negative', () => {
  const deltas = [];
  const follower = fly(alongX(0, 10), { duration: 1, modifiers: [{ apply: (_, { delta }) => deltas.push(delta) }] });
  follower.addEventListener('waypoint', () => {});
  follower.update(0.9);
  deltas.length = 0;
  follower.update(0.3);
  expect(deltas).toEqual([0.1, 0, 0.2].map((delta) => expect.closeTo(delta, 9)));
});

test('a cut resets them although the pace changes in that frame', () => {
  let resets = 0;
  const waypoints = [[0, 0, 0], [5, 0, 0], { position: [0, 0, 9], cut: true }, [5, 0, 9]];
  const follower = fly(waypoints, { speed: 5, modifiers: [{ apply() {}, reset: () => resets++ }] });
  resets = 0;
  play(follower, 1.5, 60, () => follower.set({ speed: follower.speed + 0.001 }));
  expect(resets).toBe(1);
});

test('a modifier that takes itself off the list does not make the next one miss a frame', () => {
  const calls = [];
  const follower = new PathFollower(new PerspectiveCamera(), [[0, 0, 0]]);
  const once = { apply: () => calls.push('once') && follower.modifiers.shift() };
  follower.modifiers = [once, { apply: () => calls.push('always') }];
  follower.update(0.1);
  follower.update(0.1);
  expect(calls).toEqual(['once', 'always', 'always']);
});
