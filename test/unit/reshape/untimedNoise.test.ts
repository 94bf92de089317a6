import { CatmullRomCurve3, Vector3 } from 'three';
import { fitWaypoints, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { gaussian } from '../../support/rides.js';

test.each(sweep(29, 29, Math.round))('mild noise on an untimed curve is no grid of streets (seed %i)', (seed) => {
  const { unit } = seeded(seed);
  const noise = () => 0.1 * (unit() - unit());
  const points = sweep(1, 299, (u) => new Vector3(100 * u + noise(), noise(), 20 * Math.sin(3 * u) + noise()));
  expect(fitWaypoints(points).length).toBeLessThan(30);
});

test.each([40, 50, 65])('an arc of radius %i in whole pixels is smoothed to its true length', (radius) => {
  const points = sweep(6, 4 * radius, (u) => new Vector3().setFromCylindricalCoords(radius, u, 0).round());
  const fitted = fitWaypoints(points);
  expect(fitted.length).toBeLessThan(30);
  expect(new WaypointPath(fitted).length / (6 * radius)).toBeCloseTo(1, 1.7);
});

test.each([0.5, 0.7])('a stroke that is traced at %d pixels a sample loses its stairs', (pace) => {
  for (let seed = 0; seed < 10; seed++) {
    const { between } = seeded(seed);
    const stroke = new CatmullRomCurve3(sweep(4, 4, (i) => new Vector3(90 * i, 0, 80 * i + between(-50, 50))));
    const pixels = stroke.getSpacedPoints(Math.round(stroke.getLength() / pace)).map((point) => point.round());
    const fitted = fitWaypoints(pixels.filter((pixel, i) => i === 0 || !pixel.equals(pixels[i - 1])));
    expect(new WaypointPath(fitted).length / stroke.getLength(), `seed ${seed}`).toBeCloseTo(1, 1.7);
  }
});

test.each(sweep(29, 29, Math.round))('coarse noise in a short track is no road with hairpins (seed %i)', (seed) => {
  const normal = gaussian(seed);
  const points = sweep(79, 79, (i) => [5 * i + 2.5 * normal(), 0, 30 * Math.sin(i / 15) + 2.5 * normal()]);
  expect(fitWaypoints(points).length).toBeLessThan(30);
});
