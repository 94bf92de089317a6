import { Object3D, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { axisOf } from '../../support/geometry.js';
import { gpxOf, simulateRide } from '../../support/rides.js';
import { runSample } from './stage.js';

test('the fitted ride has its true length, and takes a tenth of its time', async () => {
  const { recorded, length } = simulateRide({ outliers: [100, 900] });
  const given = { rider: new Object3D(), file: new Response(gpxOf(recorded)) };
  const { run, route, rider, ride } = await runSample('Fitting a recording', given);
  run(149);
  expect(ride.playing).toBe(true);
  run(2);
  expect(route.length / length).toBeCloseTo(1, 2);
  expect(rider.position.distanceTo(route.getPointAt(1))).toBeLessThan(0.01);
});

test('the airliner stays above the globe and upright, and lands in the last city', async () => {
  const { run, airliner, cities, trip } = await runSample('Flights between cities', { airliner: new Object3D() });
  const [heights, tilts] = [[], []];
  run(trip.duration + 1, () => {
    heights.push(airliner.position.length() - 10);
    tilts.push(axisOf(airliner.quaternion, 0, 1, 0).angleTo(airliner.position));
  });
  expect([Math.min(...heights), Math.max(...heights)]).toEqual([expect.closeTo(0, 3), expect.closeTo(1, 3)]);
  expect(Math.max(...tilts)).toBeLessThan(0.3);
  expect(airliner.position.distanceTo(cities[2])).toBeLessThan(1e-9);
});

test('the street has four straights and four quarter circles, with the bakery on one', async () => {
  const { street } = await runSample('Rounding corners');
  expect(street.length).toBeCloseTo(80 + 10 * Math.PI, 3);
  expect(
    street.waypoints.find(({ name }) => name === 'bakery').position.distanceTo(new Vector3(35, 0, 15)),
  ).toBeCloseTo(5, 9);
});
