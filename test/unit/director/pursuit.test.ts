import { Group, OrthographicCamera, Raycaster, Vector3 } from 'three';
import { Chase } from 'three-path-follower';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';
import { Floors } from 'three-path-follower/walk';
import { describe, expect, test } from 'vitest';
import { hall, house } from '../../support/floorPlans.js';
import { missOf } from '../../support/follow.js';
import { DEGREE, turnBetween } from '../../support/geometry.js';
import { greatest } from '../../support/measure.js';
import { block, coverOf, makeCamera, onScreen, run } from '../subject/stage.js';
import { cameraAt, direct, land } from './stage.js';

/** Whether the line between two points goes through some scenery, by three's own ray. */
function crosses(scenery, from, to) {
  const ray = new Raycaster(from, to.clone().sub(from).normalize(), 0, from.distanceTo(to));
  return ray.intersectObject(scenery).length > 0;
}

/** Lands a flight while something moves, and counts the frames in which the camera went through the scenery. */
function countCrossings(director, scenery, afterEach = () => {}) {
  scenery.updateMatrixWorld();
  const last = director.camera.position.clone();
  let crossings = 0;
  const seconds = land(director, () => {
    crossings += +crosses(scenery, last, director.camera.position);
    last.copy(director.camera.position);
    afterEach();
  });
  return { crossings, seconds };
}

const scenery = hall();
const floors = await Floors.from(scenery);

describe.each([
  ['obstacles', new Obstacles(scenery)],
  ['floors', floors],
])('among %s', (_, avoid) => {
  test.each([0.3, -0.6, 1])('a flight to someone who walks on at %d still goes by the door, and on time', (speed) => {
    const walker = block(0.5, 1.8, 0.5, 10, 0.9, 17);
    const { camera, director } = direct(cameraAt([9, 1.6, 4]));
    director.flyTo({ frame: walker }, { avoid, duration: 6 });
    const { crossings, seconds } = countCrossings(director, scenery, () => walker.translateX(speed / 60));
    expect(crossings).toBe(0);
    expect(seconds).toBeLessThan(7.2);
    expect(crosses(scenery, camera.position, walker.position)).toBe(false);
    expect(missOf(camera, walker.position)).toBeLessThan(10);
  });
});

test('a walk to something that falls keeps the eye at its height, and ends facing it', () => {
  const ball = block(0.5, 0.5, 0.5, 10, 2.5, 8);
  const { camera, director } = direct(cameraAt([3, 1.6, 2]));
  director.flyTo({ frame: ball }, { avoid: floors, duration: 4 });
  land(director, () => {
    ball.position.y = Math.max(ball.position.y - 1 / 60, 0.25);
    expect(camera.position.y).toBeCloseTo(1.6, 2);
  });
  expect(missOf(camera, ball.position)).toBeLessThan(10);
});

test('a subject that is shut away in mid-flight leaves the camera on its way', () => {
  const cell = block(3, 3, 3, 4, 1.5, 16);
  const walled = new Group().add(hall(), cell);
  const walker = block(0.5, 1.8, 0.5, 13, 0.9, 17);
  const { director } = direct(cameraAt([9, 1.6, 4]));
  const flight = director.flyTo({ frame: walker }, { avoid: new Obstacles(walled), duration: 6 });
  const { crossings } = countCrossings(director, walled, () => walker.position.lerp(cell.position, 0.03));
  expect(crossings).toBe(0);
  return expect(flight).resolves.toBe(true);
});

test.each([0, 1, 2, 3, 4, 5])('a fast car stays on the screen on the way to it (heading %i)', (heading) => {
  const car = block(2, 1.4, 4, 0, 0.7, 0).rotateY(heading + 0.6);
  const { camera, director } = direct(makeCamera(0, 4, 20));
  camera.lookAt(car.position);
  director.flyTo({ frame: car }, { duration: 4 });
  const read = () => onScreen(camera, car.position);
  const places = run(
    4,
    60,
    () => car.translateZ(10 / 60),
    (delta) => director.update(delta),
    read,
  );
  expect(greatest(places.map(({ x, y }) => Math.max(Math.abs(x), Math.abs(y))))).toBeLessThan(1);
});

