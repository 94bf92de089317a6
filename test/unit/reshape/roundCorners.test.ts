import { Object3D, Vector3 } from 'three';
import { PathFollower, roundCorners, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';

const SQUARE = [
  [0, 0, 0],
  [10, 0, 0],
  [10, 0, 10],
  [0, 0, 10],
];
const curvaturesOf = (path) =>
  Array.from({ length: 400 }, (_, step) => path.getCurvatureAtDistance((path.length * (step + 0.5)) / 400));

test.each([[SQUARE], [[...SQUARE, SQUARE[0]]]])(
  'a closed square becomes straights and quarter circles (%#)',
  (points) => {
    const path = new WaypointPath(roundCorners(points, 2, { closed: true }), { closed: true });
    expect(path.length).toBeCloseTo(24 + 4 * Math.PI, 3);
    expect(new Set(curvaturesOf(path).map((curvature) => curvature.toFixed(2)))).toEqual(new Set(['0.00', '0.50']));
  },
);

test.each([5, 1e6])('a radius of %d leaves only the circle inside the square', (radius) => {
  const rounded = roundCorners(SQUARE, radius, { closed: true });
  expect(rounded).toHaveLength(8);
  for (const point of new WaypointPath(rounded, { closed: true }).getSpacedPoints(50))
    expect(point.distanceTo(new Vector3(5, 0, 5))).toBeCloseTo(5, 4);
});

test.each([0.01, 1, 2])('a turn of %d radians, in any plane, is an arc of the radius', (turn) => {
  const leaving = new Vector3(Math.cos(turn), 0.6 * Math.sin(turn), 0.8 * Math.sin(turn)).multiplyScalar(100);
  const path = new WaypointPath(roundCorners([[-100, 0, 0], [0, 0, 0], leaving], 3));
  expect(path.length).toBeCloseTo(200 - 6 * Math.tan(turn / 2) + 3 * turn, 2);
  expect(path.getCurvatureAtDistance(path.length / 2 + turn / 4)).toBeCloseTo(1 / 3, 2);
  expectPoint(path.getPointAt(1), leaving);
});

test.each([0.5, 5, 40, 170])('the waypoint of a sharp corner, %d wide, moves by no more than the radius', (width) => {
  const corner = new Vector3(100, 0, 0);
  const rounded = roundCorners([[0, 0, 0], { position: corner, name: 'tip' }, [0, 0, width]], 5);
  expect(rounded.find(({ name }) => name === 'tip').position.distanceTo(corner)).toBeLessThan(5 + 1e-9);
  const path = new WaypointPath(rounded);
  expect(path.getBounds().max.x).toBeGreaterThan(95 - 1e-9);
});

test.each([1, 0.4, 2.5])('points %d apart along the sides change nothing of the shape, and all stay', (step) => {
  const options = { closed: true };
  const points = new WaypointPath(SQUARE, { ...options, tension: 1 }).getSpacedPoints(40 / step).slice(0, -1);
  const named = [...points.slice(1), points[0]].map((position, index) => ({ position, name: `${index}` }));
  const rounded = roundCorners(named, 3, options);
  const path = new WaypointPath(rounded, options);
  expect(path.length).toBeCloseTo(16 + 6 * Math.PI, 3);
  expect(new Set(curvaturesOf(path).map((curvature) => curvature.toFixed(2)))).toEqual(new Set(['0.00', '0.33']));
  expect(rounded.flatMap(({ name }) => name ?? [])).toEqual(named.map(({ name }) => name));
});

test.each([2, 3, 4])('nor do points whose coordinates were rounded to %i decimals', (decimals) => {
  const points = Array.from({ length: 21 }, (_, i) =>
    new Vector3(Math.min(i, 10), 0, Math.max(i - 10, 0))
      .applyAxisAngle(new Vector3(0, 1, 0), 0.7)
      .toArray()
      .map((part) => +part.toFixed(decimals)),
  );
  expect(1 / Math.max(...curvaturesOf(new WaypointPath(roundCorners(points, 3))))).toBeCloseTo(3, 1);
});

test('a gentle curve that is drawn with many points is not straightened', () => {
  const points = Array.from({ length: 60 }, (_, i) => new Vector3().setFromCylindricalCoords(100, i / 100, 0));
  const radii = roundCorners(points, 3).map(({ position }) => position.length());
  expect(Math.min(...radii)).toBeGreaterThan(99.99);
});

test('an arc may use up a first or last leg', () => {
  const path = new WaypointPath(roundCorners(SQUARE.slice(0, 3), 50));
  expect(path.waypoints).toHaveLength(3);
  expect(path.length).toBeCloseTo(5 * Math.PI, 3);
});

test('a radius of 0, a straight run and a turn back add nothing', () => {
  expect(new WaypointPath(roundCorners(SQUARE, 0)).length).toBeCloseTo(30, 6);
  expect(
    roundCorners(
      [
        [0, 0, 0],
        [1, 0, 0],
        [5, 0, 0],
        [2, 0, 0],
      ],
      1,
    ).map(({ position }) => position.x),
  ).toEqual([0, 1, 5, 2]);
});

test('a corner keeps its fields and its time, and a turn on the spot moves with it', () => {
  const rounded = roundCorners(
    [
      SQUARE[0],
      { position: SQUARE[1], name: 'bend', duration: 4, hold: 1 },
      { position: SQUARE[1], duration: 2 },
      { position: SQUARE[2], duration: 3 },
    ],
    2,
  );
  const bend = rounded.findIndex(({ name }) => name === 'bend');
  expectPoint(rounded[bend].position, [8 + Math.SQRT2, 0, 2 - Math.SQRT2]);
  expect(rounded[bend + 1].position).toEqual(rounded[bend].position);
  const follower = new PathFollower(new Object3D(), new WaypointPath(rounded));
  expect([follower.getWaypointTime(bend), follower.duration]).toEqual([expect.closeTo(4, 9), expect.closeTo(10, 9)]);
});

test('no corner is rounded across a cut', () => {
  const rounded = roundCorners(
    SQUARE.map((position, index) => ({ position, cut: index === 2 })),
    2,
  );
  expect(rounded.map(({ position }) => position.toArray())).toEqual(SQUARE);
});

test.each([undefined, -1, Number.NaN, '2'])('a radius of %s is refused', (radius) => {
  expect(() => roundCorners(SQUARE, radius)).toThrow(/^radius is/);
});
