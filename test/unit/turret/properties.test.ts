import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../support/random.js';
import { ball, child, miss, randomParts, run, tank } from './rigs.js';

describe('on random rigs and moving mounts', () => {
  it('no limit, speed or acceleration is exceeded, and a reachable target is hit (seed 9)', () => {
    const random = seeded(9);
    const { between, point, unit } = random;
    let reached = 0;
    for (let trial = 0; trial < 150; trial++) {
      const motor = (span) => ({
        speed: between(0.8, 4),
        acceleration: unit() < 0.8 ? between(1, 20) : Infinity,
        ...(unit() < 0.8 && { min: between(-span, 0.2), max: between(0.2, span) }),
      });
      const motors = { yaw: motor(4), pitch: motor(2.5) };
      const { turret, hull, muzzle } = tank({ parts: randomParts(random), ...motors, target: point(60) });
      const axes = ['yaw', 'pitch'].map((name) => ({ name, angle: turret[`${name}Angle`], velocity: 0 }));
      let excess = -Infinity;
      let lastDelta = 0;
      const step = (delta) => {
        turret.update(delta);
        for (const axis of axes) {
          const { min, max, speed, acceleration } = turret[axis.name];
          const angle = turret[`${axis.name}Angle`];
          const velocity = (angle - axis.angle) / delta;
          const push = Math.abs(velocity - axis.velocity) / ((delta + lastDelta) / 2);
          excess = Math.max(
            excess,
            min - angle,
            angle - max,
            Math.abs(velocity) - speed - 1e-9,
            push - acceleration - 1e-6,
          );
          Object.assign(axis, { angle, velocity });
        }
        lastDelta = delta;
      };
      const [drift, sway] = [point(30), point(1)];
      for (let frame = 0; frame < 600; frame++) {
        const delta = between(0.004, 0.05);
        hull.rotateX(sway.x * delta).rotateY(sway.y * delta);
        turret.target.addScaledVector(drift, delta);
        if (unit() < 0.01) turret.target = point(60);
        step(delta);
      }
      for (let frame = 0; frame < 200; frame++) step(0.1);
      expect(excess, `trial ${trial}`).toBeLessThanOrEqual(0);
      expect(miss(muzzle, turret.target) < 1e-6, `trial ${trial}`).toBe(turret.reachable);
      reached += turret.reachable;
    }
    expect(reached).toBeGreaterThan(50);
  });

  it('any point that the bore can be turned onto is reachable (seed 10)', () => {
    const random = seeded(10);
    for (let trial = 0; trial < 1000; trial++) {
      const limits = (span) => ({ min: random.between(-span, 0), max: random.between(0, span) });
      const [yaw, pitch] = [limits(4), limits(3)];
      const { turret, muzzle } = tank({ parts: randomParts(random), yaw, pitch });
      const bore = turret.getBoreAt(random.between(yaw.min, yaw.max), random.between(pitch.min, pitch.max));
      turret.target = bore.at(random.between(10, 50), bore.origin.clone());
      run(turret, 10, { delta: 10 });
      expect(turret.reachable, `trial ${trial}`).toBe(true);
      expect(miss(muzzle, turret.target)).toBeLessThan(1e-8);
    }
  });
});

describe.each([
  ['two motors', tank],
  ['a ball mount', ball],
])('%s, under any order of edits and updates', (_, build) => {
  const number = fc.oneof(
    { weight: 5, arbitrary: fc.integer({ min: -100, max: 400 }).map((n) => n / 100) },
    fc.constantFrom(0, 1e-300, 1e-9, 1e9, 1e29, 1e300, Infinity, -Infinity, Number.NaN),
    fc.double(),
  );
  const point = fc.tuple(number, number, number);
  const settings = ['speed', 'coneAngle', 'projectileSpeed', 'aimTolerance'];
  const motorSettings = ['speed', 'acceleration', 'min', 'max'];
  const action = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(fc.constant('update'), number) },
    fc.tuple(fc.constant('set'), fc.constantFrom(...settings), number),
    fc.tuple(fc.constant('set'), fc.constantFrom('target', 'targetVelocity', 'gravity'), fc.option(point)),
    { weight: 2, arbitrary: fc.tuple(fc.constantFrom('yaw', 'pitch'), fc.constantFrom(...motorSettings), number) },
    fc.tuple(fc.constant('follow'), point),
  );

  function perform({ turret, drone }, [kind, first, second]) {
    if (kind === 'follow') drone.position.fromArray(first);
    if (kind === 'update') turret.update(first);
    else if (kind === 'set') turret[first] = second;
    else if (kind === 'follow') turret.target = drone;
    else if (turret[kind]) turret[kind][first] = second;
  }

  const readings = ({ turret, base, barrel }) => [
    ...base.quaternion,
    ...barrel.quaternion,
    ...turret.targetVelocity,
    ...turret.gravity,
    ...['yawAngle', 'pitchAngle', 'aimError', 'timeToImpact', 'onTarget', 'reachable', ...settings].map(
      (key) => turret[key],
    ),
    ...motorSettings.flatMap((key) => [turret.yaw?.[key], turret.pitch?.[key]]),
  ];

  it('keeps unit quaternions and no NaN, and a refused call changes nothing (seed 11)', () => {
    const holds = (seed, actions) => {
      const rig = build({ parts: randomParts(seeded(seed)), target: [3, 4, 50] });
      rig.drone = child(rig.scene);
      for (const next of actions) {
        const before = readings(rig);
        try {
          perform(rig, next);
        } catch (error) {
          expect(error.message).toMatch(/ is .*, but must be /);
          expect(readings(rig)).toEqual(before);
        }
        expect(readings(rig).filter(Number.isNaN)).toEqual([]);
        for (const part of [rig.base, rig.barrel]) expect(part.quaternion.length()).toBeCloseTo(1, 12);
      }
    };
    const actions = fc.array(action, { maxLength: 60, size: 'max' });
    fc.assert(fc.property(fc.nat(1000), actions, holds), { seed: 11, numRuns: 400 });
  });
});
