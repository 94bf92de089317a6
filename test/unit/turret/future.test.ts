import { Group, Object3D, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, it } from 'vitest';
import { DEGREE, expectPoint } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';
import { ball, battle, child, FRAME, GRAVITY, recordEvents, run, sceneBore, shellMiss, tank } from './rigs.js';

const ZERO = new Vector3();
const OFFSETS = { barrelAt: [0.3, 1, 0.5], muzzleAt: [0, 0.1, 2] };
const SHELLS = { projectileSpeed: 100, gravity: GRAVITY };
const MORTAR = { projectileSpeed: 40, gravity: GRAVITY };
const LOW = Math.asin((100 * 9.81) / 40 ** 2) / 2;

const circle = (time) => new Vector3(50 * Math.cos(0.4 * time), 0, 200 + 50 * Math.sin(0.4 * time));

function windingRoad(random) {
  return new WaypointPath(
    Array.from({ length: 9 }, (_, i) => ({
      position: [15 * i - 60, random.between(0, 3), 90 + (i % 2 ? 1 : -1) * random.between(4, 15)],
      hold: i % 3 === 1 ? random.between(0.3, 1) : 0,
    })),
  );
}

/** A turret aimed at a follower. `before` is called at the start of each frame. */
function ambush(rig, path, options, { parent = rig.scene, before = () => {}, seconds = 12, first = 'follower' } = {}) {
  const follower = new PathFollower(child(parent), path, options);
  rig.turret.target = follower;
  const move = (time, delta) => {
    before(follower, time);
    follower.update(delta);
  };
  return battle(rig, follower.object, seconds, { [first === 'follower' ? 'before' : 'after']: move });
}

describe('arc', () => {
  it('is the high one when the limits forbid the low', () => {
    const { turret, muzzle } = tank({ pitch: { min: 45 * DEGREE, max: 85 * DEGREE }, target: [0, 0, 100], ...MORTAR });
    turret.update(10);
    expect(turret.pitchAngle / DEGREE).toBeCloseTo(71.09, 2);
    expect(turret).toMatchObject({ arc: 'auto', reachable: true, onTarget: true });
    expect(shellMiss(sceneBore(muzzle), 40, GRAVITY, new Vector3(0, 0, 100), ZERO)).toBeLessThan(1e-4);
    turret.arc = 'low';
    turret.update(10);
    expect(turret).toMatchObject({ pitchAngle: 45 * DEGREE, reachable: false, onTarget: false });
  });

  it('waits by the low one when the limits forbid both', () => {
    const { turret } = tank({ pitch: { min: 40 * DEGREE, max: 60 * DEGREE }, target: [0, 0, 100], ...MORTAR });
    turret.update(10);
    expect(turret).toMatchObject({ pitchAngle: 40 * DEGREE, reachable: false });
  });

  it('is the high one for a ball mount whose cone points up', () => {
    const { turret } = ball({ forward: [0, 1, 0], coneAngle: 0.5, target: [0, 0, 100], ...MORTAR });
    turret.update(10);
    expect(turret.onTarget).toBe(true);
    expect(Math.asin(turret.getBore().direction.y)).toBeCloseTo(Math.PI / 2 - LOW, 6);
  });

  it.each([
    ['auto', LOW, {}],
    ['high', Math.PI / 2 - LOW, {}],
    ['high', 0, { gravity: null }],
    ['high', Math.PI / 4, { projectileSpeed: 20 }],
  ])('%s gives a pitch of %f (%j)', (arc, pitch, options) => {
    for (const build of [tank, ball]) {
      const { turret } = build({ arc, target: [0, 0, 100], ...MORTAR, ...options });
      turret.update(10);
      expect(turret.pitchAngle).toBeCloseTo(pitch, 6);
      expect(turret.reachable).toBe(options.projectileSpeed !== 20);
    }
  });

  it('lobs a shell onto a moving target (seed 3)', () => {
    const random = seeded(3);
    for (let trial = 0; trial < 20; trial++) {
      const [target, targetVelocity] = [random.point().setY(0.1).setLength(80), random.point(4).setY(0)];
      const { turret, muzzle } = tank({ ...OFFSETS, ...MORTAR, arc: 'high', target, targetVelocity });
      turret.update(10);
      expect(turret.pitchAngle).toBeGreaterThan(45 * DEGREE);
      expect(shellMiss(sceneBore(muzzle), 40, GRAVITY, target, targetVelocity)).toBeLessThan(1e-3);
    }
  });

  it('is refused by name', () => {
    expect(() => tank({ arc: 'lob' })).toThrow(/arc is "lob"/);
  });
});

