import { BufferGeometry, DoubleSide, Group, Line3, Mesh, PlaneGeometry, Raycaster, Triangle, Vector3 } from 'three';
import { Chase, Director, Framing, PathFollower } from 'three-path-follower';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, test } from 'vitest';
import { hall } from '../../support/floorPlans.js';
import { missOf } from '../../support/follow.js';
import { DEGREE, expectPoint, turnBetween } from '../../support/geometry.js';
import { MotionMeter } from '../../support/MotionMeter.js';
import { greatest, least, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, coverOf, makeCamera, run } from './stage.js';

/** Whether three's raycaster finds anything between two points. */
function isHidden(scenery, from, to) {
  scenery.updateMatrixWorld(true);
  const raycaster = new Raycaster(from, to.clone().sub(from).normalize(), 0, from.distanceTo(to));
  return raycaster.intersectObject(scenery).length > 0;
}

const floor = () => new Mesh(new PlaneGeometry(100, 100, 40, 40).rotateX(-Math.PI / 2));
/** How far the corners of the test camera's near plane are from it. */
const NEAR_REACH = 0.1 * Math.hypot(1, Math.tan((25 * Math.PI) / 180) * Math.hypot(1, 16 / 9));

describe('cast', () => {
  test.each(sweep(20, 20, Math.round))('agrees with small steps among random triangles (seed %i)', (seed) => {
    const { point, between } = seeded(seed);
    const triangles = sweep(1, 30, () => point(6)).map(
      (at) => new Triangle(...[0, 0, 0].map(() => point(2).add(at).round())),
    );
    const geometry = new BufferGeometry().setFromPoints(triangles.flatMap(({ a, b, c }) => [a, b, c]));
    const obstacles = new Obstacles(new Mesh(geometry));
    const solid = triangles.filter((triangle) => triangle.getArea() > 0);
    const gapAt = (at) => least(solid.map((each) => each.closestPointToPoint(at, new Vector3()).distanceTo(at)));
    for (let tries = 0; tries < 10; tries++) {
      const [line, radius] = [new Line3(point().setLength(16), point(6)), between(0.05, 1)];
      const stopped = sweep(1, 1000, (share) => share).find((share) => gapAt(line.at(share, new Vector3())) < radius);
      const distance = obstacles.cast(line.start, line.end, radius);
      if (stopped === undefined) expect(distance).toBe(Infinity);
      else expect(distance / line.distance()).toEqual(expect.closeTo(stopped - 0.0005, 3));
    }
  });

  test('a ray stops on a surface, and a ball that starts on one may slide or leave, but not go through', () => {
    const obstacles = new Obstacles([floor(), block(1, 4, 9, 10)]);
    const cast = (...line) => obstacles.cast(...line);
    expect([
      cast([0, 1, 0], [20, 1, 0]),
      cast([0, 1, 0], [20, 1, 0], 0.5),
      cast([0, 0.1, 0], [20, 0.1, 0], 0.5),
    ]).toEqual([9.5, 9, 9].map((distance) => expect.closeTo(distance, 9)));
    expect([cast([0, 0, 0], [5, 1, 0], 0.5), cast([0, 0.1, 0], [0, -1, 0], 0.5)]).toEqual([Infinity, 0]);
    expect([cast([0, 1, 0], [0, 1, 0], 0.5), new Obstacles([]).cast([0, 0, 0], [1, 0, 0])]).toEqual([
      Infinity,
      Infinity,
    ]);
    expect(() => cast([0, 0, 0], [1, 0, 0], -1)).toThrow('radius is -1');
  });
});

