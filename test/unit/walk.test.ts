import { Group, Mesh, PlaneGeometry, Raycaster, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { Floors } from 'three-path-follower/walk';
import { describe, expect, test } from 'vitest';
import { block, floorPlan, hall, house, slab, twoStoreys, wall } from '../support/floorPlans.js';
import { expectPoint } from '../support/geometry.js';
import { peakTurnRate, tightestRadius, viewsOf } from '../support/tours.js';
import { cameraAt, direct, land } from './director/stage.js';

const pointsOf = (waypoints, shape) => {
  const path = new WaypointPath(waypoints, shape);
  return path.getSpacedPoints(Math.ceil(20 * path.length));
};

/** How far a point is above whatever is below it, by three's own ray. */
function heightOf(point, model) {
  model.updateMatrixWorld();
  return new Raycaster(point, new Vector3(0, -1, 0)).intersectObject(model)[0].distance;
}

const upstairs = await Floors.from(twoStoreys());
const [DOWN, UP] = [new Vector3(8, 1.6, 2), new Vector3(8, 4.6, 8)];

describe('a route', () => {
  test.each([0, 1, 2, 3, 4, 5])('keeps indoors, off the furniture and calm, in house %i', async (seed) => {
    const { model, viewpoint, furniture } = house(seed, { furnished: true });
    const [views, shape] = [viewsOf(seed, viewpoint), { natural: seed % 2 === 0, closed: seed > 3 }];
    const floors = await Floors.from([model, slab(40, -0.01).translateX(-10).translateZ(-10)]);
    const waypoints = floors.route(views, shape);
    for (const point of pointsOf(waypoints, shape)) {
      expect(point.y).toBeCloseTo(1.6, 3);
      expect(Math.min(point.x, 15 - point.x, point.z, 10 - point.z)).toBeGreaterThan(0.3);
      expect(Math.min(...furniture.map((box) => box.distanceToPoint(point.clone().setY(0))))).toBeGreaterThan(0.2);
    }
    expect(floors.getClearance(new WaypointPath(waypoints, shape)).gap).toBeGreaterThan(0.2);
    expect(peakTurnRate(waypoints, shape)).toBeLessThan(Math.max(90, 1.1 * peakTurnRate(views, shape)));
    expect(waypoints.filter(({ name }) => name).map(({ name, hold }) => [name, hold])).toEqual(
      views.map(({ name }) => [name, 2]),
    );
  });

  test('goes by the door of a wall that a flight would go over', async () => {
    const points = pointsOf(
      (await Floors.from(hall())).route([
        [7, 1.6, 9],
        [7, 1.6, 11],
      ]),
    );
    expect(Math.abs(points.find(({ z }) => z > 10).x - 13)).toBeLessThan(0.35);
    expect(Math.max(...points.map(({ y }) => y))).toBeCloseTo(1.6, 3);
  });

  test.each([
    [false, false],
    [false, true],
    [true, false],
  ])('glides to another storey without bobbing, ramp: %s, natural: %s', async (ramp, natural) => {
    const model = twoStoreys({ ramp });
    const waypoints = (await Floors.from(model)).route([DOWN, UP], { natural });
    let highest = 0;
    for (const point of pointsOf(waypoints, { natural })) {
      const isNearStairs = point.x < 1.9 && point.z > 1.5 && point.z < 7.5;
      expect(Math.abs(heightOf(point, model) - 1.6)).toBeLessThan(isNearStairs ? 0.35 : 0.1);
      highest = Math.max(highest, point.y);
      expect(highest - point.y).toBeLessThan(0.08);
    }
    expect(highest).toBeGreaterThan(4.55);
    expect(tightestRadius(new WaypointPath(waypoints, { natural }))).toBeGreaterThan(0.25);
  });

  test('takes the stairs between two waypoints that are one above the other', () => {
    expect(new WaypointPath(upstairs.route([DOWN, DOWN.clone().setY(4.6)])).length).toBeGreaterThan(15);
  });

  test('crosses loose tiles with cracks between them, whichever way they face', async () => {
    const tiles = Array.from({ length: 36 }, (_, i) => {
      const tile = new PlaneGeometry(0.99, 0.99).rotateX(((i % 5 ? -1 : 1) * Math.PI) / 2);
      return new Mesh(tile.translate(i % 6, (i % 3) / 200, Math.floor(i / 6)));
    });
    const floors = await Floors.from([...tiles, wall([-1, 2.5], [4, 2.5])]);
    const points = pointsOf(
      floors.route([
        [0.5, 1.6, 0],
        [0.5, 1.6, 5],
      ]),
    );
    expect(Math.max(...points.map(({ x }) => x))).toBeGreaterThan(4.2);
    for (const { y } of points) expect(y).toBeCloseTo(1.6, 1);
  });

  test('finds its way along a level 200 long', async () => {
    const floor = new Mesh(new PlaneGeometry(200, 10).rotateX(-Math.PI / 2).translate(100, 0, 5));
    const walls = Array.from({ length: 9 }, (_, i) =>
      wall([20 + 20 * i, i % 2 ? 2 : 0], [20 + 20 * i, i % 2 ? 10 : 8]),
    );
    const floors = await Floors.from([floor, ...walls]);
    const path = new WaypointPath(
      floors.route([
        [2, 1.6, 5],
        [198, 1.6, 5],
      ]),
    );
    expect(path.length).toBeLessThan(215);
    expect(floors.getClearance(path).gap).toBeGreaterThan(0.25);
  });

  test("has no false wall where the mesh's first polygon meets the next tile", async () => {
    const corridor = new Mesh(new PlaneGeometry(14, 1).rotateX(-Math.PI / 2).translate(7, 0, 0.5));
    const waypoints = (await Floors.from(corridor)).route([
      [1, 1.6, 0.5],
      [13, 1.6, 0.5],
    ]);
    expect(new WaypointPath(waypoints).length).toBeCloseTo(12, 6);
  });

  test('keeps a gentle pan that has the way in sight', async () => {
    const posts = [4, 6, 8, 13].map((z, i) => block([12.6 + 0.7 * (i % 2), z], [0.6, 2, 0.6]));
    const views = [
      { position: [13, 1.6, 2], lookAt: [16, 1.6, 10] },
      { position: [13, 1.6, 17], lookAt: [10, 1.6, 25] },
    ];
    const waypoints = (await Floors.from(hall().add(...posts))).route(views);
    expect(waypoints.length).toBeGreaterThan(4);
    expect(peakTurnRate(waypoints)).toBeLessThan(1.1 * peakTurnRate(views));
  });

  test('is alike in centimetres with Z up, far from the origin', async () => {
    const model = new Group().add(twoStoreys()).rotateX(Math.PI / 2);
    model.scale.setScalar(100);
    model.position.set(5e6, -3e6, 1e4);
    model.updateMatrixWorld();
    const floors = await Floors.from(model, { eyeHeight: 160, up: [0, 0, 1] });
    const ends = [DOWN, UP].map((point) => model.localToWorld(point.clone()));
    const path = new WaypointPath(floors.route(ends), { up: [0, 0, 1] });
    expect(path.length / new WaypointPath(upstairs.route([DOWN, UP])).length / 100).toBeCloseTo(1, 1);
  });

  test('lifts a waypoint from the floor or lowers it from the air, and keeps cuts and turns on the spot', () => {
    const given = [
      [8, 0, 2],
      [8, 2.5, 2],
      [8, 3, 8],
      [8, 5.5, 5],
    ];
    const waypoints = upstairs.route(given.map((position, i) => ({ position, cut: i === 2, name: `${i}` })));
    const heights = waypoints.filter(({ name }) => name).map(({ position }) => +position.y.toFixed(3));
    expect(heights).toEqual([1.6, 1.6, 4.6, 4.6]);
    expect(new WaypointPath(waypoints).length).toBeCloseTo(3, 3);
    expect(upstairs.route([])).toEqual([]);
  });
});

describe('the nearest place', () => {
  test('is over a point on a floor, on its own storey', () => {
    expectPoint(upstairs.getNearest([8, 0, 2]), [8, 1.6, 2], 1e-6);
    expectPoint(upstairs.getNearest([8, 3, 2]), [8, 4.6, 2], 1e-6);
  });

  test.each([0.02, 0.1, 0.2])('is under a ceiling %f thick, and not on the roof', async (thickness) => {
    const floors = await Floors.from([slab(10), block([5, 5], [10, thickness, 10]).translateY(2.75)]);
    expectPoint(floors.getNearest([4, 2.75, 3]), [4, 1.6, 3], 1e-6);
  });

  test.each([0, 0.12])('is before a picture over a sideboard, and not behind its wall %f thick', async (thickness) => {
    const model = [slab(10), wall([0, 5], [8, 5], { thickness }), block([4, 5.4], [2, 0.8, 0.6])];
    expect((await Floors.from(model)).getNearest([4, 1.5, 5.002 + thickness / 2]).z).toBeGreaterThan(5.7);
  });

  test('is beside a desk or a wall, and at the edge for a point far off', async () => {
    const floors = await Floors.from([slab(10), block([5, 5], [2, 0.75, 1])]);
    const beside = floors.getNearest([5, 0.75, 5.3]);
    expect(beside.y).toBeCloseTo(1.6, 6);
    expect(beside.distanceTo(new Vector3(5, 1.6, 5.8))).toBeLessThan(0.1);
    expect(floors.getNearest([1e7, 0, 5]).distanceTo(new Vector3(9.7, 1.6, 5))).toBeLessThan(0.15);
  });
});

describe('a flight on floors', () => {
  function walk(view, from = cameraAt(DOWN.toArray(), new Vector3(8, 1.6, 9))) {
    const { camera, director } = direct(from);
    const last = camera.clone();
    const seen = { camera, stride: 0, turn: 0, gap: Infinity };
    director.flyTo(view, { avoid: upstairs });
    land(director, () => {
      seen.stride = Math.max(seen.stride, 60 * camera.position.distanceTo(last.position));
      seen.turn = Math.max(seen.turn, 60 * camera.quaternion.angleTo(last.quaternion));
      seen.gap = Math.min(seen.gap, upstairs.getGap(camera.position));
      last.copy(camera);
    });
    return seen;
  }

  test('walks upstairs, calmly, and ends facing the way that it went', () => {
    const { camera, stride, turn, gap } = walk([8, 3, 8]);
    expectPoint(camera.position, UP.toArray(), 1e-6);
    expect([stride < 2.5, turn < Math.PI / 2, gap > 0.2]).toEqual([true, true, true]);
    const facing = camera.getWorldDirection(new Vector3());
    expect(facing.z).toBeGreaterThan(0.8);
    expect(facing.y).toBeCloseTo(0, 6);
  });

  test('comes down from the air, and aims from where it stands', () => {
    const { camera, stride } = walk({ position: [3, 0, 8], lookAt: [3, 1.6, 10] }, cameraAt([8, 2.4, 2]));
    expect(stride).toBeLessThan(2.5);
    expectPoint(camera.getWorldDirection(new Vector3()), [0, 0, 1], 1e-6);
  });
});

describe('errors', () => {
  test('name a waypoint with no floor under it, or no way to it', async () => {
    const floors = await Floors.from([floorPlan(1, { rooms: 2, sealed: true }).model, block([1.2, 3.5], [2, 0.75, 2])]);
    const routeTo = (position) => () => floors.route([[1, 1.6, 1], { position, name: 'goal' }]);
    expect(routeTo([30, 1.6, 1])).toThrow('waypoint 1 ("goal") has no floor under it');
    expect(routeTo([1.2, 1.6, 3.5])).toThrow('waypoint 1 ("goal") has no floor under it');
    expect(routeTo([1, -2, 1])).toThrow('waypoint 1 ("goal") has no floor under it');
    expect(routeTo([9, 1.6, 9])).toThrow('waypoints 0 and 1 ("goal"): there is no way to walk');
  });

  test('name what is wrong with the scene or the options', async () => {
    await expect(Floors.from(new Group())).rejects.toThrow('no visible triangles');
    await expect(Floors.from(wall([0, 0], [5, 0]))).rejects.toThrow('no floor with room');
    await expect(Floors.from(slab(1e5))).rejects.toThrow('too large for a radius of 0.25');
    await expect(Floors.from(slab(5), { radius: 0 })).rejects.toThrow('radius');
    await expect(Floors.from(slab(5), { step: 1 })).rejects.toThrow('half of eyeHeight');
    await expect(Floors.from(slab(5), { height: 1 })).rejects.toThrow('height');
    await expect(Floors.from('scene')).rejects.toThrow('Object3D');
  });
});

test.each([0.01, 0.001])('a model at a scale of %d is walked as the real one is', async (scale) => {
  const model = twoStoreys();
  model.scale.setScalar(scale);
  const floors = await Floors.from(model, { eyeHeight: 1.6 * scale });
  const { length } = new WaypointPath(floors.route([DOWN, UP].map((eye) => eye.clone().multiplyScalar(scale))));
  expect(length / scale / new WaypointPath(upstairs.route([DOWN, UP])).length).toBeCloseTo(1, 1);
});
