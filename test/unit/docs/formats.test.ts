import { Euler, Matrix4 } from 'three';
import { parsePath } from 'three-path-follower/formats';
import { expect, test } from 'vitest';
import { expectPoint, expectRotation } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';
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

test.each([
  ['a shaky video', 3, (index) => index / 30],
  ['photographs in no order, in millimetres', 3000, (index) => index * 2.4],
  ['a turn on the spot', 0, (index) => index / 30],
])('the tour of %s is calm, and passes near every view', async (_, radius, angleOf) => {
  const random = seeded(1);
  const shake = () => random.between(-0.03, 0.03);
  const frames = Array.from({ length: 300 }, (_, index) => {
    const angle = angleOf(index);
    const pose = new Matrix4().makeRotationFromEuler(new Euler(Math.PI / 2 + shake(), shake(), angle, 'ZYX'));
    pose.setPosition(radius * Math.sin(angle), -radius * Math.cos(angle), radius * shake());
    return { file_path: `${index}.jpg`, transform_matrix: pose.transpose().toArray() };
  });
  const text = JSON.stringify({ frames });
  const { tour } = await runSample('A tour of a capture', { file: new File([text], 'transforms.json') });
  expect(tour.duration).toBeLessThan(45);
  const poses = Array.from({ length: 10 * tour.duration }, (_, tenth) => tour.getPoseAt(tenth / 10));
  const turns = poses.slice(1).map(({ quaternion }, index) => 10 * quaternion.angleTo(poses[index].quaternion));
  expect(Math.max(...turns)).toBeLessThan(Math.PI / 4);
  for (const photo of parsePath(text).waypoints) {
    const isNear = ({ position, quaternion }) =>
      position.distanceTo(photo.position) <= radius / 2 + 1e-9 && quaternion.angleTo(photo.quaternion) < 0.6;
    expect(poses.some(isNear)).toBe(true);
  }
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
