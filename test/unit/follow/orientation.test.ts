import { DirectionalLight, Group, Object3D, PerspectiveCamera, Scene, SpotLight, Vector3 } from 'three';
import { blendRotation, PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { drive, fly, missOf, speedAt, tiltOf, turnRateAt } from '../../support/follow.js';
import {
  angleBetween,
  anglesOf,
  axisOf,
  DEGREE,
  expectPoint,
  expectRotation,
  turnBetween,
  ypr,
} from '../../support/geometry.js';
import { alongX, betweenNeighbours, greatest, least, ring, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const ORIGIN = new Vector3();
const keyed = (quaternions, fields = () => ({})) =>
  quaternions.map((quaternion, i) => ({ position: [10 * i, 0, 0], quaternion, ...fields(i) }));
const posesOf = (follower, steps = 600) => sweep(follower.duration, steps, (time) => follower.getPoseAt(time));
const largestStep = (poses) =>
  greatest(betweenNeighbours(poses, (a, b) => turnBetween(a.quaternion, b.quaternion))) / DEGREE;
const worstTilt = (poses) => greatest(poses.map((pose) => Math.abs(tiltOf(pose))));
const rateStepAt = (follower, time) => turnRateAt(follower, time).distanceTo(turnRateAt(follower, time, -1e-6));

function expectNoRateSteps(follower, label) {
  follower.path.waypoints.forEach(({ hold = 0 }, i) => {
    for (const time of [0, hold].map((wait) => follower.getWaypointTime(i) + wait)) {
      if (follower.path.closed || (time > 0 && time < follower.duration - 1e-5))
        expect(rateStepAt(follower, time), `${label}, waypoint ${i}`).toBeLessThan(2e-3);
    }
  });
}

describe("'smooth' rotation", () => {
  test('level keys give a level horizon, where slerp rolls', () => {
    const waypoints = keyed([ypr(0, 0), ypr(120, -60)]);
    expect(worstTilt(posesOf(fly(waypoints)))).toBeLessThan(1e-9);
    expect(worstTilt(posesOf(fly(waypoints, { rotation: 'slerp' })))).toBeGreaterThan(15);
  });

  test('it takes the short way, whatever the sign', () => {
    const far = ypr(-170);
    for (const key of [far, far.toArray().map((part) => -part)])
      expectRotation(fly(keyed([ypr(170), key])).getPoseAt(2.5).quaternion, ypr(175));
  });

  test.each(['smooth', 'slerp'])('spin adds whole turns, with %s', (rotation) => {
    const follower = fly(
      keyed([ypr(0), ypr(0)], (i) => ({ spin: i })),
      { rotation },
    );
    expectRotation(follower.getPoseAt(2.5).quaternion, ypr(90));
    expectRotation(follower.getPoseAt(5).quaternion, ypr(180));
    expect(
      fly(
        keyed([ypr(0), ypr(-90)], (i) => ({ spin: i })),
        { rotation, speed: 1e3 },
      ).duration,
    ).toBeCloseTo(1.5, 9);
  });

  test('it is still between equal keys, and eases into them', () => {
    const follower = fly(
      keyed(
        [0, 90, 90, 180].map((yaw) => ypr(yaw)),
        (time) => ({ time }),
      ),
    );
    sweep(1, 10, (time) => expectRotation(follower.getPoseAt(1 + time).quaternion, ypr(90), 1e-12));
    expectNoRateSteps(follower, 'equal keys');
  });

  test('on random level tours it hits each key, stays level and smooth, and passes no key in pitch or fov', () => {
    for (let seed = 0; seed < 60; seed++) {
      const { between, unit, roughWalk } = seeded(seed);
      const waypoints = roughWalk(7).map((position, i, all) => {
        const pitch = between(-85, 85);
        const key =
          i === 1 || unit() < 0.75 ? { pitch, quaternion: ypr(between(-180, 180), pitch), fov: between(20, 90) } : {};
        return { position: i === 3 && seed % 3 === 0 ? all[2] : position, hold: unit() < 0.2 ? 0.7 : 0, ...key };
      });
      const closed = seed % 2 === 1;
      const follower = fly(waypoints, { closed, speed: 4 });
      expectNoRateSteps(follower, `seed ${seed}`);
      expect(worstTilt(posesOf(follower, 300))).toBeLessThan(1e-6);
      const keys = waypoints.flatMap((waypoint, i) =>
        waypoint.fov ? { ...waypoint, time: follower.getWaypointTime(i) } : [],
      );
      if (closed) keys.push({ ...keys[0], time: keys[0].time + follower.duration });
      for (const { time, quaternion, hold } of keys)
        expectRotation(follower.getPoseAt(time + hold / 2).quaternion, quaternion, 1e-8);
      betweenNeighbours(keys, (a, b) => {
        const poses = sweep(b.time - a.time, 40, (time) => follower.getPoseAt(a.time + time));
        for (const [field, values] of [
          ['pitch', poses.map((pose) => anglesOf(pose.quaternion).pitch)],
          ['fov', poses.map((pose) => pose.fov)],
        ]) {
          expect(greatest(values) - least(values), `seed ${seed}, ${field}`).toBeCloseTo(
            Math.abs(b[field] - a[field]),
            6,
          );
        }
      });
    }
  });

  test('with any keys at all it hits each one and has a continuous turn rate', () => {
    for (let seed = 0; seed < 40; seed++) {
      const { rotation } = seeded(seed);
      const keys = Array.from({ length: 6 }, rotation);
      const follower = fly(keyed(keys), { speed: 4, closed: seed % 2 === 1 });
      for (const [i, key] of keys.entries())
        expectRotation(follower.getPoseAt(follower.getWaypointTime(i)).quaternion, key);
      expectNoRateSteps(follower, `seed ${seed}`);
    }
  });

  test.each([
    [
      [0, -40],
      [70, -90],
      [150, -40],
    ],
    [
      [0, -60],
      [20, -120],
      [40, -60],
    ],
    [
      [0, 90],
      [60, -90],
      [100, 0],
    ],
    [
      [10, -90],
      [130, -90],
      [-100, -89.999],
    ],
  ])('keys at or past straight down cause no flip: %j %j %j', (...angles) => {
    const poses = posesOf(fly(keyed(angles.map(([yaw, pitch]) => ypr(yaw, pitch)))));
    expect(largestStep(poses)).toBeLessThan(1.2);
    expect(worstTilt(poses)).toBeLessThan(1e-4);
    expect(least(poses.map((pose) => axisOf(pose.quaternion, 0, 1, 0).y))).toBeGreaterThan(-0.51);
  });

  test('a change of pace does not jerk the view or the lens', () => {
    for (let seed = 0; seed < 20; seed++) {
      const { between, unit, roughWalk } = seeded(seed);
      const key = () => ({ quaternion: ypr(between(-180, 180), between(-60, 60)), fov: between(20, 90) });
      const waypoints = roughWalk(6).map((position, i) => ({ position, hold: i % 2, ...(i !== 2 && key()) }));
      const follower = fly(waypoints, { speed: 5 });
      const camera = follower.seek(unit() * follower.duration).object;
      const before = camera.clone();
      for (const change of [{ speed: 12 }, { duration: 30 }, { acceleration: 1 }, { loop: 'pingpong' }]) {
        Object.assign(follower, change).update(0);
        expectRotation(camera.quaternion, before.quaternion, 1e-7);
        expect(camera.fov).toBeCloseTo(before.fov, 6);
      }
    }
  });

  test.each([false, true])('an edit far away does not jerk a view that faces along the path, closed: %s', (closed) => {
    for (let seed = 0; seed < 30; seed++) {
      const { between, point } = seeded(seed);
      const points = Array.from({ length: 12 }, (_, i) => new Vector3(5 * i + between(-6, 6), 0, between(-8, 8)));
      const options = seed % 3 ? { turnSpeed: 0.3, speed: 8 } : {};
      const follower = new PathFollower(new PerspectiveCamera(), new WaypointPath(points, { closed }), options);
      follower.update(follower.getWaypointTime(seed % 2 ? 2 : 10) * between(0.99, 1.1));
      const before = follower.object.quaternion.clone();
      follower.path.setWaypoint(seed % 2 ? 8 : 5, { position: point(60) });
      follower.update(1e-6);
      expectRotation(follower.object.quaternion, before, 1e-3);
    }
  });

  test('the turn rate is continuous between timed and untimed legs, and where a ping-pong turns on the spot', () => {
    for (let seed = 0; seed < 40; seed++) {
      const { between, unit, roughWalk } = seeded(seed);
      const waypoints = roughWalk(6).map((position) => ({
        position,
        quaternion: unit() < 0.8 ? ypr(between(-180, 180), between(-60, 60)) : undefined,
        duration: unit() < 0.4 ? between(2, 6) : undefined,
      }));
      waypoints.push({ position: waypoints[5].position, quaternion: ypr(between(-180, 180)) });
      const follower = fly(waypoints, { speed: 4, loop: 'pingpong', closed: seed % 2 === 1 });
      expectNoRateSteps(follower, `seed ${seed}`);
      expect(rateStepAt(follower, follower.duration)).toBeLessThan(2e-3);
    }
  });

  test('a pan on the spot runs through its middle key without stopping', () => {
    const follower = fly(
      [0, 60, 120].map((yaw) => ({ position: [1, 2, 3], quaternion: ypr(yaw) })),
      { duration: 4 },
    );
    expect(turnRateAt(follower, 2).y / DEGREE).toBeCloseTo(30, 4);
  });

  test('a pure roll leaves the view where it is', () => {
    const follower = fly(keyed([ypr(30, -45, 0), ypr(30, -45, 120)]));
    expectRotation(follower.getPoseAt(5).quaternion, ypr(30, -45, 60));
  });

  test('it keeps the horizon level about any up', () => {
    const toZUp = ypr(0, 90);
    const path = new WaypointPath(keyed([ypr(0, 0), ypr(120, -60)].map((key) => key.premultiply(toZUp))), {
      up: [0, 0, 1],
    });
    for (const { quaternion } of posesOf(new PathFollower(new PerspectiveCamera(), path), 20))
      expect(axisOf(quaternion, 1, 0, 0).z).toBeCloseTo(0, 9);
  });

  test('fov refreshes the projection, and is left alone where no waypoint sets it', () => {
    const follower = fly(keyed([ypr(0), ypr(0)], (i) => ({ fov: 30 + 40 * i })));
    follower.seek(5);
    expect(follower.object.projectionMatrix.elements[5]).toBeCloseTo(1 / Math.tan(25 * DEGREE), 9);
    expect(fly(alongX(0, 1), {}, new PerspectiveCamera(33)).seek(3).getPoseAt(1).fov).toBe(33);
  });
});

describe('plain rotation', () => {
  const keys = [ypr(0, 10), ypr(50, -30), ypr(90, 20, 15), ypr(170)];

  test("'slerp' is three's slerp on each leg, and across waypoints that have no key", () => {
    expectRotation(
      fly(keyed(keys), { rotation: 'slerp', speed: 1 }).getPoseAt(13).quaternion,
      keys[1].clone().slerp(keys[2], 0.3),
      1e-7,
    );
    const sparse = fly(keyed([keys[0], undefined, keys[2], undefined]), { rotation: 'slerp', speed: 1 });
    expectRotation(sparse.getPoseAt(13).quaternion, keys[0].clone().slerp(keys[2], 0.65), 1e-7);
    expectRotation(sparse.getPoseAt(27).quaternion, keys[2]);
  });

  test("'blend' is blendRotation", () => {
    expectRotation(
      fly(keyed(keys), { rotation: 'blend', speed: 1 }).getPoseAt(13).quaternion,
      blendRotation(...keys, 0.3),
    );
  });
});

describe('lookAt', () => {
  const watching = (positions) => positions.map((position) => ({ position, lookAt: ORIGIN }));

  test('a shared point stays dead centre and level, past waypoints that say nothing too', () => {
    const [a, b] = watching([
      [10, 6, 0],
      [-5, 6, 8.66],
    ]);
    for (const waypoints of [
      [a, b],
      [a, [9, 2, 9], b],
    ]) {
      const poses = posesOf(fly(waypoints));
      expect(greatest(poses.map((pose) => missOf(pose, ORIGIN)))).toBeLessThan(1e-9);
      expect(worstTilt(poses)).toBeLessThan(1e-9);
    }
  });

  test('the turn rate is continuous into and out of a centred stretch', () => {
    const waypoints = [
      { position: [30, 2, -20], quaternion: ypr(40) },
      ...watching([
        [10, 3, 0],
        [0, 4, 8],
        [-9, 3, 1],
      ]),
      { position: [-40, 2, -30], lookAt: [-90, 0, 0] },
    ];
    for (const closed of [false, true]) {
      const follower = fly(waypoints, { speed: 6, closed });
      expectNoRateSteps(follower, 'centred');
      expect(worstTilt(posesOf(follower))).toBeLessThan(1e-3);
    }
  });

  test.each([
    [
      'straight over',
      [
        [-10, 5, 0],
        [10, 5, 0],
      ],
    ],
    [
      'just beside',
      [
        [-10, 5, 0.01],
        [10, 5, 0.01],
      ],
    ],
    [
      'through a waypoint above',
      [
        [-10, 5, 0],
        [0, 5, 0],
        [10, 5, 0],
      ],
    ],
    ['through many waypoints', sweep(20, 41, (x) => [x - 10, 5, -0.2])],
    [
      'from right above',
      [
        [0, 5, 0],
        [10, 5, 3],
      ],
    ],
    [
      'to right below',
      [
        [10, -5, 3],
        [0, -5, 0],
      ],
    ],
    [
      'straight down',
      [
        [0, 20, 0],
        [0, 10, 0],
        [0, 5, 0],
      ],
    ],
  ])('passing %s it stays centred, and the horizon gives way without a flip', (_, positions) => {
    for (const follower of [fly(watching(positions)), fly(positions, { lookAt: ORIGIN })]) {
      const poses = posesOf(follower, 1000);
      expect(greatest(poses.map((pose) => missOf(pose, ORIGIN)))).toBeLessThan(1e-6);
      expect(largestStep(poses)).toBeLessThan(1.6);
      expect(
        worstTilt(poses.filter(({ position }) => Math.abs(position.y) < 0.9 * position.length()).concat(poses[0])),
      ).toBeLessThan(1e-3);
    }
  });

  test('a live point that creeps, stops or bobs under the camera causes no jump', () => {
    for (const motion of [
      (frame) => 1e-4 * frame,
      (frame) => 1e-3 * (frame >> 1),
      (frame) => 0.05 * Math.sin(frame / 20),
    ]) {
      const subject = new Vector3();
      const follower = fly(
        [
          [-10, 10, 0],
          [10, 10, 0.3],
        ],
        { lookAt: subject, speed: 4 },
      );
      const poses = sweep(300, 300, (frame) => {
        subject.x = motion(frame);
        follower.update(1 / 60);
        return follower.object.clone();
      });
      expect(largestStep(poses)).toBeLessThan(3);
    }
  });

  test('a subject that is chased from high above is seen level', () => {
    const subject = new Vector3(2, 0, 0);
    const follower = fly(
      [
        [0, 10, 0],
        [100, 10, 0],
      ],
      { lookAt: subject, speed: 10 },
    );
    for (let frame = 1; frame < 500; frame++) {
      subject.set(2 + frame / 6, 0, Math.sin(frame / 30));
      follower.update(1 / 60);
      if (frame > 30) expect(tiltOf(follower.object)).toBeCloseTo(0, 9);
    }
  });

  test('a closed tour passes over its subject at the seam without a flip', () => {
    const follower = fly(watching(ring(6, (cos, sin) => [8 - 8 * cos, 5, 8 * sin])), { closed: true });
    expect(largestStep(sweep(20, 4000, (time) => follower.getPoseAt(time)))).toBeLessThan(2.2);
  });

  test("a waypoint's roll tilts the view about the subject", () => {
    const follower = fly([
      { position: [0, 0, 10], lookAt: ORIGIN, roll: 0.3 },
      { position: [10, 0, 0], lookAt: ORIGIN },
    ]);
    expect(tiltOf(follower.getPoseAt(4))).toBeCloseTo(-0.3 / DEGREE, 9);
  });

  test('a live point or object is followed, even while paused, and a NaN in it is refused', () => {
    const subject = new Object3D();
    new Group().add(subject).position.set(0, 0, -5);
    subject.position.z = -2;
    for (const [lookAt, moved] of [
      [subject, [3, 0, -7]],
      [subject.position, [3, 0, -2]],
    ]) {
      const follower = fly(keyed([ypr(0), ypr(90)]), { lookAt }).pause();
      subject.position.x = 3;
      expect(follower.update(0.1)).toBe(true);
      expect(missOf(follower.object, new Vector3(...moved))).toBeLessThan(1e-9);
      subject.position.x = NaN;
      expect(() => follower.play().update(1)).toThrow(/lookAt.x is NaN/);
      expect(follower.time).toBe(0);
      subject.position.x = 0;
    }
  });

  test.each([
    [2, 2, 2],
    [3, 1, 1],
    [-1, 1, 1],
  ])('the nose is on a world point under a parent scaled %i, %i, %i', (...scale) => {
    const [scene, parent, ship] = [new Scene(), new Group(), new Object3D()];
    scene.add(parent.add(ship));
    parent.quaternion.copy(ypr(30));
    parent.scale.set(...scale);
    const target = new Vector3(10, 0, 2);
    for (const space of [undefined, scene]) {
      fly(
        [
          [0, 1, 0],
          [1, 2, 5],
        ],
        { lookAt: target, space },
        ship,
      ).seek(10);
      expect(
        angleBetween(ship.getWorldDirection(new Vector3()), target.clone().sub(ship.getWorldPosition(new Vector3()))),
      ).toBeLessThan(1e-9);
    }
    expectPoint(ship.getWorldPosition(new Vector3()), [1, 2, 5]);
  });
});

describe('facing along the path', () => {
  const hills = [
    [0, 0, 0],
    [20, 6, 5],
    [35, 1, 25],
    [30, 9, 50],
  ];

  test('objects face +Z and cameras −Z, upright', () => {
    const [ship, camera] = [drive(hills).seek(4), fly(hills).seek(4)];
    expectRotation(ship.object.quaternion, ship.path.getFrameAtDistance(ship.distance));
    expectPoint(camera.object.getWorldDirection(new Vector3()), ship.path.getTangentAtDistance(ship.distance));
    expect(tiltOf(camera.object)).toBeCloseTo(0, 9);
  });

  test('with lookAhead it ends exactly on the end, still facing on', () => {
    const follower = drive(alongX(0, 5, 10), { lookAhead: 1 });
    follower.update(99);
    expectPoint(follower.object.position, [10, 0, 0], 0);
    expectRotation(follower.object.quaternion, ypr(90));
  });

  test('lookAhead faces the point ahead, level on hills and with no flip in a loop', () => {
    const follower = fly(hills, { lookAhead: 8 }).seek(3);
    expect(missOf(follower.object, follower.path.getPointAtDistance(follower.distance + 8))).toBeLessThan(1e-9);
    expect(worstTilt(posesOf(follower))).toBeLessThan(1e-9);
    expect(
      largestStep(
        posesOf(
          fly(
            ring(8, (cos, sin) => [10 * cos, 10 * sin, 0]),
            { closed: true, lookAhead: 5 },
          ),
        ),
      ),
    ).toBeLessThan(1);
  });

  test('forward names the nose', () => {
    const rig = new Group().add(new PerspectiveCamera());
    fly(alongX(0, 10), { forward: [0, 0, -1] }, rig);
    expectPoint(rig.children[0].getWorldDirection(new Vector3()), [1, 0, 0]);
    for (const forward of [
      [1, 0, 0],
      [0, 1, 0],
      [0.6, 0, -0.8],
    ]) {
      const follower = drive(hills, { forward }).seek(4);
      expectPoint(
        axisOf(follower.object.quaternion, ...forward),
        follower.path.getTangentAtDistance(follower.distance),
      );
    }
  });

  test("'yaw' keeps only the heading, and 'none' leaves the rotation alone", () => {
    const walker = drive(hills, { orientation: 'yaw' }).seek(1);
    expectPoint(
      axisOf(walker.object.quaternion, 0, 0, 1),
      walker.path.getTangentAtDistance(walker.distance).setY(0).normalize(),
    );
    expectPoint(axisOf(walker.object.quaternion, 0, 1, 0), [0, 1, 0]);
    const crate = drive(hills, { orientation: 'none' });
    crate.object.quaternion.copy(ypr(12, 34));
    crate.update(1);
    expectRotation(crate.object.quaternion, ypr(12, 34), 0);
  });

  test('it leans into a corner as physics asks, with no jump at any waypoint', () => {
    const circling = drive(
      ring(64, (cos, sin) => [20 * cos, 0, 20 * sin]),
      { closed: true, speed: 10, bank: 1 },
    );
    for (const { position, quaternion } of posesOf(circling, 97)) {
      const inward = axisOf(quaternion, 0, 1, 0).dot(position.clone().normalize().negate());
      expect(Math.abs(Math.asin(inward) / DEGREE - 27)).toBeLessThan(0.2);
    }
    const route = drive(
      [
        [0, 0, 0],
        [30, 0, 0],
        [34, 0, 6],
        [30, 0, 40],
        [70, 0, 45],
      ],
      { speed: 10, bank: 1 },
    );
    expect(greatest(betweenNeighbours(posesOf(route, 10_000).map(tiltOf), (a, b) => Math.abs(b - a)))).toBeLessThan(
      0.3,
    );
  });

  test("offset is in the path's frame", () => {
    const follower = drive(alongX(0, 10), { offset: [1, 2, 3], speed: 1 });
    expectPoint(follower.getPoseAt(4).position, [7, 2, -1]);
    expect(speedAt(follower, 4)).toBeCloseTo(1, 6);
  });

  test('a roll on the spot takes time', () => {
    const follower = drive(
      [[0, 0, 0], { position: [5, 0, 0], roll: 0 }, { position: [5, 0, 0], roll: 1.5 }, [10, 0, 0]],
      { speed: 5 },
    );
    expect(largestStep(posesOf(follower))).toBeLessThan(2);
  });

  test('a roll and a zoom across three twins take time, and carry an offset round with them', () => {
    const [from, to] = [
      { roll: 0, fov: 30 },
      { roll: 1, fov: 60 },
    ].map((fields) => ({ position: [5, 0, 0], ...fields }));
    const poses = posesOf(fly([[0, 0, 0], from, [5, 0, 0], to, [9, 0, 0]], { speed: 5, offset: [0, 1, 0] }), 3000);
    expect(largestStep(poses)).toBeLessThan(0.5);
    expect(greatest(betweenNeighbours(poses, (a, b) => a.position.distanceTo(b.position)))).toBeLessThan(0.01);
    expect(greatest(betweenNeighbours(poses, (a, b) => b.fov - a.fov))).toBeLessThan(0.5);
  });

  test.each([SpotLight, DirectionalLight])("a light's beam turns with it", (Light) => {
    const light = new Light();
    const scene = new Scene().add(light);
    const follower = fly(hills, {}, light).seek(4);
    scene.updateMatrixWorld();
    expectPoint(
      new Vector3().setFromMatrixPosition(light.target.matrixWorld).sub(light.position),
      follower.path.getTangentAtDistance(follower.distance),
    );
  });

  test('an object that keeps its own matrix has it updated, and one with a pivot has its origin on the path', () => {
    const object = Object.assign(new Object3D(), { matrixAutoUpdate: false });
    // Older releases of three have no pivot.
    if ('pivot' in object) object.pivot = new Vector3(1, 2, 3);
    object.scale.set(2, 1, 3);
    fly(hills, {}, object).seek(10);
    expectPoint(new Vector3().setFromMatrixPosition(object.matrix), hills[3]);
  });

  test('trailers keep their distance, round the seam too', () => {
    const follower = drive(
      ring(24, (cos, sin) => [20 * cos, 0, 20 * sin]),
      { closed: true, speed: 5 },
    );
    const car = new Object3D();
    follower.addTrailer(car, 7).update(1);
    expectPoint(car.position, follower.path.getPointAtDistance(-2));
    expectRotation(car.quaternion, follower.path.getFrameAtDistance(-2));
    follower.removeTrailer(car).update(1);
    expectPoint(car.position, follower.path.getPointAtDistance(-2));
  });
});