describe('a follower as the target', () => {
  const heavy = { speed: 1, acceleration: 2 };

  it.each([
    ['two motors', () => tank({ ...OFFSETS, ...SHELLS })],
    ['heavy motors', () => tank({ ...OFFSETS, ...SHELLS, yaw: heavy, pitch: heavy })],
    ['a ball mount with no gravity', () => ball({ projectileSpeed: 60, speed: 0.7 })],
    ['a mortar', () => tank({ ...OFFSETS, ...MORTAR, pitch: { min: 0.8, max: 1.5 } })],
  ])('is hit on a winding road with holds by every shell from %s, in either order of updates (seed 4)', (_, build) => {
    const random = seeded(4);
    for (const first of ['follower', 'turret']) {
      const misses = ambush(build(), windingRoad(random), { speed: 12 }, { first, seconds: 20 });
      expect(misses.length).toBeGreaterThan(400);
      expect(Math.max(...misses)).toBeLessThan(0.05);
    }
  });

  it('is hit as it circles', () => {
    const ring = new WaypointPath(
      Array.from({ length: 16 }, (_, i) => circle((i * Math.PI) / 3.2)),
      { closed: true },
    );
    const misses = ambush(tank({ projectileSpeed: 100 }), ring, { speed: 20 });
    expect(misses.length).toBeGreaterThan(500);
    expect(Math.max(...misses)).toBeLessThan(0.05);
  });

  it.each([
    ['on a trip', (follower) => follower.goTo(4)],
    ['driven', (follower) => follower.drive(7)],
    ['paused', (follower) => follower.pause()],
    ['in slow motion', (follower) => follower.set({ timeScale: 0.4 })],
  ])('is hit while %s', (_, act) => {
    const before = (follower, time) => time === FRAME && act(follower);
    const misses = ambush(tank(SHELLS), windingRoad(seeded(5)), { speed: 12 }, { before });
    expect(misses.length).toBeGreaterThan(500);
    expect(Math.max(...misses)).toBeLessThan(0.05);
  });

  it('is hit where a modifier has put it', () => {
    const modifiers = [{ apply: ({ position }) => position.setY(position.y + 5) }];
    for (const first of ['follower', 'turret']) {
      const misses = ambush(tank(SHELLS), windingRoad(seeded(5)), { speed: 12, modifiers }, { first });
      expect(misses.length).toBeGreaterThan(500);
      expect(Math.max(...misses)).toBeLessThan(0.05);
    }
  });

  it('is hit on the deck of a ship that is under way', () => {
    const rig = tank(SHELLS);
    const parent = child(rig.scene, [0, 0, 20], new Group()).rotateY(0.4);
    const before = (_, time) => parent.position.setX(6 * time);
    const misses = ambush(rig, windingRoad(seeded(5)), { speed: 12 }, { parent, before });
    expect(misses.length).toBeGreaterThan(500);
    expect(Math.max(...misses)).toBeLessThan(0.05);
  });

  it.each([
    ['scrubbed', (follower, time) => follower.scrubTo(time / 20)],
    ['sought', (follower, time) => follower.pause().seek(time)],
    ['released', (follower, time) => follower.release().object.position.setX(5 * time)],
  ])('is led by the estimate while %s', (_, before) => {
    const line = new WaypointPath([new Vector3(-100, 0, 90), new Vector3(100, 0, 90)]);
    const misses = ambush(tank(SHELLS), line, { speed: 10 }, { before }).slice(240);
    expect(misses.length).toBeGreaterThan(200);
    expect(Math.max(...misses)).toBeLessThan(0.05);
  });

  it('gives its velocity and the point of impact, locks at once, and is a target of its own', () => {
    const { turret } = ball({ speed: Infinity, projectileSpeed: 50 });
    const line = new WaypointPath([new Vector3(0, 0, 30), new Vector3(300, 0, 30)]);
    const events = recordEvents(turret);
    for (const speed of [10, 40]) {
      turret.target = new PathFollower(new Object3D(), line, { speed });
      turret.update(FRAME);
      expectPoint(turret.targetVelocity, [speed, 0, 0], 1e-4);
    }
    expect(events).toEqual(['locked', 'lost', 'locked']);
    expect(turret.timeToImpact).toBeCloseTo(1, 6);
    expectPoint(turret.getImpactPoint(), [40, 0, 30], 1e-5);
    expect([turret.aimTolerance, turret.set({ projectileSpeed: null }).aimTolerance]).toEqual([1e-4, 0.01]);
    turret.update(FRAME);
    expectPoint(turret.getImpactPoint(), [0, 0, 30]);
  });
});