describe('LineOfSight', () => {
  /** A lane that turns left, with a wall 2.5 outside it and a house inside. */
  const corner = () =>
    new Group().add(floor(), block(40, 6, 0.4, 0, 3, 2.7), block(0.4, 6, 40, -2.7, 3, 0), block(10, 6, 10, 7, 3, -7));
  const walk = (player) => (time) => {
    const past = 5 * time - 12;
    player.position.set(Math.max(past, 0), 1, Math.min(past, 0));
    player.rotation.y = (Math.PI / 2) * Math.min(Math.max(past + 0.5, 0), 1);
  };

  function chaseRound(hertz, options) {
    const [scenery, camera, player] = [corner(), makeCamera(), block(0.5, 1.8, 0.5)];
    const obstacles = new Obstacles(scenery);
    walk(player)(0);
    const chase = new Chase(camera, player, { offset: [0, 2, -6], modifiers: [new LineOfSight(obstacles, options)] });
    const meter = new MotionMeter(camera);
    const frames = run(
      7,
      hertz,
      walk(player),
      (delta) => chase.update(delta),
      () => ({
        position: camera.position.clone(),
        isHidden: isHidden(scenery, camera.position, player.position),
        gap: obstacles.getGap(camera.position),
        reach: coverOf(camera, player).reach,
        ...meter.read(1 / hertz),
      }),
    );
    return { frames, player };
  }

  test.each([30, 60, 144])('a chase round a corner never loses its subject or cuts a wall open (%i Hz)', (hertz) => {
    const { frames, player } = chaseRound(hertz);
    expect(frames.filter(({ isHidden }) => isHidden)).toEqual([]);
    expect(least(frames.map(({ gap }) => gap))).toBeGreaterThan(NEAR_REACH);
    expect(greatest(frames.map(({ reach }) => reach))).toBeLessThan(1.5);
    expect(frames.at(-1).position.distanceTo(player.position)).toBeGreaterThan(Math.hypot(2, 6));
  });

  test('it moves alike at any frame rate', () => {
    const [slow, fast] = [30, 144].map((hertz) =>
      chaseRound(hertz).frames.filter((_, i) => (i + 1) % (hertz / 6) === 0),
    );
    expect(greatest(slow.map(({ position }, i) => position.distanceTo(fast[i].position)))).toBeLessThan(0.3);
  });

  test.each(['follower', 'director'])('on a %s it sees a pillar coming, and eases back out', (kind) => {
    const largestSteps = [undefined, 0].map((damping) => {
      const [pillar, camera, statue] = [block(0.6, 9, 0.6, 0, 0, 4), makeCamera(), block(1, 1, 1)];
      const modifiers = [new Framing(statue), new LineOfSight(new Obstacles(pillar), { damping })];
      const rail = new PathFollower(
        kind === 'follower' ? camera : makeCamera(),
        [
          [-12, 0, 10],
          [12, 0, 10],
        ],
        { speed: 4 },
      );
      const player = kind === 'follower' ? rail.set({ modifiers }) : new Director(camera, { modifiers });
      if (kind === 'director') player.play(rail);
      const places = run(
        8,
        60,
        () => {},
        (delta) => player.update(delta),
        () => camera.position.clone(),
      );
      expect(places.filter((place) => isHidden(pillar, place, statue.position))).toEqual([]);
      expectPoint(places.at(-1), [12, 0, 10], 1e-3);
      return greatest(places.slice(1).map((place, i) => place.distanceTo(places[i])));
    });
    expect([largestSteps[0] < 0.7, largestSteps[1] > 5]).toEqual([true, true]);
  });

  test('a subject that is one of the obstacles, or a point on the floor, does not pull the camera in', () => {
    const scenery = new Obstacles([floor(), block(2, 2, 2, 0, 1, 0), block(20, 9, 0.2, 0, 0, -6)]);
    const placeFor = (position, lookAt, obstacles = scenery) =>
      new PathFollower(makeCamera(), [{ position, lookAt }], {
        modifiers: [new LineOfSight(obstacles, { radius: 0.3 })],
      }).object.position;
    expectPoint(placeFor([0, 1, 8], [0, 1, 0]), [0, 1, 8]);
    expectPoint(placeFor([5, 0.5, 8], [5, 0, 0]), [5, 0.5, 8]);
    expectPoint(placeFor([0, 1, -9], [0, 1, 0]), [0, 1, -5.6], 1e-6);
    const room = block(4, 4, 4);
    room.material.side = DoubleSide;
    expectPoint(placeFor([0, 0, 8], [0, 0, 0], new Obstacles(room)), [0, 0, 1.7], 1e-6);
    expectPoint(
      placeFor([0, 0, 8], [0, 0, 0], new Obstacles(new Mesh(new PlaneGeometry(9, 9)).translateZ(2))),
      [0, 0, 1.7],
      1e-6,
    );
  });

  /** A rail 35 from a car, which waits and then darts behind a house. */
  function filmDart(options, { near = 0.1, scale = 1, hertz = 60, after = () => [] } = {}) {
    const [scenery, car] = [new Group().add(floor(), block(30, 12, 6, 15.4, 6, 6)), block(1.3, 1.4, 2.5)];
    const camera = Object.assign(makeCamera(), { near: near * scale });
    for (const object of [scenery, car]) object.scale.setScalar(scale);
    const drive = (time) => car.position.set(time < 1 ? 0 : 12 * Math.min(time - 1, 1), 0.7, 0).multiplyScalar(scale);
    drive(0);
    const modifiers = [new LineOfSight(new Obstacles(scenery), options), ...after(car)];
    const rail = new PathFollower(camera, [[0, 18 * scale, 30 * scale]], { lookAt: car, modifiers });
    const last = camera.clone();
    const read = () => {
      const speed = (hertz * last.position.distanceTo(camera.position)) / scale;
      const turn = turnBetween(last.quaternion, camera.quaternion) / DEGREE;
      last.copy(camera);
      return { speed, turn, isHidden: isHidden(scenery, camera.position, car.position) };
    };
    const frames = run(3, hertz, drive, (delta) => rail.update(delta), read);
    return {
      speed: greatest(frames.map(({ speed }) => speed)),
      turn: greatest(frames.map(({ turn }) => turn)),
      hidden: frames.filter(({ isHidden }) => isHidden).length / hertz,
    };
  }

  test.each([{}, { hertz: 30 }, { hertz: 144 }, { near: 0.01 }, { near: 0.3 }, { scale: 0.01 }, { scale: 1000 }])(
    'a distant camera does not leap for a wall that it could not see coming (%j)',
    (scene) => {
      const { speed, hidden } = filmDart({}, scene);
      expect(speed).toBeLessThan(2 * 37 + 12);
      expect(hidden).toBeLessThan(0.5);
    },
  );

  test('a speed of its own sets the limit, or lifts it', () => {
    expect(filmDart({ speed: 30 }).speed).toBeLessThan(30 + 12);
    expect(filmDart({ speed: Infinity }).hidden).toBe(0);
  });

  test.each([{}, { deadZone: 0.2 }])('a Framing after it is not jerked round as it comes in (%j)', (options) => {
    // From 3.3 away, the car's own motion is 3.5° a frame.
    expect(filmDart({}, { after: (car) => [new Framing(car, options)] }).turn).toBeLessThan(2 * 3.5);
    expect(filmDart({ speed: Infinity }, { after: (car) => [new Framing(car, options)] }).turn).toBeLessThan(2 * 3.5);
  });

  test.each([0.01, 0.1])('a close chase never loses a player who dodges among pillars (near %s)', (near) => {
    const { between } = seeded(3);
    const pillars = sweep(24, 24, Math.round).map((i) =>
      block(2, 9, 2, 8 * (i % 5) - 16, 4, 8 * Math.floor(i / 5) - 16),
    );
    const [scenery, camera, player] = [
      new Group().add(floor(), ...pillars),
      makeCamera(),
      block(0.5, 1.8, 0.5, 4, 0.9, 4),
    ];
    const obstacles = new Obstacles(scenery);
    camera.near = near;
    const chase = new Chase(camera, player, { offset: [0, 2, -6], modifiers: [new LineOfSight(obstacles)] });
    const dodge = (_, frame) => {
      if (frame % 30 === 0) player.rotateY(between(-2, 2));
      if (obstacles.getGap(player.translateZ(0.1).position) < 0.3) player.translateZ(-0.1);
    };
    const hidden = () => obstacles.cast(player.position, camera.position) < Infinity;
    expect(run(20, 60, dodge, (delta) => chase.update(delta), hidden)).not.toContain(true);
  });

  test('it eases back out once there is nothing to look at', () => {
    let lookAt = new Vector3();
    const modifiers = [
      { apply: (pose) => Object.assign(pose, { lookAt }) },
      new LineOfSight(new Obstacles(block(9, 9, 1, 0, 0, 3))),
    ];
    const rail = new PathFollower(makeCamera(), [[0, 0, 20]], { modifiers });
    const ranges = [rail.object.position.z];
    lookAt = undefined;
    ranges.push(
      ...run(
        4,
        60,
        () => {},
        (delta) => rail.update(delta),
        () => rail.object.position.z,
      ),
    );
    expect([ranges[0] < 2.5, ranges.at(-1)]).toEqual([true, expect.closeTo(20, 3)]);
    expect(greatest(ranges.slice(1).map((range, i) => range - ranges[i]))).toBeLessThan(0.6);
  });

  test('it refuses bad input', () => {
    expect(() => new LineOfSight(new Group())).toThrow('obstacles is an object, but must be an Obstacles');
    expect(() => new LineOfSight(new Obstacles([]), { radius: -1 })).toThrow('radius is -1');
    expect(() => new LineOfSight(new Obstacles([]), { speed: 0 })).toThrow('speed is 0');
  });
});

