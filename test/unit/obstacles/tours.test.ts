import { Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, test } from 'vitest';
import { block, hall, house } from '../../support/floorPlans.js';
import { peakTurnRate, tightestRadius, viewsOf } from '../../support/tours.js';
import { cameraAt, direct, land } from '../director/stage.js';

const clearance = 0.3;

describe.each([false, true])('tours of houses, natural: %s', (natural) => {
  test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])('turn and bend gently, seed %i', (seed) => {
    const { model, viewpoint } = house(seed, { furnished: seed % 2 === 1 });
    const [obstacles, views, shape] = [new Obstacles(model), viewsOf(seed, viewpoint), { natural, closed: seed > 6 }];
    const waypoints = obstacles.route(views, { clearance, ...shape });
    const path = new WaypointPath(waypoints, shape);
    expect(obstacles.getClearance(path).gap).toBeGreaterThan(0.999 * clearance);
    expect(peakTurnRate(waypoints, shape)).toBeLessThan(Math.max(90, 1.1 * peakTurnRate(views, shape)));
    expect(tightestRadius(path)).toBeGreaterThan(clearance);
  });
});

test.each([
  ['a cupboard cramps a hairpin', [30247, 30299, 30405]],
  ['a bend is only just too tight', [30928, 61685, 61885]],
  ['it passes close by the subject of two views', [20243, 30245, 30840, 30954, 72975, 92780, 302199]],
  ['it straightens a leg with a wide turn', [30720, 30780, 60245, 62345, 72460, 71080]],
  ['a view looks at a place on its way', [30210, 30213]],
])('a tour stays gentle where %s', (_, seeds) => {
  for (const seed of seeds) {
    const { model, viewpoint } = house(seed, { furnished: seed % 2 === 1 });
    const shape = { natural: seed % 4 < 2, closed: seed % 5 === 0 };
    const waypoints = new Obstacles(model).route(viewsOf(seed, viewpoint), { clearance, ...shape });
    expect(peakTurnRate(waypoints, shape), `seed ${seed}`).toBeLessThan(90);
    expect(tightestRadius(new WaypointPath(waypoints, shape)), `seed ${seed}`).toBeGreaterThan(clearance);
  }
});

test('a detour close round a subject keeps it in the middle of the view', () => {
  const views = [-3, 3].map((x) => ({ position: [10 + x, 1.6, 5.1], lookAt: [10, 1.6, 5] }));
  const waypoints = new Obstacles(hall().add(block([10, 5], [0.6, 6, 0.6]))).route(views, { clearance });
  expect(waypoints.length).toBeGreaterThan(2);
  expect(waypoints.filter(({ lookAt }) => lookAt)).toHaveLength(2);
});

test('a gentle pan stays gentle between pillars and through a door', () => {
  const pillars = [5, 7].flatMap((z) => [11, 12.6, 14.2].map((x) => block([x + z / 10, z], [0.5, 2, 0.5])));
  const views = [
    { position: [11, 1.6, 2], lookAt: [11, 1.6, 20] },
    { position: [12.4, 1.6, 8.6], lookAt: [16, 1.6, 26] },
    { position: [12, 1.6, 15], lookAt: [20, 1.6, 31] },
  ];
  const waypoints = new Obstacles(hall().add(...pillars)).route(views, { clearance });
  expect(waypoints.length).toBeGreaterThan(4);
  expect(peakTurnRate(views)).toBeLessThan(8);
  expect(peakTurnRate(waypoints)).toBeLessThan(10);
});

test('doubling back at a hold is a loop too', () => {
  const there = { position: [9, 1.6, 16], hold: 2 };
  const waypoints = new Obstacles(hall()).route([[8, 1.6, 4], there, [7, 1.6, 4]], { clearance });
  expect(tightestRadius(new WaypointPath(waypoints))).toBeGreaterThan(clearance);
});

