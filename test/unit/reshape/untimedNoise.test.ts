import { Vector3 } from 'three';
import { fitWaypoints } from 'three-path-follower';
import { expect, test } from 'vitest';
import { sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

test.each(sweep(29, 29, Math.round))('mild noise on an untimed curve is no grid of streets (seed %i)', (seed) => {
  const { unit } = seeded(seed);
  const noise = () => 0.1 * (unit() - unit());
  const points = sweep(1, 299, (u) => new Vector3(100 * u + noise(), noise(), 20 * Math.sin(3 * u) + noise()));
  expect(fitWaypoints(points).length).toBeLessThan(30);
});
