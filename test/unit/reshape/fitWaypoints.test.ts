import { Euler, MathUtils, Object3D, Quaternion, Vector3 } from 'three';
import { fitWaypoints, PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/random.js';
import { gaussian, rms, simulateRide, turnRates } from '../../support/rides.js';

const OUTLIERS = [100, 400, 401, 730, 1200];
const gapsTo = (path, points) => points.map((point) => path.getNearest(point).gap);
const follow = (waypoints, closed = false) => new PathFollower(new Object3D(), new WaypointPath(waypoints, { closed }));
const holdsIn = (waypoints) => waypoints.filter(({ hold }) => hold);
const yaw = (angle) => new Quaternion().setFromEuler(new Euler(0, angle, 0));
const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));
const onLap = (angle) =>
  new Vector3(Math.cos(angle), 0, Math.sin(angle)).multiplyScalar(200 + 40 * Math.cos(3 * angle));

/** The greatest step in the curvature vector at a waypoint, as a share of the greatest curvature. */
function curvatureStep(waypoints, closed) {
  const bend = (handle, farControl) =>
    handle
      .clone()
      .cross(farControl)
      .divideScalar(handle.length() ** 3);
  const sides = waypoints.slice(closed ? 0 : 1, closed ? undefined : -1).map((own) => {
    const at = waypoints.indexOf(own);
    const [before, after] = [waypoints.at(at - 1), waypoints[(at + 1) % waypoints.length]];
    return [
      bend(own.handleIn, before.position.clone().add(before.handleOut).sub(own.position)).negate(),
      bend(own.handleOut, after.position.clone().add(after.handleIn).sub(own.position)),
    ];
  });
  return Math.max(...sides.map(([a, b]) => a.distanceTo(b))) / Math.max(...sides.map(([a]) => a.length()));
}