describe('the estimate for other targets', () => {
  const chase = (at, seconds, options = {}) => {
    const rig = tank({ ...SHELLS, aimTolerance: 1e-3 });
    rig.turret.target = child(rig.scene, at(0).toArray());
    return battle(rig, rig.turret.target, seconds, {
      before: (time) => rig.turret.target.position.copy(at(time)),
      ...options,
    });
  };

  it.each([
    ['a circle', circle],
    ['a circle in float32', (time) => new Vector3(...new Float32Array(circle(time).toArray()))],
    ['a helix', (time) => circle(3 * time).setY(4 * time)],
    ['a run-up', (time) => new Vector3(2 * time * time - 50, 0, 150)],
    ['a throw', (time) => new Vector3(20 * time - 80, 40 * time - 4.9 * time * time, 150)],
  ])('hits a target on %s, at steady and uneven frame rates', (_, at) => {
    const { between } = seeded(2);
    for (const nextDelta of [() => FRAME, () => 1 / 144, () => between(0.008, 0.03)]) {
      const misses = chase(at, 7, { nextDelta, holdFire: 1 });
      expect(misses.length).toBeGreaterThan(100);
      expect(Math.max(...misses)).toBeLessThan(0.5);
    }
  });

  it('trusts a turn that it saw begin for as long as that has lasted', () => {
    const at = (time) => (time < 2 ? circle(0).setZ(200 + 20 * (time - 2)) : circle(time - 2));
    const misses = chase(at, 9, { holdFire: 2.6 });
    expect(misses[0]).toBeLessThan(15);
    expect(misses[0]).toBeGreaterThan(5);
    expect(Math.max(...misses.slice(130))).toBeLessThan(0.05);
  });

  it('hits a circling target that moves on every other frame', () => {
    const misses = chase((time) => circle(Math.floor(time * 30 + 1e-6) / 30), 7, { holdFire: 1.5 });
    expect(misses.length).toBeGreaterThan(100);
    expect(Math.max(...misses)).toBeLessThan(1);
  });

  const { point } = seeded(9);
  const line = (time) => new Vector3(7 * time - 60, 0, 150 - 3 * time);
  it.each([
    ['straight', line],
    ['noisy', (time) => line(time).add(point(0.01))],
    ['stepped', (time) => line(Math.floor(time * 50) / 50)],
    ['teleporting', (time) => line(time).setY(30 * (Math.floor(time / 0.7) % 2))],
  ])('sees no curve in %s motion', (_, at) => {
    // With no lead, a turret looks for none.
    const target = at(0);
    const [leading, plain] = [tank({ target, ...SHELLS }).turret, tank({ target }).turret];
    const after = () => {
      plain.update(FRAME);
      expectPoint(leading.targetVelocity, plain.targetVelocity);
      expectPoint(leading.getImpactPoint(), target.clone().addScaledVector(plain.targetVelocity, leading.timeToImpact));
    };
    run(leading, 20, { before: (time) => target.copy(at(time)), after });
  });

  it('drops the curve at once when the target stops', () => {
    const target = circle(0);
    const { turret } = tank({ target, ...SHELLS });
    run(turret, 2, { before: (time) => target.copy(circle(time)) });
    turret.update(FRAME);
    expectPoint(turret.getImpactPoint(), target);
  });
});
