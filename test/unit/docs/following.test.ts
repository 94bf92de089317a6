import { Object3D } from 'three';
import { expect, test } from 'vitest';
import { tiltOf } from '../../support/follow.js';
import { axisOf, expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

test('the walkthrough stays level and ends on its last pose', async () => {
  const { camera, flight, run } = await runSample('Walkthrough');
  run(20, () => expect(Math.abs(tiltOf(camera))).toBeLessThan(0.001));
  expectPoint(camera.position, [-8, 6, -9]);
  expect([camera.fov, flight.playing]).toEqual([35, false]);
});

test('the train stays coupled, and its last car goes upside down and comes upright again', async () => {
  const cars = Array.from({ length: 4 }, () => new Object3D());
  const { train, run } = await runSample('Coaster with a train', { cars });
  const ups = [];
  run(train.duration, () => {
    ups.push(axisOf(cars[3].quaternion, 0, 1, 0).y);
    expect(Math.abs(cars[3].position.distanceTo(cars[2].position) - 2.5)).toBeLessThan(0.6);
  });
  expect(Math.min(...ups)).toBeLessThan(-0.75);
  expect(ups.at(-1)).toBeGreaterThan(0);
});

test('the hand-over glides to rest at the statue, orbits it, and goes on at a click', async () => {
  const { camera, controls, button, run } = await runSample('Hand-over');
  run(10);
  expect(controls.enabled).toBe(true);
  // Braking evenly from 3 units a second, in a quarter of a second.
  expect(camera.position.distanceTo({ x: 8, y: 3, z: 0 })).toBeCloseTo(3 / 8, 4);
  expectPoint(controls.target, [0, 1, 0], 1e-6);
  button.dispatchEvent(new Event('click'));
  run(10);
  expect(controls.enabled).toBe(false);
  expectPoint(camera.position, [0, 6, -9]);
});
