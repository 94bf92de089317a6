import { readFileSync } from 'node:fs';
import { BoxGeometry, Mesh, Object3D, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { expect, test } from 'vitest';
import { missOf, play } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { stubPage } from '../../support/page.js';
import { child, run, tankParts } from '../turret/rigs.js';
import { runSample } from './stage.js';

test('the camera sets off facing the subject, and ends on the last waypoint with its lens', async () => {
  const { camera, flight } = await runSample('Use');
  expectPoint(camera.position, [0, 2, 10], 3 / 60);
  expect(camera.position.z).toBeLessThan(10);
  expect(missOf(camera, new Vector3(0, 1, 0))).toBeLessThan(1e-4);
  play(flight, 20);
  expectPoint(camera.position, [0, 6, -9]);
  expect(missOf(camera, new Vector3(0, 0, -20))).toBeLessThan(1e-4);
  expect(camera.fov).toBe(35);
});

test('the landing page has the camera at the spout for as long as that section fills the screen', async () => {
  const { scrollTo } = stubPage({ front: 1000, spout: 2500, lid: 1000 });
  const { animate, camera } = await runSample('Use (2)');
  for (const top of [1000, 2500]) {
    scrollTo(top);
    run({ update: animate }, 3);
    expectPoint(camera.position, [3, 2, 1]);
  }
});

test('the chase camera follows the car, and stays on its side of a wall', async () => {
  const car = new Mesh(new BoxGeometry());
  const building = new Mesh(new BoxGeometry(40, 20, 0.2).translate(0, 0, -2));
  const { animate, camera } = await runSample('Use (3)', { car, building });
  run({ update: animate }, 3, { before: () => car.translateX(1 / 60) });
  expect(camera.position.z).toBeGreaterThan(-1.9);
  expect(missOf(camera, car.position)).toBeLessThan(camera.fov / 4);
});

test('the camera flies round a wall to the statue, and the controls then orbit that', async () => {
  const camera = new PerspectiveCamera().translateZ(12);
  const controls = new OrbitControls(camera);
  const building = new Mesh(new BoxGeometry(4, 20, 0.2).translate(0, 0, 7));
  const statue = new Mesh(new BoxGeometry());
  const { animate } = await runSample('Use (4)', { camera, controls, building, statue });
  let asideAtWall = 0;
  for (let frame = 0; frame < 600; frame++) {
    animate(1 / 60);
    if (camera.position.z > 7) asideAtWall = Math.abs(camera.position.x);
  }
  expect(asideAtWall).toBeGreaterThan(2);
  expect(camera.position.length()).toBeLessThan(3);
  expect(controls.enabled).toBe(true);
  expectPoint(controls.target, [0, 0, 0], 1e-6);
});

test('the rider covers the track in a minute, with the camera on it', async () => {
  const file = { text: async () => readFileSync('test/fixtures/routes/ride.gpx', 'utf8') };
  const { animate, followers, rider, camera, waypoints } = await runSample('Use (5)', { file, rider: new Object3D() });
  run({ update: animate }, 59);
  expect(followers[0].playing).toBe(true);
  expect(missOf(camera, rider.position)).toBeLessThan(5);
  run({ update: animate }, 2);
  expectPoint(rider.position, waypoints.at(-1).position.toArray(), 1e-6);
});

test('the turret fires ahead of its target', async () => {
  const { scene, base, barrel } = tankParts();
  const enemy = child(scene, [0, 1, 70]);
  const leads = [];
  const fire = (bore) => leads.push(bore.at(70, new Vector3()).x - enemy.position.x);
  const { animate } = await runSample('Use (6)', { base, barrel, enemy, fire });
  run({ update: animate }, 1, { before: () => enemy.translateX(5 / 60) });
  // The shell flies for about a second, and the turret fires once it is within 0.01 radians.
  expect(leads).toHaveLength(1);
  expect(Math.abs(leads[0] - 5)).toBeLessThan(0.8);
});
