import { describe, expect, it } from 'vitest';
import { Motor } from '../../../src/turret/Motor.js';
import { anglesOf, DEGREE } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';
import { bearing, FRAME, miss, run, tank, tankParts, timeToLock } from './rigs.js';

const ARC = { min: -150 * DEGREE, max: 150 * DEGREE };

function drive(motor, angle, delta) {
  motor.goal = motor.clamp(angle);
  motor.advance(delta);
}

describe('a motor alone', () => {
  it('arrives in the least time and never overshoots (seed 2)', () => {
    const { between } = seeded(2);
    for (let trial = 0; trial < 300; trial++) {
      const [speed, acceleration, delta] = [between(0.3, 5), 10 ** between(-0.5, 2.5), between(0.005, 0.3)];
      const goal = 10 ** between(-3, 0.5);
      const cruises = goal > speed ** 2 / acceleration;
      const least = cruises ? goal / speed + speed / acceleration : 2 * Math.sqrt(goal / acceleration);
      const motor = new Motor('pitch', { speed, acceleration }).servo;
      const angles = Array.from({ length: Math.ceil(least / delta) + 5 }, () => {
        drive(motor, goal, delta);
        return motor.position;
      });
      expect(Math.max(...angles)).toBeLessThanOrEqual(goal + 1e-12);
      expect(angles.findIndex((angle) => goal - angle < 1e-12) + 1).toBe(Math.ceil(least / delta));
    }
  });

  it('brakes in time when its goal runs into a limit', () => {
    const motor = new Motor('pitch', { acceleration: 2, max: 1 }).servo;
    const angles = [0, 0];
    for (let frame = 0; frame < 200; frame++) {
      drive(motor, frame * FRAME * 0.7, FRAME);
      angles.unshift(motor.position);
      expect(Math.abs(angles[0] - 2 * angles[1] + angles[2]) / FRAME ** 2).toBeLessThan(2 + 1e-6);
    }
    expect(Math.max(...angles)).toBe(1);
  });
});

describe('yaw limits', () => {
  function astern() {
    const { turret } = tank({ yaw: { speed: 90 * DEGREE, ...ARC }, target: bearing(140), aimTolerance: 1e-9 });
    run(turret, 2);
    return turret;
  }

  it('goes from 140° to −140° through 0, in 3.11 s', () => {
    const turret = astern();
    turret.target = bearing(-140);
    const seconds = timeToLock(turret, 1 / 1000, () => expect(Math.abs(turret.yawAngle)).toBeLessThan(141 * DEGREE));
    expect(seconds).toBeCloseTo(280 / 90, 2);
    expect(turret.yawAngle / DEGREE).toBeCloseTo(-140, 9);
  });

  it.each([5, 28])('rests on one limit while the target weaves ±%i° dead astern', (weave) => {
    const turret = astern();
    const before = (time) => {
      turret.target = bearing(180 + weave * Math.sin(3 * time));
    };
    const after = () => expect([turret.yawAngle, turret.reachable, turret.onTarget]).toEqual([ARC.max, false, false]);
    run(turret, 1, { before });
    run(turret, 10, { before: (time) => before(time + 1), after });
  });

  it('waits at the limit nearer a new target that is out of reach', () => {
    const { turret } = tank({ yaw: { min: -0.5, max: 0.5 } });
    for (const side of [1, -1, 1]) {
      turret.target = bearing(side * 100);
      run(turret, 1);
      expect(turret.yawAngle).toBe(side * 0.5);
    }
  });

  it.each([
    [{ min: -10, max: 250 }, -120, 240],
    [{ min: 100, max: 260 }, -170, 190],
    [{ min: -270, max: 270 }, -120, -120],
    [{ min: 0, max: Infinity }, -90, 270],
    [{ min: -90, max: 90 }, 90, 90],
  ])('with limits %j, reaches a bearing of %i° at %i°', ({ min, max }, heading, angle) => {
    const { turret } = tank({ yaw: { min: min * DEGREE, max: max * DEGREE }, target: bearing(heading) });
    run(turret, 3);
    expect(turret.yawAngle / DEGREE).toBeCloseTo(angle, 9);
    expect(turret.reachable).toBe(true);
  });

  it('without limits keeps turning after a target that circles five times', () => {
    const { turret } = tank({ yaw: { acceleration: 20 } });
    run(turret, 20, {
      before: (time) => (turret.target = bearing(90 * time)),
      after: (time) => time > 1 && expect(turret.yawAngle / DEGREE).toBeCloseTo(90 * time, 6),
    });
    turret.target = null;
    run(turret, 1);
    expect(turret.yawAngle / DEGREE).toBeCloseTo(1800, 9);
    Object.assign(turret.yaw, ARC);
    expect(turret.yawAngle).toBeCloseTo(0, 9);
    expect(turret.update(FRAME) && turret.yawAngle).toBeCloseTo(0, 9);
  });

  it.each([Infinity, 4])('yaw stays put under a target straight overhead (acceleration %d)', (acceleration) => {
    const { turret } = tank({ yaw: { acceleration }, target: bearing(70) });
    run(turret, 3);
    turret.target = [0, 10, 0];
    run(turret, 3, { after: () => expect(turret.yawAngle / DEGREE).toBeCloseTo(70, 9) });
    expect(turret.pitchAngle / DEGREE).toBeCloseTo(90, 9);
    expect(turret.onTarget).toBe(true);
  });
});

