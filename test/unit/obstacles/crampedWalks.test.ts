import { Group, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { Floors } from 'three-path-follower/walk';
import { expect, test } from 'vitest';
import { block, house, slab, wall } from '../../support/floorPlans.js';
import { peakTurnRate, tightestRadius, viewsOf } from '../../support/tours.js';

test.each([1, 2, 3, 4, 5, 6])('a closed walk with no views turns gently through its seam, seed %i', async (seed) => {
  const { model, viewpoint } = house(seed);
  const shape = { closed: true, natural: seed % 2 === 0 };
  const places = viewsOf(seed, viewpoint).map(({ position }) => position);
  expect(peakTurnRate((await Floors.from(model)).route(places, shape), shape)).toBeLessThan(90);
});

test('a natural lap of two views has a loop at each', () => {
  const shape = { closed: true, natural: true };
  const views = [5, 11].map((x) => ({ position: [x, 1.6, 10], lookAt: [8, 1, 40] }));
  const waypoints = new Obstacles(slab(20)).route(views, { clearance: 0.3, ...shape });
  expect(tightestRadius(new WaypointPath(waypoints, shape))).toBeGreaterThan(0.3);
});

test.each([0, 0.3, 0.6, 0.9, 1.2])('open stairs 0.75 wide can be climbed when they are turned by %d', async (angle) => {
  const treads = Array.from({ length: 10 }, (_, i) => block([4, 2 + 0.27 * i], [0.75, 0.19 * (i + 1), 0.27]));
  const model = new Group().add(slab(10), ...treads, block([4, 6.56], [4, 1.9, 4])).rotateY(angle);
  const ends = [new Vector3(4, 1.6, 1), new Vector3(4, 3.5, 7)].map((end) => end.applyQuaternion(model.quaternion));
  expect((await Floors.from(model)).route(ends).at(-1).position.y).toBeCloseTo(3.5, 3);
});

test('a walk goes round a bed, though its frame makes a step', async () => {
  const bed = [block([5, 5], [2.14, 0.28, 6]), block([5, 5], [2, 0.55, 5.86])];
  const floors = await Floors.from(new Group().add(slab(10), ...bed));
  const path = new WaypointPath(floors.route([2, 8].map((x) => [x, 1.6, 5])));
  expect(path.getBounds().max.y).toBeLessThan(1.65);
});

test('the nearest place that can be walked to is beside a large table, and not on it', async () => {
  const floors = await Floors.from(new Group().add(slab(10), block([5, 5], [3, 0.7, 3])));
  const [walker, click] = [new Vector3(1, 1.6, 1), new Vector3(4.5, 0.7, 5)];
  expect(floors.getNearest(click).y).toBeCloseTo(2.3, 3);
  const place = floors.getNearestFrom(walker, click);
  expect(place.y).toBeCloseTo(1.6, 3);
  expect(place.distanceTo(click)).toBeLessThan(1.8);
  expect(floors.route([walker, place]).at(-1).position.distanceTo(place)).toBeLessThan(1e-6);
});

test.each([2, 2.5, 3, 3.5])('a click deep in a wedge that is %d wide at its mouth can be walked to', async (mouth) => {
  const floors = await Floors.from(new Group().add(slab(10), wall([1, 1], [9, 1]), wall([1, 1], [9, 1 + mouth])));
  const walker = new Vector3(8, 1.6, 2);
  const place = floors.getNearestFrom(walker, [1.5, 0, 1.05]);
  expect(place.x).toBeLessThan(4.5);
  expect(floors.getClearance(floors.route([walker, place, walker])).gap).toBeGreaterThan(0.15);
});
