import { ExtrudeGeometry, Shape, TubeGeometry, Vector2, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { framesOf as pathFramesOf } from '../../../src/path/PathFrames.js';
import { angleBetween, axisOf, DEGREE, expectPoint, expectRotation, turnBetween } from '../../support/geometry.js';
import { alongX, betweenNeighbours, greatest, ring, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const framesOf = (path, steps) => sweep(path.length, steps, (d) => path.getFrameAtDistance(d));
const largestStep = (frames) => greatest(betweenNeighbours(frames, turnBetween)) / DEGREE;
const upOf = (frame) => axisOf(frame, 0, 1, 0);
/** How far the left-hand side is raised, as a sine. */
const tiltOf = (frame) => axisOf(frame, 1, 0, 0).y;

describe('frames', () => {
  test.each([
    ['one waypoint', [[1, 2, 3]]],
    ['there and back', alongX(0, 5, 0)],
    [
      'a vertical line',
      [
        [0, 0, 0],
        [0, 5, 0],
        [0, 9, 0],
      ],
    ],
    [
      'up and down again',
      [
        [0, 0, 0],
        [0, 5, 0],
        [0, 0, 0],
      ],
    ],
  ])('on %s they are unit, and face along the path', (_, points) => {
    for (const closed of [false, true]) {
      const path = new WaypointPath(points, { closed });
      sweep(path.length, 100, (d) => {
        const frame = path.getFrameAtDistance(d);
        expect(frame.length()).toBeCloseTo(1, 12);
        expectPoint(axisOf(frame, 0, 0, 1), path.getTangentAtDistance(d));
        expect(upOf(frame).y).toBeGreaterThan(-1e-9);
      });
    }
  });

  test.each([0, 1, 2, 3, 4, 5, 6, 7])('round a vertical ring from waypoint %i, up points at the centre', (start) => {
    const points = ring(8, (cos, sin) => [10 * cos, 10 * sin, 0]);
    const path = new WaypointPath([...points.slice(start), ...points.slice(0, start)], { closed: true });
    expect(largestStep(framesOf(path, 600))).toBeLessThan(1);
    sweep(path.length, 100, (d) =>
      expect(upOf(path.getFrameAtDistance(d)).dot(path.getPointAtDistance(d))).toBeLessThan(-9),
    );
  });

  test('a helix has no roll', () => {
    const path = new WaypointPath(
      sweep(4 * Math.PI, 24, (a) => [10 * Math.cos(a), (6 * a) / Math.PI, 10 * Math.sin(a)]),
    );
    expect(greatest(framesOf(path, 500).map((frame) => Math.abs(tiltOf(frame))))).toBeLessThan(1e-12);
  });

  test('they meet at the seam of any closed path', () => {
    const rough = Array.from({ length: 150 }, (_, seed) =>
      seeded(seed)
        .roughWalk(3 + (seed % 5))
        .map((p) => p.setY(3 * p.y)),
    );
    for (const points of [
      [
        [0, 0, 0],
        [10, 0, 0],
        [10, 6, 8],
        [2, 9, 3],
        [-4, 2, 9],
      ],
      ...rough,
    ]) {
      const path = new WaypointPath(points, { closed: true });
      expectRotation(path.getFrameAtDistance(path.length - 1e-9), path.getFrameAtDistance(1e-9), 1e-5);
    }
  });

  test('after a half loop they roll back upright', () => {
    const climb = sweep(Math.PI, 6, (a) => [10 * Math.sin(a), 10 - 10 * Math.cos(a), 0]);
    const path = new WaypointPath([[-20, 0, 0], [-5, 0, 0], ...climb, [-5, 20, 0], [-40, 20, 0]]);
    expect(upOf(path.getFrameAtDistance(path.getWaypointDistance(7))).y).toBeLessThan(-0.8);
    expectPoint(upOf(path.getFrameAtDistance(path.length - 10)), [0, 1, 0], 0.02);
    expect(largestStep(framesOf(path, 1000))).toBeLessThan(2);
  });

  test.each([2.5, 3])('they turn over in a loop that is %d times as high as it is wide', (ratio) => {
    const loop = sweep(2 * Math.PI, 16, (a) => [10 * Math.sin(a), 10 * ratio * (1 - Math.cos(a)), a / 2]);
    const path = new WaypointPath([[-40, 0, 0], ...loop, [40, 0, Math.PI]]);
    expect(upOf(path.getFrameAtDistance(path.getWaypointDistance(9))).y).toBeLessThan(-0.95);
  });

  test('they stay upside down over the top of a drifting loop', () => {
    const loop = sweep(2 * Math.PI, 12, (a) => [10 * Math.sin(a), 10 - 10 * Math.cos(a), a / 2]);
    const path = new WaypointPath([[-20, 0, 0], ...loop, [30, 0, Math.PI]]);
    expect(upOf(path.getFrameAtDistance(path.getWaypointDistance(7))).y).toBeLessThan(-0.95);
    expect(tiltOf(path.getFrameAtDistance(path.length))).toBeCloseTo(0, 9);
    expect(largestStep(framesOf(path, 1000))).toBeLessThan(1.5);
  });

  test('a hairpin on a nearly flat route does not turn them over', () => {
    for (const points of [
      [
        [-13, 5, 0],
        [-2, 2, -15],
        [-18, 4, 7],
      ],
      [
        [0, 0, 0],
        [10, 0, 0],
        [0, 0.3, 0],
      ],
    ]) {
      const path = new WaypointPath(points);
      const tip = path.getWaypointDistance(1);
      for (const past of [0.2, 1, 3]) expect(tiltOf(path.getFrameAtDistance(tip + past))).toBeCloseTo(0, 9);
      expect(upOf(path.getFrameAtDistance(tip + 0.2)).y).toBeGreaterThan(0.5);
    }
  });

  test('a path that starts straight up comes out upright', () => {
    const path = new WaypointPath([
      [0, 0, 0],
      [0, 10, 0],
      [0, 20, 0],
      [7, 28, 7],
      [20, 30, 20],
    ]);
    expect(greatest(framesOf(path, 300).map((frame) => Math.abs(tiltOf(frame))))).toBeLessThan(1e-6);
  });

  test('on rough paths they never twist much faster than the path turns', () => {
    for (let seed = 0; seed < 30; seed++) {
      const path = new WaypointPath(seeded(seed).roughWalk(8), { closed: seed % 2 === 1 });
      const excess = betweenNeighbours(
        framesOf(path, 8000),
        (a, b) => turnBetween(a, b) - 4 * angleBetween(axisOf(a, 0, 0, 1), axisOf(b, 0, 0, 1)),
      );
      expect(greatest(excess) / DEGREE, `seed ${seed}`).toBeLessThan(10);
    }
  });

  test('a line along a slanted up axis is known to be steep', () => {
    const path = new WaypointPath(
      [
        [0, 0, 0],
        [1, 0, -1],
      ],
      { up: [-1, 0, 1] },
    );
    expect(pathFramesOf(path.geometry).horizon.isUpright).toBe(false);
    expect(largestStep(framesOf(path, 50))).toBeLessThan(1e-9);
  });

  test('they stand on any up axis', () => {
    const path = new WaypointPath(
      ring(7, (cos, sin) => [9 * cos, 9 * sin, 4]),
      { up: [0, 0, 2] },
    );
    for (const frame of framesOf(path, 20)) expectPoint(upOf(frame), [0, 0, 1]);
  });
});

describe('roll', () => {
  test('lowers the right-hand side, blends between the waypoints that have it, and holds beyond', () => {
    const path = new WaypointPath(alongX(0, 10, 20, 30, 40))
      .setWaypoint(1, { roll: 0.2 })
      .setWaypoint(3, { roll: 0.6 });
    const rolls = [0, 10, 20, 30, 40].map((d) => Math.asin(tiltOf(path.getFrameAtDistance(d))));
    for (const [i, roll] of [0.2, 0.2, 0.4, 0.6, 0.6].entries()) expect(rolls[i]).toBeCloseTo(roll, 9);
  });

  test.each([0, 2])('a barrel roll from waypoint %i of a closed path is not unwound', (first) => {
    const path = new WaypointPath(
      ring(8, (cos, sin) => [20 * cos, 0, 20 * sin]),
      { closed: true },
    );
    path.setWaypoint(first, { roll: 0 }).setWaypoint(first + 2, { roll: 2 * Math.PI });
    const upAt = (share) => upOf(path.getFrameAtDistance(((first + share) / 8) * path.length)).y;
    expect(upAt(1)).toBeCloseTo(-1, 6);
    sweep(6, 30, (share) => expect(upAt(2 + share)).toBeCloseTo(1, 9));
  });
});

describe("three's geometries", () => {
  const path = new WaypointPath(
    ring(6, (cos, sin) => [20 * cos, 0, 20 * sin]),
    { closed: true },
  );

  test('TubeGeometry lies at its radius from the path', () => {
    const { position } = new TubeGeometry(path, 24, 0.5, 5, true).attributes;
    for (let i = 0; i < position.count; i++) {
      expect(path.getNearest(new Vector3().fromBufferAttribute(position, i)).gap).toBeCloseTo(0.5, 4);
    }
  });

  test('an extruded shape stands upright', () => {
    const fin = new Shape([new Vector2(-0.1, 0), new Vector2(0.1, 0), new Vector2(0, 3)]);
    const geometry = new ExtrudeGeometry(fin, { extrudePath: path, steps: 30 });
    geometry.computeBoundingBox();
    expect(geometry.boundingBox.min.y).toBeCloseTo(0, 5);
    expect(geometry.boundingBox.max.y).toBeCloseTo(3, 5);
  });
});
