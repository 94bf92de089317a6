import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { child, GRAVITY, run, sceneBore, shellMiss, tankParts } from '../turret/rigs.js';
import { runSample } from './stage.js';

test('the tank fires once, and hits a target that drives past 180 units away', async () => {
  const { scene, hull, base, barrel, muzzle } = tankParts({ barrelAt: [0.3, 1, 0.5], muzzleAt: [0, 0.1, 3] });
  hull.rotation.set(0.1, 0.5, -0.05);
  const enemy = child(scene, [150, 0, -100]);
  const velocity = new Vector3(5, 0, 9);
  const misses = [];
  const fire = (bore) => {
    expect(bore.origin.distanceTo(sceneBore(muzzle).origin)).toBeLessThan(1e-9);
    misses.push(shellMiss(bore, 70, GRAVITY, enemy.position, velocity));
  };
  const { animate } = await runSample('A tank', { base, barrel, muzzle, enemy, fire });
  run({ update: animate }, 6, { before: () => enemy.position.addScaledVector(velocity, 1 / 60) });
  expect(misses).toHaveLength(1);
  expect(misses[0]).toBeLessThan(0.05);
});

test('the searchlight turns at its speed until it shines on the camera', async () => {
  const camera = new PerspectiveCamera().translateX(3).translateY(1).translateZ(-5);
  const { searchlight, turret } = await runSample('A ball mount', { camera });
  expect(searchlight.quaternion.angleTo(camera.quaternion)).toBeCloseTo(1.5 / 60, 6);
  run(turret, 2);
  const beam = searchlight.target.getWorldPosition(new Vector3()).sub(searchlight.position);
  expectPoint(beam.normalize(), camera.position.clone().sub(searchlight.position).normalize(), 1e-6);
});

test('the line is a level arc of radius 5 from one yaw limit to the other', async () => {
  const { scene, base, barrel } = tankParts();
  await runSample('Drawing the limits', { scene, base, barrel });
  const { position } = scene.getObjectByProperty('isLine', true).geometry.attributes;
  expect(position.count).toBe(65);
  for (let i = 0; i < 65; i++) {
    const yaw = 2.6 * (i / 32 - 1);
    expectPoint(new Vector3().fromBufferAttribute(position, i), [5 * Math.sin(yaw), 0, 5 * Math.cos(yaw)], 1e-5);
  }
});
