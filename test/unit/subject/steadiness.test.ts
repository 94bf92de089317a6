import { Group, Mesh, OrthographicCamera, PlaneGeometry, Vector3 } from 'three';
import { Chase, Director, Framing, PathFollower } from 'three-path-follower';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';
import { expect, test } from 'vitest';
import { missOf } from '../../support/follow.js';
import { DEGREE } from '../../support/geometry.js';
import { greatest, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, coverOf, makeCamera, run } from './stage.js';

const changesOf = (values) => values.slice(1).map((value, i) => value - values[i]);
const RAIL = [
  [0, 0, 8],
  [48, 0, 8],
];

test.each([
  [26, {}],
  [15, { deadZone: 0.3 }],
  [50, { deadZone: 0.6 }],
  [26, { fit: 'dolly' }],
])('a lens of %i° with %j is steady on a car that moves on every second frame', (fov, options) => {
  const [camera, car] = [Object.assign(makeCamera(), { fov }), block(2, 1.4, 4)];
  const follower = new PathFollower(camera, RAIL, { duration: 8, modifiers: [new Framing(car, options)] });
  const yaws = run(
    6,
    60,
    (_, frame) => car.position.setX(0.2 * ((frame + 1) >> 1)),
    (delta) => follower.update(delta),
    () => Math.asin(camera.getWorldDirection(new Vector3()).x),
  );
  expect(60 * greatest(changesOf(changesOf(yaws.slice(240))).map(Math.abs))).toBeLessThan(4 * DEGREE);
});

test.each([75, 144])('a chase at %i Hz keeps an even speed behind a fast car that moves at 60', (hertz) => {
  const [camera, car] = [makeCamera(), block(2, 1.4, 4)];
  const chase = new Chase(camera, car, { offset: [0, 2, -6], modifiers: [new Framing(car, { screen: [0, -0.3] })] });
  const places = run(
    6,
    hertz,
    (time) => car.position.setZ((20 * Math.floor(60 * time + 1e-9)) / 60),
    (delta) => chase.update(delta),
    () => camera.position.z,
  );
  expect(greatest(changesOf(places.slice(4 * hertz)).map((step) => Math.abs(step * hertz - 20)))).toBeLessThan(2);
});

test.each([
  [60, 50],
  [75, 60],
  [75, 50],
  [90, 60],
  [144, 60],
])('a framed chase at %i Hz turns evenly behind a fast car that rounds a bend at %i', (hertz, steps) => {
  const [camera, car] = [makeCamera(), block(2, 1.4, 4)];
  const drive = (time) => {
    const angle = (0.8 * Math.floor(steps * time + 1e-9)) / steps;
    car.position.set(25 * Math.sin(angle), 0, 25 * Math.cos(angle));
    car.rotation.y = angle + Math.PI / 2;
  };
  drive(0);
  const chase = new Chase(camera, car, { offset: [0, 2, -6], modifiers: [new Framing(car, { screen: [0, -0.3] })] });
  const sights = run(
    6,
    hertz,
    drive,
    (delta) => chase.update(delta),
    () => camera.getWorldDirection(new Vector3()),
  ).slice(2 * hertz);
  const changes = (vectors) => vectors.slice(1).map((vector, i) => vector.clone().sub(vectors[i]));
  expect(hertz * greatest(changes(changes(sights)).map((change) => change.length()))).toBeLessThan(4 * DEGREE);
});

test.each([3, 20])('a camera that keeps pace with a car at %i units a second has it right on its place', (speed) => {
  const makers = [
    (camera, modifiers) => new PathFollower(camera, [RAIL[0], [100, 0, 8]], { speed, modifiers }),
    (camera, modifiers, car) => new Chase(camera, car, { offset: [-6, 2, 0], modifiers }),
    (camera, modifiers, car) => new Chase(camera, car, { offset: [0, 2, -8], modifiers }),
  ];
  for (const make of makers) {
    const [camera, car] = [makeCamera(), block(2, 1.4, 4)];
    const mover = make(camera, [new Framing(car, { screen: [0.2, -0.3] })], car);
    run(
      3,
      60,
      (time) => car.position.setX(speed * time),
      (delta) => mover.update(delta),
    );
    camera.updateMatrixWorld();
    const { x, y } = car.position.clone().project(camera);
    expect(Math.hypot(x - 0.2, y + 0.3)).toBeLessThan(0.001);
  }
});

