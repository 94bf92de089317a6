import { Object3D } from 'three';
import { describe, expect, test } from 'vitest';
import { drive, play, record } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { alongX, ring } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const triangle = [
  [0, 0, 0],
  [10, 0, 0],
  [0, 0, 10],
];
const onWaypoint = (follower, wanted, act) =>
  follower.addEventListener('waypoint', ({ index }) => index === wanted && act());

describe('events', () => {
  test('one update past the end fires each once, in order', () => {
    const follower = drive([[0, 0, 0], { position: [2, 0, 0], name: 'gate' }, [20, 0, 0]]);
    const events = record(follower);
    const seen = [];
    follower.addEventListener('waypoint', ({ name }) => seen.push([name, Math.round(follower.object.position.x)]));
    follower.update(99);
    follower.update(1);
    expect(events).toEqual([0, 1, 2, 'finished']);
    expect(seen).toEqual([
      [undefined, 0],
      ['gate', 2],
      [undefined, 20],
    ]);
  });

  test.each([
    [{ closed: true }, [0, 1, 2, 'loop', 0, 1, 2, 'loop', 0]],
    [{ closed: true, loop: 'once' }, [0, 1, 2, 0, 'finished']],
    [{ loop: 'repeat' }, [0, 1, 2, 'loop', 0, 1, 2, 'loop', 0]],
    [{ loop: 'pingpong' }, [0, 1, 2, 'loop', 'back 1', 'back 0', 'loop']],
    [{ closed: true, timeScale: -1 }, ['loop', 'back 2', 'back 1', 'back 0', 'loop', 'back 2', 'back 1', 'back 0']],
  ])('with %o, two passes fire the same at any step', (options, expected) => {
    for (const hertz of [0.5, 1, 7, 60]) {
      for (const easing of ['linear', 'smootherstep']) {
        const follower = drive(triangle, { duration: 3, easing, ...options });
        const events = record(follower);
        play(follower, 6, hertz);
        expect(events, `${hertz} Hz, ${easing}`).toEqual(expected);
      }
    }
  });

  test('a step of many laps fires the last lap alone', () => {
    const follower = drive(triangle, { closed: true, duration: 3 });
    const events = record(follower);
    follower.update(3000.5);
    expect(events).toEqual([1, 2, 'loop', 0]);
  });

  test('seek fires none, and running back reports the direction without finishing', () => {
    const follower = drive([[0, 0, 0], { position: [10, 0, 0], hold: 2 }, [20, 0, 0]], {
      speed: 5,
      acceleration: Infinity,
    });
    const events = record(follower);
    follower.seek(5).update(-0.5);
    expect(events).toEqual([]);
    follower.update(-0.6);
    expect(events).toEqual(['back 1']);
    follower.update(-99);
    expect(events).toEqual(['back 1', 'back 0']);
  });

  test('a listener that pauses stops on the waypoint, and loses no later event', () => {
    const follower = drive(alongX(0, 5, 5, 10), { speed: 5 });
    const events = record(follower);
    follower.addEventListener('waypoint', () => follower.pause());
    const stops = Array.from({ length: 5 }, () => {
      follower.play().update(99);
      return follower.object.position.x;
    });
    expect(events).toEqual([0, 1, 2, 3, 'finished']);
    expect(stops).toEqual([0, 5, 5, 10, 10].map((x) => expect.closeTo(x, 12)));
  });

  test('a listener that seeks has the last word', () => {
    const follower = drive(alongX(0, 10, 20), { speed: 5 });
    const events = record(follower);
    onWaypoint(follower, 1, () => follower.seek(0.5));
    follower.update(99);
    expect([events, follower.time, follower.playing]).toEqual([[0, 1], 0.5, true]);
  });

  test('a listener that changes the speed spends the rest of the step at the new one', () => {
    const follower = drive(alongX(0, 10, 20), { speed: 5 });
    const events = record(follower);
    follower.addEventListener('waypoint', ({ index }) => Object.assign(follower, { speed: index ? 1 : 10 }));
    follower.update(3);
    expect(events).toEqual([0, 1]);
    expect(follower.object.position.x).toBeCloseTo(12, 9);
  });

  test('a listener can lay an endless path ahead and take it up behind', () => {
    const follower = drive(alongX(0, 10, 20), { speed: 10 });
    const { path } = follower;
    const reached = [];
    follower.addEventListener('waypoint', ({ index }) => {
      reached.push(path.waypoints[index].position.x);
      if (index === 2) path.insertWaypoint(3, [reached.at(-1) + 10, 0, 0]).removeWaypoint(0);
    });
    play(follower, 6.5, 2);
    expect(reached).toEqual([0, 10, 20, 30, 40, 50, 60]);
    expect(follower.object.position.x).toBeCloseTo(65, 9);
    follower.update(1e12);
    expect(follower.object.position.x).toBeGreaterThan(65);
  });

  test('changing the speed on every frame neither repeats nor drops an event', () => {
    const { between } = seeded(5);
    const follower = drive(triangle, { loop: 'pingpong' });
    const events = record(follower);
    while (events.length < 31) {
      follower.speed = between(1, 30);
      follower.update(between(0, 0.2));
    }
    expect(events.slice(1, 31)).toEqual(Array(5).fill([1, 2, 'loop', 'back 1', 'back 0', 'loop']).flat());
  });
});

