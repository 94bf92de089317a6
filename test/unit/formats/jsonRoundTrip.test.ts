import { Object3D, PerspectiveCamera } from 'three';
import { easings, PathFollower, Shake, WaypointPath } from 'three-path-follower';
import { describe, expect, it } from 'vitest';
import { fly } from '../../support/follow.js';
import { alongX, greatest, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { numbersOf, throughText } from './jsonSupport.js';

/** A follower with a random choice of every waypoint field, path option and follower option that can be saved. */
function randomFollower(seed) {
  const { unit, between, point, rotation, roughWalk } = seeded(seed);
  const pick = (...choices) => choices[Math.floor(unit() * choices.length)];
  const some = (fields) => Object.fromEntries(Object.entries(fields).filter(() => unit() < 0.5));
  const shape = () => ({ tension: between(-1, 1), bias: between(-1, 1), continuity: between(-1, 1) });
  const clock = pick('time', 'duration');
  const waypoints = roughWalk(pick(1, 2, 4, 7)).map((position, i) => ({
    position,
    ...some({ ...shape(), name: `stop "${i}"`, handleIn: point(), handleOut: point(), roll: between(-3, 3) }),
    ...some(pick({ quaternion: rotation() }, { lookAt: point(20) })),
    ...some({ spin: pick(-1, 2), fov: between(20, 90), speed: between(1, 9), hold: unit() }),
    ...some({ [clock]: clock === 'time' ? 1.7e9 + 5 * i + unit() : between(1, 3) }),
  }));
  const path = new WaypointPath(
    waypoints,
    some({ ...shape(), closed: true, alpha: unit(), clampHeight: true, up: point(), tolerance: 1e-5 }),
  );
  const limit = () => pick(Infinity, between(1, 9));
  const shake = new Shake(
    some({
      preset: pick('vehicle', 'drone'),
      rotation: pick(0.02, [0.01, 0, 0.03]),
      position: pick(0.1, [0, 0.2, 0.1]),
      frequency: between(0.2, 5),
      seed: between(-99, 99),
      period: limit(),
      intensity: unit(),
    }),
  );
  const options = some({
    ...pick({ speed: between(1, 9) }, { duration: between(40, 90) }),
    loop: pick('once', 'repeat', 'pingpong'),
    easing: pick('quadIn', easings.cosine),
    acceleration: limit(),
    lateralAcceleration: limit(),
    turnSpeed: limit(),
    orientation: pick('waypoints', 'path', 'yaw', 'none'),
    rotation: pick('slerp', 'blend'),
    lookAt: pick(null, point(9)),
    lookAhead: unit(),
    bank: unit(),
    forward: point(),
    offset: point(),
    shake,
    smoothing: unit(),
    timeScale: between(-2, 2),
  });
  return new PathFollower(new PerspectiveCamera(), path, options);
}

function expectSamePoses(follower, copy) {
  const gaps = sweep(2.5 * follower.duration, 60, (time) => {
    const [ours, theirs] = [follower, copy].map((each) => numbersOf(each.getPoseAt(time)));
    return ours.map((number, i) => Math.abs(number - theirs[i]));
  });
  expect(greatest(gaps.flat())).toBeLessThanOrEqual(1e-12);
}

const reopen = (follower, options?) => PathFollower.fromJSON(new PerspectiveCamera(), throughText(follower), options);

describe('a JSON round trip', () => {
  it.each(sweep(59, 59, Math.round))('gives the same fields and poses, seed %i', (seed) => {
    const follower = randomFollower(seed);
    const copy = reopen(follower);
    expect(copy.path.waypoints).toEqual(follower.path.waypoints);
    for (const option of ['speed', 'duration', 'loop', 'acceleration', 'turnSpeed', 'smoothing', 'timeScale'])
      expect(copy[option], option).toBe(follower[option]);
    expect(JSON.stringify(copy)).toBe(JSON.stringify(follower));
    expectSamePoses(follower, copy);
  });

  it.each([1, 2, 3, 4, 5, 6])('gives the same poses after edits in mid-play, seed %i', (seed) => {
    const follower = randomFollower(seed);
    follower.shake = new Shake();
    follower.seek(follower.duration / 2);
    follower.speed = 7;
    follower.path.setWaypoint(0, { position: [3, 2, 1] });
    expectSamePoses(follower, reopen(follower));
  });

  it('keeps an empty path', () => {
    expect(reopen(fly([], { closed: true })).path).toMatchObject({ closed: true, waypoints: [] });
  });

  it('starts again from time 0', () => {
    expect(reopen(fly(alongX(0, 9)).seek(4).pause())).toMatchObject({ time: 0, playing: true });
  });

  it('lets the third argument override, and a speed replace a saved duration', () => {
    const copy = reopen(fly(alongX(0, 9), { duration: 1, loop: 'repeat' }), { speed: 3, loop: 'once' });
    expect(copy.duration).toBeCloseTo(3, 9);
    expect(copy.loop).toBe('once');
  });
});

describe.each([
  ['easing', (t) => t ** 3],
  ['lookAt', new Object3D().translateZ(5)],
  ['space', new Object3D().translateY(2)],
])('a live %s', (name, value) => {
  const follower = () => fly(alongX(0, 9), { [name]: value });

  it('is listed as unsaved', () => {
    const saved = throughText(follower());
    expect(saved.unsaved).toEqual([name]);
    expect(saved.options).not.toHaveProperty(name);
  });

  it('has to be given again, or waived with null', () => {
    expect(() => reopen(follower())).toThrow(`${name} could not be saved`);
    expectSamePoses(follower(), reopen(follower(), { [name]: value }));
    expectSamePoses(fly(alongX(0, 9)), reopen(follower(), { [name]: null }));
  });
});
