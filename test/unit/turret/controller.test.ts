import { Object3D, SpotLight } from 'three';
import { TurretController } from 'three-path-follower';
import { describe, expect, it } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { ball, bearing, child, FRAME, miss, recordEvents, run, sceneBore, tank, tankParts } from './rigs.js';

const instantTank = (options) => tank({ yaw: { speed: Infinity }, pitch: { speed: Infinity }, ...options });
const instantBall = (options) => ball({ speed: Infinity, ...options });

describe.each([
  ['two motors', tank, instantTank],
  ['a ball mount', ball, instantBall],
])('%s', (_, build, buildInstant) => {
  it('starts at rest, and says whether an update moved it', () => {
    const { turret } = build();
    expect(turret.update(FRAME)).toBe(false);
    expect(turret).toMatchObject({ aimError: 0, onTarget: false, reachable: false, timeToImpact: Infinity });
    turret.target = bearing(90);
    expect([turret.update(0.25), turret.update(1e300), turret.update(FRAME)]).toEqual([true, true, false]);
    expect(turret).toMatchObject({ aimError: 0, onTarget: true, reachable: true, timeToImpact: 0 });
  });

  it('does not move in no time, even at infinite speed', () => {
    const { turret } = buildInstant({ target: bearing(90) });
    expect([turret.update(0), turret.update(-1)]).toEqual([false, false]);
    expect(turret.aimError).toBeCloseTo(Math.PI / 2, 12);
    turret.update(1e-12);
    expect(turret.onTarget).toBe(true);
  });

  it('fires locked and lost in turn, once each', () => {
    const { turret } = build();
    const events = recordEvents(turret);
    for (const target of [bearing(90), bearing(-40, 20), null]) {
      turret.target = target;
      run(turret, 2, { after: () => expect(turret.onTarget).toBe(events.at(-1) === 'locked') });
    }
    expect(events).toEqual(['locked', 'lost', 'locked', 'lost']);
  });

  it('locks afresh on each new object, so that a listener can work through a list', () => {
    const { turret, scene } = buildInstant();
    const queue = [10, 20, 30].map((yaw) => child(scene, bearing(yaw).toArray()));
    const events = recordEvents(turret);
    turret.addEventListener('locked', () => (turret.target = queue.pop()));
    turret.target = queue.pop();
    run(turret, 1);
    expect(events.join()).toBe('locked,lost,locked,lost,locked,lost');
    expect(turret.target).toBeNull();
  });

  it('is on target within aimTolerance', () => {
    const { turret } = build({ target: bearing(5) });
    turret.update(0);
    expect(turret.onTarget).toBe(false);
    turret.aimTolerance = 0.1;
    turret.update(0);
    expect(turret.onTarget).toBe(true);
  });

  it('refuses a NaN target for one frame, and carries on', () => {
    const { turret, scene, base, muzzle } = build({ projectileSpeed: 50 });
    const object = child(scene, [5, 1, 5]);
    expect(() => (turret.target = [0, Number.NaN, 0])).toThrow('target.y is NaN');
    for (const target of [object, object.position]) {
      turret.target = target;
      turret.update(FRAME);
      const pose = base.quaternion.toArray();
      object.position.x = Number.NaN;
      expect(() => turret.update(FRAME)).toThrow('target.x is NaN');
      expect(base.quaternion.toArray()).toEqual(pose);
      object.position.x = 5;
    }
    run(turret, 1);
    expect(miss(muzzle, object.position)).toBeLessThan(1e-9);
  });

  it('refuses a coordinate that is edited to null, and does not read it as 0', () => {
    for (const [target, key] of [
      [[5, 1, 5], 2],
      [{ x: 5, y: 1, z: 5 }, 'z'],
    ]) {
      const { turret } = build({ target });
      Object.assign(target, { [key]: null });
      expect(() => turret.update(FRAME)).toThrow('target.z is null');
    }
  });

  it('refuses a scene that is broken, until it is mended', () => {
    const { turret, hull, barrel, muzzle } = build({ target: bearing(30), projectileSpeed: 50 });
    const spoil = (vector, message) => {
      const { y } = vector;
      vector.y = Number.NaN;
      for (let i = 0; i < 2; i++) expect(() => turret.update(FRAME)).toThrow(message);
      vector.y = y;
    };
    spoil(hull.position, /world transform of .*object is NaN/);
    spoil(muzzle.position, /to the muzzle is NaN/);
    spoil(turret.gravity, 'gravity.y is NaN');
    muzzle.removeFromParent();
    expect(() => turret.update(FRAME)).toThrow(/muzzle .* must be under/);
    barrel.add(muzzle);
    turret.update(10);
    expect(miss(muzzle, turret.target)).toBeLessThan(1e-9);
  });

  it('gives the bore at any angles without moving', () => {
    const { turret, hull, base } = build({ muzzleAt: [0, 0, 2] });
    hull.position.y = 3;
    const { origin, direction } = turret.getBoreAt(Math.PI / 2, Math.PI / 6);
    expectPoint(direction, bearing(90, 30, 1));
    expectPoint(origin, bearing(90, 30, 2).add(hull.position));
    expect(base.quaternion.toArray()).toEqual([0, 0, 0, 1]);
  });
});

