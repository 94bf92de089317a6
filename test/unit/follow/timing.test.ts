import { CatmullRomCurve3, EllipseCurve, Object3D, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { drive, fly, play, speedAt } from '../../support/follow.js';
import { expectPoint, ypr } from '../../support/geometry.js';
import { alongX, betweenNeighbours, greatest, least, ring, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const at = (x, fields) => ({ position: [x, 0, 0], ...fields });
const xAt = (follower, time) => follower.getPoseAt(time).position.x;
const speedsOf = (follower, steps = 4000) => sweep(follower.duration - 2e-6, steps, (time) => speedAt(follower, time));
const hardestAcceleration = (follower, steps = 4000) =>
  (greatest(betweenNeighbours(speedsOf(follower, steps), (a, b) => Math.abs(b - a))) * steps) / follower.duration;
const circle = (radius, count = 32) => ring(count, (cos, sin) => [radius * cos, 0, radius * sin]);

describe('speed and duration', () => {
  test('it starts at the start, and by default takes 10 s at a steady speed', () => {
    const follower = drive(seeded(1).roughWalk(6));
    expect(follower.object.position).toEqual(follower.path.waypoints[0].position);
    expect(follower.duration).toBeCloseTo(10, 12);
    for (const time of [0, 3.3, 9.9]) expect(speedAt(follower, time) / follower.speed).toBeCloseTo(1, 3);
  });

  test('each replaces the other at once, keeps the place, and reads back', () => {
    const follower = drive(alongX(0, 10, 20), { speed: 5 });
    follower.update(1);
    follower.duration = 2;
    expect([follower.speed, follower.duration, follower.distance, follower.time]).toEqual(
      [10, 2, 5, 0.5].map((n) => expect.closeTo(n, 9)),
    );
    follower.speed = 1;
    follower.update(1);
    expect([follower.duration, follower.object.position.x]).toEqual([20, 6].map((n) => expect.closeTo(n, 9)));
  });

  test('the loop modes', () => {
    const xs = (loop) =>
      [1, 5, 9.5].map((time) => xAt(drive(alongX(0, 8), { speed: 2, loop, acceleration: Infinity }), time));
    expect(xs('once')).toEqual([2, 8, 8].map((x) => expect.closeTo(x, 9)));
    expect(xs('repeat')).toEqual([2, 2, 3].map((x) => expect.closeTo(x, 9)));
    expect(xs('pingpong')).toEqual([2, 6, 3].map((x) => expect.closeTo(x, 9)));
    expect(drive(circle(5), { closed: true }).loop).toBe('repeat');
  });

  test('any three curve will do as the path', () => {
    const curve = new CatmullRomCurve3(seeded(2).roughWalk(4));
    expectPoint(new PathFollower(new Object3D(), curve).getPoseAt(10).position, curve.points[3]);
    expectPoint(
      new PathFollower(new Object3D(), new EllipseCurve(0, 0, 3, 3)).getPoseAt(15).position,
      [-3, 0, 0],
      1e-5,
    );
  });

  test('easing warps the time that is not spent in holds', () => {
    const waypoints = [at(0), at(10, { hold: 2 }), at(30)];
    const [plain, eased] = ['linear', 'quadIn'].map((easing) => drive(waypoints, { duration: 8, easing }));
    const arrival = 6 * Math.sqrt(plain.getWaypointTime(1) / 6);
    expect(eased.getWaypointTime(1)).toBeCloseTo(arrival, 9);
    sweep(6, 16, (moving) => {
      const held = moving > arrival ? 2 : 0;
      expect(xAt(eased, moving + held)).toBeCloseTo(xAt(plain, moving ** 2 / 6 + held), 9);
    });
    sweep(2, 4, (wait) => expect(xAt(eased, arrival + wait)).toBeCloseTo(10, 9));
  });
});

describe('ramps', () => {
  test('a given acceleration runs from and to rest', () => {
    const follower = drive(alongX(0, 100), { speed: 10, acceleration: 5 });
    expect([follower.duration, xAt(follower, 2), xAt(follower, 12)]).toEqual(
      [12, 10, 100].map((n) => expect.closeTo(n, 9)),
    );
    expect(speedAt(follower, 12, -1e-6)).toBeLessThan(1e-4);
    expect(follower.seek(1).currentSpeed).toBeCloseTo(5, 9);
  });

  test('a ramp runs across as many waypoints as it needs', () => {
    const dense = drive(alongX(...sweep(100, 400, (x) => x)), { speed: 10, acceleration: 5 });
    expect([dense.duration, xAt(dense, 1), dense.getWaypointTime(10)]).toEqual(
      [12, 2.5, 1].map((n) => expect.closeTo(n, 8)),
    );
  });

  test('a hold is still, with ramps either side unless acceleration is Infinity', () => {
    const waypoints = [at(0), at(10, { hold: 2 }), at(20)];
    const follower = drive(waypoints, { speed: 5 });
    const arrival = follower.getWaypointTime(1);
    sweep(2, 8, (wait) => expect(xAt(follower, arrival + wait)).toBeCloseTo(10, 12));
    expect(hardestAcceleration(follower)).toBeCloseTo(10, 2);
    expect(speedAt(follower, 0)).toBeCloseTo(5, 6);
    expect(drive(waypoints, { speed: 5, acceleration: Infinity }).duration).toBeCloseTo(6, 12);
  });

  test("a waypoint's speed holds from there on, and is ramped to", () => {
    const follower = drive([at(0), at(20, { speed: 10 }), at(40), at(60, { speed: 2 }), at(70)], {
      speed: 4,
      acceleration: 6,
    });
    expect([1, 2, 3].map((index) => speedAt(follower, follower.getWaypointTime(index)))).toEqual(
      [4, 10, 2].map((n) => expect.closeTo(n, 4)),
    );
    expect(hardestAcceleration(follower)).toBeCloseTo(6, 1);
  });

  test('ping-pong turns round at rest, and a hold at the seam of a loop is ramped on both sides', () => {
    const bouncing = drive(alongX(0, 10), { speed: 5, loop: 'pingpong' });
    for (const pass of [1, 2]) expect(speedAt(bouncing, pass * bouncing.duration)).toBeLessThan(1e-4);
    const [first, ...rest] = circle(10);
    const lapping = drive([{ position: first, hold: 1 }, ...rest], { closed: true, speed: 5 });
    expect(lapping.duration).toBeCloseTo(lapping.path.length / 5 + 1.5, 9);
    expect(speedAt(lapping, lapping.duration, -1e-6)).toBeLessThan(1e-4);
  });

  test('lateralAcceleration slows for corners alone', () => {
    const round = drive(circle(20, 64), { closed: true, speed: 50, lateralAcceleration: 5 });
    expect(round.path.length / round.duration / 10).toBeCloseTo(1, 1);

    const route = drive(
      [
        [0, 0, 0],
        [80, 0, 0],
        [100, 0, 0],
        [105, 0, 5],
        [105, 0, 25],
        [105, 0, 120],
      ],
      { speed: 20, lateralAcceleration: 4, acceleration: 8 },
    );
    const pulls = sweep(
      route.duration - 1e-5,
      3000,
      (time) => speedAt(route, time) ** 2 * route.path.getCurvatureAtDistance(route.seek(time).distance),
    );
    expect(greatest(pulls)).toBeGreaterThan(3.5);
    expect(greatest(pulls)).toBeLessThan(4.04);
    expect(greatest(speedsOf(route))).toBeCloseTo(20, 2);
    expect(hardestAcceleration(route)).toBeLessThan(8.1);

    const square = drive(
      [
        [0, 0, 0],
        [10, 0, 0],
        [10, 0, 10],
      ],
      { tension: 1, speed: 5, lateralAcceleration: 4 },
    );
    expect([square.duration, speedAt(square, square.getWaypointTime(1))]).toEqual(
      [4.5, 0].map((n) => expect.closeTo(n, 4)),
    );
  });

  test.each([0.01, 0])('a quarter turn between waypoints %f apart takes at least half a second', (gap) => {
    const follower = fly(
      [at(-10, { quaternion: ypr(0) }), at(0, { quaternion: ypr(0) }), at(gap, { quaternion: ypr(90) }), at(10)],
      { speed: 5 },
    );
    expect(follower.getWaypointTime(2) - follower.getWaypointTime(1)).toBeCloseTo(0.5, 9);
    expect(hardestAcceleration(follower)).toBeLessThan(10.1);
  });

  test('twins that do not turn are passed without stopping', () => {
    expect(drive(alongX(0, 5, 5, 10), { speed: 5 }).duration).toBeCloseTo(2, 12);
  });
});

describe('times', () => {
  test.each([0, 1.4e9])('on time, with continuous speed and never backwards, from time %f', (start) => {
    const follower = drive(
      [0, 10, 12, 22].map((x, i) => at(x, { time: start + [0, 1, 9, 10][i] })),
      { speed: 99 },
    );
    expect([0, 1, 9, 10].map((time) => xAt(follower, time))).toEqual([0, 10, 12, 22].map((x) => expect.closeTo(x, 9)));
    for (const time of [1, 9]) expect(speedAt(follower, time)).toBeCloseTo(speedAt(follower, time, -1e-6), 3);
    expect(
      least(
        betweenNeighbours(
          sweep(10, 2000, (time) => xAt(follower, time)),
          (a, b) => b - a,
        ),
      ),
    ).toBeGreaterThan(0);
  });

  test('any mix of times, durations, speeds and holds is on time, smooth and forward', () => {
    for (let seed = 0; seed < 60; seed++) {
      const { unit, between } = seeded(seed);
      let [x, clock] = [0, 0];
      const waypoints = Array.from({ length: 9 }, (_, i) => {
        x += unit() < 0.15 ? 0 : between(1, 20);
        clock += between(2.5, 5);
        const timing = [{ time: clock }, i > 0 && { duration: between(0.5, 1) }, { speed: between(2, 9) }, {}, {}][
          Math.floor(5 * unit())
        ];
        return at(x, { ...timing, hold: unit() < 0.2 ? between(0.2, 1) : 0, quaternion: ypr(between(-90, 90)) });
      });
      waypoints.push(at(x + 5));
      const follower = fly(waypoints, [{}, { speed: 4 }, { duration: 70 }, { speed: 4, acceleration: 2 }][seed % 4]);
      const arrivals = waypoints.map((_, i) => follower.getWaypointTime(i));
      const firstTimed = waypoints.findIndex(({ time }) => time);
      waypoints.forEach(({ position, time, duration, hold = 0 }, i) => {
        for (const wait of [0, hold])
          expect(xAt(follower, arrivals[i] + wait), `seed ${seed}`).toBeCloseTo(position[0], 7);
        if (time) expect(arrivals[i] - arrivals[firstTimed]).toBeCloseTo(time - waypoints[firstTimed].time, 8);
        if (duration) expect(arrivals[i] - arrivals[i - 1] - waypoints[i - 1].hold).toBeCloseTo(duration, 8);
        for (const wait of i % 9 ? [0, hold] : []) {
          expect(speedAt(follower, arrivals[i] + wait), `seed ${seed}, waypoint ${i}`).toBeCloseTo(
            speedAt(follower, arrivals[i] + wait, -1e-6),
            2,
          );
        }
      });
      expect(
        least(
          betweenNeighbours(
            sweep(follower.duration, 1000, (time) => xAt(follower, time)),
            (a, b) => b - a,
          ),
        ),
      ).toBeGreaterThan(-1e-9);
    }
  });

  test('a duration is met by the untimed legs, or else by rescaling', () => {
    const mixed = drive([at(0), at(10, { duration: 3, hold: 1 }), at(50)], { duration: 9 });
    expect([mixed.getWaypointTime(1), xAt(mixed, 4), xAt(mixed, 9)]).toEqual(
      [3, 10, 50].map((n) => expect.closeTo(n, 9)),
    );
    expect(
      drive([at(0, { time: 0 }), at(1, { time: 1 }), at(9, { time: 4 })], { duration: 8 }).getWaypointTime(1),
    ).toBeCloseTo(2, 9);
  });

  test('a duration keeps to the acceleration if it can, and wins if it cannot', () => {
    const easy = drive(alongX(0, 100), { duration: 12, acceleration: 5 });
    expect([easy.speed, xAt(easy, 2)]).toEqual([10, 10].map((n) => expect.closeTo(n, 8)));
    expect(xAt(drive(alongX(0, 100), { duration: 1, acceleration: 5 }), 0.5)).toBeCloseTo(50, 8);
    const turning = fly([at(0, { quaternion: ypr(0) }), at(1, { quaternion: ypr(170) })], { duration: 0.2 });
    expect(xAt(turning, 0.1)).toBeCloseTo(0.5, 8);
  });

  test('the closing leg takes its time from the first waypoint, or from a repeat of it', () => {
    const [a, b, c] = [
      [0, 0, 0],
      [5, 0, 0],
      [5, 0, 5],
    ];
    const middle = [
      { position: b, time: 1 },
      { position: c, time: 2 },
    ];
    expect(drive([{ position: a, time: 0, duration: 3 }, ...middle], { closed: true }).duration).toBeCloseTo(5, 12);
    expect(
      drive([{ position: a, time: 0 }, ...middle, { position: a, time: 7 }], { closed: true }).duration,
    ).toBeCloseTo(7, 12);
  });

  test('holds that outlast the duration are refused by waypoint, and change nothing', () => {
    const waypoints = [at(0), at(5, { hold: 2 }), at(10, { hold: 3 }), at(15)];
    expect(() => drive(waypoints, { duration: 4 })).toThrow(/waypoint 2: .* duration is 4/);
    const follower = drive(waypoints, { speed: 5 });
    expect(() => Object.assign(follower, { duration: 4 })).toThrow(RangeError);
    expect(follower.speed).toBe(5);
  });
});

describe('with no pace given, an untimed leg takes that of its neighbours', () => {
  const square = [
    [0, 0, 0],
    [10, 0, 0],
    [10, 0, 10],
    [0, 0, 10],
  ];
  const lap = circle(50, 100).map((position, i) => ({ position, time: i / 10 }));

  test.each([
    ['closing a timed square', square.map((position, time) => ({ position, time })), true, 4],
    ['closing a recorded lap', lap, true, 10],
    ['before the first time', [at(0), at(10, { time: 2 }), at(30, { time: 4 })], false, 3],
    ['before the first speed', [at(0), at(10, { speed: 5 }), at(30)], false, 6],
    [
      'beside a slow end of a quick run',
      [at(0, { time: 0 }), at(90, { time: 1 }), at(100, { time: 11 }), at(105)],
      false,
      16,
    ],
  ])('%s', (_, waypoints, closed, duration) => {
    expect(drive(waypoints, { closed }).duration).toBeCloseTo(duration, 1);
  });
});

describe('a hold lasts as long as it says', () => {
  /** The seconds of each rest that ends within some time, and where it is. */
  function restsOf(follower, seconds) {
    const xs = sweep(seconds, 1000 * seconds, (time) => xAt(follower, time));
    const rests = [];
    for (let i = 1, still = 0; i < xs.length; i++) {
      const moves = xs[i] !== xs[i - 1];
      if (moves && still > 100) rests.push([Math.round(xs[i - 1]), Math.round(still / 20) / 50]);
      still = moves ? 0 : still + 1;
    }
    return rests;
  }

  test('at the ends of a ping-pong', () => {
    const follower = drive([at(0, { hold: 1 }), at(10, { hold: 2 })], { speed: 5, loop: 'pingpong' });
    expect(restsOf(follower, 15)).toEqual([
      [0, 1],
      [10, 2],
      [0, 1],
      [10, 2],
    ]);
  });

  test('under an easing', () => {
    const follower = drive(
      [0, 10, 20].map((x) => at(x, { hold: 2 })),
      { duration: 12, easing: 'smootherstep', loop: 'repeat' },
    );
    expect(restsOf(follower, 13)).toEqual([
      [0, 2],
      [10, 2],
      [20, 2],
    ]);
  });
});

describe('the clock', () => {
  test('a delta of 0, below 0, 1e9 and NaN', () => {
    const follower = drive(circle(10), { closed: true, speed: 5 });
    follower.addEventListener('waypoint', () => {});
    expect([follower.update(0), follower.update(-1), follower.time]).toEqual([false, false, 0]);
    follower.update(2);
    expect([follower.update(-0.5), follower.time]).toEqual([true, 1.5]);
    follower.update(1e9);
    expect(follower.time).toBeCloseTo(1e9 + 1.5, 4);
    const before = follower.object.position.clone();
    expect(() => follower.update(NaN)).toThrow(/delta is NaN/);
    expect(follower.object.position).toEqual(before);
    expect([follower.update(-2e9), follower.time, follower.playing]).toEqual([true, 0, true]);
  });

  test('pause, play, seek and timeScale', () => {
    const follower = drive(alongX(0, 10), { speed: 1 });
    expect(follower.pause().update(1)).toBe(false);
    expect(follower.seek(4).object.position.x).toBeCloseTo(4, 12);
    follower.timeScale = -2;
    follower.play().update(1);
    expect([follower.time, follower.progress]).toEqual([2, 0.2]);
    follower.timeScale = 1;
    follower.update(99);
    expect([follower.playing, follower.time, follower.object.position.x]).toEqual([false, follower.duration, 10]);
    expect(follower.play().time).toBe(0);
  });

  test('after finishing, a negative delta still runs back', () => {
    const follower = drive(alongX(0, 10), { speed: 1 });
    follower.update(99);
    follower.update(-3);
    expect(follower.object.position.x).toBeCloseTo(7, 9);
  });

  test('a loop played backwards runs on past the start', () => {
    const follower = drive(circle(10), { closed: true, duration: 4, timeScale: -1 });
    follower.update(1);
    expectPoint(follower.object.position, follower.getPoseAt(3).position);
  });

  test('a follower at rest leaves its object to others', () => {
    const follower = drive(alongX(0, 10));
    follower.update(99);
    follower.object.position.y = 5;
    expect([follower.update(1), follower.object.position.y]).toEqual([false, 5]);
  });

  test('an empty path leaves the object alone, and one waypoint is a fixed pose', () => {
    const object = new Object3D();
    object.position.set(1, 2, 3);
    const follower = new PathFollower(object, new WaypointPath([]), { speed: 1 });
    expect([follower.update(1), object.position.toArray()]).toEqual([false, [1, 2, 3]]);
    expect(() => follower.getPoseAt(0)).toThrow(/empty/);
    follower.path.insertWaypoint(0, [7, 7, 7]);
    play(follower, 1);
    expect(object.position).toEqual(new Vector3(7, 7, 7));
  });

  test.each([
    ['speed', 0],
    ['speed', NaN],
    ['duration', -1],
    ['loop', 'forever'],
    ['easing', 'bounce'],
    ['easing', () => NaN],
    ['acceleration', 0],
    ['orientation', 'up'],
    ['lookAt', [0, NaN, 0]],
    ['forward', [0, 0, 0]],
    ['space', {}],
    ['shake', 'handheld'],
    ['timeScale', '2'],
  ])('a bad %s of %o is named, and changes nothing', (option, value) => {
    expect(() => drive(alongX(0, 1), { [option]: value })).toThrow(option);
    const follower = drive(alongX(0, 1), { speed: 3 });
    const before = follower.toJSON();
    expect(() => Object.assign(follower, { [option]: value })).toThrow(option);
    expect(follower.toJSON()).toEqual(before);
  });
});

describe('edits keep the place', () => {
  test('appending a waypoint', () => {
    const follower = drive(alongX(0, 10, 20), { speed: 5 });
    play(follower, 2);
    follower.path.insertWaypoint(3, [40, 0, 0]);
    follower.update(0);
    expect(follower.object.position.x).toBeCloseTo(10, 9);
    follower.update(1);
    expect(follower.object.position.x).toBeCloseTo(15, 4);
  });

  test.each([
    ['inserting before', (path) => path.insertWaypoint(0, [-30, 0, 0])],
    ['inserting on its leg', (path) => path.insertWaypoint(2, [12, 0, 0])],
    ['removing the waypoint behind', (path) => path.removeWaypoint(1)],
    ['removing all behind but one', (path) => path.removeWaypoint(0).insertWaypoint(3, [50, 0, 0])],
    ['replacing the list with a longer one', (path) => path.setWaypoints([...path.waypoints, [70, 0, 0]])],
    ['sliding the list along', (path) => path.setWaypoints(alongX(10, 20, 30, 40))],
    ['moving a far waypoint', (path) => path.setWaypoint(0, [-9, 0, 0])],
    ['adding a hold behind', (path) => path.setWaypoint(1, { hold: 3 })],
  ])('%s', (_, edit) => {
    const follower = drive(alongX(0, 10, 20, 30), { duration: 6, easing: 'smoothstep' });
    follower.update(3);
    edit(follower.path);
    follower.update(0);
    expect(follower.object.position.x).toBeCloseTo(15, 4);
  });

  test('on a closed path: removing the first waypoint, and swapping in another path', () => {
    const follower = drive(circle(20, 64), { closed: true, speed: 1 });
    follower.update(1);
    const before = follower.object.position.clone();
    follower.path.removeWaypoint(0);
    follower.update(0);
    expectPoint(follower.object.position, before, 0.05);
    follower.progress = 0.25;
    follower.path = new WaypointPath(circle(5), { closed: true });
    expect(follower.progress).toBeCloseTo(0.25, 9);
  });

  test('a change of speed mid-hold keeps the rest of the wait, and one on the way back keeps the way', () => {
    const follower = drive([at(0), at(10, { hold: 2 }), at(20)], {
      speed: 5,
      acceleration: Infinity,
      loop: 'pingpong',
    });
    follower.update(6 + 2.5);
    follower.speed = 10;
    follower.update(1.5 + 0.5);
    expect(follower.object.position.x).toBeCloseTo(5, 9);
  });
});

test.each([
  [1, undefined],
  [undefined, 1],
])('a repeated waypoint keeps its time, whichever copy has it: %s, %s', (first, second) => {
  const waypoints = [0, first, second, 9].map((time, i) => ({ position: [[0, 10, 10, 20][i], 0, 0], time }));
  expect(new PathFollower(new Object3D(), waypoints).getWaypointTime(1)).toBeCloseTo(1, 9);
});

test('seeking a waypoint that is cut to shows it, and never the view before', () => {
  for (let seed = 0; seed < 200; seed++) {
    const { point, unit } = seeded(seed);
    const waypoints = Array.from({ length: 6 }, (_, i) => ({
      position: point(),
      cut: i === 2 || i === 4,
      hold: unit(),
    }));
    const object = new Object3D();
    const follower = new PathFollower(object, waypoints, { easing: seed % 2 ? 'cosine' : 'linear' });
    for (const waypoint of [2, 4]) {
      follower.seek({ waypoint });
      expectPoint(object.position, waypoints[waypoint].position.toArray(), 1e-6);
    }
  }
});