test.each([
  [1, false],
  [2.55, false],
  [1, true],
  [2.55, true],
])('a flight to a statue %s behind a wall ends where it is seen (itself an obstacle: %s)', (x, isObstacle) => {
  const [wall, statue, camera] = [block(0.2, 3, 6, 0, 1.5), block(0.6, 1.8, 0.6, x, 0.9), makeCamera(-8, 1.6, 0)];
  const director = new Director(camera);
  const avoid = new Obstacles([floor(), wall, ...(isObstacle ? [statue] : [])]);
  director.flyTo({ frame: statue }, { avoid, duration: 4 });
  const gaps = run(
    4,
    60,
    () => {},
    (delta) => director.update(delta),
    () => avoid.getGap(camera.position),
  );
  expect(least(gaps)).toBeGreaterThan(NEAR_REACH);
  expect(isHidden(wall, camera.position, statue.position)).toBe(false);
  expect(missOf(camera, statue.position)).toBeLessThan(3);
  expect(coverOf(camera, statue).reach).toBeLessThan(1.15);
  expect(camera.position.x).toBeLessThan(x);
});

test.each([14, 7])(
  'a flight toward a subject behind a wall does not leap, and ends with it in sight (from z = %i)',
  (z) => {
    const scenery = hall();
    const avoid = new Obstacles(scenery);
    const camera = makeCamera();
    camera.position.set(5, 1.6, 4);
    const director = new Director(camera, { modifiers: [new LineOfSight(avoid)] });
    const lookAt = new Vector3(6, 1, 18);
    director.flyTo({ position: [6, 1.6, z], lookAt }, { avoid });
    const last = camera.position.clone();
    for (let frame = 0; frame < 400; frame++) {
      director.update(1 / 60);
      expect(camera.position.distanceTo(last)).toBeLessThan(0.5);
      last.copy(camera.position);
    }
    expect(isHidden(scenery, camera.position, lookAt)).toBe(false);
  },
);
