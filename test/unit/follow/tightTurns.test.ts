import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { fitWaypoints, PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { fly } from '../../support/follow.js';
import { axisOf, DEGREE, expectPoint } from '../../support/geometry.js';
import { greatest, least, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { simulateRide, turnRates } from '../../support/rides.js';

const arc = (radius, legs, angle) =>
  sweep(angle, legs, (at) => [radius * Math.sin(at), 0, radius - radius * Math.cos(at)]);
const corner = (legs) => [
  ...sweep(0.15 * legs, legs, (x) => [x - 0.15 * legs, 0, 0]),
  ...sweep(0.15 * legs, legs, (z) => [0, 0, z]).slice(1),
];
const BENDS = {
  'a corner': [[-20, 0, 0], ...corner(1), [0, 0, 20]],
  'a small arc': [[-20, 0, 0], ...arc(0.38, 4, Math.PI / 2), [0.38, 0, 20]],
  'a hairpin': [[-20, 0, 0], ...arc(0.2, 4, Math.PI), [-20, 0, 0.4]],
  'a corner with no long leg at all': corner(150),
};

describe.each(Object.keys(BENDS))('%s, drawn with short legs,', (name) => {
  test.each([1, 3, 10].flatMap((speed) => [0, 1].map((tension) => [speed, tension])))(
    'keeps to turnSpeed at speed %i and tension %i',
    (speed, tension) => {
      for (const object of [new Object3D(), new PerspectiveCamera()]) {
        const follower = new PathFollower(object, new WaypointPath(BENDS[name], { tension }), { speed });
        expect(greatest(turnRates(follower, 1 / 60))).toBeLessThan(1.05 * 180);
      }
    },
  );

  test('leaves the heading exact a second before it', () => {
    const follower = new PathFollower(new Object3D(), new WaypointPath(BENDS[name], { tension: 1 }), { speed: 3 });
    expectPoint(axisOf(follower.getPoseAt(follower.duration / 2 - 1.1).quaternion, 0, 0, 1), [1, 0, 0], 1e-9);
  });
});

describe('frames stay upright', () => {
  const lowestTop = (waypoints, options) => {
    const path = new WaypointPath(waypoints, options);
    return least(sweep(path.length, 400 + 8 * waypoints.length, (d) => axisOf(path.getFrameAtDistance(d), 0, 1, 0).y));
  };

  test('on a steep bend that is no half loop', () => {
    const follower = new PathFollower(new PerspectiveCamera(), [
      [0, -13, -7],
      [-13, -7, -1],
      [-5, 10, -3],
      [13, 16, -4],
    ]);
    const tops = sweep(follower.duration, 600, (time) => axisOf(follower.getPoseAt(time).quaternion, 0, 1, 0));
    expect(greatest(tops.map((top) => top.angleTo(new Vector3(0, 1, 0)))) / DEGREE).toBeLessThan(105);
  });

  test('on bends like that one, which climb on at both ends', () => {
    const bend = [new Vector3(0, -13, -7), new Vector3(-13, -7, -1), new Vector3(-5, 10, -3), new Vector3(13, 16, -4)];
    const nudged = Array.from({ length: 200 }, (_, seed) => {
      const { point } = seeded(seed);
      return bend.map((corner) => point(1 + (seed % 4)).add(corner));
    });
    expect(least(nudged.map((points) => lowestTop(points)))).toBeGreaterThan(-0.27);
  });

  test.each(
    [1, 2, 3].flatMap((seed) => [
      [seed, 1, 3, 0.8],
      [seed, 4, 3, 0],
      [seed, 0.5, 2, 0.95],
    ]),
  )('on a noisy track, raw or fitted (seed %i, speed %f, noise %f)', (seed, speed, noise, memory) => {
    const { recorded } = simulateRide({ seed, speed, noise, memory, count: 600 });
    expect(Math.min(lowestTop(recorded), lowestTop(fitWaypoints(recorded)))).toBeGreaterThan(-0.27);
  });

  test('but not in a tall loop', () => {
    const loop = sweep(2 * Math.PI, 8, (at) => [10 * Math.sin(at), 20 - 20 * Math.cos(at), 0]);
    expect(lowestTop(loop, { closed: true })).toBeLessThan(-0.99);
  });
});

test.each([12, 15, 20])('a tight slip road is turned the way that it goes, at speed %i', (speed) => {
  const ring = Array.from({ length: 13 }, (_, i) => [
    3 - 3 * Math.cos((i * Math.PI) / 8),
    0,
    3 * Math.sin((i * Math.PI) / 8),
  ]);
  const follower = fly([[0, 0, -60], [0, 0, -30], ...ring, [-27, 0, -3], [-57, 0, -3]], { speed });
  const headings = Array.from({ length: 601 }, (_, step) => {
    const { x, z } = axisOf(follower.getPoseAt((follower.duration * step) / 600).quaternion, 0, 0, -1);
    return Math.atan2(x, z);
  });
  const turned = headings.slice(1).reduce((sum, heading, i) => sum + Math.asin(Math.sin(heading - headings[i])), 0);
  expect(turned).toBeCloseTo(1.5 * Math.PI, 1);
});