describe('a noisy ride with a stop and outliers', () => {
  test.each([1, 2, 3])('needs no options to come back short, true and calm (seed %i)', (seed) => {
    const { recorded, truth, length } = simulateRide({ seed, outliers: OUTLIERS });
    const fitted = fitWaypoints(recorded);
    const follower = follow(fitted);
    expect(fitted.length).toBeLessThan(150);
    expect(Math.abs(follower.path.length / length - 1)).toBeLessThan(0.005);
    expect(rms(gapsTo(follower.path, truth))).toBeLessThan(0.75);
    expect(curvatureStep(fitted, false)).toBeLessThan(1e-6);

    expect(follower.duration).toBeCloseTo(1499, 9);
    expect(rms(truth.map((point, time) => follower.getPoseAt(time).position.distanceTo(point)))).toBeLessThan(1.5);
    expect(holdsIn(fitted).map(({ hold }) => Math.abs(hold - 60) <= 3)).toEqual([true]);
    expect(follower.getPoseAt(703).quaternion.equals(follower.getPoseAt(757).quaternion)).toBe(true);
    // The road itself turns at up to 4.1° a second.
    expect(Math.max(...turnRates(follower, 0.5))).toBeLessThan(8);
    const speeds = listOf(680, (time) =>
      follower.getPoseAt(time).position.distanceTo(follower.getPoseAt(time + 1).position),
    );
    expect(rms(speeds.map((speed) => speed - 4))).toBeLessThan(0.15);
  });

  test.each([
    ['a flat track', { flat: true }],
    ['outliers beside its ends and its stop', { seed: 13, flat: true, outliers: [1, 699, 761, 1498] }],
    ['drifting error', { memory: 0.9, noise: 3 }],
    ['error that drifts slowly', { memory: 0.97, noise: 3 }],
    ['a walk', { speed: 1.2 }],
    ['a walk with drifting error', { speed: 1.2, memory: 0.9, noise: 3 }],
    ['a drive', { speed: 25, winding: 0.3 }],
    ['a short stop', { stop: [700, 712] }],
  ])('keeps its length and its one stop with %s', (_, options) => {
    const { recorded, truth, length } = simulateRide({ outliers: OUTLIERS, ...options });
    const fitted = fitWaypoints(recorded);
    const follower = follow(fitted);
    expect(Math.abs(follower.path.length / length - 1)).toBeLessThan(0.02);
    expect(Math.max(...gapsTo(follower.path, truth))).toBeLessThan(12);
    expect(holdsIn(fitted).map(({ time }) => Math.abs(time - 700) < 10)).toEqual([true]);
    expect(Math.max(...turnRates(follower, 0.5))).toBeLessThan(15);
  });

  test('is as calm when each fix is logged five times', () => {
    const { recorded, truth } = simulateRide({ count: 400, stop: [200, 260] });
    const fitted = fitWaypoints(
      recorded.flatMap(({ position, time }) => listOf(5, (fifth) => ({ position, time: time + fifth / 5 }))),
    );
    expect(fitted.length).toBeLessThan(50);
    expect(fitted.filter(({ hold }) => hold > 1)).toHaveLength(1);
    expect(rms(gapsTo(new WaypointPath(fitted), truth))).toBeLessThan(0.9);
  });

  test('is as true with no times, as a polyline', () => {
    const { recorded, truth } = simulateRide({ outliers: OUTLIERS });
    const fitted = fitWaypoints(recorded.map(({ position }) => ({ position, tension: 1 })));
    expect(rms(gapsTo(new WaypointPath(fitted), truth))).toBeLessThan(0.75);
    expect(new Set(fitted.flatMap(Object.keys))).toEqual(new Set(['position', 'handleIn', 'handleOut']));
  });

  test('loses a bad first fix, a blip in height, and fixes or times that are only repeated', () => {
    const { recorded, truth, length } = simulateRide({ count: 600, outliers: [0] });
    recorded[300].position.y += 45;
    for (let index = 20; index < 600; index += 37) recorded[index].position = recorded[index - 1].position;
    for (let index = 30; index < 600; index += 41) recorded[index].time--;
    const fitted = fitWaypoints(recorded);
    const path = new WaypointPath(fitted);
    expect(Math.abs(path.length / length - 1)).toBeLessThan(0.005);
    expect(Math.max(...gapsTo(path, truth))).toBeLessThan(4);
    expect(holdsIn(fitted)).toEqual([]);
  });

  test.each([
    [1e-6, 0],
    [1e9, 0],
    [1, 6.4e6],
  ])('is fitted alike at %d times the size, %d from the origin, with Unix times', (scale, shift) => {
    const { recorded } = simulateRide({ count: 400, stop: [200, 240], outliers: [100] });
    const move = (point) => point.clone().multiplyScalar(scale).addScalar(shift);
    const plain = fitWaypoints(recorded);
    const moved = fitWaypoints(
      recorded.map(({ position, time }) => ({ position: move(position), time: time + 1.7e9 })),
    );
    expect(moved.map(({ time }) => time - 1.7e9)).toEqual(plain.map(({ time }) => time));
    expect(rms(moved.map(({ position }, at) => position.distanceTo(move(plain[at].position))))).toBeLessThan(
      1e-4 * scale,
    );
  });

  test('bends gently when one of its waypoints is dragged', () => {
    const fitted = fitWaypoints(simulateRide().recorded);
    const path = new WaypointPath(fitted);
    for (let index = 1; index < fitted.length - 1; index++) {
      path.setWaypoint(index, { position: fitted[index].position.clone().setY(fitted[index].position.y + 2) });
      const slopes = [-0.5, 0.5].map((side) => Math.abs(path.getTangent((index + side) / (fitted.length - 1)).y));
      expect(Math.max(...slopes)).toBeLessThan(0.6);
      path.setWaypoint(index, fitted[index]);
    }
  });

  test.each([0, 0.9])('is one hold if it never moves, with an error whose memory is %d', (memory) => {
    const fitted = fitWaypoints(simulateRide({ count: 300, stop: [0, 300], memory }).recorded);
    expect(fitted).toEqual([{ position: expect.any(Vector3), time: 0, hold: 299 }]);
    expect(fitted[0].position.length()).toBeLessThan(1.5);
  });
});

describe('tolerance', () => {
  test.each([0.3, 2, 2.7, 5, 30])('%d is the most root-mean-square distance from a noisy input', (tolerance) => {
    const { recorded } = simulateRide({ count: 900 });
    const path = new WaypointPath(fitWaypoints(recorded, { tolerance }));
    expect(
      rms(
        gapsTo(
          path,
          recorded.map(({ position }) => position),
        ),
      ),
    ).toBeLessThan(tolerance);
  });

  test('a larger one gives fewer waypoints, from the same start to the same end', () => {
    const { truth } = simulateRide({ count: 600 });
    const fits = [0.01, 0.3, 10].map((tolerance) => fitWaypoints(truth, { tolerance }));
    expect(fits[1].length).toBeLessThan(0.7 * fits[0].length);
    expect(fits[2].length).toBeLessThan(0.7 * fits[1].length);
    for (const fit of fits) expect([fit[0].position, fit.at(-1).position]).toEqual([truth[0], truth.at(-1)]);
  });
});

