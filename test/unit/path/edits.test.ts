import {
  CatmullRomCurve3,
  CurvePath,
  EllipseCurve,
  Group,
  LineCurve3,
  PerspectiveCamera,
  QuadraticBezierCurve3,
  Vector3,
} from 'three';
import { WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { expectPoint, expectRotation, ypr } from '../../support/geometry.js';
import { alongX, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

describe('input', () => {
  test('takes every form of point, and copies it', () => {
    const vector = new Vector3(1, 0, 0);
    const path = new WaypointPath([
      vector,
      { x: 2, y: 0, z: 0 },
      [3, 0, 0],
      { position: new Float32Array([4, 0, 0]), ease: 'none' },
    ]);
    vector.x = 99;
    expect(path.waypoints.map(({ position }) => position.x)).toEqual([1, 2, 3, 4]);
    expect(() => path.waypoints[0].position.setX(5)).toThrow(TypeError);
    expect(() => path.waypoints.pop()).toThrow(TypeError);
  });

  test('takes the world pose and fov of a camera, and the position alone of anything else', () => {
    const [rig, camera] = [new Group(), new PerspectiveCamera(33)];
    rig.add(camera).position.set(1, 2, 3);
    rig.quaternion.copy(ypr(90));
    camera.position.z = 2;
    const [fromCamera, fromRig] = new WaypointPath([camera, rig]).waypoints;
    expectPoint(fromCamera.position, [3, 2, 3]);
    expectRotation(fromCamera.quaternion, ypr(90));
    expect([fromCamera.fov, Object.keys(fromRig)]).toEqual([33, ['position']]);
  });

  test.each([
    [[0, NaN, 0], RangeError, 'waypoint 1: position.y is NaN'],
    [[0, '1', 0], TypeError, 'waypoint 1: position.y is "1"'],
    [[0, 1], TypeError, 'waypoint 1: position is an array of 2'],
    [null, TypeError, 'waypoint 1: position is null'],
    [{ position: [0, 0, 0], hold: -1 }, RangeError, 'waypoint 1: hold is -1'],
    [{ position: [0, 0, 0], fov: 180 }, RangeError, 'waypoint 1: fov is 180'],
    [{ position: [0, 0, 0], spin: 0.5 }, RangeError, 'waypoint 1: spin is 0.5'],
    [{ position: [0, 0, 0], quaternion: [0, 0, 0, 0] }, RangeError, 'waypoint 1: the length of quaternion is 0'],
    [{ position: [0, 0, 0], quaternion: ypr(0), lookAt: [1, 1, 1] }, TypeError, 'waypoint 1: quaternion and lookAt'],
    [{ position: [0, 0, 0], time: 3 }, RangeError, 'waypoint 1: time is 3'],
    [{ position: [0, 0, 0], time: 6, hold: 4 }, RangeError, 'waypoint 2: time is 9'],
  ])('refuses %j and changes nothing', (bad, Kind, message) => {
    const [first, last] = [
      { position: [1, 0, 0], time: 5 },
      { position: [3, 0, 0], time: 9 },
    ];
    const path = new WaypointPath([first, [2, 0, 0], last]);
    const before = path.toJSON();
    for (const attempt of [
      () => new WaypointPath([first, bad, last]),
      () => path.setWaypoint(1, bad),
      () => path.setWaypoints([first, bad, last]),
    ]) {
      expect(attempt).toThrow(Kind);
      expect(attempt).toThrow(message);
    }
    expect(() => path.insertWaypoint(1, bad)).toThrow(Kind);
    expect(path.toJSON()).toEqual(before);
  });

  test('refuses bad options and indices, and too many waypoints', () => {
    const path = new WaypointPath(alongX(0, 1), { tension: 0.5 });
    for (const [option, value] of [
      ['tension', NaN],
      ['alpha', 2],
      ['closed', 1],
      ['tolerance', 0],
      ['up', [0, 0, 0]],
    ]) {
      expect(() => new WaypointPath([], { [option]: value })).toThrow(option);
      expect(() => Object.assign(path, { [option]: value })).toThrow(option);
    }
    expect(path.tension).toBe(0.5);
    expect(() => new WaypointPath([], { tenson: 1 })).toThrow(/"tenson"/);
    expect(() => path.removeWaypoint(2)).toThrow(/index is 2/);
    expect(() => new WaypointPath(new Array(1_000_001))).toThrow(/at most 1000000/);
  });
});

describe('live edits', () => {
  test.each([false, true])('after any run of edits it equals a path built afresh (closed: %s)', (closed) => {
    const { roughWalk, point, unit, between } = seeded(20);
    const path = new WaypointPath(roughWalk(9), { closed });
    const anyIndex = () => Math.floor(unit() * path.waypoints.length);
    const edits = [
      () => path.setWaypoint(anyIndex(), { position: point(30) }),
      () => path.setWaypoint(anyIndex(), path.waypoints[anyIndex()].position),
      () => path.setWaypoint(anyIndex(), path.waypoints[0].position),
      () => path.setWaypoint(anyIndex(), { tension: between(-1, 1), roll: unit() < 0.5 ? unit() : undefined }),
      () => (path.waypoints.length > 6 ? path.removeWaypoint(anyIndex()) : path.insertWaypoint(anyIndex(), point(30))),
      () => Object.assign(path, { bias: between(-1, 1) }),
    ];
    for (let round = 0; round < 400; round++) {
      do edits[Math.floor(unit() ** 2 * edits.length)]();
      while (unit() < 0.4);
      const fresh = new WaypointPath(path.waypoints, { closed, bias: path.bias });
      expect(path.getSpacedPoints(12)).toEqual(fresh.getSpacedPoints(12));
      expectRotation(path.getFrameAtDistance(7), fresh.getFrameAtDistance(7), 1e-15);
    }
  });

  test('setWaypoint keeps other fields, removes unset ones, and swaps lookAt for quaternion', () => {
    const path = new WaypointPath([{ position: [0, 0, 0], name: 'a', hold: 1, lookAt: [1, 0, 0] }]);
    path.setWaypoint(0, { hold: undefined, quaternion: ypr(10) });
    expect(Object.keys(path.waypoints[0])).toEqual(['position', 'name', 'quaternion']);
  });
});

describe("three's Curve contract", () => {
  const points = seeded(21).roughWalk(6);
  const path = new WaypointPath(points, { closed: true, tension: 0.3 });

  test("lengths and the parameter mapping agree with three's on a fine table", () => {
    const theirs = new CatmullRomCurve3(points);
    theirs.arcLengthDivisions = 100_000;
    const ours = new WaypointPath(points);
    ours.getLengths(10).forEach((length, i) => {
      expect(length).toBeCloseTo(theirs.getLengths()[i * 10_000], 3);
    });
    sweep(1, 10, (u) => expect(ours.getUtoTmapping(u)).toBeCloseTo(theirs.getUtoTmapping(u), 4));
    expect(ours.getUtoTmapping(0, 7)).toBeCloseTo(theirs.getUtoTmapping(0, 7), 4);
    expectPoint(ours.getTangent(0.33), theirs.getTangent(0.33), 1e-5);
    expect([path.getUtoTmapping(0), path.getUtoTmapping(1)]).toEqual([0, 1]);
  });

  test('a clone is equal and independent', () => {
    const clone = path.clone();
    expect(clone.toJSON()).toEqual(path.toJSON());
    clone.removeWaypoint(0).tension = 0;
    expect([path.waypoints.length, path.tension]).toEqual([6, 0.3]);
  });

  test.each(['centripetal', 'chordal', 'catmullrom'])('fromCurve takes a %s CatmullRomCurve3 exactly', (type) => {
    const curve = new CatmullRomCurve3(points, true, type, 0.2);
    sweep(1, 50, (t) => expectPoint(WaypointPath.fromCurve(curve).getPoint(t), curve.getPoint(t)));
  });

  test('fromCurve closes a circle, and keeps the corners of a CurvePath', () => {
    const circle = WaypointPath.fromCurve(new EllipseCurve(0, 0, 5, 5));
    expect(circle.closed).toBe(true);
    expect(circle.length / (10 * Math.PI)).toBeCloseTo(1, 6);
    expectPoint(circle.getPointAt(0.25), [0, 5, 0], 1e-5);

    const joined = new CurvePath();
    joined.add(new LineCurve3(points[0], points[1]));
    joined.add(new QuadraticBezierCurve3(points[1], points[2], points[3]));
    const traced = WaypointPath.fromCurve(joined);
    expect(traced.waypoints).toHaveLength(3);
    for (const point of joined.getPoints(20)) expect(traced.getNearest(point).gap).toBeLessThan(1e-5);
    expect(() => WaypointPath.fromCurve(points)).toThrow(/three curve/);
  });
});
