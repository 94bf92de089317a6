import { BufferAttribute } from 'three';
import { SweepGeometry, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { alongX, greatest, least, ring } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { areaOf, hitsAt, trianglesOf } from '../../support/surfaces.js';

const circuit = (closed) =>
  new WaypointPath(
    ring(5, (c, s) => [60 * c, 0, 30 * s]),
    { closed },
  );
const valuesOf = (geometry, read) => trianglesOf(geometry).flatMap(({ indices }) => indices.map(read));

test('a range starts and ends at the exact distances, for rays too', () => {
  const path = circuit(false);
  const trail = new SweepGeometry(path).setRange(12.3, 87.6);
  const vs = valuesOf(trail, (i) => trail.attributes.uv.getY(i));
  expect([least(vs), greatest(vs)]).toEqual([expect.closeTo(12.3, 4), expect.closeTo(87.6, 4)]);
  const hits = [12.29, 12.31, 87.59, 87.61]
    .map((d) => path.getPointAtDistance(d))
    .map(({ x, z }) => hitsAt(trail, x, z));
  expect(hits.map(({ length }) => length)).toEqual([0, 1, 1, 0]);
});

test.each([false, true])(
  'any run of ranges draws just those lengths, and uploads all that changed (closed: %s)',
  (closed) => {
    const path = circuit(closed);
    const { length } = path;
    const trail = new SweepGeometry(path);
    const whole = trianglesOf(trail);
    const { between } = seeded(5);
    const onCard = new Map();
    /** Takes in what a renderer would. */
    const render = (attribute) => {
      const copy = onCard.get(attribute) ?? attribute.array.slice();
      for (const { start, count } of attribute.updateRanges)
        copy.set(attribute.array.subarray(start, start + count), start);
      attribute.clearUpdateRanges();
      onCard.set(attribute, copy);
      expect(copy.join()).toBe(attribute.array.join());
    };
    for (let i = 0; i < 300; i++) {
      const from = between(-length, 2 * length);
      const to = from + [between(0, 0.5), between(0, length), length - between(0, 1)][i % 3];
      const onPath = (distance) => Math.min(Math.max(distance, 0), length);
      const drawn = closed ? to - from : onPath(to) - onPath(from);
      expect(Math.abs(areaOf(trail.setRange(from, to)) - drawn)).toBeLessThan(1e-3 * drawn + 1e-4);
      if (i % 2) [trail.index, ...Object.values(trail.attributes)].forEach(render);
    }
    expect(trianglesOf(trail.setRange()).filter((triangle) => triangle.getArea() > 0)).toHaveLength(whole.length);
  },
);

test('a trail that crosses the seam rebuilds nothing, and uploads only its ends', () => {
  const path = circuit(true);
  const trail = new SweepGeometry(path);
  const buffers = () => [trail.index, ...Object.values(trail.attributes)];
  const before = buffers();
  for (let distance = 0; distance < 3 * path.length; distance += 0.7) trail.setRange(distance - 20, distance);
  for (const [i, buffer] of buffers().entries()) expect(buffer).toBe(before[i]);
  expect(trail.attributes.position.updateRanges.map(({ count }) => count)).toEqual([12]);
  expect(areaOf(trail.setRange(path.length - 5, 5))).toBeCloseTo(10, 1);
});

test('a range may be empty, end at a cut, and outlasts an edit', () => {
  const path = new WaypointPath([...alongX(0, 10), { position: [50, 0, 0], cut: true }, [60, 0, 0]]);
  const trail = new SweepGeometry(path);
  const ranges = [
    [4, 4],
    [6, 2],
    [0, 10],
    [10, 12],
    [7, undefined],
  ];
  expect(ranges.map((range) => areaOf(trail.setRange(...range)))).toEqual([0, 0, 10, 2, 13]);
  path.setWaypoint(3, [70, 0, 0]);
  trail.update();
  expect(areaOf(trail)).toBe(23);
  expect(() => trail.setRange(0, NaN)).toThrow('to is NaN');
});

test("the ends follow the program's own attributes and transforms", () => {
  const trail = new SweepGeometry(alongX(0, 10)).translate(0, 5, 0);
  trail.setAttribute(
    'heat',
    new BufferAttribute(
      trail.attributes.uv.array.filter((_, i) => i % 2),
      1,
    ),
  );
  trail.setRange(2, 6);
  expect(new Set(valuesOf(trail, (i) => trail.attributes.heat.getX(i)))).toEqual(new Set([2, 6]));
  expect(hitsAt(trail, 5, 0.1)[0].point.y).toBe(5);
});