describe('clean input', () => {
  test.each([0, 1])('closes a lap with no seam, with %i repeats of its first point', (repeats) => {
    const points = listOf(1000 + repeats, (index) => onLap((2 * Math.PI * index) / 1000));
    const fitted = fitWaypoints(points, { closed: true, tolerance: 0.1 });
    expect(fitted.length).toBeLessThan(50);
    expect(rms(gapsTo(new WaypointPath(fitted, { closed: true }), points))).toBeLessThan(0.1);
    expect(curvatureStep(fitted, true)).toBeLessThan(1e-3);
  });

  test.each([0, 1])('keeps the time of a noisy lap, with %i repeats of its first point', (repeats) => {
    const normal = gaussian(4);
    const lap = listOf(400, (time) => ({
      position: onLap((Math.PI * time) / 200).add({ x: normal(), y: 0, z: normal() }),
      time,
    }));
    const follower = follow(fitWaypoints(repeats ? [...lap, { ...lap[0], time: 400 }] : lap, { closed: true }), true);
    expect(Math.abs(follower.duration - 400)).toBeLessThan(repeats ? 1e-9 : 1);
    expect(Math.max(...turnRates(follower, 0.25))).toBeLessThan(5);
  });

  test('keeps a sharp corner, and a turn back', () => {
    const corner = listOf(201, (index) => new Vector3(Math.min(index, 100), 0, Math.max(index - 100, 0)));
    const thereAndBack = listOf(201, (index) => new Vector3(100 - Math.abs(index - 100), 0, 0));
    for (const points of [corner, thereAndBack]) {
      const path = new WaypointPath(fitWaypoints(points));
      expect(Math.max(...gapsTo(path, points))).toBeLessThan(0.05);
      expect(path.length).toBeCloseTo(200, 0);
    }
  });

  test('keeps to the long legs of a polyline', () => {
    const corners = [
      [0, 0, 0],
      [100, 0, 0],
      [100, 0, 8],
      [0, 0, 8],
      [0, 0, 90],
    ].map((position) => ({ position, tension: 1 }));
    const path = new WaypointPath(fitWaypoints(corners));
    expect(Math.max(...gapsTo(new WaypointPath(corners), path.getSpacedPoints(500)))).toBeLessThan(0.4);
  });

  test('keeps a trip out and back between two waits, and a last move after one', () => {
    const stops = [0, 10, 20, 30, 30, 30, 45, 30, 30, 30, 20, 10, 10, 10, 10, 10, 0].map((x, time) => ({
      position: [x, 0, 0],
      time,
    }));
    const follower = follow(fitWaypoints(stops));
    for (const { position, time } of stops) expect(follower.getPoseAt(time).position.x).toBeCloseTo(position[0], 1);
  });

  test('does not swing wide between sparse, uneven points', () => {
    const normal = gaussian(9);
    for (let count = 3; count < 30; count++) {
      const at = new Vector3();
      const points = listOf(count, () => at.add(new Vector3(1, 0, normal() / 2).setLength(10 * 2 ** normal())).clone());
      const ratio = new WaypointPath(fitWaypoints(points)).length / new WaypointPath(points, { tension: 1 }).length;
      expect(Math.abs(ratio - 1)).toBeLessThan(0.1);
    }
  });

  test.each([0, 1, 2, 3])('of %i points keeps them, open or closed', (count) => {
    const points = [new Vector3(1, 2, 3), new Vector3(5, 2, 3), new Vector3(5, 0, 9)].slice(0, count);
    for (const closed of [false, true])
      expect(fitWaypoints(points, { closed }).map(({ position }) => position)).toEqual(points);
  });
});

