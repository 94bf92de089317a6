import { MathUtils, Object3D, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { axisOf } from '../../support/geometry.js';
import { simulateRide } from '../../support/rides.js';
import { runSample } from './stage.js';

/** A ride as a GPX file, near where the equator meets the prime meridian. */
function gpxOf(recorded) {
  const points = recorded.map(({ position: { x, y, z }, time }) => {
    const stamp = new Date(Date.UTC(2024, 4, 1, 9, 0, time)).toISOString();
    return `<trkpt lat="${(-z / 110_574).toFixed(7)}" lon="${(x / 111_319).toFixed(7)}"><ele>${y.toFixed(1)}</ele><time>${stamp}</time></trkpt>`;
  });
  return `<gpx version="1.1"><trk><trkseg>${points.join('')}</trkseg></trk></gpx>`;
}

test('the fly-over keeps the rider in the middle of a calm view', async () => {
  const { recorded, length } = simulateRide({ outliers: [100, 900] });
  const given = { rider: new Object3D(), fetch: async () => new Response(gpxOf(recorded)) };
  const { run, rendered, route, rider, camera } = await runSample('A fly-over from a GPX file', given);
  let offCentre = 0;
  run(120, () => {
    offCentre = Math.max(
      offCentre,
      axisOf(camera.quaternion, 0, 0, -1).angleTo(rider.position.clone().sub(camera.position)),
    );
  });
  const rates = rendered
    .slice(1)
    .map(({ quaternion }, frame) => 60 * MathUtils.radToDeg(quaternion.angleTo(rendered[frame].quaternion)))
    .sort((a, b) => a - b);
  expect(offCentre).toBeLessThan(1e-6);
  expect(rates[rates.length >> 1]).toBeLessThan(15);
  expect(rates.at(-1)).toBeLessThan(60);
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
