import { Object3D, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, test } from 'vitest';
import { leastGapOf, levelDistances, trianglesOf } from '../../support/bruteForce.js';
import { floorPlan, hall, hatch, slab, wall } from '../../support/floorPlans.js';
import { seeded } from '../../support/random.js';
import { tightestRadius, tourOf } from '../../support/tours.js';

const clearance = 0.3;
const inHall = new Obstacles(hall());
const [south, north] = [
  [8, 1.6, 4],
  [9, 1.6, 16],
];

/** Routes, checks the result by brute force, and returns its path. */
function clearPath(model, waypoints, options = {}) {
  const path = new WaypointPath(new Obstacles(model).route(waypoints, { clearance, ...options }), options);
  expect(leastGapOf(trianglesOf(model), path, 0.02)).toBeGreaterThan(clearance - 1e-6);
  return path;
}

describe('it is clear all along', () => {
  test.each([
    [1, {}],
    [2, { natural: true }],
    [3, { closed: true }],
    [4, { closed: true, natural: true }],
    [5, { alpha: 0 }],
    [6, { tension: 1 }],
    [7, { tension: -1, bias: 0.5 }],
  ])('on floor plan %i with %j, and keeps the given waypoints', (seed, options) => {
    const { model, viewpoint } = floorPlan(seed, { rooms: 3 });
    const given = Array.from({ length: 4 }, (_, i) => ({ position: viewpoint(), name: `${i}`, fov: 40 + i }));
    const { waypoints } = clearPath(model, given, options);
    expect(waypoints.length).toBeGreaterThan(4);
    expect(waypoints.filter(({ name }) => name)).toEqual(given);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])('through a tilted hatch with just a third to spare, seed %i', (seed) => {
    const random = seeded(seed);
    const model = hatch(random.between(-3, 3), random.between(-3, 3), (4 / 3) * clearance);
    model.quaternion.copy(random.rotation());
    clearPath(
      model,
      [-1, 1].map((side) => model.localToWorld(random.point(3).setZ(side * random.between(0.5, 3)))),
    );
  });

  test('in a mirrored model far from the origin', () => {
    const { model, viewpoint } = floorPlan(8, { rooms: 3 });
    model.position.set(5e6, 300, -4e6);
    model.scale.set(-1.5, 1, 1);
    expect(
      clearPath(
        model,
        [0, 1, 2].map(() => model.localToWorld(viewpoint())),
      ).waypoints.length,
    ).toBeGreaterThan(3);
  });

  test('between waypoints that are just the clearance from the floor or a wall', () => {
    clearPath(hall({ thickness: 0 }), [
      [8, clearance, 4],
      [9, clearance, 16],
    ]);
    clearPath(hall({ thickness: 0 }), [
      [8, 1.6, 9.6999],
      [9, 1.6, 10.3001],
      [3, 1.6, 14],
    ]);
  });

  test('where only the bulge of the curve is too near', () => {
    const model = wall([-5, 5.5], [15, 5.5]);
    expect(
      clearPath(model, [
        [0, 1, -5],
        [0, 1, 5],
        [10, 1, 5],
        [10, 1, -5],
      ]).waypoints.length,
    ).toBeGreaterThan(4);
  });
});

