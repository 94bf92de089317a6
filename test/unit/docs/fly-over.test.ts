import { Mesh, Object3D, PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { gpxOf, simulateRide } from '../../support/rides.js';
import { runSample } from './stage.js';

test('a ride of 400 km is filmed in 90 seconds, with the rider on screen and between the clipping planes', async () => {
  const { recorded } = simulateRide({ speed: 270, winding: 0.01 });
  const given = { rider: new Object3D(), file: new Response(gpxOf(recorded)) };
  const { run, rider, camera, followers } = await runSample('A film from a GPX file', given);
  let [offCentre, depth] = [0, 0];
  run(89, () => {
    camera.updateMatrixWorld();
    const { x, y, z } = rider.position.clone().project(camera);
    [offCentre, depth] = [Math.max(offCentre, Math.hypot(x, y)), Math.max(depth, Math.abs(z))];
  });
  expect(offCentre).toBeLessThan(0.5);
  expect(depth).toBeLessThan(1);
  expect(followers.map(({ duration }) => duration)).toEqual([90, 90]);
});

test('a track with no heights is ridden on a slope', async () => {
  const terrain = new Mesh(
    new PlaneGeometry(2000, 2000)
      .rotateX(-Math.PI / 2)
      .rotateZ(Math.PI / 4)
      .translate(0, 500, 0),
  );
  const { animate, rider, camera } = await runSample('Over terrain', { terrain, rider: new Object3D() });
  const heightOf = ({ position }) => position.y - position.x - 500;
  for (let second = 0; second < 60; second++) {
    animate(1);
    expect(heightOf(rider)).toBeGreaterThan(0);
    expect(heightOf(rider)).toBeLessThan(1);
    expect(heightOf(camera)).toBeGreaterThan(3);
  }
});
