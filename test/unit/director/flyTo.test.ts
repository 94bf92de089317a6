import { Box3, BoxGeometry, Group, Mesh, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { expect, test } from 'vitest';
import { missOf, play, tiltOf } from '../../support/follow.js';
import { axisOf, expectPoint, expectRotation, ypr } from '../../support/geometry.js';
import { MotionMeter } from '../../support/MotionMeter.js';
import { seeded } from '../../support/random.js';
import { cameraAt, direct, land, ORIGIN, placed } from './stage.js';

test('it ends exactly on the view, at rest, and lets go', async () => {
  const { camera, director } = direct();
  const arrival = director.flyTo({
    position: [4, 2, 6],
    quaternion: ypr(70, 10, 5),
    fov: 33,
    zoom: 1.7,
    values: { focus: 3 },
  });
  const meter = new MotionMeter(camera);
  land(director, () => meter.read(1 / 60));
  expect(await arrival).toBe(true);
  expect([camera.position.toArray(), camera.fov, camera.zoom, director.values]).toEqual([
    [4, 2, 6],
    33,
    1.7,
    { focus: 3 },
  ]);
  expect(camera.quaternion.toArray()).toEqual(ypr(70, 10, 5).toArray());
  expect(meter.speeds.at(-1)).toBeLessThan(0.05 * Math.max(...meter.speeds));
  camera.position.x = 9;
  expect([director.update(1), camera.position.x]).toEqual([false, 9]);
});

test('what a view leaves unsaid stays, and roll, up and ahead count', () => {
  const { camera, director } = direct(cameraAt([0, 0, 10], ORIGIN, 61));
  const cutTo = (view) => director.flyTo(view, { duration: 0 }) && camera.quaternion;
  expectRotation(cutTo([1, 2, 3]), ypr(0));
  expectRotation(cutTo({ position: [9, 2, 3], lookAt: 'ahead' }), ypr(-90));
  expectRotation(cutTo({ position: [0, 9, 0], lookAt: ORIGIN }), ypr(-90, -90));
  expectRotation(cutTo({ position: [0, 0, 9], lookAt: ORIGIN, roll: Math.PI / 6 }), ypr(0, 0, -30));
  expectRotation(cutTo({ position: [0, 0, 9], lookAt: ORIGIN, up: [1, 0, 0] }), ypr(0, 0, -90));
  expect(camera.fov).toBe(61);
});

test.each([
  ['the far side', { position: [0, 2, -10], lookAt: ORIGIN }],
  ['straight above', { position: [0, 12, 0], lookAt: ORIGIN }],
  ['a camera that looks at it', cameraAt([-11, -3, -1])],
  ['a camera right opposite', cameraAt([0, -2, -10])],
])('to a view of the same subject from %s, it arcs round with that centred', (_, view) => {
  const { camera, director } = direct();
  director.flyTo(view);
  land(director, () => {
    expect(missOf(camera, ORIGIN)).toBeLessThan(1e-6);
    expect(camera.position.length()).toBeGreaterThan(10);
    expect(tiltOf(camera)).toBeCloseTo(0, 6);
  });
});

test('the subject stays centred when one arc interrupts another', () => {
  const { camera, director } = direct();
  const { point } = seeded(3);
  for (let flights = 0; flights < 20; flights++) {
    director.flyTo({ position: point().setLength(5 + flights), lookAt: ORIGIN });
    play(director, 0.9, 60, () => {
      expect(missOf(camera, ORIGIN)).toBeLessThan(0.05);
      expect(axisOf(camera.quaternion, 0, 1, 0).y).toBeGreaterThan(0);
    });
  }
});

test('between different subjects it flies straight', () => {
  const { camera, director } = direct();
  director.flyTo({ position: [20, 2, 10], lookAt: [30, 0, 20] });
  land(director, () => expect(Math.hypot(camera.position.y - 2, camera.position.z - 10)).toBeLessThan(1e-12));
});

test('the usual duration grows with the turn and the distance, whatever the scale', () => {
  const secondsTo = (position, scale = 1) => {
    const { director } = direct(cameraAt([0, 0, 10 * scale]));
    director.flyTo({ position: position.map((n) => n * scale), lookAt: ORIGIN });
    return land(director);
  };
  const seconds = [
    [1, 0, 10],
    [10, 0, 0],
    [0, 0, -10],
    [0, 0, -1000],
  ].map((position) => secondsTo(position));
  expect(seconds).toEqual([...new Set(seconds)].sort());
  expect(seconds[0]).toBeGreaterThan(0.5);
  expect(seconds[3]).toBeLessThan(4);
  expect([0.01, 1000].map((scale) => secondsTo([10, 0, 0], scale))).toEqual([seconds[1], seconds[1]]);
});

test('speed is the mean along the way', () => {
  const { director } = direct(cameraAt([0, 0, 10]));
  director.flyTo({ position: [0, 0, -10], lookAt: ORIGIN }, { speed: 5 });
  expect(land(director)).toBeCloseTo((Math.PI * 10) / 5, 1);
});

test('a goal that changes on every frame is still closed in on', () => {
  const { camera, director } = direct();
  play(director, 6, 60, () => director.flyTo([5, 5, 5], { duration: 1 }));
  expectPoint(camera.position, [5, 5, 5], 1e-3);
});

test.each([
  ['wide', () => new PerspectiveCamera(50, 2), null],
  ['tall', () => new PerspectiveCamera(70, 0.5), null],
  ['widened', () => new PerspectiveCamera(50, 0.5), 16 / 9],
  ['orthographic', () => new OrthographicCamera(-4, 4, 3, -3), null],
  ['orthographic and widened', () => new OrthographicCamera(-1, 1, 3, -3), 2],
])('a framed object is centred, and just fits a %s view', (_, makeCamera, framedFor) => {
  const { camera, director } = direct(placed(makeCamera(), [3, 8, 20]), { framedFor });
  camera.zoom = 2;
  camera.updateProjectionMatrix();
  const mesh = new Mesh(new BoxGeometry(6, 2, 3));
  new Group().add(mesh).position.set(-9, 1, 2);
  director.flyTo({ frame: mesh });
  land(director);
  camera.updateMatrixWorld();
  const corners = mesh.geometry.getAttribute('position');
  const seen = Array.from({ length: corners.count }, (_, i) =>
    mesh.localToWorld(new Vector3().fromBufferAttribute(corners, i)).project(camera),
  );
  expect(Math.max(...seen.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]))).toBeCloseTo(0.9, 9);
  expect(Math.max(...seen.map(({ z }) => Math.abs(z)))).toBeLessThan(1);
  for (const axis of ['x', 'y']) {
    const places = seen.map((corner) => corner[axis]);
    expect(Math.abs(Math.max(...places) + Math.min(...places))).toBeLessThan(1e-6);
  }
});

