import { Box3, CatmullRomCurve3, Mesh, ObjectLoader, Path, Shape, Vector2, Vector3 } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { SweepGeometry, WaypointPath } from 'three-path-follower';
import { describe, expect, test, vi } from 'vitest';
import { DEGREE, expectPoint } from '../../support/geometry.js';
import { alongX, greatest, least, ring, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { areaOf, farthestFrom, hitsAt, onSurface, trianglesOf } from '../../support/surfaces.js';
import { stubFileClasses } from '../formats/clipSupport.js';

const BOX = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
  [-0.5, -0.5],
];
const circle = (radius) => new Shape().absarc(0, 0, radius, 0, 2 * Math.PI);
const vectorAt = (attribute, index) => new Vector3().fromBufferAttribute(attribute, index);

/** The greatest angle, in degrees, between a triangle and its vertices' normals. On a twist, one of three has to differ. */
const worstShading = (geometry) =>
  greatest(
    trianglesOf(geometry).map((triangle) => {
      const face = triangle.getNormal(new Vector3());
      return triangle.indices
        .map((i) => vectorAt(geometry.attributes.normal, i).angleTo(face))
        .sort((a, b) => a - b)[1];
    }),
  ) / DEGREE;

/** The volume that a surface round the x axis holds. It is below 0 if that is inside out. */
const volumeOf = (geometry) =>
  trianglesOf(geometry).reduce((sum, triangle) => {
    const middle = triangle.getMidpoint(new Vector3()).setX(0);
    return sum + (middle.dot(triangle.getNormal(new Vector3())) * triangle.getArea()) / 2;
  }, 0);

test('a straight road is two triangles that face up, with u from left to right and v along', () => {
  const road = new SweepGeometry(alongX(0, 10, 30, 100), { width: 4 });
  expect(trianglesOf(road).map((triangle) => triangle.getNormal(new Vector3()).y)).toEqual([1, 1]);
  const [{ uv }] = hitsAt(road, 37, -1);
  expect([uv.x, uv.y]).toEqual([expect.closeTo(0.25), expect.closeTo(37)]);
  expect(road.boundingBox).toEqual(new Box3(new Vector3(0, 0, -2), new Vector3(100, 0, 2)));
  expect(road.boundingSphere.radius).toBeCloseTo(Math.hypot(50, 2));
});

describe('the mesh is within the tolerance of the true surface, and not far within it', () => {
  const { between } = seeded(3);
  const loop = sweep(2 * Math.PI, 8, (a) => [10 * Math.sin(a) + a, 10 - 10 * Math.cos(a), a]);
  test.each([
    [
      'a banked circuit',
      ring(9, (c, s) => ({ position: [90 * c, between(0, 9), 50 * s], roll: between(-1, 1) })),
      true,
    ],
    ['a loop', [[-30, 0, 0], ...loop, [40, 0, 7]], false],
    ['a globe', ring(8, (c, s) => ({ position: [30 * c, 30 * s, 5 * c * s], up: [c, s, 0] })), true],
    ['four barrel rolls', alongX(0, 90).map((position, i) => ({ position, roll: 8 * Math.PI * i })), false],
    ['a dense survey', sweep(600, 300, (x) => [x, between(0, 0.02), 30 * Math.sin(x / 40)]), false],
    ['one bump in a long straight', sweep(2000, 200, (x) => [x, x === 730 ? 0.2 : 0, 0]), false],
  ])('on %s', (_, waypoints, closed) => {
    const path = new WaypointPath(waypoints, { closed });
    const strip = sweep(path.length, 3000, (d) => [-1.5, 0, 1.5].map((x) => onSurface(path, d, x))).flat();
    const beam = sweep(path.length, 1000, (d) => BOX.map(([x, y]) => onSurface(path, d, x, y))).flat();
    for (const tolerance of [0.05, 0.005]) {
      const road = new SweepGeometry(path, { width: 3, tolerance });
      const share = farthestFrom(road, strip) / tolerance;
      expect([share < 1, share > 0.4], `${share}`).toEqual([true, true]);
      expect(farthestFrom(new SweepGeometry(path, { shape: BOX, tolerance }), beam)).toBeLessThan(tolerance);
      expect(worstShading(road)).toBeLessThan(15);
    }
  });
});