describe('it is good to watch', () => {
  test.each([
    [0.3, false],
    [0.3, true],
    [0.1, false],
  ])('level through the middle of a door, at a clearance of %d, natural: %s', (clearance, natural) => {
    const path = new WaypointPath(inHall.route([south, north], { clearance, natural }), { natural });
    const points = path.getSpacedPoints(1000);
    expect(Math.max(...points.map(({ y }) => Math.abs(y - 1.6)))).toBeLessThan(1e-6);
    expect(Math.abs(points.find(({ z }) => z > 10).x - 13)).toBeLessThan(0.12);
    expect(path.waypoints.length).toBeLessThanOrEqual(5);
    expect(tightestRadius(path)).toBeGreaterThan(0.7);
  });

  test('level means across `up`', () => {
    const model = hall().rotateX(Math.PI / 2);
    const path = clearPath(
      model,
      [
        [8, -4, 1.6],
        [9, -16, 1.6],
      ],
      { up: [0, 0, 1] },
    );
    expect(path.getBounds().max.z).toBeCloseTo(1.6, 6);
  });

  test('over the wall, if the door is more than twice as far', () => {
    expect(
      clearPath(hall(), [
        [7, 1.6, 9],
        [7, 1.6, 11],
      ]).getBounds().max.y,
    ).toBeGreaterThan(3.3);
  });

  test.each([1, 2, 3])('within a fifth of the shortest, with no hooks, on floor plan %i', (seed) => {
    const { model, viewpoint } = floorPlan(seed, { rooms: 3 });
    const obstacles = new Obstacles(model);
    const start = viewpoint();
    const shortestTo = levelDistances((point) => obstacles.getGap(point) >= clearance, 15, start);
    for (const end of Array.from({ length: 8 }, viewpoint)) {
      const path = new WaypointPath(obstacles.route([start, end], { clearance }));
      expect(path.length).toBeLessThan(1.2 * shortestTo(end) + 0.1);
      expect(path.waypoints.length).toBeLessThan(4 + path.length / 2);
      expect(tightestRadius(path)).toBeGreaterThan(clearance);
    }
  });

  test('there and back through one door is a loop at each end, not a cusp', () => {
    expect(tightestRadius(clearPath(hall(), [south, north], { closed: true, natural: true }))).toBeGreaterThan(0.4);
  });

  test('a long detour faces ahead, and a sidestep keeps its aim', () => {
    const aimed = (...positions) => positions.map((position) => ({ position, lookAt: [0, 0, 0] }));
    const aimsOf = (waypoints) => new Set(waypoints.slice(1, -1).map(({ lookAt }) => lookAt));
    const pillar = new Obstacles([slab(20), wall([8.3, 10], [8.7, 10], { thickness: 0.4 })]);
    const { camera, follower } = tourOf(inHall.route(aimed(south, north), { clearance }));
    while (camera.position.z < 10) follower.update(1 / 60);
    const onward = follower.path.getPointAtDistance(follower.distance + 3).sub(camera.position);
    expect(camera.getWorldDirection(new Vector3()).angleTo(onward)).toBeLessThan(0.35);
    expect(aimsOf(pillar.route(aimed(south, north), { clearance }))).toEqual(new Set([undefined]));
    expect(aimsOf(inHall.route([south, north], { clearance }))).toEqual(new Set([undefined]));
  });
});

describe('what is given stays', () => {
  test('a clear path, a cut, one waypoint and none come back unchanged', () => {
    for (const given of [[south, [3, 2, 3], [12, 1, 2]], [south, { position: north, cut: true }], [south], []])
      expect(inHall.route(given, { clearance })).toEqual(new WaypointPath(given).waypoints);
  });

  test('the same input gives the same path', () => {
    expect(inHall.route([south, north])).toEqual(new Obstacles(hall()).route([south, north]));
  });

  test.each([
    ['times', [{ time: 10, hold: 1 }, { time: 17 }, { time: 30 }], false],
    ['durations', [{}, { duration: 7, hold: 2 }, { duration: 3 }], false],
    ['a duration between times', [{ time: 0 }, { duration: 7 }, { time: 12 }], false],
    ['a closing duration', [{ duration: 5 }, { duration: 7 }], true],
    ['a closing time', [{ time: 0 }, { time: 7 }, { time: 20 }], true],
  ])('timed legs keep their times: %s', (_, timing, closed) => {
    const given = timing.map((fields, i) => ({ ...fields, position: i === 1 ? north : south, name: `${i}` }));
    const timesOf = (waypoints) => {
      const follower = new PathFollower(new Object3D(), new WaypointPath(waypoints, { closed }));
      return [follower.duration, follower.getWaypointTime(waypoints.findIndex(({ name }) => name === '1'))];
    };
    expect(timesOf(inHall.route(given, { clearance, closed }))).toEqual(
      timesOf(given).map((time) => expect.closeTo(time, 6)),
    );
  });
});

describe('errors name the cause', () => {
  test('a waypoint that is too near', () => {
    const given = [south, { position: [8, 1.6, 9.7], name: 'niche' }];
    expect(() => inHall.route(given, { clearance })).toThrow('waypoint 1 ("niche") is 0.2 from an obstacle');
    expect(() => inHall.route([[8, 0, 4], north])).toThrow('waypoint 0 is on an obstacle');
  });

  test('a room with no door, and a hatch that is too small', () => {
    const sealed = new Obstacles(floorPlan(1, { rooms: 2, sealed: true }).model);
    const given = [new Vector3(1, 1.6, 1), new Vector3(4, 1.6, 1), new Vector3(9, 1.6, 9)];
    expect(() => sealed.route(given, { clearance })).toThrow('waypoints 1 and 2: there is no way');
    expect(() =>
      new Obstacles(hatch(1, 1, 0.58)).route(
        [
          [0, 0, -2],
          [0, 0, 2],
        ],
        { clearance: 0.6 },
      ),
    ).toThrow('there is no way');
  });

  test('a handle that points through a wall', () => {
    const given = [{ position: [8, 1.6, 9], handleOut: [0, 0, 9] }, [2, 1.6, 5]];
    expect(() => inHall.route(given, { clearance })).toThrow(/waypoints 0 and 1: .* handles/);
  });

  test('bad options', () => {
    expect(() => inHall.route([south], { clearance: -1 })).toThrow(/clearance is -1/);
    expect(() => inHall.route([south], { clearence: 1 })).toThrow(/"clearence"/);
  });
});
