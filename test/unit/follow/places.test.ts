import { Object3D } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { drive, play, record } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { alongX } from '../../support/measure.js';

/** At speed 2 with no ramps: 5 s to the gate, 2 s there, and 15 s to the end. */
const LINE = [[0, 0, 0], { position: [10, 0, 0], name: 'gate', hold: 2 }, [20, 0, 0], [40, 0, 0]];
const onLine = (options) => drive(LINE, { speed: 2, acceleration: Infinity, ...options }).pause();

describe.each([
  ['gate', 5, 10],
  [{ waypoint: 'gate' }, 5, 10],
  [{ waypoint: 2 }, 12, 20],
  [{ time: 6 }, 6, 10],
  [{ time: 99 }, 22, 40],
  [{ progress: 0.5 }, 11, 18],
  [{ distance: 25 }, 14.5, 25],
])('the place %j', (place, time, x) => {
  test.each(['seek', 'scrubTo', 'goTo'])('is reached by %s', async (method) => {
    const follower = onLine().seek(1);
    const result = follower[method](place);
    play(follower, 30);
    expect(follower.time).toBeCloseTo(time, 6);
    expectPoint(follower.object.position, [x, 0, 0], 1e-6);
    expect(await result).toBe(method === 'goTo' ? true : follower);
  });
});

test('a bare number is a time, a progress or an index, as each method has it', () => {
  const times = ['seek', 'scrubTo', 'goTo'].map((method) => {
    const follower = onLine();
    follower[method](1);
    play(follower, 30);
    return follower.time;
  });
  expect(times).toEqual([1, 22, 5].map((time) => expect.closeTo(time, 6)));
});

test('on a loop, a place is on the present lap, and a trip or a wrapping scrub takes the shorter way', () => {
  const ring = () =>
    drive([[0, 0, 0], [9, 0, 0], [9, 0, 9], { position: [0, 0, 9], name: 'last' }], { closed: true, duration: 8 });
  const ends = [
    (follower) => follower.pause().seek('last'),
    (follower) => follower.scrubTo('last'),
    (follower) => follower.scrubTo('last', { wrap: true }),
    (follower) => follower.goTo({ progress: 0.8 }),
  ].map((move) => {
    const follower = ring().seek(16.5);
    move(follower);
    play(follower, 9);
    return follower.time;
  });
  expect(ends).toEqual([22, 22, 14, 14.4].map((time) => expect.closeTo(time, 6)));
});

test('a trip to a place between waypoints keeps its share of that leg through an edit', async () => {
  const follower = onLine();
  const trip = follower.goTo({ distance: 25 });
  play(follower, 1);
  follower.path.insertWaypoint(0, [-5, 0, 0]).setWaypoint(4, [60, 0, 0]);
  play(follower, 30);
  expect(await trip).toBe(true);
  expectPoint(follower.object.position, [30, 0, 0], 1e-3);
});

test('a jump to a place between waypoints fires nothing', async () => {
  const follower = onLine();
  const events = record(follower);
  expect([await follower.goTo({ distance: 25 }, { duration: 0 }), events]).toEqual([true, []]);
  expectPoint(follower.object.position, [25, 0, 0], 1e-6);
});

test.each([
  ['door', /"door", but must be one of gate/],
  [{ time: 1, distance: 2 }, /"time and distance", but must be one of waypoint, time, progress, distance/],
  [{ seconds: 1 }, /"seconds", but must be one of/],
  [{ distance: Number.NaN }, /distance is NaN/],
])('the bad place %j is refused, and changes nothing', (place, message) => {
  const follower = onLine().seek(3).play();
  for (const method of ['seek', 'scrubTo', 'goTo']) expect(() => follower[method](place)).toThrow(message);
  expect([follower.time, follower.playing]).toEqual([3, true]);
});

test('a list of waypoints serves as a path', () => {
  const follower = new PathFollower(new Object3D(), LINE);
  expect(follower.path.toJSON()).toEqual(new WaypointPath(LINE).toJSON());
  follower.path = LINE.slice(1);
  expect(follower.path.length).toBeCloseTo(30, 6);
});

test.each([2, 8])('a trip keeps its goal between waypoints when that leg is split after %i s', (seconds) => {
  const follower = drive(alongX(0, 20, 40), { speed: 3 });
  follower.goTo({ distance: 12 });
  play(follower, seconds);
  follower.path.insertWaypoint(1, [10, 0, 0]);
  let last = follower.object.position.x;
  play(follower, 8, 60, () => {
    expect(Math.abs(follower.object.position.x - last)).toBeLessThan(0.06);
    last = follower.object.position.x;
  });
  expect(last).toBeCloseTo(12, 4);
});

test.each([{ acceleration: 4 }, { easing: 'smoothstep' }])(
  'a trip that rests on a waypoint fires it once, through changes of speed (%j)',
  (options) => {
    const follower = drive(alongX(0, 7, 20, 31), { speed: 3, ...options });
    const fired = [];
    follower.addEventListener('waypoint', ({ index }) => fired.push(index));
    follower.goTo(1);
    for (let speed = 3; speed < 23; speed++) {
      follower.speed = speed;
      play(follower, 5, 10);
    }
    expect(fired).toEqual([0, 1]);
  },
);

test.each([2, 10])('at an acceleration of %i, a trip to the waypoint before a cut ends on its side', (acceleration) => {
  for (let x = 5; x < 15; x++)
    for (let z = 0; z < 7; z++) {
      const path = new WaypointPath([[0, 0, 0], [x, 0, z], { position: [40, 0, 0], cut: true }, [47 + x, 0, z]]);
      const follower = new PathFollower(new Object3D(), path, { speed: 6, acceleration });
      const furthestOnTrip = () => {
        follower.goTo(1);
        let furthest = 0;
        for (let frame = 0; frame < 600; frame++) {
          follower.update(1 / 60);
          furthest = Math.max(furthest, follower.object.position.x);
        }
        return furthest;
      };
      follower.pause();
      expect(furthestOnTrip()).toBeCloseTo(x, 6);
      follower.progress = 1;
      furthestOnTrip();
      expect(follower.object.position.x).toBeCloseTo(x, 6);
    }
});

test.each(['linear', 'smoothstep', 'quadIn'])(
  "a waypoint's time shows its own side of a cut, with %s easing",
  (easing) => {
    for (let x = 5; x < 35; x++) {
      const follower = drive([[0, 0, 0], [x, 0, 3], { position: [40, 0, 0], cut: true }, [47 + x, 0, 2]], {
        speed: 6,
        easing,
      });
      for (const index of [1, 2]) {
        const { position } = follower.getPoseAt(follower.getWaypointTime(index));
        expectPoint(position, follower.path.waypoints[index].position.toArray(), 1e-6);
      }
    }
  },
);

test('backing onto the start of a loop that begins with a cut reaches it once', () => {
  const path = new WaypointPath([{ position: [0, 0, 0], cut: true }, [14, 0, 0], [24, 0, 5]], { closed: true });
  const follower = new PathFollower(new Object3D(), path, { speed: 6, loop: 'once' });
  const directions = [];
  follower.addEventListener('waypoint', ({ direction }) => directions.push(direction));
  follower.goTo(2);
  follower.update(1e-5);
  follower.timeScale = -1;
  follower.play();
  for (let frame = 0; frame < 200; frame++) follower.update(1 / 60);
  expect(directions).toEqual([1, -1]);
});
