import { Box3, CatmullRomCurve3, CubicBezierCurve3, Vector3 } from 'three';
import { cubicVector, hermiteVector, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { angleBetween, expectPoint } from '../../support/geometry.js';
import {
  alongX,
  betweenNeighbours,
  chordLength,
  greatest,
  least,
  ring,
  sweep,
  worstSpeedError,
} from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { references } from './references.js';

const square = [
  [0, 0, 0],
  [10, 0, 0],
  [10, 0, 10],
  [0, 0, 10],
];
const speedError = (path, step) => worstSpeedError((d) => path.getPointAtDistance(d), path.length, 5000, step);
const kinkAt = (path, index) => {
  const d = path.getWaypointDistance(index);
  return angleBetween(path.getTangentAtDistance(d - 1e-9), path.getTangentAtDistance(d + 1e-9));
};

describe('shape', () => {
  test.each([3, 4, 30])("the default equals three's CatmullRomCurve3 through %i points", (count) => {
    const points = seeded(count).roughWalk(count);
    for (const closed of [false, true]) {
      const [ours, theirs] = [new WaypointPath(points, { closed }), new CatmullRomCurve3(points, closed)];
      sweep(1, 301, (t) => expectPoint(ours.getPoint(t), theirs.getPoint(t)));
    }
  });

  test('alpha 0 is the uniform hermite, and with tension −1 the four-point cubic', () => {
    const points = seeded(1).roughWalk(4);
    expectPoint(
      new WaypointPath(points, { alpha: 0, tension: 0.3, bias: -0.7 }).getPoint(1.4 / 3),
      hermiteVector(...points, 0.4, 0.3, -0.7),
    );
    expectPoint(new WaypointPath(points, { alpha: 0, tension: -1 }).getPoint(1.4 / 3), cubicVector(...points, 0.4));
  });

  test.each(references)(
    'matches an independent implementation with $options',
    ({ options, waypoints, length, at30, at70 }) => {
      const path = new WaypointPath(waypoints, options);
      expect(Math.abs(path.length / length - 1)).toBeLessThan(1e-7);
      expectPoint(path.getPointAt(0.3), at30, 1e-4);
      expectPoint(path.getPointAt(0.7), at70, 1e-4);
    },
  );

  test('handles make a Bézier curve, whatever the tension', () => {
    const [a, b, c, d] = seeded(2).roughWalk(4);
    const path = new WaypointPath(
      [
        { position: a, handleOut: b.clone().sub(a) },
        { position: d, handleIn: c.clone().sub(d) },
      ],
      { tension: 0.8 },
    );
    sweep(1, 10, (t) => expectPoint(path.getPoint(t), new CubicBezierCurve3(a, b, c, d).getPoint(t)));
  });

  test.each([0, 1])('no travel between twins, and unit tangents everywhere, at tension %i', (tension) => {
    const path = new WaypointPath(
      [
        [0, 0, 0],
        [5, 0, 0],
        [5, 0, 0],
        [5, 0, 5],
      ],
      { tension },
    );
    sweep(1 / 3, 10, (t) => expectPoint(path.getPoint(1 / 3 + t), [5, 0, 0], 1e-12));
    expect(path.length).toBeCloseTo(
      new WaypointPath(
        [
          [0, 0, 0],
          [5, 0, 0],
          [5, 0, 5],
        ],
        { tension },
      ).length,
      12,
    );
    for (const tangent of [
      ...sweep(1, 300, (t) => path.getTangent(t)),
      ...sweep(1, 300, (u) => path.getTangentAt(u)),
    ]) {
      expect(tangent.length()).toBeCloseTo(1, 12);
    }
  });

  test('one waypoint, or all at one position, is a fixed point; none is empty', () => {
    for (const count of [1, 2, 4]) {
      for (const closed of [false, true]) {
        const path = new WaypointPath(Array(count).fill([1, 2, 3]), { closed });
        expect(path.length).toBe(0);
        for (const u of [0, 0.4, 1]) expectPoint(path.getPointAt(u), [1, 2, 3], 0);
        expectPoint(path.getTangent(0.5), [0, 0, 1]);
        expect(path.getNearest([1, 2, 5])).toMatchObject({ distance: 0, gap: 2 });
      }
    }
    const empty = new WaypointPath([]);
    expect([empty.length, empty.getBounds().isEmpty()]).toEqual([0, true]);
    expect(() => empty.getPointAt(0)).toThrow(/path is empty/);
  });

  test('a repeated first point is not a new leg, even with rounding in it', () => {
    const plain = new WaypointPath(square, { closed: true });
    for (const repeat of [
      [0, 0, 0],
      [10 * Math.sin(2 * Math.PI), 0, 0],
    ]) {
      const repeated = new WaypointPath([...square, repeat], { closed: true });
      sweep(1, 37, (t) => expectPoint(repeated.getPoint(t), plain.getPoint(t), 1e-12));
      expect(repeated.getWaypointDistance(4)).toBe(plain.length);
    }
  });

  test('clampHeight keeps each leg between its ends, for any up, and leaves no corner', () => {
    const stairs = [
      [0, 0, 0],
      [10, 0, 0],
      [20, 0, 0],
      [22, 8, 0],
      [32, 8, 0],
    ];
    expect(new WaypointPath(stairs).getBounds().min.y).toBeLessThan(-0.5);
    const { min, max } = new WaypointPath(stairs, { clampHeight: true }).getBounds();
    expect([min.y, max.y]).toEqual([0, 8]);

    const { roughWalk, point } = seeded(6);
    const [points, up] = [roughWalk(20), point().normalize()];
    const path = new WaypointPath(points, { clampHeight: true, up, tension: -0.8, bias: 0.4 });
    for (let leg = 0; leg < 19; leg++) {
      const heights = sweep(1, 40, (t) => path.getPoint((leg + t) / 19).dot(up));
      expect(greatest(heights) - least(heights)).toBeCloseTo(Math.abs(heights[40] - heights[0]), 9);
      expect(kinkAt(path, leg)).toBeLessThan(1e-4);
    }
  });

  test('tension 1 on one waypoint makes a corner there alone', () => {
    const path = new WaypointPath(square, { closed: true }).setWaypoint(1, { tension: 1 });
    expect(kinkAt(path, 1)).toBeGreaterThan(1);
    for (const index of [0, 2, 3]) expect(kinkAt(path, index)).toBeLessThan(1e-6);
  });

  test('curvature is one over the radius, and 0 on straight legs', () => {
    const circle = new WaypointPath(
      ring(256, (cos, sin) => [20 * cos, 0, 20 * sin]),
      { closed: true },
    );
    sweep(circle.length, 50, (d) => expect(circle.getCurvatureAtDistance(d)).toBeCloseTo(1 / 20, 4));
    const polyline = new WaypointPath(seeded(3).roughWalk(5), { tension: 1 });
    for (const d of [0, polyline.getWaypointDistance(2), 0.77 * polyline.length, polyline.length]) {
      expect(polyline.getCurvatureAtDistance(d)).toBeLessThan(1e-9);
    }
  });

  test('the bounds are tight', () => {
    const path = new WaypointPath(seeded(5).roughWalk(11), { tension: -1 });
    const sampled = new Box3().setFromPoints(path.getPoints(50_000));
    expectPoint(path.getBounds().min, sampled.min, 1e-5);
    expectPoint(path.getBounds().max, sampled.max, 1e-5);
  });
});

describe('even speed', () => {
  test('equal steps along a line whose gaps are 9 and 1 by turns', () => {
    const path = new WaypointPath(alongX(...Array.from({ length: 101 }, (_, i) => 5 * i + (i % 2) * 4)));
    const steps = betweenNeighbours(path.getSpacedPoints(5000), (a, b) => Math.abs(b.distanceTo(a) / 0.1 - 1));
    expect(greatest(steps)).toBeLessThan(1e-4);
  });

  test('open paths clamp, closed ones wrap, and NaN is refused', () => {
    const [open, closed] = [new WaypointPath(square), new WaypointPath(square, { closed: true })];
    const hundredths = Array(100)
      .fill(0.01)
      .reduce((sum, part) => sum + part);
    expectPoint(open.getPointAt(-1e-9), square[0], 0);
    for (const u of [1, 1 + 1e-9, hundredths, 7]) expectPoint(open.getPointAt(u), square[3], 0);
    for (const u of [-1e-9, 1 + 1e-9, hundredths]) expectPoint(closed.getPointAt(u), square[0], 1e-7);
    expectPoint(closed.getPointAt(-2.75), closed.getPointAt(0.25));
    expectPoint(closed.getPoint(1.25), square[1]);
    for (const method of ['getPoint', 'getPointAt', 'getTangentAt', 'getPointAtDistance', 'getFrameAtDistance']) {
      expect(() => open[method](NaN)).toThrow(/is NaN/);
    }
  });

  test.each([
    {},
    { closed: true },
    { tension: 1 },
    { tension: 0.999 },
    { tension: -3 },
    { alpha: 0 },
    { alpha: 1, bias: 1 },
    { continuity: -0.7, bias: -2 },
  ])('holds within the tolerance on rough paths with %o', (options) => {
    for (const count of [2, 3, 40]) {
      const path = new WaypointPath(seeded(count).roughWalk(count), options);
      expect(speedError(path)).toBeLessThan(1e-4);
      expect(Math.abs(path.length / chordLength(path, 120 * 39 * 4) - 1)).toBeLessThan(1e-6);
    }
  });

  test('holds where a path doubles back inside a leg', () => {
    const path = new WaypointPath(alongX(0, 10, 10.5, 3, 30), { alpha: 0 });
    const xs = path.getPoints(400_000).map((point) => point.x);
    expect(path.length).toBeCloseTo(
      betweenNeighbours(xs, (a, b) => Math.abs(b - a)).reduce((sum, step) => sum + step),
      6,
    );
    expect(speedError(path)).toBeLessThan(1e-4);
  });

  test('follows a tighter tolerance, and keeps the length right under a looser one', () => {
    const points = seeded(8).roughWalk(20);
    expect(speedError(new WaypointPath(points, { tolerance: 1e-6 }), 1e-4)).toBeLessThan(2e-6);
    expect(
      new WaypointPath(points, { tolerance: 0.5 }).length / new WaypointPath(points, { tolerance: 1e-9 }).length,
    ).toBeCloseTo(1, 6);
  });

  test('10,000 waypoints, gaps of 1 to 10,000, and coordinates near 6.4e6', () => {
    const long = new WaypointPath(seeded(9).roughWalk(10_000));
    expect(speedError(long, 1e-4)).toBeLessThan(1e-4);
    expect(Math.abs(long.length / chordLength(long, 9999 * 64) - 1)).toBeLessThan(1e-6);

    const uneven = new WaypointPath([
      [0, 0, 0],
      [1, 0, 0],
      [1, 10_000, 0],
      [1, 10_000, 1],
      [9000, 0, 0],
    ]);
    expect(speedError(uneven)).toBeLessThan(1e-4);
    expect(worstSpeedError((d) => uneven.getPointAtDistance(d), 3, 500, 1e-5)).toBeLessThan(1e-4);

    const near = seeded(10).roughWalk(12);
    const far = new WaypointPath(near.map((point) => point.clone().add(new Vector3(6.4e6, -6.4e6, 6.4e6))));
    expect(far.length / new WaypointPath(near).length).toBeCloseTo(1, 8);
    expect(speedError(far, 1e-3)).toBeLessThan(1e-4);
  });
});
