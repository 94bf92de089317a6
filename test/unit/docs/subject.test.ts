import { expect, test } from 'vitest';
import { play } from '../../support/follow.js';
import { greatest } from '../../support/measure.js';
import { block, coverOf, onScreen } from '../subject/stage.js';
import { runSample } from './stage.js';

test('the orbit goes all round the model, and fits it closely', async () => {
  const statue = block(3, 1, 7, 20, 2, -5);
  const { camera, run } = await runSample('Show any model', { statue });
  const [reaches, sides] = [[], new Set()];
  run(20, () => {
    reaches.push(coverOf(camera, statue).reach);
    sides.add(`${camera.position.x > 20} ${camera.position.z > -5}`);
  });
  expect([greatest(reaches), sides.size]).toEqual([expect.closeTo(0.89, 1), 4]);
});

test('the chase keeps the car low on the screen, and comes in front of a wall', async () => {
  const car = block(1, 1, 2);
  const { camera, run } = await runSample('Chase a player', { car, building: block(20, 20, 1, 0, 0, -4) });
  run(1);
  expect([onScreen(camera, car.position).y, camera.position.z]).toEqual([
    expect.closeTo(-0.3),
    expect.closeTo(-3.38, 1),
  ]);
});

test('a statue that is too wide for the shot is kept whole', async () => {
  const statue = block(12, 2, 12, 0, 1);
  const { camera, flight } = await runSample('Keep all of it in view', { statue });
  flight.path.setWaypoint(0, { lookAt: [0, 1, 0] });
  play(flight, 4, 60, () => expect(coverOf(camera, statue).reach).toBeLessThan(1));
});