describe('options', () => {
  const { base, barrel } = tankParts();
  const motors = (yaw, pitch) => ({ yaw: { object: base, ...yaw }, pitch: { object: barrel, ...pitch } });

  it('have their documented defaults', () => {
    const free = { speed: Math.PI, acceleration: Infinity, min: -Infinity, max: Infinity };
    expect(tank().turret).toMatchObject({ yaw: free, pitch: free, projectileSpeed: Infinity, aimTolerance: 0.01 });
    expect(ball().turret).toMatchObject({ speed: Math.PI, coneAngle: Math.PI, gravity: { x: 0, y: 0, z: 0 } });
  });

  it.each([
    [undefined, TypeError, 'options is undefined'],
    [{}, TypeError, 'object is undefined'],
    [{ object: base, sped: 1 }, TypeError, '"sped"'],
    [{ object: base, speed: -1 }, RangeError, 'speed is -1'],
    [{ object: base, coneAngle: '1' }, TypeError, 'coneAngle is "1"'],
    [{ object: base, forward: [0, 0, 0] }, RangeError, 'forward'],
    [{ object: base, gravity: 9.81 }, TypeError, 'gravity is 9.81'],
    [{ object: base, projectileSpeed: 0 }, RangeError, 'projectileSpeed is 0'],
    [{ object: base, aimTolerance: -1 }, RangeError, 'aimTolerance is -1'],
    [{ object: base, muzzle: new Object3D() }, RangeError, 'muzzle is "Object3D", but must be under object'],
    [{ ...motors(), speed: 1 }, TypeError, '"speed"'],
    [{ yaw: base }, TypeError, 'yaw is an object'],
    [{ yaw: { speed: 1 } }, TypeError, 'yaw.object is undefined'],
    [motors({ min: 2, max: 1 }), RangeError, 'yaw.min is 2, but must be at most yaw.max (1)'],
    [motors({ max: Number.NaN }), RangeError, 'yaw.max is NaN'],
    [motors({}, { speed: -2 }), RangeError, 'pitch.speed is -2'],
    [motors({}, { acceleration: 0 }), RangeError, 'pitch.acceleration is 0'],
    [motors({ object: barrel }, { object: base }), RangeError, /pitch.object .* must be under yaw.object/],
  ])('that are bad are named (%#)', (options, kind, message) => {
    expect(() => new TurretController(options)).toThrow(kind);
    expect(() => new TurretController(options)).toThrow(message);
  });

  it('that are refused leave the scene alone', () => {
    const light = new SpotLight();
    expect(() => new TurretController({ pitch: { object: light, min: 1 }, aimTolerance: -1 })).toThrow(RangeError);
    expect([light.children, light.quaternion.toArray()]).toEqual([[], [0, 0, 0, 1]]);
  });

  it('act at once when changed', () => {
    const { turret } = tank({ target: bearing(170) });
    turret.yaw.speed = 0;
    turret.update(1);
    expect(turret.yawAngle).toBe(0);
    turret.yaw.speed = 0.5;
    turret.update(1);
    expect(turret.yawAngle).toBe(0.5);
    Object.assign(turret.yaw, { speed: 9, acceleration: 1 });
    turret.update(1);
    expect(turret.yawAngle).toBeCloseTo(1.5, 12);
    expect(() => (turret.speed = 1)).toThrow('speed is 1, but must be left unset on a turret with motors');
  });
});

describe('set', () => {
  it('changes all or none', () => {
    const { turret } = tank({ yaw: { min: -1, max: 1 } });
    expect(() => turret.set({ projectileSpeed: 9, aimTolerance: -1 })).toThrow('aimTolerance is -1');
    expect(() => turret.set({ projectileSpeed: 9, coneAngle: 1 })).toThrow('left unset');
    expect(() => turret.yaw.set({ speed: 1, min: 2 })).toThrow('yaw.min is 2');
    expect(turret).toMatchObject({ projectileSpeed: Infinity, yaw: { speed: Math.PI, min: -1 } });
    turret.yaw.set({ min: 2, max: 3 });
    turret.update(10);
    expect(turret.yawAngle).toBe(2);
  });

  it('keeps one gravity vector for each turret, and gives a default for null', () => {
    const { turret } = ball({ speed: 1 });
    const { gravity } = turret;
    turret.set({ gravity: [0, -9, 0], speed: null });
    expect([gravity.y, turret.speed, ball().turret.gravity.y]).toEqual([-9, Math.PI, 0]);
    turret.gravity = null;
    expect(turret.gravity).toBe(gravity);
    expect(gravity.y).toBe(0);
  });
});

describe.each([
  ['two motors', tank],
  ['a ball mount', ball],
])('readings of %s that are asked for late', (_, build) => {
  const rig = (options) => build({ muzzleAt: [0.3, 0.2, 2], target: bearing(100, 20), ...options });

  it('are those of the update, whatever has changed or been refused since', () => {
    const { turret, hull, muzzle } = rig();
    hull.scale.set(1, 2, 0.5);
    turret.update(0.1);
    const { origin, direction } = sceneBore(muzzle);
    const error = direction.angleTo(turret.target.clone().sub(origin));
    turret.aimTolerance = 4;
    turret.target.set(1, 2, 3);
    hull.scale.set(3, 1, 1);
    turret.solve(bearing(-50));
    muzzle.position.x = 2;
    hull.position.x = Number.NaN;
    expect(() => turret.update(FRAME)).toThrow('finite');
    expect(turret.aimError).toBeCloseTo(error, 12);
    expect(turret.onTarget).toBe(false);
  });

  it('tell a new listener of the loss of a lock that nobody saw', () => {
    const { turret } = rig({ aimTolerance: 3 });
    turret.update(FRAME);
    const events = recordEvents(turret);
    turret.aimTolerance = 0.01;
    turret.update(FRAME);
    expect(events).toEqual(['lost']);
  });
});
