import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { missOf, play } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

test('the camera sets off facing the subject, and ends on the last waypoint with its lens', async () => {
  const { camera, flight } = await runSample('Use');
  expectPoint(camera.position, [0, 2, 10], 3 / 60);
  expect(camera.position.z).toBeLessThan(10);
  expect(missOf(camera, new Vector3(0, 1, 0))).toBeLessThan(1e-4);
  play(flight, 20);
  expectPoint(camera.position, [0, 6, -9]);
  expect(missOf(camera, new Vector3(0, 0, -20))).toBeLessThan(1e-4);
  expect(camera.fov).toBe(35);
});