describe('what was drawn is no noise', () => {
  const polyline = (points) => points.map((position) => ({ position, tension: 1 }));
  const expectSameShape = (waypoints, options) => {
    const [given, fitted] = [waypoints, fitWaypoints(waypoints, options)].map((list) => new WaypointPath(list));
    expect(Math.abs(fitted.length / given.length - 1)).toBeLessThan(0.05);
    const corners = given.waypoints.map(({ position }) => position);
    expect(Math.max(...gapsTo(fitted, corners))).toBeLessThan((0.1 * given.length) / corners.length);
  };
  const wave = (period) => listOf(200, (i) => [2 * i, 0, 3 * Math.sin((2 * Math.PI * i) / period)]);
  const onRing = (i) => new Vector3().setFromCylindricalCoords(100 + 3 * Math.sin((Math.PI * i) / 2.5), i / 50, 0);

  test.each([
    ['a zigzag', polyline(listOf(40, (i) => [100 * (i % 2), 5 * i, 15 * i]))],
    ['a wave of five points', wave(5)],
    ['a wave that is out of step with its points', wave(3.37)],
    ['a timed wave', wave(5).map((position, time) => ({ position, time }))],
    ['a wave that tightens', listOf(200, (i) => [2 * i, 0, 3 * Math.sin(i * (Math.PI / 2.5 + i / 600))])],
    ['a wave along a bend', listOf(200, onRing)],
  ])('%s keeps its shape', (_, waypoints) => expectSameShape(waypoints));

  test.each([5, 6, 7, 8])('hairpins with a few points on each straight keep their shape (seed %i)', (seed) => {
    const { between } = seeded(seed);
    let end = 0;
    const ramps = listOf(25, (ramp) => {
      const [count, start] = [Math.floor(between(1, 4)), end];
      end = (-1) ** ramp * between(20, 40);
      return listOf(count, (i) => [start + ((end - start) * i) / count, 0, 30 * (ramp + i / count) + between(-2, 2)]);
    });
    expectSameShape(polyline(ramps.flat()));
  });

  test.each([24, 30, 40])('%i points of uneven switchbacks are too few to be taken for noise', (count) => {
    for (let seed = 0; seed < 30; seed++) {
      const { between, unit } = seeded(seed);
      let side = 1;
      const at = new Vector3();
      const points = listOf(count, () => {
        if (unit() < 0.7) side = -side;
        return at.add(new Vector3(side * between(10, 50), 4, between(2, 16))).clone();
      });
      expectSameShape(polyline(points));
    }
  });

  test.each([1, 2, 3])('uneven hairpins, streets and a sparse winding road keep their shape (seed %i)', (seed) => {
    const { between } = seeded(seed);
    const walk = (headingOf) => {
      const at = new Vector3();
      return listOf(90, (i) =>
        at.add(new Vector3().setFromCylindricalCoords(between(10, 40), headingOf(i), 0)).clone(),
      );
    };
    let heading = 0;
    expectSameShape(polyline(listOf(70, (i) => [(-1) ** i * between(30, 60), 0, 15 * i + between(-4, 4)])));
    expectSameShape(polyline(walk((i) => (i % 2 ? 0 : (Math.sign(between(-1, 1)) * Math.PI) / 2))));
    expectSameShape(polyline(walk(() => (heading += between(-1.5, 1.5)))));
  });

  const spur = listOf(42, (i) => (i === 21 ? [100, 0, 60] : [5 * (i > 21 ? i - 2 : i), 0, 0]));
  const reachOf = (waypoints, options) => new WaypointPath(fitWaypoints(waypoints, options)).getBounds().max.z;

  test.each([undefined, 0.5])('a spur with no times is kept, at a tolerance of %s', (tolerance) => {
    const normal = gaussian(1);
    const shaky = spur.map((point) => point.map((part) => part + normal() / 20));
    for (const points of [spur, shaky]) expect(Math.abs(reachOf(points, { tolerance }) - 60)).toBeLessThan(1);
  });

  test('a timed spur is dropped only if there was no time to go there', () => {
    const timed = (seconds) =>
      spur.map((position, i) => ({ position, time: i + (seconds - 1) * MathUtils.clamp(i - 20, 0, 2) }));
    expect(reachOf(timed(12))).toBeCloseTo(60, 0);
    expect(reachOf(timed(1))).toBeCloseTo(0, 0);
  });
});