test('a position picks the side from which a box is framed', () => {
  const { camera, director } = direct();
  director.flyTo(
    { frame: new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1)), position: [50, 0, 0], fov: 90 },
    { duration: 0 },
  );
  expectPoint(camera.position, [1 + 1 / 0.9, 0, 0]);
});

test('views are in the world, under a parent that is turned, scaled and moving', () => {
  const { camera, director } = direct();
  const ship = new Group().add(camera).rotateX(0.4);
  ship.scale.setScalar(2);
  director.flyTo({ position: [4, 2, 6], lookAt: ORIGIN });
  land(director, () => director.directing && ship.translateZ(0.1));
  expectPoint(camera.getWorldPosition(new Vector3()), [4, 2, 6]);
  expectRotation(camera.getWorldQuaternion(new Quaternion()), cameraAt([4, 2, 6]).quaternion);
});

test('controls take over on arrival and orbit the subject, after easing into their limits', async () => {
  const camera = cameraAt([0, 2, 10]);
  const controls = Object.assign(new OrbitControls(camera), { maxDistance: 12 });
  const { director } = direct(camera, { controls });
  const first = director.flyTo({ position: [0, 0, 99], lookAt: ORIGIN });
  director.flyTo({ position: [4, 2, 6], lookAt: [1, 1, 1] });
  expect([await first, controls.enabled]).toEqual([false, false]);
  land(director);
  expect(controls.enabled).toBe(true);
  controls.update();
  expectPoint(camera.position, [4, 2, 6]);
  expectPoint(controls.target, [1, 1, 1]);

  director.flyTo({ position: [14, 0, 0], lookAt: ORIGIN });
  const meter = new MotionMeter(camera);
  land(director, () => meter.read(1 / 60));
  expect(meter.largest.velocityStep).toBeLessThan(1);
  expectPoint(camera.position, [12, 0, 0]);
});
