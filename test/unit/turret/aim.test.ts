import { DirectionalLight, Matrix4, Object3D, PerspectiveCamera, Quaternion, SpotLight, Vector3 } from 'three';
import { TurretController } from 'three-path-follower';
import { describe, expect, it, onTestFinished } from 'vitest';
import { angleBetween, anglesOf, DEGREE, expectPoint, expectRotation } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';
import { ball, bearing, child, miss, randomParts, run, sceneBore, tank, tankParts } from './rigs.js';

const BACK = new Vector3(0, 0, -1);

describe('offsets', () => {
  it('a barrel 3 long is steady at 14.04° on a target 4 ahead and 1 up', () => {
    const { turret } = tank({ muzzleAt: [0, 0, 3], target: [0, 1, 4] });
    run(turret, 1);
    run(turret, 1, { after: () => expect(turret.pitchAngle).toBeCloseTo(Math.atan(1 / 4), 12) });
  });

  it.each([tank, ball])('a bore 0.5 aside corrects by 5.74°, and cannot reach 0.3 away (%o)', (build) => {
    const { turret, muzzle } = build({ muzzleAt: [0.5, 0, 0], target: [0, 0, 5] });
    run(turret, 1);
    expect(turret.yawAngle / DEGREE).toBeCloseTo(-5.74, 2);
    turret.target = [0, 0, 0.3];
    run(turret, 1);
    expect([turret.reachable, turret.onTarget]).toEqual([false, false]);
    expect(miss(muzzle, new Vector3(0, 0, 0.3))).toBeCloseTo(0.2, 9);
  });

  it.each([[[0, 0, 0]], [[0, 0, 2]], [[0, 0, 3]]])('a target at %j, inside the barrel, is out of reach', (target) => {
    const { turret } = tank({ muzzleAt: [0, 0, 3], target });
    expect(turret.update(1)).toBe(false);
    expect([turret.reachable, turret.onTarget, turret.aimError]).toEqual([false, false, Math.PI]);
  });

  it('a barrel hinged behind the yaw axis reaches a point above its back by facing away', () => {
    const target = new Vector3(0, 8, -0.5);
    const { turret, muzzle } = tank({ barrelAt: [0, 0, -1], yaw: { min: -1, max: 1 }, target });
    turret.update(10);
    expect(turret.reachable).toBe(true);
    expect(miss(muzzle, target)).toBeLessThan(1e-9);
  });

  it('the muzzle may be a point', () => {
    const target = bearing(50, 20);
    const { turret, muzzle } = tank({ muzzleAt: [0.3, 0.4, 2], muzzle: [0.3, 0.4, 2], target });
    turret.update(10);
    expect(miss(muzzle, target)).toBeLessThan(1e-9);
  });
});

describe.each([
  ['two motors', tank],
  ['a ball mount', ball],
])('%s', (_, build) => {
  it('is exact on random rigs, and reports the bore and the error that the scene shows (seed 4)', () => {
    const random = seeded(4);
    let reached = 0;
    for (let trial = 0; trial < 500; trial++) {
      const forward = random.point();
      const target = random.point(80);
      const { turret, muzzle } = build({ parts: randomParts(random), forward, up: random.point(), target });
      turret.update(0.05);
      const { origin, direction } = sceneBore(muzzle, forward);
      expectPoint(turret.getBore().origin, origin);
      expectPoint(turret.getBore().direction, direction);
      expect(turret.aimError).toBeCloseTo(angleBetween(direction, target.clone().sub(origin)), 9);
      turret.update(10);
      expect(miss(muzzle, target, forward) < 1e-8).toBe(turret.reachable);
      expectPoint(turret.getBoreAt(turret.yawAngle, turret.pitchAngle).direction, turret.getBore().direction);
      reached += turret.reachable;
    }
    expect(reached).toBeGreaterThan(480);
  });

  it('follows parts that move, scale or change mount later', () => {
    const target = bearing(70, 25);
    const { turret, scene, base, barrel, muzzle } = build({ target });
    const edits = [
      () => muzzle.position.set(0.4, 0.2, 1),
      () => barrel.position.set(0.3, 1, -0.2),
      () => base.scale.set(2, 0.5, 1),
      () => barrel.scale.set(1, 3, 1),
      () => base.position.set(-3, 0, 1),
      () => muzzle.rotation.set(0.1, 0.2, 0),
      () => child(barrel, [0, 0.5, 0]).add(muzzle),
      () => child(scene, [5, 5, 5]).add(base),
    ];
    for (const edit of edits) {
      edit();
      turret.update(10);
      expect(miss(muzzle, target), `${edit}`).toBeLessThan(1e-9);
    }
  });

  it('turns about a pivot, where three has them', () => {
    const parts = tankParts({ barrelAt: [0, 1, 0], muzzleAt: [0, 0, 2] });
    if ('pivot' in parts.base) {
      for (const part of [parts.hull, parts.base, parts.barrel]) part.pivot = new Vector3(0.5, -0.3, 0.7);
    }
    parts.hull.rotation.set(0.3, 1, 0);
    const { turret, muzzle } = build({ parts, target: bearing(-100, 30) });
    turret.update(10);
    expect(miss(muzzle, turret.target)).toBeLessThan(1e-9);
  });

  it('drives parts that were placed by matrix, with matrixAutoUpdate off', () => {
    const parts = tankParts();
    for (const part of [parts.hull, parts.base, parts.barrel, parts.muzzle]) {
      part.matrixAutoUpdate = false;
      part.matrix.makeRotationY(0.4).setPosition(0.2, 1, 0);
    }
    const start = new Vector3().applyMatrix4(new Matrix4().multiplyMatrices(parts.hull.matrix, parts.base.matrix));
    const { turret, scene, base, muzzle } = build({ parts, target: bearing(-100, 30) });
    turret.update(10);
    scene.updateMatrixWorld(true);
    expect(miss(muzzle, turret.target)).toBeLessThan(1e-9);
    expectPoint(base.getWorldPosition(new Vector3()), start);
  });

  it('aims at an object whose matrices are stale', () => {
    const { turret, scene, muzzle } = build();
    const carrier = child(scene, [4, 0, 0]);
    carrier.rotation.y = 1;
    turret.target = child(carrier, [0, 3, 9]);
    turret.update(10);
    expect(miss(muzzle, turret.target.getWorldPosition(new Vector3()))).toBeLessThan(1e-9);
  });

  it.each(['hull', 'base', 'barrel'])('waits while its %s is scaled to nothing', (name) => {
    const parts = tankParts();
    parts[name].scale.setScalar(0);
    const { turret, muzzle } = build({ parts, target: bearing(60, 10), projectileSpeed: 50 });
    expect([turret.update(1), turret.reachable, turret.onTarget]).toEqual([false, false, false]);
    parts[name].scale.setScalar(0.01);
    turret.update(10);
    expect(miss(muzzle, turret.target)).toBeLessThan(1e-9);
  });

  it('takes up from Object3D.DEFAULT_UP', () => {
    Object3D.DEFAULT_UP.set(0, 0, 1);
    onTestFinished(() => Object3D.DEFAULT_UP.set(0, 1, 0));
    const { turret } = build({ forward: [1, 0, 0], target: [0, 5, 5] });
    turret.update(10);
    expect(turret.yawAngle / DEGREE).toBeCloseTo(90, 9);
    expect(turret.pitchAngle / DEGREE).toBeCloseTo(45, 9);
  });

  it('aims a bore that is vertical at rest', () => {
    const forward = new Vector3(0, 1, 0);
    const { turret, muzzle } = build({ forward, target: bearing(30, 20) });
    turret.update(10);
    expect(miss(muzzle, turret.target, forward)).toBeLessThan(1e-9);
    expect(turret.pitchAngle / DEGREE).toBeCloseTo(-70, 9);
  });

  it('counts angles from a rest pose, and returns to it', () => {
    const parts = tankParts();
    parts.base.rotation.y = 30 * DEGREE;
    parts.barrel.rotation.x = -20 * DEGREE;
    const rest = parts.muzzle.getWorldQuaternion(new Quaternion());
    const { turret, muzzle } = build({ parts, target: bearing(100, 50) });
    turret.update(10);
    expect(turret.yawAngle / DEGREE).toBeCloseTo(70, 9);
    expect(turret.pitchAngle / DEGREE).toBeCloseTo(30, 9);
    turret.target = null;
    turret.update(10);
    expectRotation(muzzle.getWorldQuaternion(new Quaternion()), rest);
  });
});

