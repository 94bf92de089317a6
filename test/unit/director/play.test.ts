import { reactive } from '@vue/reactivity';
import { Group, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Director, PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test, vi } from 'vitest';
import { drive, fly, missOf, play, tiltOf } from '../../support/follow.js';
import { DEGREE, expectPoint, expectRotation, ypr } from '../../support/geometry.js';
import { MotionMeter } from '../../support/MotionMeter.js';
import { cameraAt, direct, land, ORIGIN, objectAt } from './stage.js';

const line = (y, fields = {}) => fly([{ position: [0, y, 0], ...fields }, [100, y, 0]], { speed: 5 });

test('a cut shows a follower from its start at once, lens and all', async () => {
  const { camera, director } = direct();
  const follower = line(1, { fov: 30, zoom: 2, values: { focus: 4 } })
    .seek(7)
    .pause();
  const arrival = director.play(follower);
  expect([camera.position.toArray(), camera.fov, camera.zoom, director.values]).toEqual([
    [0, 1, 0],
    30,
    2,
    { focus: 4 },
  ]);
  expect(await arrival).toBe(true);
  play(director, 2);
  expectPoint(camera.position, [10, 1, 0]);
  expectRotation(camera.quaternion, ypr(-90));
});

test('both sources move through a blend, and the old one is then left alone', async () => {
  const { camera, director } = direct();
  const first = line(0, { fov: 30, zoom: 1, values: { focus: 2, glow: 1 } });
  const second = line(8, { fov: 70, zoom: 4, values: { focus: 6, fog: 3 } });
  director.play(first);
  play(director, 2);
  const arrival = director.play(second, { blend: 2 });
  play(director, 1);
  expectPoint(camera.position, [(15 + 5) / 2, 4, 0]);
  expect([camera.fov, camera.zoom]).toEqual([expect.closeTo(50, 9), expect.closeTo(2, 9)]);
  expect(director.values).toEqual({ focus: expect.closeTo(4, 9), glow: 1, fog: 3 });
  play(director, 2);
  expect(await arrival).toBe(true);
  expect([camera.position, camera.fov, director.values.focus]).toEqual([second.object.position, 70, 6]);
  expect(first.time).toBeCloseTo(4, 9);
});

test('an object is read in the world, faces as its lookAt has it, and leaves the lens alone', () => {
  const { camera, director } = direct(cameraAt([0, 0, 9], ORIGIN, 65));
  const eye = objectAt([1, 2, 3]);
  const car = new Group().add(eye).rotateY(2);
  car.scale.setScalar(3);
  eye.lookAt(7, 0, 0);
  director.play(eye);
  expect(missOf(camera, new Vector3(7, 0, 0))).toBeLessThan(1e-9);
  car.position.x = 5;
  director.update(0.1);
  expectPoint(camera.position, eye.getWorldPosition(new Vector3()));
  expect(camera.fov).toBe(65);

  director.play(drive([ORIGIN, [9, 0, 0]], { forward: [1, 0, 0] }));
  expectRotation(camera.quaternion, ypr(-90));
});

test('a finished listener may start the next blend, and loses no motion', () => {
  const { camera, director } = direct();
  const [first, second] = [fly([ORIGIN, [5, 0, 0]], { speed: 5 }), line(3)];
  first.addEventListener('finished', () => director.play(second, { blend: 1 }));
  director.play(first);
  play(director, 3);
  expect(second.time).toBeGreaterThan(1.95);
  expect(camera.position).toEqual(second.object.position);
});

test('followers that share one stand-in still blend smoothly', () => {
  const { camera, director } = direct();
  const spare = new PerspectiveCamera();
  director.play(fly([ORIGIN, [50, 0, 0]], { speed: 5 }, spare));
  const meter = new MotionMeter(camera);
  play(director, 1, 60, () => meter.read(1 / 60));
  director.play(
    fly(
      [
        [0, 9, 0],
        [0, 9, 50],
      ],
      { speed: 5 },
      spare,
    ),
    { blend: 2 },
  );
  play(director, 3, 60, () => meter.read(1 / 60));
  expect(meter.largest.velocityStep).toBeLessThan(0.6);
  expectPoint(camera.position, [0, 9, 15]);
});

test('asking every frame for the object that is blending in does not hold it up', () => {
  const { camera, director } = direct();
  const goal = cameraAt([9, 1, 0]);
  director.play(goal, { blend: 1 });
  play(director, 1, 60, () => director.play(goal, { blend: 1 }));
  expect(camera.position).toEqual(goal.position);
});

test('a blend keeps to one side as its sources turn past opposite headings', () => {
  const { camera, director } = direct();
  const [still, turning] = [cameraAt([0, 0, 9]), cameraAt([0, 0, 9]).rotateY(2.5)];
  director.play(still);
  director.play(turning, { blend: 2 });
  const meter = new MotionMeter(camera);
  play(director, 3, 60, () => {
    turning.rotateY(1 / 60);
    meter.read(1 / 60);
    expect(tiltOf(camera)).toBeCloseTo(0, 9);
  });
  expect(meter.largest.turnRateStep).toBeLessThan(0.2);
});

test('after a thousand interrupted blends, only the last source is still read', async () => {
  const { camera, director } = direct();
  const followers = Array.from({ length: 1000 }, (_, i) => line(i % 7));
  const arrivals = followers.map((follower) => {
    const arrival = director.play(follower, { blend: 60 });
    director.update(1 / 60);
    return arrival;
  });
  const spies = followers.map((follower) => vi.spyOn(follower, 'update'));
  director.update(60);
  expect(spies.filter(({ mock }) => mock.calls.length > 0)).toEqual([spies[999]]);
  expect((await Promise.all(arrivals)).indexOf(true)).toBe(999);
  expect(camera.position).toEqual(followers[999].object.position);
});

