import { Line3, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { Chase, Director, Framing, PathFollower } from 'three-path-follower';
import { expect, test } from 'vitest';
import { missOf, play, tiltOf } from '../../support/follow.js';
import { DEGREE, expectPoint } from '../../support/geometry.js';
import { MotionMeter } from '../../support/MotionMeter.js';
import { greatest, least, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, makeCamera, onScreen, run } from '../subject/stage.js';
import { cameraAt, direct, ORIGIN } from './stage.js';

const watcher = (position, lookAt = ORIGIN, fov = 50, options = {}) =>
  new PathFollower(makeCamera(), [{ position, lookAt, fov }], options);

/** A car that weaves about, and sources of every kind that watch it from near and far. */
function makeRace(seed) {
  const { between } = seeded(seed);
  const car = block(1.3, 1.4, 2.5);
  const drive = (time) => {
    car.position.set(10 * Math.sin(time), 0.7, 10 * Math.cos(0.7 * time));
    car.rotation.y = time;
  };
  drive(0);
  const afar = () => new Vector3().setFromCylindricalCoords(between(25, 60), between(0, 7), between(2, 30));
  const spare = () => new PerspectiveCamera(between(30, 70), 16 / 9);
  const plain = cameraAt(afar().toArray());
  const named = [
    new Chase(spare(), car, { offset: [0, 2, -6.5], damping: 0.1 }),
    new Chase(spare(), car, { offset: [1, 1, 5], damping: 0.1 }),
    new PathFollower(spare(), [afar()], { lookAt: car }),
    new PathFollower(spare(), [afar()], { lookAt: car, modifiers: [new Framing(car, { screen: [0.4, -0.3] })] }),
  ];
  return { car, named, plain, move: (time) => drive(time) ?? plain.lookAt(car.position) };
}

function reachOf(camera, point) {
  const { x, y, z } = onScreen(camera, point);
  return Math.abs(z) < 1 ? Math.max(Math.abs(x), Math.abs(y)) : Infinity;
}

test.each(sweep(11, 11, Math.round))('a car that all sources watch stays on the screen (seed %i)', (seed) => {
  const { car, named, plain, move } = makeRace(seed);
  const { unit } = seeded(100 + seed);
  const [sources, camera] = [[...named, plain], makeCamera()];
  const director = new Director(camera);
  move(0);
  director.play(plain);
  const update = (time, frame) => {
    if (frame % 130 === 0) director.play(sources[Math.floor(unit() * sources.length)], { blend: 2 });
    move(time);
  };
  const read = () => [reachOf(camera, car.position), camera.position.distanceTo(car.position), tiltOf(camera)];
  const frames = run(20, 60, update, (delta) => director.update(delta), read);
  expect(greatest(frames.map(([reach]) => reach))).toBeLessThan(0.8);
  expect(least(frames.map(([, range]) => range))).toBeGreaterThan(3);
  expect(greatest(frames.map(([, , tilt]) => Math.abs(tilt)))).toBeLessThan(1e-6);
});

test.each(sweep(11, 11, Math.round))('blends that interrupt others keep the car and their lookAt (seed %i)', (seed) => {
  const { car, named, move } = makeRace(seed);
  const { unit } = seeded(100 + seed);
  const misses = [];
  const note = { apply: ({ lookAt }) => misses.push(lookAt?.distanceTo(car.position) ?? Infinity) };
  const camera = makeCamera();
  const director = new Director(camera, { modifiers: [note] });
  director.play(named[0]);
  const update = (time, frame) => {
    if (frame % 70 === 0) director.play(named[Math.floor(unit() * named.length)], { blend: 2 });
    move(time);
  };
  const reaches = run(
    20,
    60,
    update,
    (delta) => director.update(delta),
    () => reachOf(camera, car.position),
  );
  expect(greatest(reaches)).toBeLessThan(1);
  expect(greatest(misses)).toBeLessThan(1e-6);
});

test.each([
  ['followers', watcher],
  ['a plain camera and a follower', cameraAt],
])('a blend between %s goes round their subject, and closes in by ratio', (_, make) => {
  for (const goal of [
    [4, 0, 0],
    [0, 0, -4],
    [0, 3.2, -2.4],
  ]) {
    const { camera, director } = direct();
    director.play(make([0, 0, 100]));
    director.play(watcher(goal), { blend: 2 });
    play(director, 1, 60, () => expect(missOf(camera, ORIGIN)).toBeLessThan(1e-6));
    expect(camera.position.length()).toBeCloseTo(20, 6);
  }
});

test.each(sweep(40, 40, Math.round))(
  'a blend between followers that watch nothing is their plain mix (seed %i)',
  (seed) => {
    const { point } = seeded(seed);
    const rider = () => new PathFollower(new PerspectiveCamera(), [point(), point(), point()], { duration: 6 });
    const [from, to, { camera, director }] = [rider(), rider(), direct()];
    director.play(from);
    play(director, 1);
    director.play(to, { blend: 2 });
    play(director, 1.9, 60, () => {
      const between = new Line3(from.object.position, to.object.position);
      expect(
        between.closestPointToPoint(camera.position, true, new Vector3()).distanceTo(camera.position),
      ).toBeLessThan(1e-9);
    });
  },
);

test('a blend between two views of a subject at one size keeps that size', () => {
  const { camera, director } = direct();
  director.play(watcher([0, 0, 3], ORIGIN, 67.38));
  director.play(watcher([0, 0, 20], ORIGIN, 11.42), { blend: 2 });
  play(director, 2, 60, () => expect(camera.position.z * Math.tan((camera.fov / 2) * DEGREE)).toBeCloseTo(2, 2));
});

test('an orthographic camera keeps its subject too', () => {
  const flat = (position, zoom) => new PathFollower(new OrthographicCamera(), [{ position, lookAt: ORIGIN, zoom }]);
  const { camera, director } = direct(new OrthographicCamera());
  director.play(flat([0, 5, 30], 1));
  director.play(flat([6, 1, -2], 8), { blend: 1 });
  play(director, 1, 60, () => expect(reachOf(camera, ORIGIN)).toBeLessThan(1e-6));
});

test.each([
  ['of two subjects far apart', [0, 0, 5], [0, 0, 0], [100, 0, 5], [105, 0, 5]],
  ['from one place', [0, 0, 5], [0, 0, -900], [0, 0, 5], [600, 0, -700]],
])('a blend between views %s goes straight', (_, start, first, end, last) => {
  const { camera, director } = direct();
  director.play(watcher(start, first));
  director.play(watcher(end, last), { blend: 2 });
  play(director, 1);
  expectPoint(camera.position, new Vector3(...start).lerp(new Vector3(...end), 0.5));
});

test('a blend from a close view of one thing to a wide view of two keeps the first on the screen', () => {
  const [car, rival, camera] = [block(1, 1, 2), block(1, 1, 2, 60, 0, -20), makeCamera()];
  const director = new Director(camera);
  const modifiers = [new Framing([car, rival], { fit: 'dolly' })];
  const views = [
    new Chase(makeCamera(), car, { offset: [0, 2, -6] }),
    new Chase(makeCamera(), [car, rival], { offset: [-8, 24, 14], modifiers }),
  ];
  director.play(views[0]);
  for (const view of views.reverse()) {
    director.play(view, { blend: 2 });
    play(director, 2, 60, () => expect(reachOf(camera, car.position)).toBeLessThan(1));
  }
});

test('interrupting a blend round a moving subject makes no step in the velocity', () => {
  const { named, move } = makeRace(1);
  const { camera, director } = direct();
  director.play(named[2]);
  const meter = new MotionMeter(camera);
  const update = (time, frame) => {
    if (frame % 1000 === 10) director.play(named[Math.floor(frame / 1000)], { blend: 2 });
    move(time);
  };
  run(
    4,
    1000,
    update,
    (delta) => director.update(delta),
    () => meter.read(1 / 1000),
  );
  expect(meter.largest.velocityStep).toBeLessThan(0.4);
});
