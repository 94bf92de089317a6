import { Frustum, Matrix4, PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { PathInstances, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { play } from '../../support/follow.js';
import { axisOf, expectPoint, expectRotation } from '../../support/geometry.js';
import { alongX, betweenNeighbours, greatest, ring, sweep } from '../../support/measure.js';
import { batched, instanced, MESHES, poseOf } from './meshes.js';

const circle = () =>
  new WaypointPath(
    ring(16, (cos, sin) => [100 * cos, 0, 100 * sin]),
    { closed: true },
  );

describe.each(MESHES)('on an %s', (_, makeMesh) => {
  test("instances start evenly spread, and then ride the path's frames", () => {
    const [mesh, path] = [makeMesh(4), circle()];
    const crowd = new PathInstances(mesh, path, { speed: 7 });
    expect([...crowd.distances]).toEqual([0, 1, 2, 3].map((i) => expect.closeTo((i * path.length) / 4, 9)));
    crowd.speeds[1] = 0;
    crowd.distances[2] = -30;
    crowd.update(2);
    for (const [index, distance] of [14, path.length / 4, -16].entries()) {
      expectPoint(poseOf(mesh, index).position, path.getPointAtDistance(distance), 1e-4);
      expectRotation(poseOf(mesh, index).quaternion, path.getFrameAtDistance(distance), 1e-6);
    }
  });

  test('scales are kept without drift, mirrored or set later too', () => {
    const mesh = makeMesh(3);
    mesh.setMatrixAt(0, new Matrix4().makeScale(-2, 3, 0.5));
    const crowd = new PathInstances(mesh, circle());
    play(crowd, 100);
    mesh.setMatrixAt(1, new Matrix4().makeScale(4, 4, 4));
    crowd.update(0.1);
    for (const [index, scale] of [
      [-2, 3, 0.5],
      [4, 4, 4],
      [1, 1, 1],
    ].entries())
      expectPoint(poseOf(mesh, index).scale, scale, 1e-6);
  });

  test('culling and raycasts find an instance wherever it has got to', () => {
    const mesh = makeMesh(1);
    mesh.setMatrixAt(0, new Matrix4().makeScale(8, 8, 8));
    mesh.computeBoundingSphere();
    const crowd = new PathInstances(mesh, new WaypointPath(alongX(0, 500)), { speed: 499, lanes: [40] });
    crowd.update(1);
    const camera = new PerspectiveCamera(1, 1, 1, 100).translateX(502).translateY(50).translateZ(-43);
    camera.lookAt(502, 0, -43);
    camera.updateMatrixWorld();
    const frustum = new Frustum().setFromProjectionMatrix(
      camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
    );
    expect(frustum.intersectsObject(mesh)).toBe(true);
    expect(new Raycaster(camera.position, new Vector3(0, -1, 0)).intersectObject(mesh)[0].distance).toBeCloseTo(46, 3);
  });
});

describe('lanes', () => {
  // Its tightest corner has a radius of 6.2, so the inner lane there has one of under 1.
  const track = [
    [0, 0, 0],
    [90, 0, 0],
    [110, 0, 12],
    [96, 0, 30],
    [60, 0, 34],
    [45, 0, 52],
    [60, 0, 75],
    [20, 0, 90],
    [-20, 0, 60],
    [-24, 0, 20],
  ].map((point) => point.map((x) => 2 * x));
  const helix = sweep(4 * Math.PI, 24, (a) => [14 * Math.cos(a), (12 * a) / Math.PI, 14 * Math.sin(a)]);

  test.each([
    ['a track with tight corners', () => new WaypointPath(track, { closed: true })],
    [
      'a hilly, banked one',
      () =>
        new WaypointPath(
          track.map(([x, , z], i) => ({ position: [x, 4 * (i % 3), z], roll: 0.3 * (i % 2) })),
          { closed: true },
        ),
    ],
    ['a helix', () => new WaypointPath(helix)],
  ])('on %s each lane runs at its set speed in every frame', (_, makePath) => {
    const [mesh, path] = [instanced(4), makePath()];
    const crowd = new PathInstances(mesh, path, { speed: 12, lanes: [5.25, -5.25] });
    crowd.speeds.fill(-12, 2);
    const onLane = (distance, offset) =>
      axisOf(path.getFrameAtDistance(distance), offset, 0, 0).add(path.getPointAtDistance(distance));
    const errors = [];
    let last = [...crowd.distances];
    play(crowd, 45, 60, () => {
      crowd.distances.forEach((distance, index) => {
        const offset = crowd.offsets[index];
        const moved = distance - last[index];
        if (Math.abs(moved) > path.length / 2) return;
        const chords = betweenNeighbours(
          sweep(moved, 8, (part) => onLane(last[index] + part, offset)),
          (a, b) => a.distanceTo(b),
        );
        errors.push(Math.abs(chords.reduce((sum, chord) => sum + chord) / 0.2 - 1));
        expectPoint(poseOf(mesh, index).position, onLane(distance, offset), 1e-4);
      });
      last = [...crowd.distances];
    });
    expect(errors.length).toBeGreaterThan(10_000);
    expect(greatest(errors)).toBeLessThan(0.01);
  });

  test('one long step lands where many short ones do, and a huge one still lands', () => {
    const [stepped, leaping] = [0, 1].map(
      () => new PathInstances(instanced(2), new WaypointPath(track, { closed: true }), { speed: 12, lanes: [3, -3] }),
    );
    play(stepped, 100);
    leaping.update(100);
    expect([...leaping.distances]).toEqual([...stepped.distances].map((distance) => expect.closeTo(distance, 6)));
    leaping.update(1e15);
    expect(leaping.distances.every((distance) => distance >= 0 && distance <= leaping.path.length)).toBe(true);
  });

  test('each lane starts evenly spread, whatever the count', () => {
    const { distances, path } = new PathInstances(instanced(13), circle(), { lanes: [-3, -1, 1, 3] });
    for (const [lane, count] of [
      [0, 4],
      [3, 3],
    ]) {
      const gaps = betweenNeighbours(
        distances.filter((_, index) => index % 4 === lane),
        (a, b) => b - a,
      );
      expect([...gaps]).toEqual(Array(count - 1).fill(expect.closeTo(path.length / count, 9)));
    }
  });

  test('a positive offset is to the left, and a negative speed turns round', () => {
    const mesh = instanced(1);
    new PathInstances(mesh, new WaypointPath(alongX(0, 10)), { speed: -3, lanes: [2] }).update(1);
    expectPoint(poseOf(mesh, 0).position, [7, 0, -2], 1e-6);
    expectPoint(axisOf(poseOf(mesh, 0).quaternion, 0, 0, 1), [-1, 0, 0], 1e-6);
  });
});

test('a path edited in motion keeps each instance in its place', () => {
  const [mesh, path] = [instanced(3), new WaypointPath(alongX(0, 10, 20, 30))];
  const crowd = new PathInstances(mesh, path, { speed: 1 });
  crowd.update(2);
  path.insertWaypoint(0, [-50, 0, 0]).insertWaypoint(5, [90, 0, 0]).removeWaypoint(2);
  crowd.update(1);
  for (const index of [0, 1, 2]) expectPoint(poseOf(mesh, index).position, [3 + 10 * index, 0, 0], 1e-3);
});

test('a path that starts empty, and a mesh that gains or loses instances', () => {
  const [mesh, path] = [batched(2), new WaypointPath([])];
  const crowd = new PathInstances(mesh, path);
  path.setWaypoints(alongX(0, 10));
  crowd.update(1);
  expect([...crowd.distances]).toEqual([1, 6].map((distance) => expect.closeTo(distance, 9)));
  mesh.addInstance(0);
  mesh.deleteInstance(0);
  crowd.update(1);
  expectPoint(poseOf(mesh, 2).position, [6, 0, 0], 1e-6);
});

test('a bad number is named, and nothing moves', () => {
  const crowd = new PathInstances(instanced(3), circle(), { speed: 1 });
  const before = [...crowd.mesh.instanceMatrix.array];
  crowd.offsets[2] = NaN;
  expect(() => crowd.update(1)).toThrow(/offsets\[2\] is NaN/);
  expect(() => crowd.update(NaN)).toThrow(/delta is NaN/);
  expect([[...crowd.mesh.instanceMatrix.array], crowd.distances[0]]).toEqual([before, 0]);
  expect(() => new PathInstances({}, circle())).toThrow(/InstancedMesh or a BatchedMesh/);
  expect(() => new PathInstances(instanced(1), circle(), { lanes: 2 })).toThrow(/lanes is 2/);
});

test('a distance written, or an instance gained, just after an edit belongs to the new path', () => {
  const [mesh, path] = [instanced(4), new WaypointPath(alongX(0, 10))];
  mesh.count = 2;
  const crowd = new PathInstances(mesh, path);
  path.setWaypoint(1, [40, 0, 0]);
  mesh.count = 4;
  crowd.distances[0] = 25;
  crowd.update(0);
  expect([...crowd.distances]).toEqual([25, 20, 10, 30].map((distance) => expect.closeTo(distance, 9)));
});

test('a mirror set later stays on its own axis', () => {
  const mesh = instanced(1);
  const crowd = new PathInstances(
    mesh,
    new WaypointPath([
      [0, 0, 0],
      [0, 0, 10],
    ]),
  );
  mesh.setMatrixAt(0, new Matrix4().makeScale(1, 1, -1));
  play(crowd, 0.1);
  expect([0, 5, 10].map((element) => mesh.instanceMatrix.array[element])).toEqual([1, 1, -1]);
});
