import { Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { alongX, least, ring } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

test('the nearest point on a line', () => {
  const { distance, point, gap } = new WaypointPath(alongX(0, 10)).getNearest([9.97, 1, 0]);
  expect(distance).toBeCloseTo(9.97, 10);
  expect(gap).toBeCloseTo(1, 12);
  expectPoint(point, [9.97, 0, 0]);
});

test.each([{}, { closed: true }, { tension: 1 }, { tension: -4, alpha: 0 }])(
  'no sampled point is nearer, with %o',
  (options) => {
    const { roughWalk, point, unit } = seeded(12);
    const path = new WaypointPath(roughWalk(21), options);
    const samples = path.getPoints(20_000);
    for (let i = 0; i < 150; i++) {
      const query = path.getPointAt(unit()).add(point(50 ** unit() / 2));
      const nearest = path.getNearest(query);
      expect(nearest.gap).toBeLessThanOrEqual(least(samples.map((sample) => sample.distanceTo(query))) + 1e-9);
      expect(nearest.gap).toBeCloseTo(nearest.point.distanceTo(query), 12);
      expectPoint(path.getPointAtDistance(nearest.distance), nearest.point, 1e-8);
    }
  },
);

test('with `near` it keeps to its own stretch of a figure of eight, through the crossing and the seam', () => {
  const path = new WaypointPath(
    ring(12, (cos, sin) => [30 * cos, 0, 30 * sin * cos]),
    { closed: true },
  );
  let near = 0;
  let strays = 0;
  for (let d = 0.25; d < 2 * path.length; d += 0.25) {
    const query = path.getPointAtDistance(d).add(new Vector3(1.5, 0, 0).applyQuaternion(path.getFrameAtDistance(d)));
    near = path.getNearest(query, { near }).distance;
    expect(near).toBeCloseTo(d % path.length, 6);
    if (Math.abs(path.getNearest(query).distance - near) > 1) strays++;
  }
  expect(strays).toBeGreaterThan(0);
});

test('with `near` far behind, it catches up', () => {
  const path = new WaypointPath(alongX(0, 10, 20, 30, 40));
  expect(path.getNearest([37, 1, 0], { near: 2 }).distance).toBeCloseTo(37, 9);
  expect(path.getNearest([-9, 1, 0], { near: 99 }).distance).toBe(0);
});

test('near the centre of a fine ring, where all legs are almost as near, it finds the right side', () => {
  const path = new WaypointPath(
    ring(2000, (cos, sin) => [100 * cos, 0, 100 * sin]),
    { closed: true },
  );
  expect(path.getNearest([0, 0, 0]).gap).toBeCloseTo(100, 8);
  for (let angle = 0.1; angle < 6; angle += 0.7) {
    const outward = new Vector3(Math.cos(angle), 0, Math.sin(angle));
    const { point, gap } = path.getNearest(outward.clone().multiplyScalar(1e-3));
    expect(gap).toBeCloseTo(99.999, 8);
    expect(point.angleTo(outward)).toBeLessThan(0.005);
  }
});
