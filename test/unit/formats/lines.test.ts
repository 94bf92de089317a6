import { BufferGeometry, Group, Line, LineLoop, LineSegments, Mesh, Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { parsePath, waypointsFromLine } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/random.js';
import { pointsOf, routeText } from './routeSupport.js';

const LOOP = [
  [4, 1, 0],
  [0, 1.5, -4],
  [-4, 1, 0],
  [0, 0.5, 4],
];
const geometryOf = (points) => new BufferGeometry().setFromPoints(points.map((point) => new Vector3(...point)));
const along = (line) => pointsOf({ waypoints: waypointsFromLine(line) });

describe('OBJ', () => {
  test('segments in any order make a loop, and each object is a route', () => {
    const file = parsePath(routeText('curve.obj'));
    expect(pointsOf(file)).toEqual(LOOP);
    expect(file).toMatchObject({ format: 'obj', closed: true, names: ['Loop', 'Stub'], up: 'y' });
    expect(pointsOf(parsePath(routeText('curve.obj'), { pick: 1 }))).toEqual([
      [0, 0, 0],
      [1, 0, 0],
    ]);
  });

  test('one line may have many vertices, and vertices alone are read in order', () => {
    const vertices = LOOP.map((point) => `v ${point.join(' ')}\n`).join('');
    expect(pointsOf(parsePath(`${vertices}l 3/1 1/2 2/3`))).toEqual([LOOP[2], LOOP[0], LOOP[1]]);
    expect(pointsOf(parsePath(vertices))).toEqual(LOOP);
    expect(pointsOf(parsePath(vertices, { up: 'z' }))[1]).toEqual([0, -4, -1.5]);
  });
});

describe('waypointsFromLine', () => {
  test('gives world positions, within the range that is drawn', () => {
    const line = new Line(geometryOf(LOOP));
    new Group().translateX(10).add(line);
    line.geometry.setDrawRange(1, 2);
    expect(along(line)).toEqual([
      [10, 1.5, -4],
      [6, 1, 0],
    ]);
  });

  test('a loop repeats its first point', () => {
    const loaded = new OBJLoader().parse(routeText('curve.obj')).children[0];
    expect(along(loaded)).toEqual([LOOP[2], LOOP[3], LOOP[0], LOOP[1], LOOP[2]]);
    expect(along(new LineLoop(geometryOf(LOOP)))).toEqual([...LOOP, LOOP[0]]);
  });

  test.each([1, 2, 3])('joins shuffled segments, some of them backwards, the way that most run (seed %i)', (seed) => {
    const { unit, roughWalk } = seeded(seed);
    const points = roughWalk(40).map((point) => point.toArray().map(Math.fround));
    const pairs = points.slice(1).map((_, i) => ({ ends: i % 4 ? [i, i + 1] : [i + 1, i], order: unit() }));
    const indexed = geometryOf(points).setIndex(pairs.sort((a, b) => a.order - b.order).flatMap(({ ends }) => ends));
    for (const geometry of [indexed, indexed.toNonIndexed()]) expect(along(new LineSegments(geometry))).toEqual(points);
  });

  test('refuses a mesh, an empty line and one with a gap', () => {
    expect(() => along(new Mesh())).toThrow(/must be a Line/);
    expect(() => along(new Line())).toThrow(/empty/);
    expect(() => along(new LineSegments(geometryOf(LOOP)))).toThrow(/2 pieces/);
  });
});

test('a backslash carries an OBJ statement on, and an error names the line where that starts', () => {
  const text = 'v 0 0 0 # from C:\\\nv 1 \\\r\n 2 3\nv 4 5 6\nl 3 \\\n2\\\n1';
  expect(pointsOf(parsePath(text)).flat()).toEqual([4, 5, 6, 1, 2, 3, 0, 0, 0]);
  expect(() => parsePath(`${text}0`)).toThrow('line 5: a vertex is 10');
});