describe('other fields', () => {
  test('orientation, fov, zoom and values are smoothed, whatever the sign of each quaternion', () => {
    const normal = gaussian(2);
    const aim = (time) => yaw(time / 3 + Math.sin(time / 2));
    const recorded = listOf(1200, (frame) => {
      const time = frame / 30;
      const shaken = aim(time).multiply(
        new Quaternion().setFromEuler(new Euler(normal() / 100, normal() / 100, normal() / 100)),
      );
      const quaternion = shaken.toArray().map((part) => (frame % 7 ? part : -part));
      const lens = {
        fov: 50 + 10 * Math.sin(time / 5) + normal() / 2,
        zoom: 2,
        values: { focus: time + normal() / 2 },
      };
      return { position: [time, 0, Math.sin(time / 4)], time, quaternion, ...lens };
    });
    const fitted = fitWaypoints(recorded);
    const follower = follow(fitted);
    expect(fitted.length).toBeLessThan(100);
    expect(rms(recorded.map(({ time }) => follower.getPoseAt(time).quaternion.angleTo(aim(time))))).toBeLessThan(0.009);
    expect(rms(fitted.map(({ time, fov }) => fov - 50 - 10 * Math.sin(time / 5)))).toBeLessThan(0.25);
    expect(rms(fitted.map(({ time, values }) => values.focus - time))).toBeLessThan(0.25);
    expect(new Set(fitted.map(({ zoom }) => zoom))).toEqual(new Set([2]));
  });

  test('a turn on the spot stays one, at its own time', () => {
    const normal = gaussian(3);
    const aim = (time) => yaw(1.5 * Math.PI * MathUtils.smoothstep(time, 13, 17));
    const recorded = listOf(601, (frame) => {
      const time = frame / 20;
      return {
        position: [Math.min(time, 10) + Math.max(time - 20, 0) + normal() / 200, normal() / 200, 0],
        time,
        quaternion: aim(time),
      };
    });
    const follower = follow(fitWaypoints(recorded));
    expect(follower.getPoseAt(10.5).position).toEqual(follower.getPoseAt(19.5).position);
    expect(
      Math.max(...recorded.map(({ time }) => follower.getPoseAt(time).quaternion.angleTo(aim(time)))),
    ).toBeLessThan(0.03);
  });

  test('waypoints with a name, a hold or a key of their own stay, on time', () => {
    const { recorded, truth } = simulateRide({ count: 500 });
    const extras = {
      77: { name: 'bridge', userData: { id: 4 } },
      203: { hold: 30 },
      311: { fov: 30, lookAt: 'ahead' },
    };
    const input = recorded.map((point, index) => ({
      ...point,
      time: index + (index > 203 ? 30 : 0),
      ...extras[index],
    }));
    const copy = JSON.stringify(input);
    const fitted = fitWaypoints(input);
    for (const [index, fields] of Object.entries(extras)) {
      const kept = fitted.find(({ time }) => time === input[index].time);
      expect(kept).toMatchObject(fields);
      expect(kept.position.distanceTo(truth[index])).toBeLessThan(2.5);
    }
    expect(follow(fitted).duration).toBeCloseTo(529, 9);
    for (const { position } of fitted) position.set(0, 0, 0);
    expect(JSON.stringify(input)).toBe(copy);
  });

  test('durations stay durations, and nothing is smoothed across a cut', () => {
    const input = listOf(200, (index) => ({
      position: [index % 100, index < 100 ? 0 : 3, 0],
      duration: index % 100 ? 0.5 : undefined,
    }));
    Object.assign(input[100], { cut: true });
    const fitted = fitWaypoints(input, { tolerance: 5 });
    expect(fitted.map(({ position, duration, cut }) => [...position, duration, cut])).toEqual([
      [0, 0, 0, undefined, undefined],
      [99, 0, 0, 49.5, undefined],
      [0, 3, 0, undefined, true],
      [99, 3, 0, 49.5, undefined],
    ]);
  });
});

test.each([
  [() => fitWaypoints('ride.gpx'), TypeError, 'waypoints is "ride.gpx", but must be an array'],
  [
    () =>
      fitWaypoints([
        [0, 0, 0],
        [1, Number.NaN, 0],
      ]),
    RangeError,
    'waypoint 1: position',
  ],
  [() => fitWaypoints([], { tolerance: 0 }), RangeError, 'tolerance is 0, but must be above 0'],
  [() => fitWaypoints([], { tolerence: 1 }), TypeError, '"tolerence"'],
  [() => fitWaypoints([5, 4].map((time) => ({ position: [time, 0, 0], time }))), RangeError, 'waypoint 1: time is 4'],
])('bad input %# is refused by name', (call, Kind, message) => {
  expect(call).toThrow(Kind);
  expect(call).toThrow(message);
});
