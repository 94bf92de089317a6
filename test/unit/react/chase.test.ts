import { createRef } from 'react';
import { Chase, Framing, Shake } from 'three-path-follower';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';
import { useChase, useDirector, useFollower, useSequence } from 'three-path-follower/react';
import { expect, test } from 'vitest';
import { missOf } from '../../support/follow.js';
import { expectPoint, expectRotation } from '../../support/geometry.js';
import { block, makeCamera } from '../subject/stage.js';
import { mountHook } from './canvas.js';

const RAIL = [
  [0, 2, 9],
  [9, 2, 9],
];

test.each([
  ['useChase', (camera, player, modifiers) => useChase(camera, player, { offset: [0, 2, -6], modifiers })],
  ['useFollower', (camera, _, modifiers) => useFollower(camera, RAIL, { modifiers })],
  ['a shot of useSequence', (camera, _, modifiers) => useSequence(camera, [{ path: RAIL, modifiers }])],
])('modifiers that are written inline for %s restart nothing', async (_, use) => {
  const obstacles = new Obstacles([block(1, 9, 1, 2, 0, 4), block(9, 9, 1, 0, 0, -4)]);
  const [inline, steady, player] = [makeCamera(), makeCamera(), block(1, 1, 1)];
  const makeModifiers = () => [new Framing(player, { damping: 1 }), new LineOfSight(obstacles), { apply() {} }];
  const kept = makeModifiers();
  const { run, rerender } = await mountHook(() => [use(inline, player, makeModifiers()), use(steady, player, kept)]);
  for (let i = 0; i < 12; i++) {
    player.position.x += 0.5;
    await run(0.1);
    await rerender({ i });
    expectPoint(inline.position, steady.position, 1e-6);
    expectRotation(inline.quaternion, steady.quaternion, 1e-6);
  }
  expect(inline.position.x).toBeGreaterThan(1);
});

test('a render while the subject blinks changes nothing', async () => {
  const [inline, steady, player] = [makeCamera(), makeCamera(), block(1, 1, 1)];
  const [list, kept] = [[player], [new Framing(player)]];
  const { run, rerender } = await mountHook(() => [
    useChase(inline, [player], { modifiers: [new Framing(player)] }),
    useChase(steady, list, { modifiers: kept }),
  ]);
  for (let i = 0; i < 6; i++) {
    player.visible = i % 2 === 1;
    player.scale.addScalar(0.5);
    player.position.x += 0.5;
    await rerender({ i });
    await run(0.1);
    expectPoint(inline.position, steady.position, 1e-9);
    expectRotation(inline.quaternion, steady.quaternion, 1e-6);
  }
});

test('refs serve as subjects in a list and in a Framing, and may be filled late', async () => {
  const [first, second] = [createRef(), createRef()];
  const { camera, run } = await mountHook(() =>
    useChase(null, [first, second], { offset: [0, 0, -9], modifiers: [new Framing(second)] }),
  );
  await run(0.1);
  [first.current, second.current] = [block(1, 1, 1, -1), block(1, 1, 1, 3)];
  await run(1 / 60);
  expectPoint(camera.position, [1, 0, -9], 1e-9);
  expect(missOf(camera, second.current.position)).toBeLessThan(1e-4);
});

test('the jolt of a shake that is written inline outlasts a render', async () => {
  const [inline, steady, kept] = [makeCamera(), makeCamera(), new Shake()];
  const { hook, run, rerender } = await mountHook(() => [
    useFollower(inline, RAIL, { shake: new Shake() }),
    useFollower(steady, RAIL, { shake: kept }),
  ]);
  await run(0.5);
  for (const follower of hook.current) follower.shake.impulse(3);
  for (let i = 0; i < 4; i++) {
    await rerender({ i });
    await run(0.05);
    expectRotation(inline.quaternion, steady.quaternion, 1e-6);
  }
});

test('useChase waits for its subject, and goes over to another', async () => {
  const ref = createRef();
  const { hook, camera, run } = await mountHook(() => useChase(null, ref, { offset: [0, 0, -5] }));
  expect(hook.current).toBe(null);
  ref.current = block(1, 1, 1, 3);
  await run(0.1);
  const chase = hook.current;
  ref.current = block(1, 1, 1, 50);
  await run(0.1);
  expect([chase instanceof Chase, hook.current === chase]).toEqual([true, true]);
  expectPoint(camera.position, [50, 0, -5], 1e-9);
});

test('a chase that a director shows is updated once a frame', async () => {
  const [standIn, player, deltas] = [makeCamera(), block(1, 1, 1), []];
  const modifiers = [{ apply: (_, { delta }) => deltas.push(delta) }];
  const { hook, run } = await mountHook(() => [useChase(standIn, player, { modifiers }), useDirector()]);
  hook.current[1].play(hook.current[0]);
  await run(0.5);
  deltas.length = 0;
  await run(1);
  expect(deltas.reduce((sum, delta) => sum + delta)).toBeCloseTo(1, 6);
});