test('the default tolerance gives the same rings at any scale', () => {
  const counts = [1e-3, 1, 1e4].map((scale) => {
    const points = ring(5, (c, s) => [40 * scale * c, 0, 25 * scale * s]);
    return new SweepGeometry(points, { width: 4 * scale }).attributes.position.count;
  });
  expect(counts).toEqual([counts[1], counts[1], counts[1]]);
});

test('a closed path ends on its first ring, with v at the length', () => {
  const waypoints = ring(6, (c, s) => ({ position: [30 * c, 6 * s * c, 20 * s], roll: c }));
  const path = new WaypointPath(waypoints, { closed: true });
  const geometry = new SweepGeometry(path, { width: [1, 2, 3, 1, 2, 3] });
  const { position, normal, uv } = geometry.attributes;
  const last = greatest([...geometry.index.array]);
  expect(uv.getY(last)).toBeCloseTo(path.length, 4);
  for (const attribute of [position, normal])
    for (const i of [0, 1]) expect(vectorAt(attribute, last - 1 + i)).toEqual(vectorAt(attribute, i));
});

test('nothing spans a cut, even at the seam, and a repeated waypoint is no break', () => {
  const waypoints = [{ position: [0, 0, 0], cut: true }, ...alongX(5, 5, 10), { position: [50, 0, 0], cut: true }];
  for (const closed of [false, true]) {
    const road = new SweepGeometry(new WaypointPath([...waypoints, [50, 0, 10]], { closed }), { width: 2 });
    expect(areaOf(road)).toBeCloseTo(40, 4);
    expect(hitsAt(road, 50.3, 4)[0].uv.y).toBeCloseTo(14, 4);
  }
});

test.each([[[]], [alongX(1)], [alongX(1, 1)]])('the path %j gives no triangles until it has some length', (points) => {
  const road = new SweepGeometry(points).setRange(0, 3);
  expect(trianglesOf(road)).toEqual([]);
  road.path.setWaypoints(alongX(0, 10));
  road.update();
  expect(areaOf(road)).toBeCloseTo(3);
});

test("any of three's curves serves as the path", () => {
  const curve = new CatmullRomCurve3(ring(7, (c, s) => new Vector3(20 * c, 0, 20 * s)));
  expect(areaOf(new SweepGeometry(curve)) / curve.getLength()).toBeCloseTo(1, 2);
});

