import { Object3D, PerspectiveCamera } from 'three';
import { PathFollower } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { drive, fly, play, tiltOf } from '../../support/follow.js';
import { DEGREE, expectPoint, expectRotation, turnBetween } from '../../support/geometry.js';
import { MotionMeter } from '../../support/MotionMeter.js';
import { greatest } from '../../support/measure.js';

const SQUARE = [
  [0, 0, 0],
  [20, 0, 0],
  [20, 0, 20],
  [0, 0, 20],
];

/** What is read after each frame of some seconds. */
function watch(follower, seconds, read, hertz = 60) {
  const readings = [];
  play(follower, seconds, hertz, () => readings.push(read()));
  return readings;
}

describe('speed that was gained in a moment', () => {
  const farAway = new Object3D().translateX(20).translateZ(9);
  const rushes = {
    scrubTo: (follower) => follower.scrubTo(0.3),
    track: (follower) => follower.track(farAway),
    'a timed trip': (follower) => follower.goTo({ distance: 18 }, { duration: 0.4 }),
    'a scrub and then play': (follower) => play(follower.scrubTo(0.1), 0.05) ?? follower.play(),
  };
  const rush = (name) => {
    const follower = drive(SQUARE, { closed: true, speed: 3, acceleration: 2 }).pause();
    rushes[name](follower);
    play(follower, 0.1);
    return follower;
  };

  test.each(Object.keys(rushes))('by %s is shed in one by next()', async (name) => {
    const follower = rush(name);
    const trip = follower.next();
    const distances = watch(follower, 10, () => follower.time * 3);
    expect(await Promise.race([trip, 'on its way'])).toBe(true);
    expect(greatest(distances)).toBeLessThan(0.8 * follower.path.length);
  });

  test.each(Object.keys(rushes))('by %s is shed in one by drive(0), with no step', (name) => {
    const follower = rush(name).drive(0);
    const meter = new MotionMeter(follower.object);
    watch(follower, 2, () => meter.read(1 / 2000), 2000);
    expect(meter.largest.velocityStep).toBeLessThan(1);
    expect(follower.currentSpeed).toBe(0);
  });

  test.each(['scrubTo', 'track'])('by %s is shed in one by play()', (name) => {
    const follower = rush(name).play();
    play(follower, 1.5);
    // The scrub alone would have ended 0.3 of the way round.
    expect((follower.time * 3) / follower.path.length).toBeLessThan(0.4);
  });

  test('is told apart from speed that was gained at the acceleration', () => {
    const follower = drive(SQUARE, { closed: true, speed: 3, acceleration: 2 }).drive(9);
    play(follower, 4);
    play(follower.drive(0), 2);
    expect(follower.currentSpeed).toBeCloseTo(2 * 4 - 2 * 2, 6);
  });
});

describe('bank', () => {
  test.each([
    ['playing', (follower) => follower],
    ['driving', (follower) => follower.drive(3)],
  ])('leans as it would from a pause when a scrub takes over from %s', (_, start) => {
    const [moving, paused] = [false, true].map((pauses) => {
      const follower = start(fly(SQUARE, { speed: 3, bank: 1 }));
      play(follower, 1);
      (pauses ? follower.pause() : follower).scrubTo(0.5);
      return greatest(watch(follower, 2, () => Math.abs(tiltOf(follower.object)), 600));
    });
    expect(paused).toBeGreaterThan(5);
    expect(moving).toBeCloseTo(paused, 0);
  });

  test('is the same in slow motion', () => {
    const [slowed, plain] = [0, 1].map(() => fly(SQUARE, { closed: true, speed: 3, bank: 1 }).drive(8));
    for (const follower of [slowed, plain]) play(follower, 2.8);
    expect(Math.abs(tiltOf(plain.object))).toBeGreaterThan(20);
    slowed.timeScale = 0.5;
    for (let frame = 0; frame < 30; frame++) {
      slowed.update(1 / 30);
      plain.update(1 / 60);
      expectRotation(slowed.object.quaternion, plain.object.quaternion, 1e-9);
    }
  });
});

test.each([2.2, 2.5, 2.7, 2.9])('play() brakes for the end, %f s into a fast trip there', (seconds) => {
  const follower = drive(
    [
      [0, 0, 0],
      [30, 0, 0],
    ],
    { speed: 3, acceleration: 3 },
  );
  follower.goTo(1, { duration: 3 });
  play(follower, seconds);
  const meter = new MotionMeter(follower.play().object);
  watch(follower, 4, () => meter.read(1 / 1000), 1000);
  expect(follower.progress).toBe(1);
  expect(meter.largest.velocityStep).toBeLessThan(0.2);
});

test.each([
  ['drive', (follower) => follower.drive(3)],
  ['a trip', (follower) => follower.goTo(3)],
  ['the fade from drive to play', (follower) => play(follower.drive(4), 0.2) ?? follower.play()],
])('an edit under %s eases the object, its trailers, its lens and its values alike', (_, steer) => {
  const waypoints = SQUARE.map((position, i) => ({ position, fov: 30 + 10 * i, values: { focus: i } }));
  const trailer = new Object3D();
  const follower = fly(waypoints, { speed: 3 }).addTrailer(trailer, 4).seek(6);
  steer(follower);
  play(follower, 0.1);
  const read = () => [...follower.object.position, ...trailer.position, follower.object.fov, follower.values.focus];
  const before = read();
  follower.path.setWaypoint(1, { position: [22, 3, -4], fov: 80, values: { focus: 9 } });
  follower.update(1e-4);
  expect(read()).toEqual(before.map((number) => expect.closeTo(number, 2)));
  play(follower, 1);
  const planned = follower.getPoseAt(follower.time);
  expectPoint(follower.object.position, planned.position, 1e-9);
  expect([follower.object.fov, follower.values]).toEqual([planned.fov, planned.values]);
});

test.each(['before', 'after'])('after an aimAt just %s a release, getPoseAt agrees with a saved copy', async (when) => {
  const follower = fly(SQUARE, { speed: 3 });
  play(follower, 1);
  if (when === 'after') follower.release();
  const aimed = follower.aimAt([10, 0, 10]);
  play(follower.release(), 0.3);
  const copy = PathFollower.fromJSON(new PerspectiveCamera(), follower.toJSON());
  expect(turnBetween(follower.getPoseAt(2).quaternion, copy.getPoseAt(2).quaternion) / DEGREE).toBeLessThan(1e-6);
  expect(await aimed).toBe(true);
});
