import { Matrix4, Raycaster, SphereGeometry, Vector3 } from 'three';
import { PathInstances, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { play } from '../../support/follow.js';
import { axisOf, expectPoint } from '../../support/geometry.js';
import { alongX } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { batched, instanced, MESHES, poseOf } from './meshes.js';

const line = () => new WaypointPath(alongX(0, 50, 100));
const hitsAt = (mesh, x, z = 0) =>
  new Raycaster(new Vector3(x + 0.1, 9, z + 0.2), new Vector3(0, -1, 0))
    .intersectObject(mesh)
    .map((hit) => hit.instanceId ?? hit.batchId);

function arrivalsOf(crowd) {
  const arrivals = [];
  crowd.addEventListener('arrived', ({ index }) => arrivals.push(index));
  return arrivals;
}

describe.each(MESHES)('on an %s', (_, makeMesh) => {
  test('a spawned instance is in place at once, and the arrays that were read before still count', () => {
    const mesh = makeMesh(0, 4);
    const crowd = new PathInstances(mesh, line(), { speed: 2, lanes: [3, -3] });
    const { speeds } = crowd;
    const indices = [crowd.spawn(), crowd.spawn({ speed: -1 }), crowd.spawn({ distance: 30, offset: 7, height: 2 })];
    expect(indices).toEqual([0, 1, 2]);
    expect([hitsAt(mesh, 0, -3), hitsAt(mesh, 100, 3), hitsAt(mesh, 30, -7)]).toEqual([[0], [1], [2]]);
    speeds[2] = 10;
    crowd.update(1);
    for (const [index, point] of [
      [2, 0, -3],
      [99, 0, 3],
      [40, 2, -7],
    ].entries())
      expectPoint(poseOf(mesh, index).position, point, 1e-5);
  });

  test('a removed instance is not hit, the others keep their indices, and its slot is used again', () => {
    const mesh = makeMesh(3, 3);
    const crowd = new PathInstances(mesh, line(), { speed: 0 });
    crowd.distances.set([10, 20, 30]);
    mesh.setMatrixAt(1, new Matrix4().makeScale(4, 4, 4));
    crowd.update(0);
    expect([crowd.remove(1), crowd.remove(1)]).toEqual([true, false]);
    crowd.speeds[1] = NaN;
    crowd.update(1);
    expect([10, 20, 30, 0].map((x) => hitsAt(mesh, x))).toEqual([[0], [], [2], []]);
    expect(new Raycaster(new Vector3(20, 9, 0), new Vector3(0, -1, 0)).intersectObject(mesh)).toEqual([]);
    expect([0, 1, 2, 3, -1].map((index) => crowd.has(index))).toEqual([true, false, true, false, false]);
    expect(crowd.spawn({ distance: 60 })).toBe(1);
    expect(hitsAt(mesh, 60)).toEqual([1]);
    expectPoint(poseOf(mesh, 1).scale, [1, 1, 1], 1e-6);
  });

  test('a full mesh and a bad spawn are refused, and use no slot', () => {
    const crowd = new PathInstances(makeMesh(1, 2), line());
    expect(() => crowd.spawn({ speed: NaN })).toThrow(/speed is NaN/);
    expect(() => crowd.spawn({ lane: 1 })).toThrow(/"lane"/);
    expect(() => crowd.spawn({ geometry: 3 })).toThrow(/geometry is 3/);
    expect(() => crowd.remove(0.5)).toThrow(/index is 0.5/);
    expect(crowd.spawn()).toBe(1);
    expect(() => crowd.spawn()).toThrow(/full, at its capacity of 2/);
  });

  test.each([[[0]], [[2, -2]]])('in lanes %j, each instance arrives once and on time, whatever the steps', (lanes) => {
    const { between, unit } = seeded(4);
    const mesh = makeMesh(0, 60);
    const crowd = new PathInstances(mesh, line(), { loop: 'once', lanes });
    const due = new Map();
    let [now, arrivals] = [0, 0];
    crowd.addEventListener('arrived', ({ index }) => {
      expect(due.get(index)).toBeLessThanOrEqual(now + 1e-9);
      expect(poseOf(mesh, index).position.x).toBeCloseTo(crowd.speeds[index] > 0 ? 100 : 0, 4);
      due.delete(index);
      arrivals++;
    });
    for (let spawns = 1; spawns <= 2000; spawns++) {
      const speed = between(20, 200) * (unit() < 0.3 ? -1 : 1);
      due.set(crowd.spawn({ speed }), now + 100 / Math.abs(speed));
      const delta = spawns % 500 === 0 ? 1e4 : between(0, 0.2);
      now += delta;
      crowd.update(delta);
      expect(Math.min(...due.values())).toBeGreaterThan(now - 1e-9);
    }
    expect([arrivals, crowd.distances.length]).toEqual([2000, 60]);
  });

  test('a listener may remove, spawn and throw', () => {
    const crowd = new PathInstances(makeMesh(4, 4), line(), { loop: 'once' });
    const arrivals = arrivalsOf(crowd);
    crowd.addEventListener('arrived', ({ index }) => {
      if (index === 2) throw new Error('lost a life');
      if (index > 0) return;
      crowd.remove(1);
      crowd.remove(0);
      crowd.spawn();
    });
    expect(() => crowd.update(20)).toThrow('lost a life');
    crowd.update(0.1);
    expect(arrivals).toEqual([0, 2, 3]);
    expect([0, 1, 2, 3].map((index) => crowd.has(index))).toEqual([true, false, false, false]);
  });
});

test('a batch shows the geometry that a spawn names, and hides what is removed', () => {
  const mesh = batched(0, 1);
  const ball = mesh.addGeometry(new SphereGeometry(1, 3, 2));
  const crowd = new PathInstances(mesh, line());
  expect(mesh.getGeometryIdAt(crowd.spawn({ geometry: ball }))).toBe(ball);
  crowd.remove(0);
  expect(mesh.getVisibleAt(0)).toBe(false);
  expect([mesh.getGeometryIdAt(crowd.spawn()), mesh.getVisibleAt(0)]).toEqual([0, true]);
});

test('what is written for an instance that the mesh has just gained is kept', () => {
  for (const count of [0, 2]) {
    const mesh = instanced(count, 9);
    const crowd = new PathInstances(mesh, line());
    const early = { speeds: crowd.speeds, offsets: crowd.offsets, distances: crowd.distances };
    const index = mesh.count++;
    const arrays = count ? crowd : early;
    arrays.speeds[index] = 3;
    arrays.offsets[index] = 2;
    arrays.distances[index] = 0;
    crowd.update(1);
    expectPoint(poseOf(mesh, index).position, [3, 0, -2], 1e-6);
  }
});

test('a lap of a closed path arrives too, but a step back in time does not', () => {
  const path = new WaypointPath(
    [
      [0, 0, 0],
      [9, 0, 0],
      [9, 0, 9],
    ],
    { closed: true },
  );
  const crowd = new PathInstances(instanced(1), path, { loop: 'once', lanes: [0.1] });
  const arrivals = arrivalsOf(crowd);
  crowd.update(-0.01);
  play(crowd, 9);
  expect(arrivals).toEqual([]);
  play(crowd, 2);
  expect(arrivals).toEqual([0]);
});

test('options are live, and a bad one changes nothing', () => {
  const mesh = instanced(2);
  mesh.setMatrixAt(1, new Matrix4().makeScale(2, 3, 4));
  const crowd = new PathInstances(mesh, line());
  expect([crowd.speed, crowd.loop, crowd.forward.z]).toEqual([expect.closeTo(10), 'repeat', 1]);
  expect(() => crowd.set({ speed: 1, loop: 'pingpong' })).toThrow(/loop is "pingpong"/);
  expect(crowd.speeds[0]).toBeCloseTo(10);
  crowd.set({ speed: 2, lanes: [1, -1] }).forward = [1, 0, 0];
  crowd.speeds[1] = -2;
  crowd.update(1);
  expectPoint(poseOf(mesh, 1).position, [48, 0, 1], 1e-5);
  expectPoint(poseOf(mesh, 1).scale, [2, 3, 4], 1e-6);
  for (const [index, way] of [1, -1].entries()) {
    expectPoint(axisOf(poseOf(mesh, index).quaternion, 1, 0, 0), [way, 0, 0], 1e-6);
    expectPoint(axisOf(poseOf(mesh, index).quaternion, 0, 1, 0), [0, 1, 0], 1e-6);
  }
});
