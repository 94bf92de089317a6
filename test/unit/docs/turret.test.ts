import { AnimationClip, Bone, Group, PerspectiveCamera, Quaternion, QuaternionKeyframeTrack, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { bearing, child, GRAVITY, run, sceneBore, shellMiss, tankParts } from '../turret/rigs.js';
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

test('the mortar lobs one shell, which lands on a follower beyond a bend', async () => {
  const { scene, base, barrel, muzzle } = tankParts({ muzzleAt: [0, 0, 1] });
  const road = new WaypointPath([bearing(-30, 0, 80), bearing(0, 0, 110), bearing(40, 0, 70)]);
  const follower = new PathFollower(child(scene), road, { speed: 8 });
  const shells = [];
  const fire = (bore) => shells.push({ bore, firedAt: follower.time });
  const { animate } = await runSample('A mortar', { base, barrel, muzzle, enemies: [follower], fire });
  run({ update: animate }, 3, { before: () => follower.update(1 / 60) });
  expect(shells).toHaveLength(1);
  const [{ bore, firedAt }] = shells;
  const flight = (40 * bore.direction.y + Math.sqrt((40 * bore.direction.y) ** 2 + 2 * 9.81 * bore.origin.y)) / 9.81;
  const landing = bore.at(40 * flight, new Vector3()).setY(0);
  expect(bore.direction.y).toBeGreaterThan(Math.SQRT1_2);
  expectPoint(landing, follower.getPoseAt(firedAt + flight).position, 0.05);
});

test('the turret passes over a nearer enemy behind it and one that outruns its shells', async () => {
  const { scene, base, barrel } = tankParts();
  const leaving = (yaw, range, speed) =>
    new PathFollower(child(scene), new WaypointPath([bearing(yaw, 0, range), bearing(yaw, 0, 1e6)]), { speed });
  const enemies = [leaving(170, 10, 1), leaving(0, 20, 100), leaving(20, 60, 1), leaving(-10, 200, 1)];
  const { animate, turret } = await runSample('Choosing a target', { base, barrel, enemies });
  run({ update: animate }, 1);
  expect(turret.target).toBe(enemies[2]);
  expect(turret.onTarget).toBe(true);
  enemies.length = 0;
  animate(1 / 60);
  expect(turret.target).toBeNull();
});

test('the skinned gun hits with every shot, and kicks after each', async () => {
  // Bones as Blender exports them: the root lies flat, the base stands up, and the barrel points ahead.
  const scene = new Group().rotateY(0.7);
  const root = child(scene, [0, 0, 0], new Bone()).rotateX(-Math.PI / 2);
  const base = Object.assign(child(root, [0, 0, 0.5], new Bone()).rotateX(Math.PI / 2), { name: 'Base' });
  const barrel = Object.assign(child(base, [0, 1, 0], new Bone()).rotateX(Math.PI / 2), { name: 'Barrel' });
  const tilted = (angle) => new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 2 - angle).toArray();
  const kick = new QuaternionKeyframeTrack('Barrel.quaternion', [0, 0.05, 0.4], [0, 0.15, 0].flatMap(tilted));
  const gltf = { scene, animations: [new AnimationClip('Recoil', -1, [kick])] };
  const enemy = child(new Group(), [-30, 12, 20]);
  const tipBore = () => sceneBore(barrel, new Vector3(0, 1, 0)).recast(2);
  const misses = [];
  const fire = (bore) => {
    expectPoint(bore.origin, tipBore().origin, 1e-6);
    misses.push(tipBore().distanceToPoint(enemy.position));
  };
  const { animate } = await runSample('A skinned model', { gltf, enemy, fire });
  run({ update: animate }, 1);
  let highest = 0;
  run({ update: animate }, 3, { after: () => (highest = Math.max(highest, Math.asin(tipBore().direction.y))) });
  expect(misses.length).toBeGreaterThan(6);
  expect(Math.max(...misses)).toBeLessThan(0.01 * enemy.position.length());
  expect(highest).toBeCloseTo(Math.atan2(10.5, Math.hypot(30, 20)) + 0.15, 3);
});