test.each([0, 1, 2])('it glides on as a subject that moves in steps was going (%i frames later)', (frames) => {
  const car = block(2, 1.4, 4);
  const { camera, director } = direct(cameraAt([0, 5, 20]));
  director.flyTo({ frame: car }, { duration: 2 + frames / 144 });
  const drive = (time) => car.position.setX(Math.floor(50 * time) / 5);
  const places = run(
    3,
    144,
    drive,
    (delta) => director.update(delta),
    () => camera.position.x,
  );
  expect(places.at(-1) - places[288 + frames]).toBeCloseTo(2.45, 0);
});

test('a flight starts from where a line of sight has brought the camera, and not from behind the wall', () => {
  const yard = new Group().add(block(30, 4, 0.3, 0, 2, -2.5));
  const [avoid, player] = [new Obstacles(yard), block(0.6, 1.6, 0.6, 0, 0.8, 0)];
  const { camera, director } = direct(makeCamera(), { modifiers: [new LineOfSight(avoid)] });
  director.play(new Chase(makeCamera(), player, { offset: [0, 2, -6] }));
  director.update(0.5);
  const before = camera.position.clone();
  director.flyTo({ position: [4, 2, 3], lookAt: player.position }, { avoid });
  director.update(1 / 60);
  expect(camera.position.distanceTo(before)).toBeLessThan(0.01);
  expect(countCrossings(director, yard).crossings).toBe(0);
});

test.each([0, 1, 2, 3, 4, 5])(
  'a walk that is sent elsewhere as it turns stays under 90°/s (house %i)',
  async (seed) => {
    const { model, viewpoint } = house(seed);
    const avoid = await Floors.from(model);
    const { camera, director } = direct(cameraAt(viewpoint().toArray(), new Vector3(7, 1.6, 5)));
    const last = camera.quaternion.clone();
    const send = (_, frame) => frame % 80 === 0 && director.flyTo(viewpoint(), { avoid });
    const read = () => {
      const turn = turnBetween(last, camera.quaternion);
      last.copy(camera.quaternion);
      return (60 * turn) / DEGREE;
    };
    expect(greatest(run(8, 60, send, (delta) => director.update(delta), read))).toBeLessThan(90);
  },
);

test.each([
  ['obstacles', { avoid: new Obstacles(scenery) }],
  ['floors', { avoid: floors }],
  ['nothing', {}],
])('a subject that teleports among %s is flown to, and takes the camera nowhere', (_, options) => {
  const player = block(0.5, 1.8, 0.5, 5, 0.9, 6);
  const { camera, director } = direct(cameraAt([12, 1.6, 2], player.position));
  director.flyTo({ frame: player }, { ...options, duration: 3 });
  director.update(2);
  player.position.z = 16;
  const last = camera.position.clone();
  const { crossings } = countCrossings(director, scenery, () => {
    expect(camera.position.distanceTo(last)).toBeLessThan(0.3);
    last.copy(camera.position);
  });
  expect(options.avoid ? crossings : 0).toBe(0);
  expect(missOf(camera, player.position)).toBeLessThan(2);
});

test('a subject that blinks as it walks off is still met', () => {
  const player = block(0.5, 1.8, 0.5, 10, 0.9, 17);
  const { camera, director } = direct(cameraAt([9, 1.6, 4]));
  director.flyTo({ frame: player }, { avoid: floors, duration: 6 });
  let frame = 0;
  land(director, () => {
    player.translateX(frame < 300 ? -1 / 60 : 0).visible = frame < 10 || frame > 150;
    frame++;
  });
  expect(missOf(camera, player.position)).toBeLessThan(2);
  expect(camera.position.distanceTo(player.position)).toBeLessThan(4);
});