describe('widths', () => {
  const widthAt = (road, x) => 0.4 / (hitsAt(road, x, 0.4)[0].uv.x - 0.5);

  test('leave the centre line of a texture straight', () => {
    const road = new SweepGeometry(alongX(0, 40), { width: [2, 10], tolerance: 0.02 });
    for (let x = 0.1; x < 40; x += 0.37)
      expect(Math.abs(hitsAt(road, x, 0)[0].uv.x - 0.5) * (2 + x / 5)).toBeLessThan(0.02);
  });

  test('pass through those of the waypoints, and never beyond them', () => {
    const road = new SweepGeometry(alongX(0, 10, 20, 30), { width: new Float32Array([2, 2, 8, 1]), tolerance: 1e-3 });
    expect([5, 10, 20, 29.999].map((x) => widthAt(road, x))).toEqual([2, 2, 8, 1].map((w) => expect.closeTo(w, 1)));
    expect(road.boundingBox.max.z).toBeLessThanOrEqual(4);
  });

  test('make a cone, with the normals of one, from a width of 0', () => {
    const cone = new SweepGeometry(alongX(0, 10), { width: [0, 10], shape: circle(1) });
    const { normal } = cone.attributes;
    for (let i = 0; i < normal.count; i++) expect(normal.getX(i)).toBeCloseTo(-Math.SQRT1_2, 3);
  });

  test('stay with their waypoints through edits', () => {
    const path = new WaypointPath(alongX(0, 10, 20));
    const road = new SweepGeometry(path, { width: [2, 4, 6], tolerance: 1e-3 });
    path.insertWaypoint(1, [5, 0, 0]).removeWaypoint(0);
    road.update();
    expect([6, 10, 19.99].map((x) => widthAt(road, x))).toEqual([4, 4, 6].map((w) => expect.closeTo(w, 1)));
    path.setWaypoints(alongX(100, 110));
    expect(() => road.update()).toThrow('give new ones with update({ width })');
    road.update({ width: [1, 3] });
    expect(areaOf(road)).toBeCloseTo(20);
  });

  test.each([
    [1, true],
    [1, false],
    [3, true],
  ])('%d removed waypoints have their widths again when they are put back (updated between: %j)', (count, updates) => {
    const path = new WaypointPath(alongX(0, 20, 40));
    const road = new SweepGeometry(path, { width: [2, 10, 3] });
    const before = road.attributes.position.array;
    const removals = [1, 1, 0].slice(0, count).map((index) => {
      const waypoint = path.waypoints[index];
      path.removeWaypoint(index);
      if (updates) road.update();
      return [index, waypoint];
    });
    for (const [index, waypoint] of removals.reverse()) {
      path.insertWaypoint(index, waypoint);
      road.update();
    }
    expect(road.attributes.position.array).toEqual(before);
  });
});

describe('shapes', () => {
  const along = (shape, options = {}) => new SweepGeometry(alongX(0, 10), { shape, ...options });

  test.each([
    ['points', BOX],
    ['points the other way round', BOX.toReversed().map(([x, y]) => ({ x, y }))],
    ['a Shape that is left open', new Shape(BOX.slice(1).map((point) => new Vector2(...point)))],
  ])('a box from %s faces outward and keeps its hard edges', (_, shape) => {
    const beam = along(shape, { width: 2 });
    expect(volumeOf(beam)).toBeCloseTo(40);
    expect(worstShading(beam)).toBeLessThan(1e-3);
  });

  test('a circle is smooth, round to the tolerance, and has u from 0 to 1', () => {
    const tube = along(circle(2), { tolerance: 0.002 });
    const { position, normal, uv } = tube.attributes;
    for (let i = 0; i < position.count; i++)
      expectPoint(vectorAt(normal, i), vectorAt(position, i).setX(0).normalize(), 1e-5);
    const points = ring(500, (c, s) => new Vector3(5, 2 * c, 2 * s));
    expect(farthestFrom(tube, points)).toBeLessThan(0.002);
    const us = sweep(uv.count - 1, uv.count - 1, (i) => uv.getX(i));
    expect([least(us), greatest(us)]).toEqual([0, 1]);
  });

  test('a hole faces inward', () => {
    const shape = circle(2);
    shape.holes.push(new Path().absarc(0, 0, 1, 0, 2 * Math.PI));
    expect(volumeOf(along(shape, { tolerance: 1e-3 })) / (30 * Math.PI)).toBeCloseTo(1, 2);
  });

  test('an open outline faces up whichever way it runs, with x to the left', () => {
    const gutter = [
      [3, 1],
      [2, 0],
      [1, 1],
    ];
    for (const shape of [gutter, gutter.toReversed()]) {
      const geometry = along(shape);
      expect(least(trianglesOf(geometry).map((triangle) => triangle.getNormal(new Vector3()).y))).toBeGreaterThan(0.7);
      expect([geometry.boundingBox.min.z, geometry.boundingBox.max.z]).toEqual([-3, -1]);
    }
  });
});