describe('pitch limits', () => {
  it('stop the barrel, while yaw still faces the target', () => {
    const { turret } = tank({ pitch: { min: -0.1, max: 0.5 }, target: bearing(40, 60) });
    run(turret, 2);
    expect([turret.pitchAngle, turret.reachable]).toEqual([0.5, false]);
    expect(turret.yawAngle / DEGREE).toBeCloseTo(40, 9);
    expect(turret.aimError).toBeCloseTo(60 * DEGREE - 0.5, 9);
  });

  it('that leave out the rest pose hold from the start', () => {
    const { turret, barrel } = tank({ pitch: { min: 0.8, max: 1.4 } });
    expect(turret.pitchAngle).toBe(0.8);
    expect(barrel.rotation.x).toBeCloseTo(-0.8, 12);
  });

  it('past the vertical let the barrel reach over the top', () => {
    const target = bearing(180, 60);
    const { turret, muzzle } = tank({ yaw: { min: -1, max: 1 }, pitch: { min: 0, max: Math.PI }, target });
    run(turret, 2);
    expect(turret.pitchAngle / DEGREE).toBeCloseTo(120, 9);
    expect(miss(muzzle, target)).toBeLessThan(1e-9);
  });

  it('that are moved past the barrel bring it back at its own speed', () => {
    const { turret } = tank({ pitch: { speed: 1 }, target: bearing(0, 80) });
    run(turret, 2);
    turret.pitch.max = 0.2;
    run(turret, 0.5);
    expect(turret.pitchAngle).toBeCloseTo(80 * DEGREE - 0.5, 9);
    run(turret, 1);
    expect(turret.pitchAngle).toBe(0.2);
  });
});

describe('two motors', () => {
  it('turn each at its own speed, with no roll', () => {
    const { turret, barrel } = tank({ yaw: { speed: 1 }, pitch: { speed: 0.5 }, target: bearing(150, 45) });
    const after = (time) => {
      const { yaw, pitch, roll } = anglesOf(barrel.getWorldQuaternion(barrel.quaternion.clone()));
      expect(yaw * DEGREE).toBeCloseTo(Math.min(time, 150 * DEGREE), 9);
      expect(-pitch * DEGREE).toBeCloseTo(Math.min(time / 2, 45 * DEGREE), 9);
      expect(roll).toBeCloseTo(0, 9);
    };
    run(turret, 3, { after });
  });

  it.each([
    ['upright', [0, 0, 0]],
    ['rolled 30°', [0, 0, 30]],
    ['backwards', [0, 180, 0]],
    ['upside down', [0, 0, 180]],
  ])('hold no steady error on a tilted, turning hull, mounted %s', (_, mounting) => {
    for (const acceleration of [Infinity, 2]) {
      const motor = { speed: 60 * DEGREE, acceleration };
      const { turret, scene, hull, muzzle } = tank({ yaw: motor, pitch: motor, target: bearing(30, 10, 50) });
      const ship = hull.clone(false).add(hull);
      scene.add(ship);
      hull.rotation.set(...mounting.map((angle) => angle * DEGREE));
      run(turret, 25, {
        before: (time) => ship.rotation.set(10 * DEGREE, 20 * DEGREE * time, 15 * DEGREE, 'YXZ'),
        after: (time) => time > 6 && expect(miss(muzzle, turret.target)).toBeLessThan(1e-6),
      });
    }
  });

  it('stay on a target that weaves, through uneven frames (seed 13)', () => {
    const { between } = seeded(13);
    const motor = { acceleration: 3 };
    const { turret } = tank({ yaw: motor, pitch: motor });
    for (let time = 0, delta = FRAME; time < 20; delta = between(1 / 144, 1 / 30), time += delta) {
      turret.target = bearing(40 * Math.sin(time), 10 * Math.sin(2.3 * time));
      turret.update(delta);
      if (time > 2) expect(turret.aimError).toBeLessThan(2e-3);
    }
  });

  it('lock at 30 and at 144 Hz within one 30 Hz frame of each other (seed 3)', () => {
    const { between, point } = seeded(3);
    for (let trial = 0; trial < 200; trial++) {
      const motor = () => ({ speed: between(0.5, 3), acceleration: trial % 4 ? between(1, 10) : Infinity });
      const options = { yaw: motor(), pitch: motor(), projectileSpeed: trial % 3 ? Infinity : 80 };
      const start = bearing(between(-160, 160), between(-40, 40), 100);
      const velocity = point(trial % 2 ? 8 : 0);
      const [slow, fast] = [30, 144].map((rate) => {
        const { turret } = tank({ ...options, target: start.clone() });
        return timeToLock(turret, 1 / rate, (time) => turret.target.copy(start).addScaledVector(velocity, time));
      });
      expect(Math.abs(slow - fast), `trial ${trial}`).toBeLessThanOrEqual(1 / 30);
    }
  });
});

it.each([0, 0.7, 2.9, -2])('writes plain Euler angles to parts that rest turned by %f about their own axes', (rest) => {
  const parts = tankParts();
  parts.base.rotation.y = rest;
  parts.barrel.rotation.x = -0.2;
  const { turret, base, barrel, muzzle } = tank({ parts, target: bearing(150, 30) });
  turret.update(10);
  expect(miss(muzzle, turret.target)).toBeLessThan(1e-9);
  expect(base.rotation.y).toBeCloseTo(rest + turret.yawAngle, 12);
  expect(barrel.rotation.x).toBeCloseTo(-Math.PI / 6, 12);
});
