import { PerspectiveCamera } from 'three';
import { SmoothNoiseLoop } from 'three-path-follower';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

test('it fades, places the camera on the curve, turns it one step, and samples noise that repeats', async () => {
  const camera = new PerspectiveCamera().rotateY(1);
  const { fade, wobble } = await runSample('Interpolation and noise', { camera });
  expect(fade).toBe(0.75);
  // Half way, a Hermite leg is its ends' mean plus an eighth of the slopes' difference. The slopes of y are 1.6 and 3.2.
  expectPoint(camera.position, [1.5, 2.5 + (1.6 - 3.2) / 8, 0]);
  expect(camera.rotation.y).toBeCloseTo(0.99, 9);
  expect(wobble).not.toBe(0);
  expect(wobble).toBeCloseTo(new SmoothNoiseLoop({ seed: 3, period: 4 }).sample(1.25, 5.5), 9);
});