test.each([30, 50])('a framed car that sets off in %i steps a second is chased alike at any frame rate', (steps) => {
  const [slow, fast] = [30, 144].map((hertz) => {
    const [camera, car] = [makeCamera(), block(1, 1, 1)];
    const chase = new Chase(camera, car, { offset: [-8, 0, 0], modifiers: [new Framing(car)] });
    const drive = (time) => car.position.setZ((6 * Math.floor(steps * time + 1e-9)) / steps);
    const read = () => camera.getWorldDirection(new Vector3());
    return run(3, hertz, drive, (delta) => chase.update(delta), read).filter((_, i) => (i + 1) % (hertz / 6) === 0);
  });
  expect(greatest(slow.map((sight, i) => sight.angleTo(fast[i])))).toBeLessThan(0.5 * DEGREE);
});

test.each(sweep(19, 19, Math.round))('a dead zone is dragged alike at any frame rate (seed %i)', (seed) => {
  const { between } = seeded(seed);
  const options = { screen: [between(-0.4, 0.4), between(-0.4, 0.4)], deadZone: between(0.05, 0.35) };
  const [speed, sway] = [between(5, 15), between(0, 4)];
  const [slow, fast] = [30, 144].map((hertz) => {
    const [camera, car] = [makeCamera(), block(1, 1, 2)];
    const chase = new Chase(camera, car, { offset: [0, 2, -8], behind: false, modifiers: [new Framing(car, options)] });
    const drive = (time) => car.position.set(speed * Math.min(time, 4), 0, sway * Math.sin(time));
    const read = () => camera.getWorldDirection(new Vector3());
    return run(6, hertz, drive, (delta) => chase.update(delta), read).filter((_, i) => (i + 1) % (hertz / 6) === 0);
  });
  expect(greatest(slow.map((sight, i) => sight.angleTo(fast[i])))).toBeLessThan(0.5 * DEGREE);
});

test.each(['dolly', 'zoom'])('a fit by %s holds a subject that moves in long steps', (fit) => {
  const [camera, pair] = [makeCamera(0, 0, 8, 0.46), new Group().add(block(1, 1, 1, -3), block(1, 1, 1, 3))];
  const chase = new Chase(camera, pair, { offset: [0, 2, -8], modifiers: [new Framing(pair, { fit })] });
  const drive = (time) => pair.position.setX(0.5 * Math.floor(20 * time));
  const read = () => coverOf(camera, pair).reach;
  expect(greatest(run(6, 60, drive, (delta) => chase.update(delta), read))).toBeLessThan(1 + 1e-9);
});

test('a fit holds a subject whose dead zone reaches the edge of the screen', () => {
  const [camera, pair] = [makeCamera(), new Group().add(block(1, 1, 1, -1), block(1, 1, 1, 1))];
  const follower = new PathFollower(camera, [RAIL[0]], {
    modifiers: [new Framing(pair, { deadZone: 1, fit: 'dolly' })],
  });
  const read = () => coverOf(camera, pair).reach;
  const reaches = run(
    6,
    60,
    (time) => pair.position.setX(2 * time),
    (delta) => follower.update(delta),
    read,
  );
  expect(greatest(reaches)).toBeLessThan(1);
});

test('a dolly does not run off as its subject strays toward a wide padding', () => {
  const [camera, cube] = [makeCamera(), block(2, 2, 2)];
  const modifiers = [new Framing(cube, { fit: 'dolly', padding: 0.25, deadZone: 0.5 })];
  const follower = new PathFollower(camera, [[0, 0, 10]], { modifiers });
  const stray = (time) => cube.position.setX((-8 * time) / 3);
  const read = () => camera.position.length();
  expect(greatest(run(3, 60, stray, (delta) => follower.update(delta), read))).toBeLessThan(12);
});

test('a zoom gives up some padding for a subject that is too wide for one side of any lens', () => {
  const [camera, beam] = [makeCamera(), block(8, 1, 1)];
  const modifiers = [new Framing(beam, { fit: 'zoom', padding: { left: 0.6 } })];
  new PathFollower(camera, [[0, 2, 10]], { modifiers }).update(1 / 60);
  const { left, right } = coverOf(camera, beam);
  expect(right - left).toBeGreaterThan(0.5);
  expect(right).toBeLessThan(0.9 + 1e-6);
});

