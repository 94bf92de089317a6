import { Box3, BoxGeometry, Mesh, Object3D, PerspectiveCamera, Scene, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Director } from 'three-path-follower';
import { expect, test } from 'vitest';
import { missOf, play } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { coverOf, expectCentred } from '../subject/stage.js';
import { runSample } from './stage.js';

function makeViewer(position = [0, 0, 20]) {
  const camera = new PerspectiveCamera();
  camera.position.fromArray(position);
  const controls = new OrbitControls(camera);
  camera.updateMatrixWorld();
  return { camera, controls, director: new Director(camera, { controls }) };
}

/** Double-clicks where a point is seen on the stage's canvas. */
function clickOn(point, camera, renderer) {
  const { x, y } = point.clone().project(camera);
  renderer.domElement.dispatchEvent(
    Object.assign(new Event('dblclick'), { offsetX: 400 * (1 + x), offsetY: 300 * (1 - y) }),
  );
}

test('a double click flies up to the object, and the controls then orbit it', async () => {
  const { camera, controls } = makeViewer();
  const statue = new Mesh(new BoxGeometry()).translateX(4).translateY(2);
  const scene = new Scene().add(statue);
  scene.updateMatrixWorld();
  const { director, renderer } = await runSample('Click an object, fly to it, then orbit', { camera, controls, scene });
  const { run } = await runSample('Click an object, fly to it, then orbit (2)', { camera, controls, director });
  clickOn(statue.position, camera, renderer);
  expect(controls.enabled).toBe(false);
  run(4);
  expect(controls.enabled).toBe(true);
  expect(new Box3().setFromObject(statue).expandByScalar(-0.4).containsPoint(controls.target)).toBe(true);
  expectCentred(coverOf(camera, statue));
  expect(camera.position.distanceTo(statue.position)).toBeLessThan(2.5);
});

test('the viewer opens on the car, and shows the caption only if the flight to the badge arrives', async () => {
  const [car, caption] = [new Mesh(new BoxGeometry(2, 1.4, 4)), { hidden: true }];
  const { camera, controls, director, button } = await runSample('A product viewer', { car, caption });
  const wait = async (seconds) => {
    play(director, seconds, 60);
    await new Promise((resolve) => setTimeout(resolve));
  };
  await wait(0.1);
  expectCentred(coverOf(camera, car));

  button.dispatchEvent(new Event('click'));
  await wait(0.3);
  expect(controls.enabled).toBe(false);
  director.release();
  await wait(4);
  expect([controls.enabled, caption.hidden]).toEqual([true, true]);

  button.dispatchEvent(new Event('click'));
  await wait(4);
  expect([controls.enabled, caption.hidden]).toEqual([true, false]);
  expectPoint(controls.target, [0, 0.6, 2]);

  director.flyTo({ frame: car });
  await wait(4);
  expect(camera.fov).toBeCloseTo(25, 9);
});

test('a double click through a slit flies round the wall to what is behind it', async () => {
  const { camera, director } = makeViewer();
  const halves = [-2.05, 2.05].map((x) => new Mesh(new BoxGeometry(4, 40, 0.2)).translateX(x).translateZ(12));
  const scene = new Scene().add(...halves, new Mesh(new BoxGeometry(2, 2, 2)).translateZ(-1));
  scene.updateMatrixWorld();
  const { renderer } = await runSample('Click and fly there without touching anything', { camera, director, scene });
  clickOn(new Vector3(), camera, renderer);
  const boxes = halves.map((half) => new Box3().setFromObject(half));
  play(director, 12, 60, () => {
    for (const box of boxes) expect(box.distanceToPoint(camera.position)).toBeGreaterThan(camera.near);
  });
  expectPoint(camera.position, [0, 0, 4]);
});

test('the cutscene cuts in, blends to the close shot, and ends on the moving chase camera', async () => {
  const { camera, director } = makeViewer();
  const [enemy, chaseCamera] = [new Object3D(), new PerspectiveCamera(70)];
  const { close } = await runSample('A cutscene that returns to a chase camera', { director, enemy, chaseCamera });
  expect([camera.position.toArray(), camera.fov]).toEqual([[30, 12, 30], 35]);
  play(director, 6);
  expect(camera.position).toEqual(close.object.position);
  expect(missOf(camera, enemy.position)).toBeLessThan(1e-6);
  play(director, 4, 60, () => chaseCamera.translateZ(-0.1));
  director.update(1 / 60);
  expect([camera.position, camera.fov]).toEqual([chaseCamera.position, 70]);
});

test.each([true, false])('with reduced motion %s, the view is reached by a cut or a flight', async (matches) => {
  const { camera, director } = makeViewer();
  const { button } = await runSample('Reduced motion', { director, window: { matchMedia: () => ({ matches }) } });
  button.dispatchEvent(new Event('click'));
  expect(camera.position.equals(new Vector3(4, 2, 6))).toBe(matches);
  play(director, 4);
  expectPoint(camera.position, [4, 2, 6]);
});
