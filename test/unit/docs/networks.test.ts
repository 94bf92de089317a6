import { BoxGeometry, InstancedMesh, Object3D } from 'three';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

test('the route turns off at the fork', async () => {
  const { route } = await runSample('Networks');
  expect(route.waypoints.flatMap(({ name }) => name ?? [])).toEqual(['gate', 'fork', 'farm']);
});

test('enemies take the branches in turn, and each arrives once', async () => {
  const { network } = await runSample('Networks');
  const meshes = [0, 1].map(() => Object.assign(new InstancedMesh(new BoxGeometry(), undefined, 9), { count: 0 }));
  const { button, run, printed } = await runSample('Waves on a forked road', { network, meshes });
  for (let i = 0; i < 3; i++) button.dispatchEvent(new Event('click'));
  run(30);
  expect(printed.flat()).toEqual(['keep', 'farm', 'farm'].map((goal) => `An enemy reached the ${goal}`));
});

test.each([
  [3, [40, 0, 80]],
  [6, [0, 0, 90]],
])('after a click at %d s the train ends at %j', async (seconds, goal) => {
  const { network } = await runSample('Networks');
  const cars = [new Object3D(), new Object3D()];
  const { button, run } = await runSample('A train over points', { network, cars });
  run(seconds);
  button.dispatchEvent(new Event('click'));
  run(12);
  expectPoint(cars[0].position, goal, 0.1);
  expect(cars[1].position.distanceTo(cars[0].position)).toBeCloseTo(9, 1);
});
