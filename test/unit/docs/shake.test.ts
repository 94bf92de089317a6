import { expect, test } from 'vitest';
import { fly, play } from '../../support/follow.js';
import { expectPoint, expectRotation, turnBetween } from '../../support/geometry.js';
import { greatest } from '../../support/measure.js';
import { runSample } from './stage.js';

test("the flight sways within 0.6 of the preset's reach, until the blast jolts it", async () => {
  const flight = fly([[0, 0, 0], { position: [10, 0, 0], name: 'blast' }, [20, 0, 0]], { speed: 3 });
  await runSample('With a follower', { flight });
  const [before, after] = [[], []];
  play(flight, 6, 60, () => {
    const { y, z } = flight.object.position;
    (flight.distance < 10 ? before : after).push(Math.hypot(y, z));
  });
  const reach = Math.hypot(0.012, 0.016);
  expect(greatest(before)).toBeGreaterThan(0.1 * reach);
  expect(greatest(before)).toBeLessThan(0.6 * reach);
  expect(greatest(after)).toBeGreaterThan(reach);
});

test('each render is shaken, and the controls never see it', async () => {
  const { camera, controls, rendered, run } = await runSample('Without a follower');
  controls.update();
  const still = camera.clone();
  run(4, () => {
    expectPoint(camera.position, still.position);
    expectRotation(camera.quaternion, still.quaternion);
  });
  expect(greatest(rendered.map(({ position }) => position.distanceTo(camera.position)))).toBeGreaterThan(0.02);
  expect(greatest(rendered.map(({ quaternion }) => turnBetween(quaternion, camera.quaternion)))).toBeGreaterThan(1e-3);
});
