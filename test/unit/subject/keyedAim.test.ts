import { Euler, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import * as mini from 'three-path-follower/mini';
import { describe, expect, test } from 'vitest';
import { fly, missOf, tiltOf, turnRateAt } from '../../support/follow.js';
import { axisOf, DEGREE, turnBetween, ypr } from '../../support/geometry.js';
import { greatest, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const RUNS = Number(process.env.RUNS ?? 40);
const SEEDS = sweep(RUNS, RUNS, Math.round);
const ORIGIN = new Vector3();

const posesOf = (follower, count = 400) => sweep(follower.duration, count, (time) => follower.getPoseAt(time));
const largestDifference = (a, b) =>
  greatest(a.map((pose, i) => turnBetween(pose.quaternion, b[i].quaternion))) / DEGREE;
const sizeOf = ({ position, fov }) => 1 / (position.length() * Math.tan((fov * DEGREE) / 2));

/** Five views from round a product, each of another detail. */
function productPage(seed) {
  const { between, point } = seeded(seed);
  let yaw = 0;
  return sweep(4, 4, () => {
    yaw += between(0.3, 1.3);
    const position = new Vector3().setFromSphericalCoords(between(1.4, 6), between(0.9, 1.7), yaw);
    return { position, lookAt: point().setLength(between(0.1, 0.4)), fov: 26 };
  });
}

describe.each([
  ['the main entry', PathFollower],
  ['/mini', mini.PathFollower],
])('from %s', (_, Follower) => {
  const follow = (waypoints) => new Follower(new PerspectiveCamera(), waypoints, { duration: 10 });

  test('targets a millimetre apart give the view that equal ones do', () => {
    const [equal, apart] = [0, 0.001].map((y) =>
      follow([
        { position: [0, 1, 8], lookAt: [0, 0, 0] },
        { position: [1.5, 0.3, 0], lookAt: [0, y, 0] },
      ]),
    );
    expect(largestDifference(posesOf(equal), posesOf(apart))).toBeLessThan(0.1);
    expect(greatest(posesOf(equal).map((pose) => missOf(pose, ORIGIN)))).toBeLessThan(1e-6);
  });

  test.each(SEEDS)('the middle of the view keeps among the details of a product, and level (seed %i)', (seed) => {
    const poses = posesOf(follow(productPage(seed)));
    const strays = poses.map((pose) => Math.sin(missOf(pose, ORIGIN) * DEGREE) * pose.position.length());
    expect(greatest(strays)).toBeLessThan(0.45);
    expect(greatest(poses.map((pose) => Math.abs(tiltOf(pose))))).toBeLessThan(1e-6);
  });

  test("a dolly zoom keeps its subject's size, also over a waypoint with no lens", () => {
    const ends = [
      { position: [0, 0, 3], lookAt: [0, 0, 0], fov: 67.38 },
      { position: [0, 0, 20], lookAt: [0, 0, 0], fov: 11.42 },
    ];
    for (const waypoints of [ends, [ends[0], [3, 1, 9], ends[1]], [ends[1], ends[0]]])
      expect(greatest(posesOf(follow(waypoints)).map((pose) => Math.abs(2 * sizeOf(pose) - 1)))).toBeLessThan(0.01);
  });
});

test('a lens that does not undo the change of range blends as it would with no subject', () => {
  for (const [range, fov] of [
    [3, 50],
    [20, 50],
    [20, 80],
  ]) {
    const [aimed, plain] = [{ lookAt: [0, 0, 0] }, { quaternion: ypr(0) }].map((aim) =>
      fly([
        { position: [0, 0, 3], ...aim, fov: 50 },
        { position: [range, 0, 0], ...aim, fov },
      ]),
    );
    expect(posesOf(aimed, 20).map(({ fov }) => fov)).toEqual(
      posesOf(plain, 20).map(({ fov }) => expect.closeTo(fov, 9)),
    );
  }
});

test('targets that are far apart give the plain turn between their views', () => {
  const views = [
    { position: [0, 0, 0], lookAt: [0, 1, -3] },
    { position: [20, 0, 0], lookAt: [23, 0, 0] },
    { position: [30, 2, 20], lookAt: [29, 0, 23] },
  ];
  const turned = views.map((view) => ({ position: view.position, quaternion: fly([view]).object.quaternion }));
  expect(largestDifference(posesOf(fly(views)), posesOf(fly(turned)))).toBeLessThan(1e-6);
});

test('as two targets part, the move changes gradually', () => {
  const shots = sweep(12, 240, (gap) =>
    posesOf(
      fly([
        { position: [0, 1, 8], lookAt: [0, 0, 0] },
        { position: [3, 0.3, 0], lookAt: [-gap, 0, 0] },
      ]),
      40,
    ),
  );
  expect(greatest(shots.slice(1).map((poses, i) => largestDifference(poses, shots[i])))).toBeLessThan(2);
});

test.each([0, 0.001, 0.1, 0.5])('a crane over targets %s apart keeps them in view, and does not whip round', (gap) => {
  const overTheTop = [
    { position: [0, 1, 4], lookAt: [0, 0, 0] },
    { position: [0.02, 4, 0], lookAt: [gap, 0, 0] },
    { position: [0, 1, -4], lookAt: [0, 0, gap] },
  ];
  for (const waypoints of [overTheTop, [overTheTop[0], overTheTop[1].position, overTheTop[2]]]) {
    const poses = posesOf(fly(waypoints, { duration: 10 }), 600);
    expect(60 * largestDifference(poses.slice(1), poses)).toBeLessThan(180);
    expect(greatest(poses.map((pose) => missOf(pose, ORIGIN)))).toBeLessThan(0.1 + 18 * gap);
  }
});

test('a shot that is turned, moved and scaled gives the same views', () => {
  const turn = new Quaternion().setFromEuler(new Euler(0.4, 1, -0.7));
  const move = (point) => point.clone().multiplyScalar(1000).applyQuaternion(turn).addScalar(5);
  const views = productPage(3);
  const moved = views.map(({ position, lookAt }) => ({ position: move(position), lookAt: move(lookAt) }));
  const path = new WaypointPath(moved, { up: axisOf(turn, 0, 1, 0) });
  const expected = posesOf(fly(views)).map(({ quaternion }) => ({ quaternion: quaternion.premultiply(turn) }));
  expect(largestDifference(posesOf(new PathFollower(new PerspectiveCamera(), path)), expected)).toBeLessThan(1e-3);
});

test('modifiers are told the point that the view keeps to', () => {
  const misses = [];
  const follower = fly(productPage(1), { modifiers: [{ apply: (pose) => misses.push(missOf(pose, pose.lookAt)) }] });
  while (follower.playing) follower.update(0.1);
  expect(misses.length).toBeGreaterThan(90);
  expect(greatest(misses)).toBeLessThan(1e-6);
});

/** Views round a scene, with targets from equal to far apart, and any mix of other fields. */
function placeViews(seed) {
  const { unit, between, point } = seeded(seed);
  const spread = [0, 0.01, 1, 4, 12, 40][seed % 6];
  const maybe = (share, fields) => (unit() < share ? fields : {});
  let yaw = 0;
  return sweep(1, 2 + (seed % 5), (end) => {
    yaw += between(0.3, 1);
    const position = new Vector3().setFromSphericalCoords(between(8, 14), between(1.1, 1.7), yaw);
    const lookAt = point(spread).multiply({ x: 1, y: 0.1, z: 1 });
    return {
      position,
      ...(end % 1 === 0 || unit() < 0.8 ? (unit() < 0.85 ? { lookAt } : { quaternion: ypr(yaw / DEGREE, -10) }) : {}),
      ...maybe(0.5, { fov: between(20, 70) }),
      ...maybe(0.15, { roll: between(-0.3, 0.3) }),
      ...maybe(0.2, { hold: between(0.2, 1) }),
      ...maybe(0.2, { duration: between(2, 5) }),
      ...maybe(0.2, { tension: between(0, 0.8) }),
    };
  });
}

test.each(SEEDS)('the turn rate has no step at a key (seed %i)', (seed) => {
  const follower = fly(placeViews(seed), { speed: 3, acceleration: 3 });
  const steps = follower.path.waypoints.slice(1, -1).map((_, i) => {
    const time = follower.getWaypointTime(i + 1);
    return turnRateAt(follower, time - 2e-5).distanceTo(turnRateAt(follower, time + 2e-5));
  });
  expect(greatest(steps) / DEGREE).toBeLessThan(0.5);
});

test.each(SEEDS)('a small change of any field makes a small change of every pose (seed %i)', (seed) => {
  const views = placeViews(seed);
  const { point } = seeded(seed);
  const before = posesOf(fly(views, { speed: 3 }), 100);
  views.forEach((view, index) => {
    const range = view.lookAt?.distanceTo(view.position) ?? 10;
    for (const [field, value] of Object.entries(view)) {
      const nudged = value.isQuaternion
        ? value.clone().multiply(ypr(0.05, 0.05))
        : value.isVector3
          ? point()
              .setLength(1e-3 * range)
              .add(value)
          : value * 1.001;
      const after = posesOf(fly(views.with(index, { ...view, [field]: nudged }), { speed: 3 }), 100);
      const largest = (gap) => greatest(after.map((pose, i) => gap(pose, before[i])));
      expect(largestDifference(after, before), `${field} of ${index}`).toBeLessThan(field === 'position' ? 2 : 0.5);
      expect(largest((a, b) => a.position.distanceTo(b.position))).toBeLessThan(0.01 * range);
      expect(largest((a, b) => Math.abs(a.fov - b.fov))).toBeLessThan(0.5);
    }
  });
});

/** Views from anywhere round some targets, so that the camera often passes steeply over or under one. */
function scatterViews(seed) {
  const { unit, between, point } = seeded(seed);
  const spread = [0, 0.01, 0.3, 1, 4, 12][seed % 6];
  const place = [() => point(10), () => point(8).setY(between(3, 10)), () => point(10).setY(between(0.5, 3))];
  const views = Array.from({ length: 2 + (seed % 5) }, (_, i) => ({
    position: place[Math.floor(seed / 6) % 3](),
    ...((i === 0 || unit() < 0.85) && { lookAt: point(spread) }),
  }));
  return new WaypointPath(views, { closed: views.length > 2 && unit() < 0.25 });
}

// The listed seeds pass over the top with far targets, look down on ever new places, or ease off between two passes.
test.each([567, 1162, 1733, 1769, 1989, 2123, 2578, 2632, 2764, 2814, ...SEEDS])(
  'a view that passes steeply over its targets does not jump (seed %i)',
  (seed) => {
    const follower = new PathFollower(new PerspectiveCamera(), scatterViews(seed), { speed: 3 });
    const poses = posesOf(follower, 3000).slice(0, -1);
    const turns = poses.slice(1).map((pose, i) => turnBetween(pose.quaternion, poses[i].quaternion) / DEGREE);
    expect(greatest(turns.slice(2).map((turn, i) => turns[i + 1] - (turn + turns[i]) / 2))).toBeLessThan(1);
  },
);

test.each([{ hold: 2 }, { duration: 5, hold: 1 }])(
  'a low pass over a moving target does not whip round: %j',
  (pace) => {
    const views = [
      { position: [13.76, 1.6, 9.15], lookAt: [10.7, 1.11, 6.71], ...pace },
      { position: [7.47, 1.6, 5.76], lookAt: [10.43, 0.6, 7.36], ...pace },
    ];
    const follower = fly([views[0], [10.6, 1.6, 7.1], views[1]], { speed: 1.5 });
    const poses = posesOf(follower, Math.round(60 * follower.duration));
    expect(60 * largestDifference(poses.slice(1), poses)).toBeLessThan(720);
  },
);

test('as a pass comes nearer the vertical, the horizon gives way gradually', () => {
  const passes = sweep(1, 300, (share) => {
    const aside = 10 * Math.tan((20 - 15 * share) * DEGREE);
    return posesOf(fly([-12, 12].map((x) => ({ position: [x, 10, aside], lookAt: [0, 0, 0] }))), 100);
  });
  expect(greatest(passes.slice(1).map((poses, i) => largestDifference(poses, passes[i])))).toBeLessThan(0.5);
});

test.each([60, 74, 76, 85, 89, -76, -85])('a key that looks %i° up at a target of its own is level', (pitch) => {
  const steep = { position: [0, 0, 0], lookAt: new Vector3().setFromSphericalCoords(4, (90 - pitch) * DEGREE, 0.7) };
  const [before, after] = [-1, 1].map((side) => ({ position: [30 * side, 0, 5], lookAt: [33 * side, 0, 4] }));
  const camera = new PerspectiveCamera();
  camera.lookAt(steep.lookAt);
  for (const views of [
    [steep, after],
    [before, steep],
    [before, steep, after],
  ]) {
    const follower = fly(views);
    const { quaternion } = follower.getPoseAt(follower.getWaypointTime(views.indexOf(steep)));
    expect(turnBetween(quaternion, camera.quaternion) / DEGREE).toBeLessThan(1e-3);
  }
});

test.each([
  ['tilts on the spot to straight down', { lookAt: [10, 0, 0] }, { lookAt: [0, 0, 0], duration: 3 }],
  ['tilts on the spot to nearly down', { lookAt: [-4, 0, -5] }, { lookAt: [0.3, 0, 0.4], duration: 3 }],
  [
    'passes overhead with ups of its own',
    { position: [-10, 10, 0.2], lookAt: [-1, 0, 0], up: [0, 1, 0] },
    { position: [10, 10, 0.2], lookAt: [1, 0, 0], up: [0, 1, 0] },
  ],
  [
    'rolls half a turn between targets that are fairly near',
    { position: [0, 2, 11], lookAt: [6, 5, -20], roll: 0 },
    { position: [-6, 2, -2], lookAt: [-17, 3, -13], roll: Math.PI },
  ],
  [
    'rolls a whole turn between them',
    { position: [0, 2, 0], lookAt: [0, 2, -20], roll: 0 },
    { position: [30, 2, -5], lookAt: [30, 2, -21], roll: 2 * Math.PI },
  ],
])('a view that %s does not jump', (_, ...views) => {
  const follower = fly(views.map((view) => ({ position: [0, 10, 0], ...view })));
  const poses = posesOf(follower, Math.round(60 * follower.duration));
  expect(largestDifference(poses.slice(1), poses)).toBeLessThan(2);
});

test('a fly-by whose two views happen to show one size is no dolly zoom', () => {
  const views = [
    { position: [-20, 2, 2], lookAt: [0, 1, 0], fov: 30 },
    { position: [10, 2, 2], lookAt: [0, 1, 0], fov: 55 },
  ];
  expect(greatest(posesOf(fly(views)).map(({ fov }) => fov))).toBeCloseTo(55, 6);
});

test('nor is a leg that swings far out between them', () => {
  const [first, last] = [
    { position: [0, 1, 4], lookAt: [0, 0, 0], fov: 60 },
    { position: [0, 1, -6], lookAt: [0, 0, 0], fov: 42 },
  ];
  expect(Math.min(...posesOf(fly([first, [20, 5, 0], last])).map(({ fov }) => fov))).toBeCloseTo(42, 6);
});
