import { parsePath } from 'three-path-follower/formats';
import { expect, test } from 'vitest';
import { expectPoint, expectRotation } from '../../support/geometry.js';
import { routeText } from '../formats/routeSupport.js';
import { runSample } from './stage.js';

const fileOf = (name) => new File([routeText(name)], name);

test('a GPX track is ridden in its recorded time', async () => {
  const { ride, printed } = await runSample('Formats', { file: fileOf('ride.gpx') });
  expect(printed).toEqual([['gpx', ['Plan', 'Hill & dale']]]);
  expect(ride.duration).toBe(60);
});

test("a second file is placed about the first one's origin", async () => {
  const otherFile = new File(['lat,lon\n48.001,2'], 'north.csv');
  const { second } = await runSample('Geographic files', { file: fileOf('ride.gpx'), otherFile });
  expectPoint(second.waypoints[0].position, [0, 0, -111.19], 0.01);
});

test('the camera goes round an OBJ curve, and is back after a lap', async () => {
  const { dolly, run, rendered } = await runSample('A Blender curve', { file: fileOf('curve.obj') });
  run(dolly.path.length / 2);
  expectPoint(rendered[rendered.length >> 1].position, [-4, 1, 0], 0.1);
  expectPoint(rendered.at(-1).position, [4, 1, 0], 0.05);
});

test('the nerfstudio file has each frame of the flight', async () => {
  const { flight, download } = await runSample('Out to nerfstudio');
  const { waypoints } = parsePath(await download.text());
  expect(waypoints).toHaveLength(Math.round(24 * flight.duration));
  for (const [frame, { position, quaternion }] of waypoints.entries()) {
    expectPoint(position, flight.getPoseAt(frame / 24).position);
    expectRotation(quaternion, flight.getPoseAt(frame / 24).quaternion);
  }
});
