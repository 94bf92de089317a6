import { Object3D, PerspectiveCamera } from 'three';
import { Shake } from 'three-path-follower';
import { expect, test } from 'vitest';
import { fly, play } from '../support/follow.js';
import { anglesOf, DEGREE, expectPoint, expectRotation, turnBetween, ypr } from '../support/geometry.js';
import { alongX, betweenNeighbours, greatest, ring, sweep } from '../support/measure.js';
import { seeded } from '../support/random.js';

function shakenAt(shake, time) {
  const object = new Object3D();
  shake.apply(object, time);
  return object;
}
const swayOf = (object) => turnBetween(object.quaternion, ypr(0));

test('the pose at 10 s is the same at any frame rate, at random steps and by seek', () => {
  const make = () =>
    fly(
      ring(5, (cos, sin) => ({ position: [9 * cos, sin, 9 * sin], quaternion: ypr(90 * cos), hold: 0.3 })),
      { closed: true, speed: 7, shake: new Shake({ preset: 'vehicle' }) },
    );
  const sought = make().seek(10).object;
  const followers = [24, 30, 60, 144, 165].map((hertz) => {
    const follower = make();
    play(follower, 10, hertz);
    return follower;
  });
  const { between } = seeded(16);
  const uneven = make();
  while (uneven.time < 10) uneven.update(Math.min(between(0, 0.3), 10 - uneven.time));
  for (const { object } of [...followers, uneven]) {
    expectPoint(object.position, sought.position, 1e-10);
    expectRotation(object.quaternion, sought.quaternion, 1e-10);
  }
});

test('it stays within bounds over controls, and comes off exactly', () => {
  const shake = new Shake({ rotation: 2 * DEGREE, position: [0.1, 0.2, 0], frequency: 3 });
  const camera = new PerspectiveCamera();
  const offsets = sweep(3, 600, (time) => {
    const aim = ypr(40 + 10 * time);
    camera.quaternion.copy(aim);
    shake.apply(camera, time);
    const shift = camera.position.clone().applyQuaternion(aim.clone().invert());
    const angles = anglesOf(aim.invert().multiply(camera.quaternion));
    shake.revert(camera);
    expect(Math.abs(shift.x) <= 0.1 && Math.abs(shift.y) <= 0.2 && Math.abs(shift.z) < 1e-12).toBe(true);
    return greatest(Object.values(angles).map(Math.abs));
  });
  expect(greatest(offsets)).toBeLessThanOrEqual(2);
  expect(greatest(offsets)).toBeGreaterThan(1);
  expect([camera.quaternion.toArray(), camera.position.toArray()]).toEqual([ypr(70).toArray(), [0, 0, 0]]);
});

test('applying twice does not pile up, and reverting twice does no harm', () => {
  const shake = new Shake();
  const object = shakenAt(shake, 1);
  shake.apply(object, 2);
  expectRotation(object.quaternion, shakenAt(shake, 2).quaternion, 0);
  shake.revert(object);
  object.position.x = 5;
  shake.revert(object);
  expect([swayOf(object), object.position.toArray()]).toEqual([0, [5, 0, 0]]);
});

test('with a period, value and slope agree across it', () => {
  const shake = new Shake({ period: 4, frequency: 1.3, position: 1 });
  const at = (time) => shakenAt(shake, time).position;
  expectPoint(at(4), at(0));
  expectPoint(
    at(4)
      .sub(at(4 - 1e-6))
      .multiplyScalar(1e6),
    at(1e-6).sub(at(0)).multiplyScalar(1e6),
    1e-3,
  );
});

test('frequency is about the number of sways a second', () => {
  const shake = new Shake({ frequency: 2, position: 1 });
  const xs = sweep(200, 20_000, (time) => shakenAt(shake, time).position.x);
  const sways = betweenNeighbours(xs, (a, b) => a < 0 && b >= 0).filter(Boolean).length / 200;
  expect(sways).toBeGreaterThan(1.3);
  expect(sways).toBeLessThan(2.7);
});

test('the seed picks the noise, and intensity scales it', () => {
  const shake = new Shake({ seed: 1 });
  const full = shakenAt(shake, 3).position;
  expect(shakenAt(new Shake({ seed: 2 }), 3).position).not.toEqual(full);
  shake.intensity = 0.5;
  expectPoint(shakenAt(shake, 3).position.multiplyScalar(2), full, 1e-15);
});

test('an impulse starts from nothing at the time last shown, and dies away', () => {
  const shake = new Shake({ intensity: 0 });
  shakenAt(shake, 50);
  shake.impulse();
  const sways = sweep(2, 200, (age) => swayOf(shakenAt(shake, 50 + age)));
  expect([sways[0], sways[200]]).toEqual([0, 0]);
  expect(greatest(sways)).toBeGreaterThan(2 * DEGREE);
  expect(greatest(sways.slice(100))).toBeLessThan(0.01 * DEGREE);
});

