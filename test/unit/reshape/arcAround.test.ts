import { Object3D, Vector3 } from 'three';
import { arcAround, PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { axisOf, DEGREE, expectPoint } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';

test.each([1, 2, 3])('a leg is the shorter arc of a great circle (seed %i)', (seed) => {
  const { point } = seeded(seed);
  const [center, a, b] = [point(50), point().setLength(7), point().setLength(7)];
  const path = new WaypointPath(arcAround([a.clone().add(center), b.clone().add(center)], center));
  expect(path.length).toBeCloseTo(7 * a.angleTo(b), 4);
  for (const along of path.getSpacedPoints(50)) expect(along.distanceTo(center)).toBeCloseTo(7, 4);
});

test('the distance blends evenly from one end to the other', () => {
  for (const { x, y, z } of new WaypointPath(
    arcAround(
      [
        [2, 0, 0],
        [0, 0, 6],
      ],
      [0, 0, 0],
    ),
  ).getSpacedPoints(30))
    expect(Math.hypot(x, y, z)).toBeCloseTo(2 + (8 * Math.atan2(z, x)) / Math.PI, 2);
});

test('the top of a flight is no corner, and is not overshot', () => {
  const path = new WaypointPath(arcAround([[10, 0, 0], { position: [9, 9, 0], name: 'top' }, [0, 10, 0]], [0, 0, 0]));
  const top = path.waypoints.find(({ name }) => name === 'top');
  expect(top.handleIn.angleTo(top.handleOut)).toBeCloseTo(Math.PI, 5);
  expect(Math.max(...path.getSpacedPoints(200).map((point) => point.length()))).toBeCloseTo(9 * Math.SQRT2, 4);
});

test('two opposite waypoints, closed, make one level orbit', () => {
  const path = new WaypointPath(
    arcAround(
      [
        [5, 0, 0],
        [-5, 0, 0],
      ],
      [0, 0, 0],
      { closed: true },
    ),
    { closed: true },
  );
  expect(path.length).toBeCloseTo(10 * Math.PI, 4);
  expectPoint(path.getBounds().getSize(new Vector3()), [10, 0, 10], 1e-4);
});

test('a leg straight out from the centre is straight', () => {
  expect(
    new WaypointPath(
      arcAround(
        [
          [1, 1, 0],
          [4, 4, 0],
        ],
        [0, 0, 0],
      ),
    ).length,
  ).toBeCloseTo(3 * Math.SQRT2, 6);
});

test('upright keeps a follower’s top away from the centre, over the pole and underneath', () => {
  const orbit = arcAround(
    [
      [5, 0, 0],
      [-3, 4, 0],
      [-3, -4, 0],
    ],
    [0, 0, 0],
    { closed: true, upright: true },
  );
  const follower = new PathFollower(new Object3D(), new WaypointPath(orbit, { closed: true }));
  for (let time = 0.05; time < 10; time += 0.1) {
    const { position, quaternion } = follower.getPoseAt(time);
    expect(axisOf(quaternion, 0, 1, 0).angleTo(position)).toBeLessThan(1e-3);
  }
});

test.each([0, 1, 2, 3, 4, 5])('upright holds within 0.1° where a flight changes course (seed %i)', (seed) => {
  const { point } = seeded(seed);
  const fixed = [new Vector3(1, 0.1, 0), new Vector3(0, 1, 0.2), new Vector3(-1, 0.3, 1)];
  const cities = (seed ? [point(), point(), point(), point()] : fixed).map((city) => city.setLength(210));
  const closed = seed > 3;
  const path = new WaypointPath(arcAround(cities, [0, 0, 0], { closed, upright: true }), { closed });
  const follower = new PathFollower(new Object3D(), path);
  const errors = Array.from({ length: 2000 }, (_, step) => {
    const { position, quaternion } = follower.getPoseAt((step * follower.duration) / 2000);
    return axisOf(quaternion, 0, 1, 0).angleTo(position);
  });
  expect(Math.max(...errors) / DEGREE).toBeLessThan(0.1);
});

test('a leg keeps its duration, and its ends their fields', () => {
  const arc = arcAround([[5, 0, 0], { position: [-4, 0, 3], duration: 8, name: 'far', fov: 30 }], [0, 0, 0]);
  expect(arc.at(-1)).toMatchObject({ position: new Vector3(-4, 0, 3), name: 'far', fov: 30 });
  expect(new PathFollower(new Object3D(), new WaypointPath(arc)).duration).toBeCloseTo(8, 9);
});

test('a waypoint at the centre, or no centre, is refused', () => {
  expect(() =>
    arcAround(
      [
        [1, 0, 0],
        [0, 2, 0],
      ],
      [0, 2, 0],
    ),
  ).toThrow('waypoint 1: position is at center');
  expect(() => arcAround([[1, 0, 0]])).toThrow(/^center is undefined/);
});