describe('one object', () => {
  const kinds = [(object) => ({ object }), (object) => ({ yaw: { object }, pitch: { object } })];

  it.each(kinds)('that is a camera looks along −Z with a level horizon, even if it began looking down (%#)', (kind) => {
    for (const tilt of [0, -Math.PI / 2, Math.PI / 2]) {
      const camera = new PerspectiveCamera();
      camera.rotation.x = tilt;
      const turret = new TurretController({ ...kind(camera), target: bearing(120, -30) });
      turret.update(10);
      expect(miss(camera, turret.target, BACK)).toBeLessThan(1e-9);
      expect(anglesOf(camera.quaternion).roll).toBeCloseTo(0, 9);
    }
  });

  it.each(kinds)('that is a light turns its beam (%#)', (kind) => {
    for (const light of [new SpotLight(), new DirectionalLight()]) {
      const target = bearing(120, -30);
      new TurretController({ ...kind(light), target }).update(10);
      const beam = light.target.getWorldPosition(new Vector3()).sub(light.position);
      expect(angleBetween(beam, target.sub(light.position))).toBeLessThan(1e-9);
    }
  });

  it.each(kinds)('that is a camera keeps −Z forward with a plain muzzle (%#)', (kind) => {
    const camera = new PerspectiveCamera();
    const muzzle = child(camera, [0.3, -0.2, -1]);
    const target = bearing(120, -30);
    new TurretController({ ...kind(camera), muzzle, target }).update(10);
    expect(miss(muzzle, target, BACK)).toBeLessThan(1e-9);
  });

  it('with only yaw faces the target, and is on it only at its own height', () => {
    const turret = new TurretController({ yaw: { object: new Object3D() }, target: bearing(120, 30) });
    turret.update(10);
    expect(turret.yawAngle / DEGREE).toBeCloseTo(120, 9);
    expect(turret.aimError / DEGREE).toBeCloseTo(30, 9);
    expect([turret.pitch, turret.pitchAngle, turret.reachable]).toEqual([undefined, 0, false]);
    turret.target = bearing(-20);
    turret.update(10);
    expect([turret.reachable, turret.onTarget]).toEqual([true, true]);
  });

  it('with only pitch gets as near as its plane allows', () => {
    const turret = new TurretController({ pitch: { object: new Object3D() }, target: [3, 4, 4] });
    turret.update(10);
    expect(turret.pitchAngle / DEGREE).toBeCloseTo(45, 9);
    expect([turret.yaw, turret.yawAngle, turret.reachable]).toEqual([undefined, 0, false]);
    turret.target = [0, 4, -4];
    turret.update(10);
    expect(turret.pitchAngle / DEGREE).toBeCloseTo(135, 9);
    expect([turret.reachable, turret.onTarget]).toEqual([true, true]);
  });
});
