import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { arcAround, PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { drive, fly, missOf, tiltOf, turnRateAt } from '../../support/follow.js';
import { angleBetween, axisOf, DEGREE, expectPoint, expectRotation, turnBetween, ypr } from '../../support/geometry.js';
import { alongX, betweenNeighbours, greatest, least, ring, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

/** Points from x, y and z in a row. */
const points = (...numbers) =>
  sweep(numbers.length - 3, numbers.length / 3 - 1, (i) => numbers.slice(Math.round(i), Math.round(i) + 3));
const CORNER = points(0, 0, 0, 10, 0, 0, 10, 0, 10);
const COASTER = points(-30, 0, 0, 0, 0, 0, 9, 9, 1, 0, 18, 2, -9, 9, 3, 0, 0, 4, 30, 0, 4, 40, 6, 30, -40, 3, 30);

const framesOf = (follower, hertz = 60) =>
  Array.from({ length: follower.duration * hertz + 2 }, (_, frame) => follower.getPoseAt(frame / hertz));
const largestTurn = (poses) =>
  greatest(betweenNeighbours(poses, (a, b) => turnBetween(a.quaternion, b.quaternion))) / DEGREE;
const largestMove = (poses) => greatest(betweenNeighbours(poses, (a, b) => a.position.distanceTo(b.position)));
const noseOf = ({ quaternion }) => axisOf(quaternion, 0, 0, 1);
const topOf = ({ quaternion }) => axisOf(quaternion, 0, 1, 0);

/** Degrees by which a follower's object misses the tangent at a time. */
function offTangent(follower, time) {
  const { object, path, distance } = follower.seek(time);
  return angleBetween(object.getWorldDirection(new Vector3()), path.getTangentAtDistance(distance)) / DEGREE;
}

describe('a bend that is too sharp', () => {
  test.each([
    ['a corner', CORNER, { tension: 1 }],
    ['a kink', CORNER, { continuity: 0.3 }],
    ['a way out and back', alongX(0, 10, 0), {}],
    ['a thin loop', points(-4, 4, 0, -2, 3, -5, -12, 3, -7), { closed: true }],
  ])('is turned at about turnSpeed, and level: %s', (_, waypoints, options) => {
    const follower = new PathFollower(new Object3D(), new WaypointPath(waypoints, options), { speed: 3 });
    expect(largestTurn(framesOf(follower))).toBeLessThan(3.5);
    expect(greatest(framesOf(follower).map((pose) => Math.abs(tiltOf(pose))))).toBeLessThan(1e-3);
    expect(offTangent(follower, follower.getWaypointTime(1) / 2)).toBeLessThan(1e-6);
  });

  test('is half turned at a corner, and takes no more room than it needs', () => {
    const follower = drive(CORNER, { tension: 1, speed: 3 });
    expectRotation(follower.getPoseAt(10 / 3).quaternion, ypr(45), 1e-6);
    // A cubic peaks at 1.5 times its mean, so a quarter turn at π a second takes 0.75 s.
    expect([-0.38, 0.38].map((time) => offTangent(follower, 10 / 3 + time))).toEqual(
      [0, 0].map((n) => expect.closeTo(n, 6)),
    );
    follower.speed = 300;
    expect([6.6, 13.4].map((distance) => offTangent(follower, distance / 300))).toEqual(
      [0, 0].map((n) => expect.closeTo(n, 6)),
    );
    expect(offTangent(follower, 8 / 300)).toBeGreaterThan(1);
  });

  test('is turned during a hold there, but on the way by a trailer', () => {
    const follower = drive([CORNER[0], { position: CORNER[1], hold: 2 }, CORNER[2]], { tension: 1, speed: 3 });
    const arrival = follower.getWaypointTime(1);
    for (const [wait, yaw] of [
      [-0.01, 90],
      [0, 90],
      [1, 45],
      [2, 0],
      [2.01, 0],
    ])
      expectRotation(follower.getPoseAt(arrival + wait).quaternion, ypr(yaw), 1e-6);
    const trailer = new Object3D();
    follower.addTrailer(trailer, 4);
    expect(largestTurn(sweep(9, 540, (time) => follower.seek(time) && trailer.clone()))).toBeLessThan(3.1);
  });

  test('snaps if turnSpeed is Infinity', () => {
    expect(largestTurn(framesOf(drive(CORNER, { tension: 1, speed: 3, turnSpeed: Infinity })))).toBeCloseTo(90, 6);
  });

  test('carries the offset round with it', () => {
    const follower = drive(CORNER, { tension: 1, speed: 3, offset: [1, 0, 0] });
    expect(largestMove(framesOf(follower))).toBeLessThan(0.11);
    const { object, path, distance } = follower.seek(3.2);
    expectPoint(object.position, path.getPointAtDistance(distance).add(axisOf(object.quaternion, 1, 0, 0)));
  });

  test('is not one that a tight helix makes all along', () => {
    const helix = sweep(6 * Math.PI, 72, (a) => [Math.cos(a), a / 5, Math.sin(a)]);
    const follower = drive(helix, { speed: 8 });
    expect(greatest(sweep(1.5, 200, (time) => offTangent(follower, 0.3 + time)))).toBeLessThan(1e-6);
  });
});

describe('a camera that faces along its path', () => {
  test('has no step in its turn rate, and stays near the tangent', () => {
    const follower = fly(points(0, 0, 0, 10, 0, 0, 13, 0, 0, 13, 0, 3), { speed: 3 });
    const rates = sweep(follower.duration - 0.01, 5000, (time) => turnRateAt(follower, time));
    expect(greatest(betweenNeighbours(rates, (a, b) => a.distanceTo(b))) / DEGREE).toBeLessThan(2);
    // The last bend would turn at 275° a second, so it is eased too.
    expect(greatest(sweep(4, 400, (time) => offTangent(follower, time)))).toBeLessThan(2);
    expect(greatest(sweep(follower.duration, 500, (time) => offTangent(follower, time)))).toBeLessThan(8);
  });

  test('chases calmly over a noisy track', () => {
    const { point } = seeded(3);
    const track = sweep(200, 200, (time) => ({ position: point(2.6).add(new Vector3(3 * time, 0, 0)), time }));
    expect(60 * largestMove(framesOf(fly(track, { offset: [0, 10, -30], lookAhead: 20 })))).toBeLessThan(45);
  });

  test('is level when it looks far ahead, past a step in the path', () => {
    const poses = framesOf(
      fly(points(0, 0, 0, 50, 0, 0, 50, 2, 0.3, 52, 2, 0, 300, 0, 0), { lookAhead: 100, speed: 20 }),
    );
    expect(greatest(poses.map((pose) => Math.abs(tiltOf(pose))))).toBeLessThan(1e-3);
  });

  test('is level about its own up where the path sets none', () => {
    const camera = new PerspectiveCamera();
    camera.up.set(0, 0, 1);
    const follower = fly(
      [
        [10, 0, 2],
        [0, 10, 3],
      ].map((position) => ({ position, lookAt: [0, 0, 0] })),
      {},
      camera,
    ).seek(4);
    const expected = camera.clone();
    expected.lookAt(0, 0, 0);
    expectRotation(camera.quaternion, expected.quaternion);
    expectRotation(PathFollower.fromJSON(expected, follower.toJSON()).getPoseAt(4).quaternion, camera.quaternion);
  });
});

test("a camera's up counts even if it is set after the follower is made", () => {
  const follower = fly(points(0, 0, 0, 10, 0, 0));
  follower.object.up.set(0, 0, 1);
  follower.update(1);
  expectPoint(topOf(follower.object), [0, 0, 1]);
});

describe('a path that turns back within lookAhead', () => {
  /** Out for 1,000 units and back, with a waypoint every 25 and some noise across. */
  const outAndBack = (seed) => {
    const { between } = seeded(seed);
    return sweep(2000, 80, (along) => [between(-2.5, 2.5), between(-1, 1), Math.abs(along - 1000)]);
  };

  test.each([1, 2, 3, 4].flatMap((seed) => [false, true].map((closed) => [seed, closed])))(
    'is swung round near turnSpeed, and level (seed %i, closed: %s)',
    (seed, closed) => {
      const path = new WaypointPath(outAndBack(seed).slice(0, closed ? -1 : undefined), { closed });
      const options = { speed: 40, offset: [0, 40, -125], lookAhead: 160, turnSpeed: 0.8 };
      const follower = new PathFollower(new PerspectiveCamera(), path, options);
      const poses = framesOf(follower);
      expect(largestTurn(poses) * DEGREE * 60).toBeLessThan(0.95);
      expect(largestMove(poses) * 60).toBeLessThan(40 + 0.95 * 125);
      expect(greatest(poses.map((pose) => Math.abs(tiltOf(pose))))).toBeLessThan(0.01);
      const looksAlongZ = [10, 35].map((time) => axisOf(follower.getPoseAt(time).quaternion, 0, 0, -1).z);
      expect(looksAlongZ).toEqual([expect.closeTo(-1, 2), expect.closeTo(1, 2)]);
    },
  );
});

describe('a loop', () => {
  const blip = points(-20, 0, 0, -10, 0, 0, 0, 0, 0, -0.3, 1.5, 0.3, 8, 2, 0, 16, 2, 0, 30, 2, 0);
  /** A walk whose heights jump, as a handheld receiver's do. */
  const hike = (seed) => {
    const { point, unit, between } = seeded(seed);
    const at = new Vector3();
    return sweep(1, 60, () =>
      at.add(point(unit() < 0.3 ? 1 : 12).setY(unit() < 0.2 ? between(-45, 45) : between(-2, 2))).clone(),
    );
  };

  test.each([blip, hike(1), hike(2), hike(3)].map((waypoints, i) => [i, waypoints]))(
    'is not made by a blip or a jump in height (%i)',
    (_, waypoints) => {
      const follower = drive(waypoints, { speed: 3 });
      const poses = [
        ...framesOf(follower, 20),
        ...sweep(follower.path.length, 4000, (d) => ({ quaternion: follower.path.getFrameAtDistance(d) })),
      ];
      expect(least(poses.map((pose) => topOf(pose).y))).toBeGreaterThan(-0.27);
      const gentle = poses.filter((pose) => Math.abs(noseOf(pose).y) < Math.SQRT1_2);
      expect(greatest(gentle.map((pose) => Math.abs(tiltOf(pose))))).toBeLessThan(0.01);
    },
  );

  test.each([{ tension: -0.5 }, { tension: 0.4 }, { tension: 0.7, bias: -0.5 }, { tension: 0.9 }, { bias: 1 }])(
    'still goes upside down with %o',
    (shape) => {
      const path = new WaypointPath(COASTER, { closed: true, ...shape });
      expect(axisOf(path.getFrameAtDistance(path.getWaypointDistance(3)), 0, 1, 0).y).toBeLessThan(-0.5);
    },
  );

  test('that drifts sideways spreads its twist, and keeps near its plane', () => {
    const path = new WaypointPath(COASTER, { closed: true });
    const [from, to] = [1, 5].map((index) => path.getWaypointDistance(index));
    const frames = sweep(to - from, 600, (past) => path.getFrameAtDistance(from + past));
    const twists = betweenNeighbours(frames, (a, b) => 2 * Math.abs(a.clone().invert().multiply(b).z));
    expect((greatest(twists) / DEGREE) * (600 / (to - from))).toBeLessThan(2.5);
    expect(Math.asin(greatest(frames.map((frame) => Math.abs(axisOf(frame, 0, 1, 0).z)))) / DEGREE).toBeLessThan(12);
    expect(axisOf(frames[300], 0, 1, 0).y).toBeLessThan(-0.95);
  });

  test('is banked only by its sideways curvature, and smoothly', () => {
    const [plain, banked] = [0, 1].map((bank) => drive(COASTER, { closed: true, speed: 14, bank }));
    const [from, to] = [1, 5].map((index) => plain.getWaypointTime(index));
    const leans = sweep(
      to - from,
      240,
      (past) => turnBetween(...[plain, banked].map((each) => each.getPoseAt(from + past).quaternion)) / DEGREE,
    );
    expect(greatest(leans)).toBeLessThan(20);
    expect(greatest(betweenNeighbours(leans, (a, b) => Math.abs(b - a))) * (240 / (to - from))).toBeLessThan(90);
  });
});

describe('things on a path', () => {
  test('trailers line up behind the start', () => {
    const follower = drive(points(0, 0, 0, 6, 0, 8, 30, 0, 8));
    for (const behind of [2.5, 5, 7.5]) {
      const trailer = new Object3D();
      follower.addTrailer(trailer, behind);
      expectPoint(trailer.position, [-0.6 * behind, 0, -0.8 * behind]);
      expectRotation(trailer.quaternion, follower.object.quaternion);
    }
  });

  test('they stay put on a new path that shares their waypoints', () => {
    const trunk = points(0, 0, 0, 0, 0, 50, 0, 0, 100);
    const trailer = new Object3D();
    const follower = drive([...trunk, [0, 0, 400]], { speed: 10 })
      .addTrailer(trailer, 5)
      .seek(4);
    follower.path = new WaypointPath([...trunk, [10, 0, 200]]);
    follower.update(0);
    expectPoint(follower.object.position, [0, 0, 40], 1e-3);
    expectPoint(trailer.position, [0, 0, 35], 1e-3);
  });

  test('one keeps its heading when the path shrinks to a point', () => {
    const follower = drive(alongX(0, 0, 10));
    follower.path.removeWaypoint(2);
    follower.update(1);
    expectRotation(follower.object.quaternion, ypr(90));
  });

  test('a wheelbase puts both bogies on the rail, for trailers too', () => {
    const trailer = new Object3D();
    const follower = drive(
      ring(96, (cos, sin) => [30 * cos, 0, 30 * sin]),
      { closed: true, speed: 5, wheelbase: 16 },
    ).addTrailer(trailer, 20);
    for (const time of [0, 3.3, 20]) {
      for (const { position, quaternion } of [follower.seek(time).object, trailer])
        for (const end of [-8, 8])
          expect(follower.path.getNearest(axisOf(quaternion, 0, 0, end).add(position)).gap).toBeLessThan(1e-6);
    }
    expect(trailer.position.length()).toBeCloseTo(Math.sqrt(30 ** 2 - 8 ** 2), 4);
  });
});

describe("a waypoint's own aim", () => {
  test('roll alone counts between two different lookAt points', () => {
    const follower = fly([
      { position: [0, 0, 0], lookAt: [0, 0, -9], roll: 0 },
      { position: [10, 0, 0], roll: 0.5 },
      { position: [20, 0, 0], lookAt: [40, 0, -9], roll: 0 },
    ]);
    expect([0, 5, 10].map((time) => tiltOf(follower.getPoseAt(time)) * DEGREE)).toEqual(
      [0, -0.5, 0].map((n) => expect.closeTo(n, 6)),
    );
  });

  test("'ahead' faces along the path between two such waypoints, and turns to the next aim with no step", () => {
    const bends = points(0, 0, 0, 20, 2, 5, 40, 0, -5, 60, 1, 0, 80, 0, 10);
    const lookAts = ['ahead', undefined, 'ahead', 'ahead', [80, 0, -30]];
    const follower = fly(
      bends.map((position, i) => ({ position, lookAt: lookAts[i] })),
      { speed: 5 },
    );
    const last = follower.getWaypointTime(3);
    expect(greatest(sweep(last, 200, (time) => offTangent(follower, time)))).toBeLessThan(2);
    expect(turnRateAt(follower, last).distanceTo(turnRateAt(follower, last, -1e-6))).toBeLessThan(1e-3);
    expect(missOf(follower.getPoseAt(99), new Vector3(80, 0, -30))).toBeLessThan(1e-6);
  });

  test('up keeps a flight round a globe level with the ground, over the poles too', () => {
    const tilt = ypr(20, 0, 80);
    const orbit = ring(12, (cos, sin) => new Vector3(50 * cos, 0, 50 * sin).applyQuaternion(tilt));
    const poses = framesOf(
      drive(
        orbit.map((position) => ({ position, up: position })),
        { closed: true },
      ),
    );
    expect(greatest(poses.map((pose) => angleBetween(topOf(pose), pose.position))) / DEGREE).toBeLessThan(1);
  });

  test('up levels a lookAt, and turns a loop over where it is upside down', () => {
    const camera = new PerspectiveCamera().translateZ(9);
    camera.up.set(1, 1, 0).normalize();
    camera.lookAt(0, 0, 0);
    expectRotation(
      fly([{ position: [0, 0, 9], lookAt: [0, 0, 0], up: [1, 1, 0] }]).object.quaternion,
      camera.quaternion,
    );
    const ups = { 0: [0, 1, 0], 3: [0, -1, 0], 6: [0, 1, 0] };
    const follower = drive(
      COASTER.map((position, i) => ({ position, up: ups[i] })),
      { speed: 10 },
    );
    expect(largestTurn(framesOf(follower))).toBeLessThan(3.5);
    expect(topOf(follower.getPoseAt(follower.getWaypointTime(3))).y).toBeLessThan(-0.99);
  });
});

describe('natural', () => {
  test('six points on a circle stay within half a percent of it', () => {
    const path = new WaypointPath(
      ring(6, (cos, sin) => [cos, 0, sin]),
      { closed: true, natural: true },
    );
    expect(greatest(path.getSpacedPoints(200).map((point) => Math.abs(point.length() - 1)))).toBeLessThan(0.005);
  });

  test.each([0, 0.5, 1])('curvature is continuous, and none at the ends, with alpha %f', (alpha) => {
    const path = new WaypointPath(seeded(4).roughWalk(40), { natural: true, alpha });
    const [leg, step] = [1 / 39, 1e-8];
    const bendAt = (t) =>
      path.getCurvatureAtDistance(path.getLengths(39)[Math.round(t / leg)] + (t % leg < leg / 2 ? step : -step));
    for (let i = 1; i < 39; i++) expect(bendAt(i * leg + step) / bendAt(i * leg - step)).toBeCloseTo(1, 2);
    expect(path.getCurvatureAtDistance(0)).toBeLessThan(1e-4);
  });

  test("a waypoint's own shape is kept, the path's tension acts, and an edit stays local", () => {
    const waypoints = seeded(5).roughWalk(60);
    const path = new WaypointPath(waypoints, { natural: true }).setWaypoint(9, {
      handleIn: [-1, 0, 0],
      handleOut: [1, 0, 0],
    });
    expectPoint(path.getTangent(9 / 59), [1, 0, 0], 1e-6);
    const far = path.getPoint(0.9);
    path.setWaypoint(20, [9, 9, 9]);
    expect(path.getPoint(0.9)).toEqual(far);
    expect(path.getSpacedPoints(99)).toEqual(path.clone().getSpacedPoints(99));
    expect(new WaypointPath(waypoints, { natural: true, tension: 1 }).length).toBeCloseTo(
      new WaypointPath(waypoints, { tension: 1 }).length,
      9,
    );
  });
});

describe('a bend at another pace', () => {
  const corner = () => new WaypointPath(CORNER, { tension: 1 });
  const play = (follower, frames) =>
    Array.from({ length: frames }, () => {
      follower.update(1 / 60);
      return follower.object.clone();
    });

  test.each([
    ['drive', (follower) => follower.drive(12)],
    ['goTo', (follower) => follower.goTo(2, { duration: 3 })],
  ])('is eased for the speed of %s, however slow the plan', (_, steer) => {
    const follower = new PathFollower(new Object3D(), corner(), { speed: 0.5, acceleration: 20 });
    const trailer = new Object3D();
    steer(follower.addTrailer(trailer, 2));
    const trailing = [];
    const poses = Array.from({ length: 240 }, () => {
      trailing.push(trailer.clone());
      return play(follower, 1)[0];
    });
    expect(largestTurn(poses)).toBeLessThan(5);
    expect(largestTurn(trailing)).toBeLessThan(5);
    expectPoint(noseOf(follower.object), [0, 0, 1]);
  });

  test('does not jump when the speed changes half way round, and is soon on the new plan', () => {
    const follower = new PathFollower(new Object3D(), corner(), { speed: 3, offset: [2, 0, 0] });
    follower.update(9.5 / 3);
    const before = follower.object.clone();
    follower.set({ speed: 1 }).update(0);
    expectRotation(follower.object.quaternion, before.quaternion, 1e-6);
    expectPoint(follower.object.position, before.position, 1e-6);
    expect(largestTurn(play(follower, 31))).toBeLessThan(4);
    expectRotation(follower.object.quaternion, follower.getPoseAt(follower.time).quaternion);
  });
});

test('trailers do not jump in a bend when the pace or the driver changes', () => {
  const follower = new PathFollower(new Object3D(), new WaypointPath(CORNER, { tension: 1 }), { speed: 3 });
  const [removed, trailer] = [new Object3D(), new Object3D()];
  follower.addTrailer(removed, 1).addTrailer(trailer, 3).removeTrailer(removed);
  follower.update(12.5 / 3);
  for (const change of [() => follower.set({ speed: 1 }), () => follower.drive(12)]) {
    const before = trailer.quaternion.clone();
    change();
    follower.update(0);
    expectRotation(trailer.quaternion, before, 1e-6);
  }
  follower.update(9);
  expectPoint(noseOf(trailer), [0, 0, 1]);
});

test.each([
  ['turn', { quaternion: ypr(0, 0) }, { quaternion: ypr(120, 0) }],
  ['zoom', { fov: 30 }, { fov: 90 }],
])('steering does not skip the part of a %s that falls in a timed wait', (_, first, last) => {
  const waypoints = [
    { position: [0, 0, 0], ...first },
    [10, 0, 0],
    { position: [10, 0, 0], duration: 4, ...last },
    [20, 0, 0],
  ];
  const camera = new PerspectiveCamera();
  const follower = new PathFollower(camera, new WaypointPath(waypoints), { speed: 3 });
  follower.goTo(3);
  const views = sweep(1, 900, () => {
    follower.update(1 / 60);
    return camera.clone();
  });
  expect(largestTurn(views)).toBeLessThan(8);
  expect(greatest(betweenNeighbours(views, (a, b) => Math.abs(a.fov - b.fov)))).toBeLessThan(8);
  expectPoint(camera.position, [20, 0, 0]);
});

describe("the waypoints' own up", () => {
  test.each([{}, { duration: 2 }, { lookAt: undefined }])('rolls a view on the spot between two ups (%o)', (fields) => {
    const view = { position: [0, 0, 0], lookAt: [0, 0, -9] };
    const path = new WaypointPath([
      { ...view, up: [0, 1, 0] },
      { ...view, up: [1, 1, 0], ...fields },
    ]);
    const poses = framesOf(new PathFollower(new PerspectiveCamera(), path, { speed: 3 }));
    expectPoint(topOf(poses[0]), [0, 1, 0]);
    expectPoint(topOf(poses.at(-1)), [Math.SQRT1_2, Math.SQRT1_2, 0]);
    expect(largestTurn(poses)).toBeLessThan(8);
  });

  test.each(sweep(20, 20, Math.round))('a switchback on a slope is not taken for a loop (seed %i)', (seed) => {
    const { between } = seeded(seed);
    const waypoints = points(0, 0, -5, 0, 4, 5, 0, 0, -6).map((position) => ({
      position: position.map((part) => part + between(-0.3, 0.3)),
      up: [between(-0.3, 0.3), 1, between(-0.3, 0.3)],
    }));
    const poses = framesOf(new PathFollower(new Object3D(), new WaypointPath(waypoints), { speed: 3 }));
    expect(least(poses.map((pose) => topOf(pose).y))).toBeGreaterThan(0);
    expect(largestTurn(poses)).toBeLessThan(8);
  });

  test.each(sweep(8, 8, Math.round))('stays on top round the corners of a route over a globe (seed %i)', (seed) => {
    const { point } = seeded(seed);
    const stops = sweep(1, 4, () => point(1).setLength(10));
    const path = new WaypointPath(arcAround(stops, [0, 0, 0], { upright: true }));
    const poses = framesOf(new PathFollower(new Object3D(), path, { speed: 5 }), 20);
    expect(greatest(poses.map((pose) => angleBetween(topOf(pose), pose.position)))).toBeLessThan(0.08);
  });
});

test('a camera on a wheelbase has no step in its turn rate as a wheel meets a corner', () => {
  const path = new WaypointPath(CORNER, { tension: 1 });
  const follower = new PathFollower(new PerspectiveCamera(), path, { speed: 3, wheelbase: 4 });
  const turns = betweenNeighbours(framesOf(follower, 600), (a, b) => 600 * turnBetween(a.quaternion, b.quaternion));
  expect(greatest(betweenNeighbours(turns, (a, b) => Math.abs(a - b))) / DEGREE).toBeLessThan(2);
});

test('a turn on the spot between two keys takes the same share of the turn at any scale', () => {
  const [small, large] = [1e-3, 1e6].map((scale) => {
    const waypoints = [
      { position: [0, 0, 0], quaternion: ypr(0, 0) },
      [10 * scale, 0, 0],
      { position: [10 * scale, 0, 0], quaternion: ypr(120, 0), duration: 2 },
    ];
    const follower = new PathFollower(new PerspectiveCamera(), new WaypointPath(waypoints), { speed: 3 * scale });
    return follower.getPoseAt(follower.getWaypointTime(1)).quaternion;
  });
  expectRotation(small, large, 1e-6);
});

test('a change of up between twins is eased', () => {
  const twins = [
    [0, 1, 0],
    [1, 0, 0],
  ].map((up) => ({ position: [0, 0, -10], up }));
  const follower = fly([[0, 0, 0], ...twins, [0, 0, -20]], { speed: 5 });
  const rotationAt = (frame) => follower.getPoseAt(frame / 60).quaternion;
  const turns = Array.from({ length: 240 }, (_, frame) => turnBetween(rotationAt(frame), rotationAt(frame + 1)));
  expect(Math.max(...turns) / DEGREE).toBeLessThan(3.1);
});
