import { Box3, BoxGeometry, Mesh, Vector3 } from 'three';
import { Obstacles } from 'three-path-follower/obstacles';
import { expect, test } from 'vitest';
import { play, tiltOf } from '../../support/follow.js';
import { angleBetween, axisOf, DEGREE, expectPoint, expectRotation } from '../../support/geometry.js';
import { MotionMeter } from '../../support/MotionMeter.js';
import { seeded } from '../../support/random.js';
import { cameraAt, direct, land, ORIGIN } from './stage.js';

/** Two rooms, 10 by 20 and 3 high, either side of a wall at x = 0 with a door at z = 7. Each slab is [x, y, z] to [x, y, z]. */
const HOUSE = [
  [-10, -0.2, -10, 10, 0, 10],
  [-10, 3, -10, 10, 3.2, 10],
  [-10.2, 0, -10, -10, 3, 10],
  [10, 0, -10, 10.2, 3, 10],
  [-10, 0, -10.2, 10, 3, -10],
  [-10, 0, 10, 10, 3, 10.2],
  [-0.1, 0, -10, 0.1, 3, 6.4],
  [-0.1, 0, 7.6, 0.1, 3, 10],
];

function build(slabs = HOUSE, scale = 1) {
  const boxes = slabs.map((slab) => new Box3().setFromArray(slab.map((n) => n * scale)));
  const meshes = boxes.map((box) => {
    const mesh = new Mesh(new BoxGeometry(...box.getSize(new Vector3()).toArray()));
    box.getCenter(mesh.position);
    return mesh;
  });
  return {
    avoid: new Obstacles(meshes),
    gapAt: (point) => Math.min(...boxes.map((box) => box.distanceToPoint(point))),
  };
}

const NEXT_DOOR = { position: [5, 1.6, -6], lookAt: [9, 1, -9] };

test.each([0.01, 1, 1000])(
  'it goes through the door, level and facing ahead, clear of the near plane (scale %f)',
  (scale) => {
    const { avoid, gapAt } = build(HOUSE, scale);
    const scaled = (point) => point.map((n) => n * scale);
    const { camera, director } = direct(Object.assign(cameraAt(scaled([-5, 1.6, -6])), { near: scale / 10 }));
    director.flyTo({ position: scaled(NEXT_DOOR.position), lookAt: scaled(NEXT_DOOR.lookAt) }, { avoid });
    const meter = new MotionMeter(camera);
    const astray = [];
    const seconds = land(director, () => {
      meter.read(1 / 60);
      expect(gapAt(camera.position)).toBeGreaterThan(0.15 * scale);
      expect(tiltOf(camera)).toBeCloseTo(0, 6);
      expect(meter.turnRate.length()).toBeLessThan(150 * DEGREE);
      astray.push(angleBetween(axisOf(camera.quaternion, 0, 0, -1), meter.velocity));
    });
    expect(seconds).toBeLessThan(10);
    expect(Math.max(...astray.slice(0.35 * astray.length, 0.65 * astray.length))).toBeLessThan(50 * DEGREE);
    expect(meter.largest.turnRateStep).toBeLessThan(0.15);
    expectPoint(camera.position, scaled(NEXT_DOOR.position), 0);
    expectRotation(camera.quaternion, cameraAt(NEXT_DOOR.position, new Vector3(...NEXT_DOOR.lookAt)).quaternion);
  },
);

test('a flight that is clear is the same with obstacles as without', () => {
  const subject = new Vector3(-5, 1, 0);
  const [free, careful] = [{}, { avoid: build().avoid }].map((options) => {
    const { camera, director } = direct(cameraAt([-5, 1.6, 3], subject));
    director.flyTo({ position: [-6, 2, -3], lookAt: subject }, options);
    play(director, 1);
    return camera.position;
  });
  expect(careful).toEqual(free);
});

test.each([0, 1, 2, 3])(
  'flights that interrupt each other keep the clearance, and their velocity (seed %i)',
  (seed) => {
    const { avoid, gapAt } = build();
    const { between, unit } = seeded(seed);
    const anywhere = () => [(unit() < 0.5 ? -1 : 1) * between(1, 9), between(1, 2), between(-9, 9)];
    const { camera, director } = direct(cameraAt(anywhere()));
    const meter = new MotionMeter(camera);
    const check = (delta) => {
      director.update(delta);
      expect(gapAt(camera.position)).toBeGreaterThan(0.3 * 0.97);
      return meter.read(delta);
    };
    for (let flights = 0; flights < 8; flights++) {
      check(1e-5);
      director.flyTo({ position: anywhere(), lookAt: anywhere() }, { avoid, clearance: 0.3 });
      const { velocityStep, turnRateStep } = check(1e-5);
      expect(velocityStep).toBeLessThan(0.1);
      expect(turnRateStep).toBeLessThan(0.01);
      for (let frames = between(20, 300); frames > 0; frames--) check(1 / 60);
    }
  },
);

test.each([
  ['a wall', [-0.15, 1.6, -6]],
  ['a corner', [-0.12, 0.03, -9.95]],
])('from right beside %s it comes no nearer, and moves out smoothly', (_, start) => {
  const { avoid, gapAt } = build();
  const { camera, director } = direct(cameraAt(start));
  const first = gapAt(camera.position);
  director.flyTo(NEXT_DOOR, { avoid, clearance: 0.4 });
  const meter = new MotionMeter(camera);
  land(director, () => {
    meter.read(1 / 60);
    expect(gapAt(camera.position)).toBeGreaterThan(meter.speeds.length < 90 ? 0.97 * first : 0.4 - 1e-9);
  });
  expect(meter.speeds[0]).toBeLessThan(0.1);
  expectPoint(camera.position, NEXT_DOOR.position, 0);
});

test('by default, a view that is close to a wall is still reached', () => {
  const { camera, director } = direct(cameraAt([-5, 1.6, -6]));
  director.flyTo([0.18, 1.6, -6], { avoid: build().avoid });
  land(director);
  expectPoint(camera.position, [0.18, 1.6, -6], 0);
});

test('a view that cannot be reached is refused, and the flight under way goes on', async () => {
  const { avoid } = build([...HOUSE, [-0.1, 0, 6, 0.1, 3, 8]]);
  const { camera, director } = direct(cameraAt([-5, 1.6, -6]));
  const arrival = director.flyTo([-3, 1, 0], { avoid });
  play(director, 0.5);
  expect(() => director.flyTo(NEXT_DOOR, { avoid, clearance: 0.5 })).toThrow(
    /cannot fly from the camera .* no way .* clearance of 0.5/,
  );
  expect(() => director.flyTo(ORIGIN, { avoid })).toThrow(RangeError);
  land(director);
  expect(await arrival).toBe(true);
  expectPoint(camera.position, [-3, 1, 0], 0);
});