test('views that double back get a loop though nothing is in their way, and a wider turn stays as it is', () => {
  const obstacles = new Obstacles(hall());
  const viewsTo = (x) =>
    [
      [4, 1.6, 2],
      [5, 1.6, 7],
      [x, 1.6, 2],
    ].map((position) => ({ position, lookAt: [5, 1, 30] }));
  expect(obstacles.getClearance(viewsTo(4.5)).gap).toBeGreaterThan(clearance);
  expect(tightestRadius(new WaypointPath(viewsTo(4.5)))).toBeLessThan(clearance / 2);
  expect(tightestRadius(new WaypointPath(obstacles.route(viewsTo(4.5), { clearance })))).toBeGreaterThan(clearance);
  expect(obstacles.route(viewsTo(14), { clearance })).toEqual(new WaypointPath(viewsTo(14)).waypoints);
});

test.each([false, true])('a view just inside a door is reached by a loop into the room, natural: %s', (natural) => {
  for (const x of [12.4, 12.7, 13, 13.3, 13.6])
    for (const z of [10.7, 10.9, 11.2]) {
      const tour = [[11, 1.6, 4], { position: [x, 1.6, z], hold: 2 }, [15, 1.6, 4]];
      const waypoints = new Obstacles(hall({ width: 0.9 })).route(tour, { clearance, natural });
      expect(tightestRadius(new WaypointPath(waypoints, { natural })), `${x}, ${z}`).toBeGreaterThan(clearance);
    }
});

test('a hairpin on a natural spline is opened, though that swings a long span at the door', () => {
  const obstacles = new Obstacles(house(6126).model);
  const views = [
    [13.51, 1.6, 3.97],
    [6.9, 1.6, 4.16],
    [8.88, 1.6, 2.91],
  ];
  const path = new WaypointPath(obstacles.route(views, { clearance, natural: true }), { natural: true });
  expect(tightestRadius(path)).toBeGreaterThan(clearance);
  expect(obstacles.getClearance(path).gap).toBeGreaterThan(0.999 * clearance);
});

test.each([0, 1, 2, 3, 4, 5])(
  'a flight through a house turns gently at a walking pace, and by default takes as long as a clear one, seed %i',
  (seed) => {
    const { model, viewpoint } = house(seed, { furnished: true });
    const avoid = new Obstacles(model);
    const [from, to] = viewsOf(seed, viewpoint, 5);
    const fly = (view, options) => {
      const { camera, director } = direct(cameraAt(from.position.toArray(), from.lookAt));
      const last = camera.clone();
      const seen = { length: 0, turn: 0 };
      director.flyTo({ position: view.position, lookAt: view.lookAt }, options);
      const seconds = land(director, () => {
        seen.length += camera.position.distanceTo(last.position);
        seen.turn = Math.max(seen.turn, camera.quaternion.angleTo(last.quaternion));
        last.copy(camera);
      });
      return { ...seen, seconds };
    };
    expect(fly(to, { avoid, speed: 1.5 }).turn * 60).toBeLessThan(Math.PI / 2);

    const routed = fly(to, { avoid });
    const shift = new Vector3()
      .subVectors(to.position, from.position)
      .setLength(routed.length)
      .add(from.position)
      .sub(to.position);
    const clear = fly({ position: to.position.clone().add(shift), lookAt: to.lookAt.clone().add(shift) }, {});
    expect(routed.seconds / clear.seconds).toBeGreaterThan(0.7);
    expect(routed.seconds / clear.seconds).toBeLessThan(1.4);
  },
);

test.each([1, 3, 13, 15, 20])(
  'a closed tour is the same if its first point is repeated at the end, seed %i',
  (seed) => {
    const { model, viewpoint } = house(seed, { furnished: seed % 2 === 1 });
    const [obstacles, views] = [new Obstacles(model), viewsOf(seed, viewpoint)];
    const options = { clearance, closed: true, natural: seed % 4 < 2 };
    const lap = obstacles.route(views, options);
    for (const repeat of [views[0], { position: views[0].position }])
      expect(obstacles.route([...views, repeat], options)).toEqual([...lap, repeat]);
  },
);

test('a repeat of the first point may be off by rounding', () => {
  const obstacles = new Obstacles(block([2, -1], [0.5, 9, 4], -4));
  const lap = [new Vector3(), new Vector3(90, 0, 0), new Vector3(0, 0, 90)];
  const options = { clearance, closed: true };
  const repeated = obstacles.route([...lap, [1e-11, 0, 0]], options);
  expect(repeated.length).toBeGreaterThan(4);
  expect(repeated.slice(0, -1)).toEqual(obstacles.route(lap, options));
});
