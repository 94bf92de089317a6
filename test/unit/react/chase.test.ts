import { createRef } from 'react';
import { Chase, Framing } from 'three-path-follower';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';
import { useChase, useDirector, useFollower } from 'three-path-follower/react';
import { expect, test } from 'vitest';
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
