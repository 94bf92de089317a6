import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { aimShell } from '../../../src/turret/ballistics.js';
import { DEGREE, expectPoint } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';
import { ball, child, FRAME, GRAVITY, randomParts, recordEvents, run, sceneBore, shellMiss, tank } from './rigs.js';

const ZERO = new Vector3();

describe('a shot alone', () => {
  it('finds the first hit that a scan of time finds, or none (seed 6)', () => {
    const { between, point } = seeded(6);
    const hits = [0, 0];
    for (let trial = 0; trial < 400; trial++) {
      const shell = { projectileSpeed: between(10, 80), gravity: point(trial % 3 ? 10 : 0) };
      const [position, velocity] = [point(150), point(40)];
      const flight = aimShell(shell, ZERO, position, velocity, new Vector3());
      const aim = new Vector3();
      const shortfall = (t) =>
        aim
          .copy(shell.gravity)
          .multiplyScalar(-t / 2)
          .add(velocity)
          .multiplyScalar(t)
          .add(position)
          .length() -
        shell.projectileSpeed * t;
      let time = 0;
      while (time < 100 && shortfall(time) > 0) time += 0.002;
      if (time < 100) expect(Math.abs(flight - time)).toBeLessThan(0.0021);
      else expect(flight).toBeGreaterThan(100);
      hits[Number(time < 100)]++;
    }
    expect(Math.min(...hits)).toBeGreaterThan(50);
  });
});

describe.each([
  ['two motors', tank],
  ['a ball mount', ball],
])('%s', (_, build) => {
  it('meets a crossing target at (69.62, 0, 30.38) after 1.519 s, unless it is too fast', () => {
    const { turret, muzzle } = build({ projectileSpeed: 50, target: [100, 0, 0], targetVelocity: [-20, 0, 20] });
    turret.update(10);
    expect(turret.timeToImpact).toBeCloseTo(1.519, 3);
    expectPoint(turret.getImpactPoint(), [69.62, 0, 30.38], 0.01);
    expectPoint(sceneBore(muzzle).at(50 * turret.timeToImpact, new Vector3()), [69.62, 0, 30.38], 0.01);

    turret.targetVelocity = [0, 0, 60];
    turret.update(10);
    expect([turret.reachable, turret.onTarget, turret.timeToImpact]).toEqual([false, false, Infinity]);
    expect(turret.getImpactPoint()).toBeNull();
    expect(turret.yawAngle / DEGREE).toBeCloseTo(90, 9);
  });

  it('takes the low arc, and the longest throw when out of range', () => {
    const { turret } = build({ projectileSpeed: 70, gravity: GRAVITY });
    const farthest = 70 ** 2 / 9.81;
    for (const share of [0.1, 0.9, 0.9999, 1.0001, 3]) {
      turret.target = [0, 0, share * farthest];
      turret.update(10);
      expect(turret.pitchAngle).toBeCloseTo(Math.asin(Math.min(1, share)) / 2, 6);
      expect([turret.reachable, turret.onTarget]).toEqual([share < 1, share < 1]);
      turret.target = null;
      turret.update(0);
    }
  });

  it('lands a shell on a target moving steadily 180 units away, from random rigs (seed 7)', () => {
    const random = seeded(7);
    for (let trial = 0; trial < 40; trial++) {
      const { turret, scene, muzzle } = build({ parts: randomParts(random), projectileSpeed: 70, gravity: GRAVITY });
      const start = random.point().setY(0.1).setLength(180);
      const velocity = random.point(10);
      const target = child(scene);
      turret.target = target;
      run(turret, 3, { before: (time) => target.position.copy(start).addScaledVector(velocity, time - 3) });
      expect(turret.onTarget).toBe(true);
      expect(shellMiss(sceneBore(muzzle), 70, GRAVITY, target.position, velocity)).toBeLessThan(1e-4);
    }
  });
});

describe('the estimate of velocity', () => {
  const velocity = new Vector3(3, 0, -4);
  const at = (time) => new Vector3(0, 0, 50).addScaledVector(velocity, time);

  it.each([
    ['a point edited in place', (turret, point) => turret.target.copy(point)],
    ['a new point each frame', (turret, point) => (turret.target = point)],
    ['a new array each frame', (turret, point) => (turret.target = point.toArray())],
  ])('follows %s', (_, move) => {
    const { turret } = tank({ projectileSpeed: 50, target: at(0) });
    const events = recordEvents(turret);
    run(turret, 1, { before: (time) => move(turret, at(time)) });
    expectPoint(turret.targetVelocity, velocity);
    expect(events.at(-1)).toBe('locked');
  });

  it('is not spiked by changes of target, even on frames in a row', () => {
    const { turret, scene } = tank();
    const { point } = seeded(8);
    for (let frame = 0; frame < 300; frame++) {
      const place = point(100);
      if (place.x > -50) turret.target = place.y > 0 ? place : child(scene, place.toArray());
      turret.update(FRAME);
      expect(turret.targetVelocity.length()).toBe(0);
    }
  });

  it('carries on through a teleport, a pause and a refused frame', () => {
    const { turret, scene } = tank();
    const target = child(scene);
    turret.target = target;
    const before = () => target.position.addScaledVector(velocity, FRAME);
    const upsets = [
      () => target.position.set(-80, 5, 0),
      () => turret.update(0),
      () => before() && expect(() => turret.update(Number.NaN)).toThrow(RangeError),
    ];
    run(turret, 0.1, { before });
    for (const upset of upsets) {
      upset();
      run(turret, 0.1, { before, after: () => expectPoint(turret.targetVelocity, velocity) });
    }
  });

  it('gives way to a given velocity, which is read live, and comes back', () => {
    const given = new Vector3(1, 2, 3);
    const { turret } = tank({ target: at(0), targetVelocity: given });
    turret.projectileSpeed = 50;
    turret.targetVelocity.x = 9;
    turret.update(FRAME);
    expectPoint(turret.getImpactPoint(), new Vector3(9, 2, 3).multiplyScalar(turret.timeToImpact).add(at(0)));
    turret.targetVelocity = null;
    run(turret, FRAME, { before: (time) => turret.target.copy(at(time)) });
    expectPoint(turret.targetVelocity, velocity);
  });
});

describe('the first lock', () => {
  it('waits for the lead, so that a shell fired on it hits', () => {
    const { turret, scene, muzzle } = tank({ yaw: { speed: Infinity }, projectileSpeed: 50 });
    const velocity = new Vector3(20, 0, 0);
    const enemies = [child(scene, [0, 0, 100]), child(scene, [-60, 0, -40])];
    const misses = [];
    for (const enemy of enemies) {
      const fire = () => misses.push(shellMiss(sceneBore(muzzle), 50, ZERO, enemy.position, velocity));
      turret.addEventListener('locked', fire);
      turret.target = enemy;
      run(turret, 0.5, { before: () => enemy.position.addScaledVector(velocity, FRAME) });
      turret.removeEventListener('locked', fire);
    }
    expect(misses).toHaveLength(enemies.length);
    expect(Math.max(...misses)).toBeLessThan(1e-3);
  });

  it.each([{}, { projectileSpeed: 50, targetVelocity: ZERO }])(
    'does not wait with no velocity to estimate (%#)',
    (options) => {
      const { turret } = tank({ target: [0, 0, 100], ...options });
      const events = recordEvents(turret);
      turret.update(FRAME);
      expect(events).toEqual(['locked']);
    },
  );
});
