import { Box3, Object3D, Vector3 } from 'three';
import { PathFollower, PathInstances, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { play } from '../../support/follow.js';
import { axisOf, DEGREE, expectPoint, expectRotation, turnBetween } from '../../support/geometry.js';
import { alongX, betweenNeighbours, greatest, least, ring, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { instanced, poseOf } from './meshes.js';

const SQUARE = [
  [0, 0, 0],
  [40, 0, 0],
  [40, 0, 40],
  [0, 0, 40],
];
const TRIANGLE = [
  [0, 0, 0],
  [60, 0, 0],
  [30, 0, 52],
];
const posesOf = (mesh) => Array.from({ length: mesh.count }, (_, index) => poseOf(mesh, index));

/** For each instance in each frame: how far it moved, the share of that which was forwards, and its turn. */
function watch(crowd, seconds) {
  const seen = { moves: [], forwards: [], turns: [] };
  let last = posesOf(crowd.mesh);
  play(crowd, seconds, 60, () => {
    last = posesOf(crowd.mesh).map((pose, index) => {
      const move = pose.position.clone().sub(last[index].position);
      seen.moves.push(move.length());
      seen.forwards.push(move.normalize().dot(axisOf(pose.quaternion, 0, 0, 1)));
      seen.turns.push(turnBetween(pose.quaternion, last[index].quaternion));
      return pose;
    });
  });
  return seen;
}

describe('at corners', () => {
  test.each([
    ['square', 1, 10, SQUARE],
    ['square', 0.7, 10, SQUARE],
    ['square', 1, 1, SQUARE],
    ['square', 0.9, -2, SQUARE],
    ['triangle', 1, 3, TRIANGLE],
  ])('on a %s at tension %d and speed %d, no lane jumps or runs backwards', (_, tension, speed, points) => {
    const path = new WaypointPath(points, { closed: true, tension });
    const crowd = new PathInstances(instanced(2), path, { speed, lanes: [1.75, -1.75] });
    crowd.distances.fill(-15 * Math.sign(speed));
    crowd.update(0);
    const { moves, forwards, turns } = watch(crowd, 30 / Math.abs(speed));
    expect(greatest(moves) / Math.abs(speed / 60)).toBeLessThan(1.01);
    // In the frame that takes an instance round the corner, its move is not straight.
    expect(moves.filter((move) => move < 0.99 * Math.abs(speed / 60)).length).toBeLessThanOrEqual(2);
    expect(least(forwards)).toBeGreaterThan(0);
    expect(greatest(turns)).toBeLessThan(6 * DEGREE);
  });

  test('an instance on the centre line turns as a follower does, and with no limit it snaps', () => {
    const path = new WaypointPath(SQUARE, { closed: true, tension: 1 });
    const crowd = new PathInstances(instanced(1), path, { speed: 8 });
    const follower = new PathFollower(new Object3D(), path, { speed: 8 });
    play(crowd, 8, 60, () => {
      follower.update(1 / 60);
      expectRotation(poseOf(crowd.mesh, 0).quaternion, follower.object.quaternion, 1e-3);
    });
    const snapping = new PathInstances(instanced(1), path, { speed: 7, turnSpeed: Infinity });
    expect(greatest(watch(snapping, 8).turns)).toBeCloseTo(Math.PI / 2, 5);
  });

  test('a much faster or wider newcomer makes no other instance jump', () => {
    const path = new WaypointPath(SQUARE, { closed: true, tension: 1 });
    const crowd = new PathInstances(instanced(1, 2), path, { speed: 0.5, lanes: [0.5] });
    crowd.distances[0] = 38.5;
    crowd.update(0.1);
    const before = poseOf(crowd.mesh, 0).quaternion;
    crowd.spawn({ speed: 30, offset: 3 });
    const { moves, turns } = watch(crowd, 0.6);
    expect(turnBetween(before, poseOf(crowd.mesh, 0).quaternion)).toBeGreaterThan(20 * DEGREE);
    expect(greatest(turns.filter((_, i) => i % 2 === 0))).toBeLessThan(2.5 * DEGREE);
    expect(greatest(moves.filter((_, i) => i % 2 === 0))).toBeLessThan(0.03);
  });
});

test('an oncoming instance that stops keeps its heading', () => {
  const crowd = new PathInstances(instanced(1), new WaypointPath(alongX(0, 10)), { speed: -1 });
  crowd.speeds[0] = 0;
  crowd.update(1);
  expectPoint(axisOf(poseOf(crowd.mesh, 0).quaternion, 0, 0, 1), [-1, 0, 0], 1e-6);
});

test('on a path that shrinks to a point, each instance keeps its heading', () => {
  const path = new WaypointPath(SQUARE, { closed: true });
  const crowd = new PathInstances(instanced(5), path, { lanes: [1] });
  crowd.speeds[2] = -1;
  crowd.update(0.3);
  const before = posesOf(crowd.mesh);
  for (const waypoints of [
    [
      [1, 2, 3],
      [1, 2, 3],
    ],
    [[4, 5, 6]],
  ]) {
    path.setWaypoints(waypoints);
    play(crowd, 0.1);
    posesOf(crowd.mesh).forEach(({ position, quaternion }, index) => {
      expectRotation(quaternion, before[index].quaternion, 1e-6);
      expectPoint(position.sub(axisOf(quaternion, index === 2 ? -1 : 1, 0, 0)), waypoints[0], 1e-5);
    });
  }
});

test('at a cut, lanes go on from the far side with no turn between', () => {
  const path = new WaypointPath([...alongX(0, 10), { position: [50, 0, 0], cut: true }, [50, 0, 10]]);
  const crowd = new PathInstances(instanced(300), path, { speed: 1, lanes: [1] });
  play(crowd, 0.5);
  posesOf(crowd.mesh).forEach(({ position }, index) => {
    const distance = (index / 15 + 0.5) % 20;
    expectPoint(position, distance < 10 ? [distance, 0, -1] : [51, 0, distance - 10], 1e-4);
  });
});

describe('a large crowd', () => {
  const { between, roughWalk } = seeded(7);
  const globe = ring(8, (cos, sin) => ({ position: [30 * cos, 30 * sin, 5 * cos * sin], up: [cos, sin, 0] }));
  const loop = sweep(2 * Math.PI, 8, (a) => [10 * Math.sin(a) + a, 10 - 10 * Math.cos(a), a]);

  /** Compares every instance with a lone follower that is put at the same distance. */
  function expectToRideAsAFollower(crowd) {
    const { mesh, path, speed } = crowd;
    const follower = new PathFollower(new Object3D(), path, { speed, orientation: 'path' });
    const size = path.getBounds(new Box3()).getSize(new Vector3()).length();
    const errors = posesOf(mesh).map(({ position, quaternion }, index) => {
      const pose = follower.getPoseAt(follower.getTimeAtDistance(crowd.distances[index]));
      return [position.distanceTo(pose.position) / size, turnBetween(quaternion, pose.quaternion) / DEGREE];
    });
    expect(greatest(errors.map(([gap]) => gap))).toBeLessThan(1e-5);
    expect(greatest(errors.map(([, angle]) => angle))).toBeLessThan(0.05);
  }

  test.each([
    ['a rough walk', roughWalk(20), {}],
    ['corners', roughWalk(12), { tension: 1, closed: true }],
    ['a banked road', ring(9, (c, s) => ({ position: [90 * c, between(0, 9), 50 * s], roll: between(-1, 1) })), {}],
    ['a globe', globe, { closed: true }],
    ['a loop', [[-30, 0, 0], ...loop, [40, 0, 7]], { natural: true }],
  ])('on %s rides within 1e-5 of the size and 0.05° of a follower', (_, waypoints, options) => {
    const crowd = new PathInstances(instanced(3000), new WaypointPath(waypoints, options), { speed: 5 });
    play(crowd, 1, 20);
    expectToRideAsAFollower(crowd);
  });

  test('is as close after every kind of edit', () => {
    const path = new WaypointPath(
      sweep(200, 20, (x) => [x, 0, between(-9, 9)]),
      { tension: 0.8 },
    );
    const crowd = new PathInstances(instanced(1000), path, { speed: 9 });
    for (let edit = 0; edit < 24; edit++) {
      play(crowd, 0.1);
      const index = Math.floor(between(0, path.waypoints.length));
      const point = path.waypoints[index].position.clone().add(new Vector3(between(-4, 4), 0, between(-4, 4)));
      if (edit % 3 === 0) path.setWaypoint(index, point);
      else if (edit % 3 === 1) path.insertWaypoint(index, point);
      else path.removeWaypoint(index);
      crowd.update(0.01);
      expectToRideAsAFollower(crowd);
    }
  });
});

test('a height is along the up of the frame', () => {
  const waypoints = alongX(0, 10).map((position) => ({ position, up: [0, 0, 1] }));
  const crowd = new PathInstances(instanced(1), new WaypointPath(waypoints), { speed: 2 });
  crowd.heights[0] = 3;
  crowd.update(1);
  expectPoint(poseOf(crowd.mesh, 0).position, [2, 0, 3], 1e-6);
});

describe('in a lane change', () => {
  const noseOf = (crowd) => axisOf(poseOf(crowd.mesh, 0).quaternion, 0, 0, 1);

  test.each([
    [10, 3.5],
    [10, -3.5],
    [-10, 3.5],
    [2, 3.5],
  ])('at speed %d, an offset that moves by %d a second points the nose the way that it goes', (speed, rate) => {
    const crowd = new PathInstances(instanced(1), alongX(0, 100), { speed, lanes: [2] });
    crowd.distances[0] = 50;
    const noses = [noseOf(crowd)];
    for (let frame = 0; frame < 90; frame++) {
      if (frame < 60) crowd.offsets[0] += rate / 60;
      crowd.update(1 / 60);
      noses.push(noseOf(crowd));
      expectPoint(poseOf(crowd.mesh, 0).position, [crowd.distances[0], 0, -crowd.offsets[0]], 1e-5);
    }
    expectPoint(noses[30], new Vector3(speed, 0, -rate).normalize(), 1e-6);
    expectPoint(noses[90], noses[0], 1e-6);
    expect(greatest(betweenNeighbours(noses, (a, b) => a.angleTo(b)))).toBeLessThan(3.01 * DEGREE);
  });

  test('a jump to another lane turns nothing, nor does a slide at rest', () => {
    const crowd = new PathInstances(instanced(1), alongX(0, 100), { speed: 10 });
    crowd.lanes = [3.5];
    play(crowd, 0.1, 60, () => expectPoint(noseOf(crowd), [1, 0, 0], 1e-6));
    crowd.speed = 0;
    play(crowd, 0.1, 60, () => {
      crowd.offsets[0] += 0.05;
      expectPoint(noseOf(crowd), [1, 0, 0], 1e-6);
    });
  });

  test('an instance that has all but stopped slides over too', () => {
    const crowd = new PathInstances(instanced(1), alongX(0, 100), { speed: 1e-6 });
    play(crowd, 1, 60, () => {
      crowd.offsets[0] += 0.05;
      expectPoint(noseOf(crowd), [1, 0, 0], 1e-4);
    });
  });

  test('an instance that is spawned in the slot of one that was changing lanes starts straight', () => {
    const crowd = new PathInstances(instanced(1), alongX(0, 100), { speed: 10 });
    play(crowd, 0.5, 60, () => {
      crowd.offsets[0] += 0.05;
    });
    crowd.remove(0);
    crowd.spawn();
    expectPoint(noseOf(crowd), [1, 0, 0], 1e-6);
  });
});
