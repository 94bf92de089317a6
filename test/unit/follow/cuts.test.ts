import { OrthographicCamera, PerspectiveCamera } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { drive, fly, play, record, speedAt } from '../../support/follow.js';
import { expectPoint, expectRotation, ypr } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const at = (x, fields) => ({ position: [x, 0, 0], ...fields });

function expectSamePose(a, b) {
  expectPoint(a.position, b.position, 1e-7);
  expectRotation(a.quaternion, b.quaternion, 1e-5);
  expect(a.fov).toBeCloseTo(b.fov, 6);
}

describe('a cut', () => {
  test.each(sweep(39, 39, Math.round))('plays as two open paths in a row (seed %i)', (seed) => {
    const { unit, between, point } = seeded(seed);
    const maybe = (fields) => (unit() < 0.5 ? fields : {});
    const [isKeyed, isTimed] = [seed % 2 === 0, seed % 3 === 0];
    const takes = [0, 1, 2].map(() =>
      sweep(1, 1 + Math.floor(3 * unit()), (share) => ({
        position: point(15).setY(between(0, 1)),
        ...(isKeyed &&
          (share === 1 || isTimed || unit() < 0.6) && { quaternion: ypr(between(-180, 180), between(-40, 40)) }),
        ...((share === 1 || isTimed || unit() < 0.5) && { fov: between(30, 70) }),
        ...maybe({ hold: between(0.2, 1) }),
        ...(share > 0 && isTimed && maybe({ duration: between(2, 4) })),
      })),
    );
    const options = [
      { speed: 4 },
      { speed: 4, acceleration: 3 },
      { speed: 5, lookAhead: 3, bank: 1 },
      { speed: 6, lateralAcceleration: 5 },
      { speed: 3, offset: [1, 1, 0] },
    ][seed % 5];
    const whole = fly(
      takes.flatMap(([first, ...rest]) => [{ ...first, cut: true }, ...rest]),
      options,
    );
    let start = 0;
    for (const take of takes) {
      const part = fly(take, options);
      sweep(part.duration - 2e-7, 20, (time) =>
        expectSamePose(whole.getPoseAt(start + time + 1e-7), part.getPoseAt(time + 1e-7)),
      );
      start += part.duration;
    }
    expect(whole.duration).toBeCloseTo(start, 9);
  });

  test('joins still shots, each for its hold, and fires their events', () => {
    const follower = fly(
      [0, 1, 2].map((i) => at(10 * i, { cut: true, hold: i < 2 ? 2 : 0, quaternion: ypr(40 * i), fov: 30 + i })),
    );
    const events = record(follower);
    expect([follower.path.length, follower.duration]).toEqual([0, 4]);
    for (const [delta, i] of [
      [1.99, 0],
      [0.02, 1],
      [1.98, 1],
      [1, 2],
    ]) {
      follower.update(delta);
      expectSamePose(follower.object, { position: [10 * i, 0, 0], quaternion: ypr(40 * i), fov: 30 + i });
    }
    expect(events).toEqual([0, 1, 2, 'finished']);
  });

  test('may share its time with the waypoint before, and waits there for a later one', () => {
    for (const wait of [0, 3]) {
      const follower = drive([
        at(0, { time: 0 }),
        at(10, { time: 2 }),
        at(50, { time: 2 + wait, cut: true }),
        at(70, { time: 4 + wait }),
      ]);
      expectPoint(follower.getPoseAt(2 + wait - 1e-9).position, [10, 0, 0], 1e-6);
      expectPoint(follower.getPoseAt(3 + wait).position, [60, 0, 0], 1e-6);
    }
  });

  test('on the first waypoint takes the place of a closing leg', () => {
    const follower = drive([at(0, { cut: true }), at(10)], { closed: true, speed: 5 });
    expect([follower.duration, follower.getPoseAt(3).position.x, speedAt(follower, 2 + 1e-3)]).toEqual(
      [2, 5, 5].map((n) => expect.closeTo(n, 5)),
    );
  });
});

describe('zoom, values and userData', () => {
  test('zoom blends by ratio, and an orthographic camera gives its own', () => {
    const view = Object.assign(new OrthographicCamera(), { zoom: 16 }).translateX(10);
    const camera = new OrthographicCamera(-1, 1, 1, -1);
    new PathFollower(camera, new WaypointPath([at(0, { zoom: 1 }), view])).seek(5);
    expect([camera.zoom, camera.projectionMatrix.elements[0]]).toEqual([4, 4].map((n) => expect.closeTo(n, 9)));
  });

  test('each value blends as fov does, and one that changes on the spot takes time', () => {
    const list = [
      at(0, { fov: 30, values: { focus: 30 } }),
      at(7, { values: { fog: 1 } }),
      at(9, { fov: 60, values: { focus: 60 } }),
      at(9, { values: { fog: 2 } }),
    ];
    const follower = fly(list, { speed: 3 });
    const values = {};
    sweep(follower.duration, 10, (time) => {
      expect(follower.getPoseAt(time).values.focus).toBeCloseTo(follower.getPoseAt(time).fov, 9);
      Object.assign(values, follower.getPoseAt(time).values);
    });
    expect(values.fog).toBe(2);
    expect(fly([at(0, { values: { focus: 1 } }), at(0, { values: { focus: 9 } })], { speed: 1 }).duration).toBeCloseTo(
      0.5,
      9,
    );
  });

  test('userData is copied and frozen, and must be plain', () => {
    const userData = { room: 'hall', tags: ['a', 1, null] };
    const [waypoint] = new WaypointPath([at(0, { userData })]).waypoints;
    userData.tags.pop();
    expect(waypoint.userData).toEqual({ room: 'hall', tags: ['a', 1, null] });
    expect(() => waypoint.userData.tags.pop()).toThrow(TypeError);
    userData.self = userData;
    for (const [bad, message] of [
      [{ camera: new PerspectiveCamera() }, /userData.camera is an object, but must be plain/],
      [userData, /refer to itself/],
    ])
      expect(() => new WaypointPath([at(0, { userData: bad })])).toThrow(message);
    expect(() => new WaypointPath([at(0, { values: { focus: '4' } })])).toThrow(/values.focus is "4"/);
  });
});

test('a change of speed keeps the place on the one leg of a closed path that is no cut', () => {
  const path = new WaypointPath([at(0), at(10, { cut: true, hold: 1 }), at(20, { cut: true })], { closed: true });
  const follower = new PathFollower(new PerspectiveCamera(), path, { speed: 3 }).seek(4);
  const before = follower.object.position.clone();
  follower.set({ speed: 4 }).update(0);
  expect(before.x).toBeGreaterThan(5);
  expectPoint(follower.object.position, before, 1e-9);
});

test.each([1, 2])('a change of speed keeps a scrub that rests on waypoint %i on its own side of a cut', (index) => {
  const views = [
    { position: [0, 0, 0], fov: 30 },
    { position: [10, 0, 0], fov: 30 },
    { position: [30, 0, 5], fov: 70, cut: true },
    { position: [30, 0, 15], fov: 70 },
  ];
  for (let speed = 1; speed < 12; speed++) {
    const follower = fly(views, { speed: 3.5 }).scrubTo({ waypoint: index });
    play(follower, 5);
    follower.speed = speed;
    play(follower, 0.5, 60, () => {
      expectPoint(follower.object.position, views[index].position, 1e-6);
      expect(follower.object.fov).toBeCloseTo(views[index].fov, 6);
    });
  }
});