test.each([30, 144])('at %i Hz, a camera does not swing past a subject that has leapt', (hertz) => {
  const [camera, ball] = [makeCamera(), block(1, 1, 1)];
  const follower = new PathFollower(camera, [RAIL[0]], { modifiers: [new Framing(ball)] });
  const read = () => Math.asin(camera.getWorldDirection(new Vector3()).x);
  const yaws = run(
    2,
    hertz,
    (time) => ball.position.setX(time > 0.5 ? 3 : 0),
    (delta) => follower.update(delta),
    read,
  );
  expect(Math.abs(greatest(yaws) - Math.atan(3 / 8))).toBeLessThan(0.3 * DEGREE);
});

test("a chase's teleport is a cut for the modifiers of a director that plays it", () => {
  const [camera, car] = [makeCamera(), block(1, 1, 1)];
  const director = new Director(camera, { modifiers: [new Framing(car)] });
  director.play(new Chase(makeCamera(), car, { offset: [0, 2, -6] }));
  const read = () => missOf(camera, car.position);
  const misses = run(
    1,
    60,
    (time) => car.position.setX(time > 0.5 ? 200 : 0),
    (delta) => director.update(delta),
    read,
  );
  expect(greatest(misses)).toBeLessThan(1e-3);
});

test('a side-on orthographic chase stays still while its subject walks within the dead zone', () => {
  const [camera, hero] = [new OrthographicCamera(-8, 8, 4.5, -4.5, 0.1, 100), block(1, 2, 1)];
  const modifiers = [new Framing(hero, { deadZone: 0.4 })];
  const chase = new Chase(camera, hero, { offset: [10, 0, 0], behind: false, modifiers });
  run(
    3,
    60,
    (time) => hero.position.setZ(Math.min(2 * time, 2)),
    (delta) => chase.update(delta),
  );
  expect(camera.position.z).toBeCloseTo(0, 6);
});

test.each([1e-6, 0.05])('the ground does not hide feet that are %d under it', (depth) => {
  const ground = new Obstacles(new Mesh(new PlaneGeometry(100, 100).rotateX(-Math.PI / 2)));
  const [camera, feet] = [makeCamera(), new Group().translateY(-depth)];
  new PathFollower(camera, [[0, 2, 8]], { lookAt: feet, modifiers: [new LineOfSight(ground)] }).update(1 / 60);
  expect(camera.position.distanceTo(new Vector3(0, 2, 8))).toBeLessThan(1e-9);
});

test('a low roof is no ground, and still brings the camera in', () => {
  const planes = [0, 0.45].map((y) => new Mesh(new PlaneGeometry(100, 100).rotateX(-Math.PI / 2).translate(0, y, 0)));
  const camera = makeCamera();
  const modifiers = [new LineOfSight(new Obstacles(planes), { radius: 0.01 })];
  new PathFollower(camera, [[0, 4, 12]], { lookAt: [0, 0.25, 0], modifiers }).update(1 / 60);
  expect(camera.position.y).toBeLessThan(0.45);
});

test('a box that falls in steps is never looked at under the floor that stops it', () => {
  const [camera, box] = [makeCamera(), block(0.5, 0.5, 0.5, 0, 20.25, 0)];
  const heights = [];
  const chase = new Chase(camera, box, { modifiers: [{ apply: ({ lookAt }) => heights.push(-lookAt.y) }] });
  const fall = (time) => box.position.setY(0.25 + Math.max(20 - 0.4 * Math.floor(50 * time), 0));
  run(2, 144, fall, (delta) => chase.update(delta));
  expect(-greatest(heights)).toBeCloseTo(0.25, 9);
});

test('a chase cuts for each of two teleports in quick succession', () => {
  const [camera, car] = [makeCamera(), block(2, 1.4, 4)];
  const chase = new Chase(camera, car, { offset: [0, 2, -6] });
  const leap = (time) => car.position.setX(time > 0.3 ? -50 : time > 0.2 ? 100 : 0);
  const lags = run(
    0.5,
    60,
    leap,
    (delta) => chase.update(delta),
    () => Math.abs(camera.position.x - car.position.x),
  );
  expect(greatest(lags)).toBeLessThan(1e-9);
});
