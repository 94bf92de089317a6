import { Shape, Vector3 } from 'three';
import { SweepGeometry, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { least, ring, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { areaOf, farthestFrom, hitsAt, onSurface, trianglesOf } from '../../support/surfaces.js';

const flat = (...points) => points.map(([x, z]) => [x, 0, z]);
const SQUARE = flat([0, 0], [20, 0], [20, 20], [0, 20]);
const leastUpward = (geometry) => least(trianglesOf(geometry).map((triangle) => triangle.getNormal(new Vector3()).y));

/** How many layers of a flat road lie over places that are clearly on it, and clearly off it. */
function layersOf(road, halfWidth) {
  const { path } = road;
  const { between, point } = seeded(1);
  const layers = { on: new Set(), off: new Set([0]) };
  for (let i = 0; i < 700; i++) {
    const place = path.getPointAtDistance(between(0, path.length)).add(point(1.5 * halfWidth).setY(0));
    const { gap } = path.getNearest(place);
    const isByEnd = !path.closed && [0, 1].some((end) => path.getPointAt(end).distanceTo(place) < 1.1 * halfWidth);
    if (isByEnd || Math.abs(gap / halfWidth - 1) < 0.02) continue;
    layers[gap < halfWidth ? 'on' : 'off'].add(hitsAt(road, place.x, place.z).length);
  }
  return { on: [...layers.on].sort(), off: [...layers.off] };
}

test.each([
  ['the corners of a square, with one at the seam', SQUARE, { closed: true, tension: 1 }],
  ['nearly sharp corners', SQUARE, { closed: true, tension: 0.9 }],
  ['tight bends', SQUARE, { closed: true, tension: 0.6 }],
  ['a zigzag', flat([0, 0], [30, 8], [0, 22], [30, 30], [34, 50]), { tension: 1 }],
  ['a switchback', flat([0, 0], [40, 8], [42, 10], [40, 12], [0, 24]), {}],
  [
    'a bend of many small corners',
    flat([-30, 2], ...sweep(1.6, 7, (a) => [2 * Math.sin(a), 2 * Math.cos(a)]), [2, -30]),
    { tension: 1 },
  ],
  ['a corner with a repeated waypoint', flat([0, 0], [20, 0], [20, 0], [20, 20]), { tension: 1 }],
])('a wide road covers its ground exactly once at %s', (_, points, options) => {
  const road = new SweepGeometry(new WaypointPath(points, options), { width: 8 });
  expect(leastUpward(road)).toBeGreaterThan(0.999);
  expect(layersOf(road, 4)).toEqual({ on: [1], off: [0] });
});

test.each([
  ['a hairpin with parallel sides', flat([0, 0], [20, 0], [30, 0], [32, 2], [30, 4], [20, 4], [0, 4]), {}],
  ['a dead end', flat([0, 0], [30, 0], [10, 0]), {}],
  ['a ring that is narrower than the road', ring(8, (c, s) => [2 * c, 0, 2 * s]), { closed: true }],
  ['a teardrop', flat([0, 0], [20, 3], [22, 1], [20, -1], [0, 9]), {}],
])('a road that runs over itself at %s has no hole, and faces up', (_, points, options) => {
  const road = new SweepGeometry(new WaypointPath(points, options), { width: 8 });
  const { on, off } = layersOf(road, 4);
  expect(leastUpward(road)).toBeGreaterThan(0.999);
  expect([on.includes(0), off]).toEqual([false, [0]]);
});

test.each([1, 2, 3, 4, 5, 6])('a wide ribbon on rough walk %d has no hole, and faces up', (seed) => {
  const points = seeded(seed)
    .roughWalk(25)
    .map((point) => point.setY(0));
  const road = new SweepGeometry(new WaypointPath(points, { tension: (seed % 3) / 2, closed: seed > 3 }), { width: 6 });
  const { on, off } = layersOf(road, 3);
  expect(leastUpward(road)).toBeGreaterThan(0.999);
  expect([on.includes(0), off]).toEqual([false, [0]]);
});

test('a climbing switchback has no overhang and no hole', () => {
  const path = new WaypointPath([
    [0, 0, 0],
    [40, 4, 8],
    [42, 4.3, 10],
    [40, 4.6, 12],
    [0, 9, 24],
  ]);
  const road = new SweepGeometry(path, { width: 8 });
  expect(leastUpward(road)).toBeGreaterThan(0);
  for (const { x, z } of path.getSpacedPoints(200).slice(1, -1)) expect(hitsAt(road, x, z + 1e-4)).toHaveLength(1);
});

test('sharp corners on a steep slope do not tip the road over', () => {
  const path = new WaypointPath(
    [
      [0, 0, 0],
      [30, 15, 0],
      [5, 30, 12],
      [30, 28, 30],
    ],
    { tension: 1 },
  );
  expect(leastUpward(new SweepGeometry(path, { width: 4 }))).toBeGreaterThanOrEqual(0);
});

test('the mitre of a corner on a slope leaves the rest of each leg true', () => {
  const path = new WaypointPath(
    [
      [0, 0, 0],
      [100, 20, 0],
      [100, 40, 100],
    ],
    { tension: 1 },
  );
  const distances = sweep(path.length, 200, (d) => d).filter((d) => Math.abs(d - path.length / 2) > 8);
  const edges = distances.flatMap((d) => [onSurface(path, d, -4), onSurface(path, d, 4)]);
  expect(farthestFrom(new SweepGeometry(path, { width: 8 }), edges)).toBeLessThan(1e-3);
});

/** A road as one is drawn over hills, with grades of up to 40% and turns of up to 165°. */
function hillRoad(seed) {
  const { between } = seeded(seed);
  const at = new Vector3();
  let heading = 0;
  const points = Array.from({ length: 9 }, () => {
    heading += between(-2.9, 2.9);
    const step = new Vector3(Math.cos(heading), between(-0.4, 0.4), Math.sin(heading));
    return at.addScaledVector(step, between(4, 40)).clone();
  });
  return new WaypointPath(points, { tension: (seed % 3) / 2, closed: seed % 2 === 0 });
}

describe.each([1, 2, 3, 4, 5, 6])('on hill road %d', (seed) => {
  const path = hillRoad(seed);
  const tolerance = 0.02;

  test.each([
    ['strip', null],
    ['slab', new Shape().moveTo(-0.5, 0).lineTo(-0.5, -0.05).lineTo(0.5, -0.05).lineTo(0.5, 0)],
  ])('the path lies on a wide %s', (_, shape) => {
    const road = new SweepGeometry(path, { width: 8, shape, tolerance });
    expect(farthestFrom(road, path.getSpacedPoints(500))).toBeLessThan(tolerance);
  });

  test.each([
    ['strip', null],
    ['tube', ring(12, (c, s) => [c / 2, s / 2])],
  ])('a wide %s keeps near the path', (_, shape) => {
    const { position } = new SweepGeometry(path, { width: 8, shape, tolerance: 0.1 }).attributes;
    const gapOf = (_, i) => path.getNearest(new Vector3().fromBufferAttribute(position, i)).gap;
    // A mitre may be half its offset above or below an edge.
    expect(Math.max(...Array.from({ length: position.count }, gapOf))).toBeLessThan(Math.hypot(4, 2));
  });
});

test('the middle of the texture keeps to the path through a tight bend', () => {
  const path = new WaypointPath(SQUARE, { closed: true, tension: 0.6 });
  const road = new SweepGeometry(path, { width: 8 });
  for (const { x, z } of path.getSpacedPoints(100)) expect(hitsAt(road, x + 1e-4, z)[0].uv.x).toBeCloseTo(0.5, 2);
});

test('the texture runs true up to a corner', () => {
  const road = new SweepGeometry(new WaypointPath(SQUARE, { closed: true, tension: 1 }), { width: 8 });
  const { uv } = hitsAt(road, 15, 2)[0];
  expect([uv.x, uv.y]).toEqual([expect.closeTo(0.75, 4), expect.closeTo(15, 4)]);
  expect(areaOf(road)).toBeCloseTo(4 * 20 * 8 - 4 * 16 + Math.PI * 16, 0);
});

test('a rail on the inside of a corner is mitred, with no stub', () => {
  const shape = new Shape().absarc(-3, 0, 0.2, 0, 2 * Math.PI);
  const { min, max } = new SweepGeometry(new WaypointPath(SQUARE, { closed: true, tension: 1 }), { shape }).boundingBox;
  expect([min.x, min.z, max.x, max.z]).toEqual([2.8, 2.8, 17.2, 17.2].map((edge) => expect.closeTo(edge, 2)));
});

test('a tube round corners in space is watertight', () => {
  const path = new WaypointPath(
    [
      [0, 0, 0],
      [20, 5, 0],
      [20, 12, 20],
      [0, 3, 20],
    ],
    { closed: true, tension: 1 },
  );
  const tube = new SweepGeometry(path, { shape: new Shape().absarc(0, 0, 2, 0, 2 * Math.PI) });
  // Over a closed surface, the areas cancel out as vectors.
  const sum = new Vector3();
  for (const triangle of trianglesOf(tube)) sum.addScaledVector(triangle.getNormal(new Vector3()), triangle.getArea());
  expect(sum.length()).toBeLessThan(1e-3);
});