describe('scrubbing', () => {
  test('it eases the progress along the path, the same at any frame rate, and fires waypoints', () => {
    const [slow, fast] = [24, 168].map((hertz) => {
      const follower = drive(triangle).scrubTo(0.8);
      play(follower, 0.25, hertz, () =>
        expect(follower.path.getNearest(follower.object.position).gap).toBeLessThan(1e-9),
      );
      return follower;
    });
    expect(slow.progress).toBeCloseTo(0.8 * (1 - 3 * Math.exp(-2)), 2);
    expect(fast.progress).toBeCloseTo(slow.progress, 9);
    const events = record(slow);
    play(slow.scrubTo(0), 5);
    expect([slow.progress, slow.playing, slow.update(1), events]).toEqual([0, false, false, ['back 1', 'back 0']]);
  });

  test.each([{ closed: true }, { loop: 'repeat' }, { loop: 'pingpong' }, {}])(
    'it reaches the very end and comes back, with %o',
    (options) => {
      const follower = drive(triangle, options);
      const events = record(follower);
      play(follower.scrubTo(1), 1.25);
      expect(follower.progress).toBeCloseTo(1, 10);
      play(follower.scrubTo(0.5), 5);
      expect(follower.time).toBeCloseTo(follower.duration / 2, 9);
      expect(events).toEqual(options.closed ? [0, 1, 2, 'back 2'] : [0, 1, 2]);
    },
  );

  test.each([
    ['walks', 300],
    ['jumps', 1],
  ])('track goes over to another stretch when the object %s there', (_, frames) => {
    const follower = drive([
      [0, 0, 0],
      [20, 0, 0],
      [20, 0, 10],
      [0, 0, 10],
    ]);
    const walker = new Object3D().translateX(1);
    follower.track(walker);
    play(follower, frames / 60, 60, () => walker.translateZ(10 / frames));
    play(follower, 3);
    expectPoint(follower.object.position, follower.path.getNearest(walker.position).point, 1e-6);
  });

  test('track keeps to its own branch through a crossing', () => {
    const follower = drive(
      ring(12, (cos, sin) => [30 * cos, 0, 30 * sin * cos]),
      { closed: true, smoothing: 0 },
    );
    const { path } = follower;
    const walker = new Object3D();
    follower.track(walker);
    for (let distance = 0.1; distance < path.length; distance += 0.05) {
      walker.position
        .set(1.5, 0, 0)
        .applyQuaternion(path.getFrameAtDistance(distance))
        .add(path.getPointAtDistance(distance));
      follower.update(1 / 60);
      expect(follower.distance).toBeCloseTo(distance, 5);
    }
  });

  test('track follows the point nearest an object, the short way over the seam', () => {
    const follower = drive(
      ring(16, (cos, sin) => [10 * cos, 0, 10 * sin]),
      { closed: true },
    );
    const walker = new Object3D();
    follower.track(walker);
    for (const angle of [0.3, -0.3, -2, -4, -6.5]) {
      walker.position.set(13 * Math.cos(angle), 1, 13 * Math.sin(angle));
      play(follower, 4);
      expectPoint(follower.object.position, follower.path.getNearest(walker.position).point, 1e-6);
      expect(follower.time).toBeCloseTo((10 * angle) / (2 * Math.PI), 1);
    }
    walker.position.x += 5;
    expect(follower.track(null).update(1)).toBe(false);
  });
});
