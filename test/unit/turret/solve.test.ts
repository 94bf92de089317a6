import { Object3D, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../support/random.js';
import { ball, bearing, child, FRAME, GRAVITY, randomParts, recordEvents, run, tank, timeToLock } from './rigs.js';

const SHELLS = { projectileSpeed: 40, gravity: GRAVITY };
const KINDS = [
  ['two motors', tank, { yaw: { speed: 2, min: -2.5, max: 2.5 }, pitch: { speed: 1, min: -0.5, max: 1.4 } }],
  [
    'heavy motors',
    tank,
    { yaw: { acceleration: 2 }, pitch: { speed: 1, acceleration: 3, min: 0, max: 1.5 }, ...SHELLS },
  ],
  ['a ball mount', ball, { speed: 2, coneAngle: 1.5 }],
];

describe.each(KINDS)('solve, on %s,', (_, build, options) => {
  it('foretells what aiming there gives, from random rigs in mid-turn (seed 1)', () => {
    const random = seeded(1);
    const counts = [0, 0];
    for (let trial = 0; trial < 40; trial++) {
      const { turret, scene } = build({ parts: randomParts(random), aimTolerance: 1e-9, ...options });
      turret.target = random.point(90);
      run(turret, 0.3);
      const candidate = child(scene, random.point(120).toArray());
      const { reachable, turnTime, timeToImpact } = turret.solve(candidate);
      turret.target = candidate;
      turret.update(0);
      expect(turret).toMatchObject({ reachable, timeToImpact });
      if (reachable) expect(Math.abs(timeToLock(turret, 0.005) - turnTime)).toBeLessThan(0.02);
      else expect(turnTime).toBe(Infinity);
      counts[Number(reachable)]++;
    }
    expect(Math.min(...counts)).toBeGreaterThan(5);
  });

  it('changes nothing, even from a listener (seed 2)', () => {
    const { point } = seeded(2);
    const target = new Vector3();
    const [asked, left] = [0, 1].map(() => build({ target, ...options }));
    const events = [asked, left].map(({ turret }) => recordEvents(turret));
    const ask = () => asked.turret.solve(point(100));
    for (const type of ['locked', 'lost']) asked.turret.addEventListener(type, ask);
    const state = ({ turret }) => [turret.getBore(), turret.getImpactPoint(), turret.aimError, turret.timeToImpact];
    const after = () => {
      left.turret.update(FRAME);
      ask();
      expect(state(asked)).toEqual(state(left));
    };
    run(asked.turret, 12, { before: (time) => target.copy(bearing(30 * time, 10, 60)), after });
    expect(events[0]).toEqual(events[1]);
    expect(events[0]).toContain('locked');
  });
});

describe('solve', () => {
  it('leads a follower and the present target, and takes any other as still', () => {
    const { turret, scene } = tank({ projectileSpeed: 50 });
    const line = new WaypointPath([new Vector3(0, 0, 30), new Vector3(300, 0, 30)]);
    const follower = new PathFollower(child(scene), line, { speed: 40 });
    const led = turret.solve(follower);
    expect(led.timeToImpact).toBeCloseTo(1, 6);
    expect(led.turnTime).toBeCloseTo(Math.atan2(40, 30) / Math.PI, 6);
    expect(turret.solve(follower.object)).toEqual({ reachable: true, turnTime: 0, timeToImpact: 0.6 });
    turret.target = follower.object;
    run(turret, 1, { before: () => follower.update(FRAME) });
    expect(turret.solve(follower.object)).toEqual({ reachable: true, turnTime: 0, timeToImpact: turret.timeToImpact });
  });

  it('fills in a result that it is given, and never ends a turn with a jammed motor', () => {
    const { turret } = tank({ yaw: { speed: 0 } });
    const result = turret.solve([0, 5, 5]);
    expect(result.turnTime).toBeCloseTo(0.25, 12);
    expect(turret.solve([5, 0, 5], result)).toBe(result);
    expect(result).toEqual({ reachable: true, turnTime: Infinity, timeToImpact: 0 });
  });

  it.each([
    [null, 'target is null'],
    [[0, Number.NaN, 0], 'target.y is NaN'],
    [new Object3D().translateX(Infinity), 'target.x is'],
  ])('refuses a bad target (%#)', (target, message) => {
    expect(() => tank().turret.solve(target)).toThrow(message);
  });
});