test('a source that jumps does not fling the move that follows', () => {
  const { camera, director } = direct();
  const source = cameraAt([0, 0, 9]);
  director.play(source);
  play(director, 1);
  source.position.x = 100;
  director.update(1 / 60);
  director.release();
  land(director);
  expectPoint(camera.position, [100, 0, 9]);
});

test('controls are off while it directs, and then orbit what the follower looked at', async () => {
  const camera = cameraAt([0, 0, 5]);
  const controls = new OrbitControls(camera);
  const { director } = direct(camera, { controls });
  expect([controls.enabled, director.directing]).toEqual([true, false]);
  director.play(
    fly(
      [
        { position: [9, 2, 0], lookAt: [1, 1, 1] },
        { position: [9, 2, 30], lookAt: [1, 1, 1] },
      ],
      { speed: 2 },
    ),
  );
  play(director, 1);
  const arrival = director.release();
  expect([controls.enabled, director.directing]).toEqual([false, true]);
  land(director);
  expect([await arrival, controls.enabled]).toEqual([true, true]);
  expectPoint(controls.target, [1, 1, 1]);
  expectPoint(camera.position, [9, 2, 2.5], 1e-5);
});

test('controls that are taken away are no longer switched', () => {
  const controls = { enabled: true };
  const { director } = direct(undefined, { controls });
  director.flyTo([1, 2, 3], { duration: 0 });
  director.controls = null;
  director.flyTo([3, 2, 1]);
  expect(controls.enabled).toBe(true);
  director.controls = controls;
  expect(controls.enabled).toBe(false);
});

test('framedFor keeps the width on a narrow screen, at rest too, and never widens twice', () => {
  const { camera, director } = direct(cameraAt([0, 0, 9], ORIGIN, 40), { framedFor: 2 });
  const width = () => Math.tan((camera.fov / 2) * DEGREE) * camera.aspect;
  for (const aspect of [1, 0.5, 2]) {
    camera.aspect = aspect;
    expect([director.update(0.1), director.update(0.1)]).toEqual([true, false]);
    expect(width()).toBeCloseTo(2 * Math.tan(20 * DEGREE), 12);
  }
  camera.aspect = 1;
  director.flyTo({ position: [1, 2, 3], fov: 60 });
  land(director);
  director.flyTo([3, 2, 1]);
  land(director);
  expect(width()).toBeCloseTo(2 * Math.tan(30 * DEGREE), 12);
  director.framedFor = null;
  director.update(0);
  expect(camera.fov).toBe(60);
});

test('an orthographic camera is widened by its zoom, and a zoom by the viewer is kept', () => {
  const { camera, director } = direct(new OrthographicCamera(-1, 1, 1, -1), { framedFor: 2 });
  play(director, 1);
  expect(camera.zoom).toBe(0.5);
  camera.zoom = 0.75;
  play(director, 1);
  expect(camera.zoom).toBe(0.75);
  camera.right = 3;
  play(director, 1);
  expect(camera.zoom).toBe(1.5);
});

test("it works in Vue's reactive", () => {
  const { camera, director } = reactive({ ...direct() });
  director.flyTo([1, 2, 3]);
  land(director);
  expectPoint(camera.position, [1, 2, 3]);
});

test('bad input names its cause, and the move under way goes on', async () => {
  const { camera, director } = direct();
  const arrival = director.flyTo([1, 2, 3]);
  const own = fly([camera.position], { orientation: 'none' }, camera);
  const child = cameraAt([0, 0, 1]);
  camera.add(child);
  const refusals: [() => unknown, RegExp][] = [
    [() => new Director({} as never), /camera is an object/],
    [() => new Director(camera, { controls: {} as never }), /controls.enabled is undefined/],
    [() => director.set({ framedFor: 0 }), /framedFor is 0/],
    [() => director.play(null as never), /source is null/],
    [() => director.play(own), /stand-in/],
    [() => director.play(child), /stand-in/],
    [() => director.play(objectAt([Number.NaN, 0, 0])), /source's pose/],
    [() => director.play(line(0), { blend: -1 }), /blend is -1/],
    [() => director.play(line(0), { duration: 1 } as never), /"duration"/],
    [() => director.flyTo({ position: [0, 0] }), /^view: position/],
    [() => director.flyTo({ frame: new Group() }), /frame is empty/],
    [() => director.flyTo({ frame: 3 as never }), /frame is 3/],
    [() => director.flyTo([0, 0, 0], { duration: 1, speed: 1 }), /both set/],
    [() => director.flyTo([0, 0, 0], { avoid: new Group() as never }), /avoid is an object/],
    [() => director.update(Number.NaN), /delta is NaN/],
  ];
  for (const [call, message] of refusals) expect(call).toThrow(message);
  land(director);
  expect(await arrival).toBe(true);
});

test.each([5e-324, 1e-17, 1e-11])('a delta of %d is too short to tell the velocity by', (delta) => {
  const camera = new PerspectiveCamera();
  const director = new Director(camera);
  director.play(
    new PathFollower(
      new PerspectiveCamera(),
      new WaypointPath([
        [0, 0, 0],
        [9, 0, 0],
      ]),
      { speed: 3 },
    ),
  );
  for (const seconds of [0.5, 0.5, delta, delta]) director.update(seconds);
  director.flyTo([9, 0, 0], { duration: 2 });
  director.update(1e-3);
  expect((camera.position.x - 3) / 1e-3).toBeCloseTo(3, 1);
});