test('update builds again only after an edit, and frees the old buffers', () => {
  const path = new WaypointPath(alongX(0, 10));
  const road = new SweepGeometry(path, { width: 2 });
  let disposals = 0;
  road.addEventListener('dispose', () => disposals++);
  expect([road.update(), disposals]).toEqual([false, 0]);
  path.insertWaypoint(2, [30, 0, 9]);
  expect([road.update(), road.update(), disposals]).toEqual([true, false, 1]);
  expect(road.attributes.position.array).toEqual(new SweepGeometry(path, { width: 2 }).attributes.position.array);
  expect(hitsAt(road, 29, 8.5)).toHaveLength(1);
});

test('a rebuild drops the attributes that were made for the old vertices', () => {
  const road = new SweepGeometry(alongX(0, 10, 20));
  road.computeTangents();
  road.morphAttributes.position = [road.attributes.position.clone()];
  road.update();
  expect(road.hasAttribute('tangent')).toBe(true);
  road.path.setWaypoint(1, { position: [10, 0, 9] });
  road.update();
  expect([Object.keys(road.attributes), road.morphAttributes]).toEqual([['position', 'normal', 'uv'], {}]);
});

test('a clone has a range of its own, and three loads a saved sweep', () => {
  const road = new SweepGeometry(alongX(0, 10), { width: 2 }).setRange(0, 4);
  const clone = road.clone();
  expect(areaOf(clone)).toBeCloseTo(8);
  expect([areaOf(clone.setRange()), areaOf(road)]).toEqual([20, 8]);
  expect(areaOf(new ObjectLoader().parseGeometries([clone.toJSON()])[clone.uuid])).toBe(20);
});

test('it goes through glTF whole, with no warning', async () => {
  stubFileClasses();
  const warn = vi.spyOn(console, 'warn');
  const path = new WaypointPath(seeded(2).roughWalk(6), { closed: true });
  const tube = new SweepGeometry(path, { shape: circle(1), tolerance: 0.05 }).setRange(-3, 5).setRange();
  const file = await new GLTFExporter().parseAsync(new Mesh(tube), { binary: true });
  const [{ geometry }] = (await new GLTFLoader().parseAsync(file, '')).scene.children;
  expect([areaOf(geometry), warn.mock.calls]).toEqual([areaOf(tube), []]);
  expect(geometry.attributes.uv.array).toEqual(tube.attributes.uv.array);
  warn.mockRestore();
});

test.each([
  [{ width: 0 }, RangeError, 'width is 0'],
  [{ width: NaN }, RangeError, 'width is NaN'],
  [{ width: '4' }, TypeError, 'a number or an array of numbers'],
  [{ width: [1, 2, 3] }, RangeError, '2, one for each waypoint'],
  [{ width: [1, -2] }, RangeError, 'width[1] is -2'],
  [{ width: [0, 0] }, RangeError, 'the greatest width is 0'],
  [{ shape: 'round' }, TypeError, 'a Shape or an array of points'],
  [{ shape: new Shape() }, RangeError, 'different points in shape is 0'],
  [
    {
      shape: [
        [1, 1],
        [1, 1],
      ],
    },
    RangeError,
    'different points in shape is 1',
  ],
  [
    {
      shape: [
        [0, 0],
        [1, NaN],
      ],
    },
    RangeError,
    'shape[1].y is NaN',
  ],
  [
    {
      shape: [
        [0, 0, 0],
        [1, 0, 1],
      ],
    },
    TypeError,
    'shape[0] is an array of 3',
  ],
  [{ tolerance: 0 }, RangeError, 'tolerance is 0'],
  [{ radius: 1 }, TypeError, '"radius"'],
])('%j is refused, and changes nothing', (options, kind, message) => {
  expect(() => new SweepGeometry(alongX(0, 10), options)).toThrow(kind);
  const road = new SweepGeometry(alongX(0, 10), { width: 2 });
  expect(() => road.update(options)).toThrow(message);
  road.update({});
  expect(areaOf(road)).toBe(20);
});
