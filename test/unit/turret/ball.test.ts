import { Object3D, Quaternion, Vector3 } from 'three';
import { stepRotation } from 'three-path-follower';
import { describe, expect, it } from 'vitest';
import { angleBetween, anglesOf, axisOf, DEGREE, expectRotation, turnBetween } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';
import { ball, bearing, FRAME, miss, run, timeToLock } from './rigs.js';

const AHEAD = new Vector3(0, 0, 1);
const swingOf = (object) => angleBetween(axisOf(object.quaternion, 0, 0, 1), AHEAD);

describe('a ball mount', () => {
  it("turns by stepRotation toward the pose that three's lookAt gives, and does not drift (seed 12)", () => {
    const { between, point } = seeded(12);
    const { turret, base } = ball({ speed: 1 });
    const goal = new Object3D();
    const expected = new Quaternion();
    for (let frame = 0; frame < 20000; frame++) {
      if (frame % 100 === 0) turret.target = point(10);
      const delta = between(0, 3 * FRAME);
      goal.lookAt(turret.target);
      turret.update(delta);
      expectRotation(base.quaternion, stepRotation(expected, goal.quaternion, delta, expected));
      expect(base.quaternion.length()).toBeCloseTo(1, 13);
    }
  });

  it('keeps a level horizon and no lag on a target that circles and climbs', () => {
    const { turret, base, muzzle } = ball();
    const after = () => {
      expect(anglesOf(base.quaternion).roll).toBeCloseTo(0, 9);
      expect(miss(muzzle, turret.target)).toBeLessThan(1e-9);
    };
    run(turret, 20, { before: (time) => (turret.target = bearing(90 * time, 4 * time)), after });
  });

  it('keeps its heading under a target straight overhead', () => {
    const { turret } = ball({ target: bearing(70) });
    run(turret, 1);
    turret.target = [0, 9, 0];
    run(turret, 1, { after: () => expect(turret.yawAngle / DEGREE).toBeCloseTo(70, 9) });
    expect(turret.pitchAngle / DEGREE).toBeCloseTo(90, 9);
  });

  it.each([Math.PI, 2.6])('locks at 30 and at 144 Hz within one 30 Hz frame (cone %d)', (coneAngle) => {
    const [slow, fast] = [30, 144].map((rate) => {
      const { turret } = ball({ speed: 1, coneAngle, target: bearing(140, 10) });
      turret.update(10);
      turret.target = bearing(-140, 20);
      return timeToLock(turret, 1 / rate);
    });
    expect(Math.abs(slow - fast)).toBeLessThanOrEqual(1 / 30);
  });
});

describe('a cone', () => {
  it('holds the bore on its rim, as near the target as it can', () => {
    const target = bearing(70, 40);
    const { turret, base } = ball({ coneAngle: 0.5, target });
    run(turret, 1);
    expect(swingOf(base)).toBeCloseTo(0.5, 9);
    expect(turret.aimError).toBeCloseTo(angleBetween(target, AHEAD) - 0.5, 9);
    expect(anglesOf(base.quaternion).roll).toBeCloseTo(0, 9);
    expect(turret.reachable).toBe(false);
  });

  it('does not swing across for a target that weaves dead astern', () => {
    const { turret } = ball({ coneAngle: 1, target: [0, 0, -10] });
    run(turret, 1);
    const { yawAngle } = turret;
    expect(Math.abs(yawAngle)).toBeCloseTo(1, 9);
    const after = () => expect(turret.yawAngle).toBeCloseTo(yawAngle, 9);
    run(turret, 5, { before: (time) => (turret.target = bearing(180 + 20 * Math.sin(4 * time))), after });
  });

  it('that is narrowed brings the bore back at its own speed', () => {
    const { turret, base } = ball({ speed: 1, target: bearing(90) });
    turret.update(10);
    turret.coneAngle = 0.2;
    run(turret, 1);
    expect(swingOf(base)).toBeCloseTo(Math.PI / 2 - 1, 9);
    run(turret, 1);
    expect(swingOf(base)).toBeCloseTo(0.2, 9);
  });

  it('of any width is never left, and every target inside is reached at a legal speed (seed 5)', () => {
    const { between, point } = seeded(5);
    for (let trial = 0; trial < 150; trial++) {
      const coneAngle = trial ? between(0, Math.PI) : 0;
      const { turret, base, muzzle } = ball({ speed: 2, coneAngle });
      for (let leg = 0; leg < 6; leg++) {
        const delta = between(0.01, 0.2);
        const last = base.quaternion.clone();
        let [widest, fastest] = [0, 0];
        const after = () => {
          widest = Math.max(widest, swingOf(base));
          fastest = Math.max(fastest, turnBetween(last, base.quaternion) / delta);
          last.copy(base.quaternion);
        };
        turret.target = point(20);
        run(turret, 3.5, { delta, after });
        expect(widest).toBeLessThan(coneAngle + 1e-8);
        expect(fastest).toBeLessThan(2 + 1e-9);
        expect(turret.reachable).toBe(angleBetween(turret.target, AHEAD) <= coneAngle);
        expect(miss(muzzle, turret.target) < 1e-9).toBe(turret.reachable);
      }
    }
  });
});
