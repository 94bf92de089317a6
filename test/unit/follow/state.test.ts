import { CatmullRomCurve3, Object3D, Path, PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { drive, fly, play, record } from '../../support/follow.js';
import { DEGREE, expectPoint, expectRotation, turnBetween, ypr } from '../../support/geometry.js';
import { alongX, greatest, least, sweep } from '../../support/measure.js';

const at = (x, fields) => ({ position: [x, 0, 0], ...fields });

describe('a live lookAt', () => {
  function overflight(hertz, afterEach) {
    const subject = new Vector3(-1.6, 0, -1.2);
    const follower = fly(
      [
        [-20, 10, 0.1],
        [20, 10, 0.1],
      ],
      { speed: 10, lookAt: subject },
    );
    return sweep(4, 4 * hertz, (time) => {
      subject.set(0.8 * (time - 2), 0, 0.6 * (time - 2));
      follower.update(time && 1 / hertz);
      afterEach?.(follower);
      return follower.object.quaternion.clone();
    });
  }

  test('that passes below gives the pose that getPoseAt does, at every frame rate', () => {
    const slow = overflight(30, (follower) =>
      expectRotation(follower.getPoseAt(follower.time).quaternion, follower.object.quaternion),
    );
    const fast = overflight(120);
    expect(greatest(slow.map((pose, frame) => turnBetween(pose, fast[4 * frame]))) / DEGREE).toBeLessThan(0.05);
  });

  test.each(['paused', 'finished'])('leaves a camera where it was put while its follower is %s', (state) => {
    const subject = new Vector3(0, 0, -9);
    const follower = fly(alongX(0, 10), { lookAt: subject });
    follower.update(state === 'paused' ? 1 : 99);
    follower.pause().object.position.set(1, 2, 3);
    subject.x = 5;
    expect([follower.update(0.1), follower.object.position.toArray()]).toEqual([false, [1, 2, 3]]);
    expectPoint(follower.seek(5).object.position, [5, 0, 0]);
  });
});

describe('a hold that outgrows the duration', () => {
  test('makes the pass grow, and shrink again with it', () => {
    const follower = drive(alongX(0, 10, 20), { duration: 5 });
    follower.path.setWaypoint(1, { hold: 6 });
    follower.update(1);
    follower.bank = 0.5;
    expect(follower.duration).toBeGreaterThan(6);
    expect(PathFollower.fromJSON(new Object3D(), follower.toJSON()).duration).toBe(follower.duration);
    sweep(6, 3, (wait) => expectPoint(follower.getPoseAt(follower.getWaypointTime(1) + wait).position, [10, 0, 0]));
    follower.path.setWaypoint(1, { hold: 1 });
    expect(follower.duration).toBe(5);
  });
});

describe('options', () => {
  test('an equal value plans nothing again', () => {
    const follower = drive(alongX(0, 10, 20), { speed: 3, offset: [0, 1, 0], forward: [2, 0, 0], tension: 0.2 });
    const { shot, path } = follower;
    const { revision } = path;
    Object.assign(follower, { speed: 3, offset: [0, 1, 0], forward: [2, 0, 0], bank: null });
    follower.set({ speed: 3, offset: new Vector3(0, 1, 0) });
    Object.assign(path, { tension: 0.2, closed: false });
    expect([follower.shot === shot, path.revision]).toEqual([true, revision]);
  });

  test('set changes them all, or none', () => {
    const follower = drive([at(0), at(10, { hold: 2 }), at(20)], { speed: 5 });
    expect(() => follower.set({ loop: 'repeat', bank: NaN })).toThrow(/bank is NaN/);
    expect(() => follower.set({ loop: 'repeat', duration: 1 })).toThrow(/duration is 1/);
    expect(() => follower.set({ speed: 1, duration: 9 })).toThrow(/both set/);
    expect(() => follower.path.set({ closed: true, alpha: 7 })).toThrow(/alpha is 7/);
    expect([follower.loop, follower.speed, follower.path.closed]).toEqual(['once', 5, false]);
    expect(follower.set({ loop: 'repeat', duration: 12 })).toMatchObject({ loop: 'repeat', duration: 12 });
  });

  test('followers with the same ones share a shot', () => {
    const first = fly(
      [0, 10, 20].map((x) => at(x, { quaternion: ypr(3 * x) })),
      { speed: 3 },
    );
    const [twin, faster] = [3, 9].map((speed) => new PathFollower(new PerspectiveCamera(), first.path, { speed }));
    expect(twin.shot).toBe(first.shot);
    expect(faster.shot).not.toBe(first.shot);
    expect(faster.duration).toBeCloseTo(first.duration / 3, 9);
  });
});

describe('the clock', () => {
  test('reading it between two edits changes nothing', () => {
    const [read, unread] = [true, false].map((reads) => {
      const follower = drive(alongX(0, 10, 20, 30), { speed: 1 });
      follower.update(25);
      follower.path.removeWaypoint(3);
      if (reads)
        expect([follower.time, follower.progress, follower.toJSON().shakeOffset]).toEqual(
          [20, 1, 5].map((n) => expect.closeTo(n, 9)),
        );
      follower.path.insertWaypoint(3, [30, 0, 0]);
      follower.update(0);
      return follower.object.position.x;
    });
    expect(read).toBe(unread);
    expect(read).toBeCloseTo(25, 4);
  });

  test('playing backwards finishes at the start, and then starts again from the end', () => {
    const follower = drive(alongX(0, 10), { speed: 1, timeScale: -1 }).seek(2);
    const events = record(follower);
    play(follower, 3);
    expect([follower.playing, follower.time, events]).toEqual([false, 0, ['back 0', 'finished']]);
    expect(follower.play().time).toBeCloseTo(10, 9);
  });

  test('tracking lags by the same distance at every frame rate', () => {
    const lags = [30, 60, 144].map((hertz) => {
      const quarry = new Object3D();
      const follower = drive(alongX(0, 200)).track(quarry);
      follower.update(1);
      for (let frame = 1; frame <= 4 * hertz; frame++) {
        quarry.position.x = (20 * frame) / hertz;
        follower.update(1 / hertz);
      }
      return quarry.position.x - follower.object.position.x;
    });
    // A critically damped spring trails a steady goal by its speed times the smoothing.
    expect(least(lags)).toBeCloseTo(5, 4);
    expect(greatest(lags)).toBeCloseTo(5, 4);
  });
});

describe('waypoints', () => {
  test('may come through structuredClone, or have their fields beside x, y and z', () => {
    const cloned = structuredClone([{ position: new Vector3(1, 2, 3), quaternion: ypr(30, 10) }]);
    expectRotation(new WaypointPath(cloned).waypoints[0].quaternion, ypr(30, 10));
    const [flat] = new WaypointPath([{ x: 1, y: 2, z: 3, time: 4, fov: 50, colour: 'red' }]).waypoints;
    expect(flat).toEqual({ position: new Vector3(1, 2, 3), time: 4, fov: 50 });
  });

  test.each([
    [{ position: [0, 0, 0], lookat: [1, 0, 0] }, 'lookAt'],
    [{ x: 0, y: 0, z: 0, Hold: 2 }, 'hold'],
    [{ Position: [0, 0, 0] }, 'position'],
  ])('with a field in another letter case are refused: %j', (waypoint, meant) => {
    expect(() => new WaypointPath([waypoint])).toThrow(`spelt "${meant}"`);
  });

  test('can be copied from any curve, and a path that closes itself is closed', () => {
    const curve = new CatmullRomCurve3([new Vector3(), new Vector3(4, 1, 0), new Vector3(5, 0, 7)]);
    expectPoint(new WaypointPath().copy(curve).getPoint(0.3), curve.getPoint(0.3));
    const triangle = Object.assign(new Path().moveTo(0, 0).lineTo(3, 0).lineTo(3, 4), { autoClose: true });
    const path = WaypointPath.fromCurve(triangle);
    expect([path.closed, path.length, triangle.curves.length]).toEqual([true, expect.closeTo(12, 5), 2]);
  });
});

test('adding a trailer puts that one in place, and leaves the others alone', () => {
  const follower = drive(alongX(0, 100), { speed: 1 }).seek(50).pause();
  const [first, second] = [new Object3D(), new Object3D()];
  follower.addTrailer(first, 5);
  first.position.y = 7;
  follower.addTrailer(second, 10);
  expectPoint(first.position, [45, 7, 0]);
  expectPoint(second.position, [40, 0, 0]);
});