test.each([30, 144])('a fast car draws the camera through no building, at %i Hz', (hertz) => {
  const lots = Array.from({ length: 40 }, (_, i) =>
    block(14, 12, 14, 22 * (i % 10) - 60, 6, 22 * Math.floor(i / 10) - 33),
  );
  const town = new Group().add(...lots);
  town.updateMatrixWorld();
  const avoid = new Obstacles(town);
  for (const z of [-44, -22, 22, 44]) {
    const car = block(4, 1.4, 2, -50, 0.7, 0);
    const { camera, director } = direct(cameraAt([-5, 5, z], car.position));
    director.flyTo({ frame: car }, { avoid });
    const last = camera.position.clone();
    const step = () => {
      expect(crosses(town, last, camera.position)).toBe(false);
      last.copy(camera.position);
      car.position.x += 30 / hertz;
    };
    expect(land(director, step, hertz)).toBeLessThan(8);
  }
});

describe('a flight to a car', () => {
  /** The camera's step on each frame of a flight of 2 s, while the car is at the x that a function gives. */
  function stepsWhile(placeAt, camera = cameraAt([0, 5, 30]), read = () => 0) {
    const car = block(2, 1, 4);
    const { director } = direct(camera);
    const last = camera.position.clone();
    director.flyTo({ frame: car }, { duration: 2 });
    return run(
      2,
      60,
      (time) => car.position.setX(placeAt(time)),
      (delta) => director.update(delta),
      () => ({ step: last.distanceTo(camera.position), last: last.copy(camera.position), seen: read(car) }),
    );
  }

  test.each([
    ['hops', (time) => (time > 1.7 ? 4 : 0)],
    ['teleports twice', (time) => (time > 1.6 ? 150 : time > 0.5 ? 50 : 0)],
    ['goes NaN for a while', (time) => (time > 1.2 && time < 1.6 ? Number.NaN : 10 * time)],
  ])('does not jump when that %s', (_, placeAt) => {
    expect(greatest(stepsWhile(placeAt).map(({ step }) => step))).toBeLessThan(1.3);
  });

  test('is steady when that moves on every second frame', () => {
    const steps = stepsWhile((time) => Math.floor(30 * time + 1e-9) / 3).slice(-4);
    for (const { step } of steps) expect(Math.abs(60 * step - 10)).toBeLessThan(0.6);
  });

  test('ends when that is fast and moves only ten times a second', () => {
    const car = block(2, 1, 4);
    const { director } = direct(cameraAt([0, 5, 30]));
    director.flyTo({ frame: car }, { duration: 2 });
    let frame = 0;
    expect(land(director, () => car.position.setX(6 * Math.floor(++frame / 6)))).toBeLessThan(4);
  });

  test('keeps it on the screen when it is near and fast', () => {
    const camera = makeCamera(0, 0, 8);
    const offset = ({ position }) => Math.abs(onScreen(camera, position).x);
    expect(greatest(stepsWhile((time) => 30 * time, camera, offset).map(({ seen }) => seen))).toBeLessThan(0.8);
  });
});

test.each([
  ['perspective', makeCamera(0, 0, 30)],
  ['orthographic', new OrthographicCamera(-16, 16, 9, -9).translateZ(30)],
])('a %s flight to two things that part ends with both in view', (_, camera) => {
  const cubes = [block(1, 1, 1, -2), block(1, 1, 1, 2)];
  const { director } = direct(camera);
  director.flyTo({ frame: cubes }, { duration: 2 });
  const part = (time) => cubes.map((cube, side) => cube.position.setX((2 * side - 1) * (2 + 2 * time)));
  run(2, 60, part, (delta) => director.update(delta));
  expect(coverOf(camera, ...cubes).reach).toBeGreaterThan(0.7);
  expect(coverOf(camera, ...cubes).reach).toBeLessThan(1);
});
