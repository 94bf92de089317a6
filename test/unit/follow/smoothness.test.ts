import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { axisOf, DEGREE, turnBetween, ypr } from '../../support/geometry.js';
import { greatest, least, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const SEEDS = sweep(Number(process.env.RUNS ?? 60), Number(process.env.RUNS ?? 60), Math.round);

/** A path as people place one: a few legs in any direction, and any mix of fields and shape. */
function placePath(seed, { shortest = 3, paced = true, aimed = true, climb = 0.6 }) {
  const { unit, between, point } = seeded(seed);
  const often = () => [0, 0, 0.4, 1][Math.floor(4 * unit())];
  const shares = {
    key: aimed ? often() : 0,
    fov: often(),
    roll: often() / 2,
    hold: often() / 2,
    speed: paced ? often() : 0,
    time: paced ? often() : 0,
  };
  const position = new Vector3();
  const waypoints = Array.from({ length: 3 + Math.floor(10 * unit()) }, (_, i) => {
    const [heading, pitch] = [between(-Math.PI, Math.PI), between(-climb, climb)];
    position.add(new Vector3().setFromSphericalCoords(between(shortest, 15), Math.PI / 2 - pitch, heading));
    const aims = [
      { quaternion: ypr(between(-180, 180), between(-50, 50)) },
      { lookAt: point(20).setY(between(-3, 3)).setLength(60).add(position) },
      { lookAt: 'ahead' },
    ];
    const maybe = (field, value) => (unit() < shares[field] ? { [field]: value } : {});
    return {
      position: position.clone(),
      ...(unit() < shares.key && aims[Math.floor(3 * unit())]),
      ...maybe('fov', between(30, 80)),
      ...maybe('roll', between(-0.4, 0.4)),
      ...maybe('hold', between(0.1, 2)),
      ...maybe('speed', between(1, 8)),
      ...maybe('time', 6 * i),
    };
  });
  const closed = unit() < 0.4 && position.distanceTo(waypoints[0].position) > shortest;
  const shape = (reach) => (unit() < 0.3 ? between(-reach, reach) : 0);
  return new WaypointPath(waypoints, {
    closed,
    natural: unit() < 0.25,
    tension: [0, 1, unit()][seed % 3],
    bias: shape(1),
    continuity: shape(0.6),
  });
}

/** What is left of the largest changes between samples, once each has been closed in on. */
function largestJump(follower, sample, gap) {
  const end = follower.duration * (follower.path.closed ? 1.1 : 1);
  const times = sweep(end, 600, (time) => time);
  const samples = times.map(sample);
  const gaps = samples.slice(1).map((each, i) => gap(samples[i], each));
  const standsOut = (i) => gaps[i] - ((gaps[i - 1] ?? 0) + (gaps[i + 1] ?? 0)) / 2;
  const suspects = gaps.map((_, i) => i).sort((a, b) => standsOut(b) - standsOut(a));
  const jumps = suspects.slice(0, 12).map((i) => {
    let [from, to] = [times[i], times[i + 1]];
    while (to - from > 2e-5) {
      const [middle, at] = [(from + to) / 2, sample((from + to) / 2)];
      if (gap(sample(from), at) > gap(at, sample(to))) to = middle;
      else from = middle;
    }
    return gap(sample(from - 2e-5), sample(to + 2e-5));
  });
  return greatest(jumps);
}

test.each(SEEDS)('position, rotation and fov have no jump (seed %i)', (seed) => {
  const options = [
    { speed: 3 },
    {},
    { duration: 90, acceleration: 2, offset: [1, 0.5, 0] },
    { speed: 5, lookAhead: 4, bank: 1 },
    { speed: 4, orientation: 'yaw' },
  ];
  const path = placePath(seed, { climb: seed % 4 ? 0.6 : 1.5 });
  const follower = new PathFollower(seed % 2 ? new PerspectiveCamera() : new Object3D(), path, options[seed % 5]);
  const poseAt = (time) => follower.getPoseAt(time);
  expect(largestJump(follower, poseAt, (a, b) => a.position.distanceTo(b.position))).toBeLessThan(0.004);
  expect(largestJump(follower, poseAt, (a, b) => turnBetween(a.quaternion, b.quaternion)) / DEGREE).toBeLessThan(0.2);
  expect(largestJump(follower, poseAt, (a, b) => Math.abs(a.fov - b.fov) || 0)).toBeLessThan(0.02);
});

test.each(SEEDS)('at speed 3 on long legs, nothing turns over 8° in a frame or is upside down (seed %i)', (seed) => {
  const path = placePath(seed, { shortest: 6, paced: false, climb: seed % 4 ? 0.6 : 1 });
  const follower = new PathFollower(seed % 2 ? new PerspectiveCamera() : new Object3D(), path, { speed: 3 });
  const rotations = Array.from(
    { length: 60 * follower.duration + 9 },
    (_, frame) => follower.getPoseAt(frame / 60).quaternion,
  );
  expect(greatest(rotations.slice(1).map((rotation, i) => turnBetween(rotations[i], rotation))) / DEGREE).toBeLessThan(
    8,
  );
  expect(least(rotations.map((rotation) => axisOf(rotation, 0, 1, 0).y))).toBeGreaterThan(-0.27);
});

test.each(SEEDS)("a camera's turn rate has no step (seed %i)", (seed) => {
  const path = placePath(seed, { aimed: seed % 2 === 0 });
  const follower = new PathFollower(new PerspectiveCamera(), path, {
    speed: 3,
    acceleration: 3,
    lookAhead: seed % 5 === 4 ? 5 : 0,
  });
  const rateAt = (time) => {
    const { x, y, z, w } = follower
      .getPoseAt(time + 1e-6)
      .quaternion.multiply(follower.getPoseAt(time).quaternion.invert());
    return new Vector3(x, y, z).multiplyScalar(2e6 * Math.sign(w));
  };
  expect(largestJump(follower, rateAt, (a, b) => a.distanceTo(b)) / DEGREE).toBeLessThan(1);
});

test.each(SEEDS)('a change of pace moves neither a keyed view nor its fov (seed %i)', (seed) => {
  const path = placePath(seed, {}).setWaypoint(0, { lookAt: [0, 0, 99], fov: 40 });
  const camera = new PerspectiveCamera();
  const follower = new PathFollower(camera, path, { speed: 3 });
  for (const [share, change] of [
    [0.2, { speed: 6 }],
    [0.5, { duration: 200 }],
    [0.7, { duration: null }],
    [0.9, { speed: 0.5 }],
  ]) {
    const before = follower.seek(share * follower.duration).object.clone();
    follower.set(change).update(0);
    expect(turnBetween(camera.quaternion, before.quaternion)).toBeLessThan(1e-5);
    expect(camera.fov).toBeCloseTo(before.fov, 4);
  }
});