test('it goes on top of a pose that the follower does not turn, and never into it', () => {
  const follower = fly(alongX(0, 10), { orientation: 'none', shake: new Shake() });
  play(follower, 5);
  expectRotation(follower.object.quaternion, shakenAt(follower.shake, 5).quaternion);
});

test("a change of the follower's speed does not jolt the shake", () => {
  const follower = fly(alongX(0, 10), { shake: new Shake() }).seek(4);
  const before = follower.object.quaternion.clone();
  follower.speed = 7;
  follower.update(0);
  expectRotation(follower.object.quaternion, before);
});

test.each([
  ['preset', 'boat'],
  ['rotation', -1],
  ['position', [0, NaN, 0]],
  ['frequency', 0],
  ['period', -2],
  ['intensity', NaN],
  ['seed', 'x'],
])('a bad %s is named, and changes nothing', (option, value) => {
  const shake = new Shake({ preset: 'drone' });
  expect(() => Object.assign(shake, { [option]: value })).toThrow(option);
  expect(shake.toJSON()).toEqual(new Shake({ preset: 'drone' }).toJSON());
});

test('a jolt from a waypoint is the same on every play, and dies away after the end', () => {
  const shake = new Shake({ intensity: 0 });
  const follower = fly([[0, 0, 0], { position: [0, 0, -9.5], name: 'blast' }, [0, 0, -10]], { speed: 5, shake });
  follower.addEventListener('waypoint', ({ name }) => name && shake.impulse());
  const peaks = [0, 1, 2].map(() => {
    const sways = [];
    play(follower.play(), 2.05, 60, () => sways.push(swayOf(follower.object)));
    return greatest(sways);
  });
  expect(peaks[0]).toBeGreaterThan(DEGREE);
  expect(peaks[2]).toBeCloseTo(peaks[0], 9);
  play(follower, 2);
  expect(swayOf(follower.object)).toBeCloseTo(0, 12);
});

test('it does not build up in an object that its owner is turning', () => {
  const follower = fly(alongX(0, 10), { orientation: 'none', shake: new Shake() });
  play(follower, 9, 60, () => follower.object.rotateY(0.001));
  expectRotation(follower.object.quaternion, ypr(0.54 / DEGREE), 2 * DEGREE);
});

test('two shakes add up, and come off in either order', () => {
  const shakes = [1, 2].map((seed) => new Shake({ seed, rotation: 0 }));
  const object = new Object3D();
  for (const time of [1, 2, 3]) for (const shake of shakes) shake.apply(object, time);
  expectPoint(object.position, shakenAt(shakes[0], 3).position.add(shakenAt(shakes[1], 3).position));
  for (const shake of shakes) shake.revert(object);
  expectPoint(object.position, [0, 0, 0], 0);
});

test('an impulse jolts every follower of a shake alike, whatever their times', () => {
  const shake = new Shake({ intensity: 0 });
  const followers = [0.5, 7].map((time) => {
    const follower = fly(
      [
        [0, 0, 0],
        [100, 0, 0],
      ],
      { speed: 1, shake },
    );
    follower.update(time);
    return follower;
  });
  shake.impulse();
  const lifts = followers.map((follower) => {
    follower.update(0.08);
    return follower.object.position.y;
  });
  expect(Math.abs(lifts[0])).toBeGreaterThan(0.01);
  expect(lifts[1]).toBeCloseTo(lifts[0], 9);
});

test('an impulse jolts each object at its own time, and is not replayed for a later one', () => {
  const shake = new Shake({ intensity: 0 });
  const [early, late, newcomer] = [new Object3D(), new Object3D(), new Object3D()];
  const swayAt = (object, time) => {
    shake.apply(object, time);
    return swayOf(object);
  };
  swayAt(late, 40);
  swayAt(early, 1);
  shake.impulse();
  const sway = swayAt(early, 1.08);
  expect(sway).toBeGreaterThan(DEGREE);
  expect(swayAt(late, 40.08)).toBeCloseTo(sway, 9);
  swayAt(early, 9);
  expect([0, 1, 1.08].map((time) => swayAt(newcomer, time))).toEqual([0, 0, 0]);
});

test('set changes all or none, and a new preset resets only what is not given with it', () => {
  const shake = new Shake({ rotation: 0.5, position: 2, frequency: 3 });
  const before = shake.toJSON();
  expect(() => shake.set({ seed: 4, period: -1 })).toThrow('period');
  expect(shake.toJSON()).toEqual(before);
  shake.set({ preset: 'drone', position: 2 });
  expect(shake.toJSON()).toEqual(new Shake({ preset: 'drone', position: 2 }).toJSON());
  const { rotation } = shake;
  shake.rotation = rotation.toArray();
  expect(shake.rotation).toBe(rotation);
});
