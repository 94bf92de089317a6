import { Object3D, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { samplesIn } from '../../support/docs.js';
import { tiltOf } from '../../support/follow.js';
import { axisOf, expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

const send = (target, type, fields = {}) => target.dispatchEvent(Object.assign(new Event(type), fields));

test('each recipe has at most ten lines', () => {
  const lengths = samplesIn('docs/steering.md').map(({ code }) => code.split('\n').filter(Boolean).length);
  expect(Math.max(...lengths)).toBeLessThanOrEqual(10);
});

test('the tour goes two stops on two clicks, comes back one, and looks where it is dragged', async () => {
  const [nextButton, previousButton] = [new EventTarget(), new EventTarget()];
  const path = new WaypointPath([0, 5, 10, 15].map((x) => ({ position: [x, 2, 0], lookAt: [x, 2, -9], name: `${x}` })));
  const { camera, renderer, run } = await runSample('A tour with Next and Previous', {
    path,
    nextButton,
    previousButton,
  });
  send(nextButton, 'click');
  send(nextButton, 'click');
  run(6);
  expectPoint(camera.position, [10, 2, 0]);
  send(previousButton, 'click');
  send(renderer.domElement, 'pointerdown', { pointerId: 1, button: 0, clientX: 0, clientY: 0 });
  send(renderer.domElement, 'pointermove', { pointerId: 1, clientX: 300, clientY: 0 });
  run(4);
  expectPoint(camera.position, [5, 2, 0]);
  expectPoint(axisOf(camera.quaternion, 0, 0, -1), [-Math.sin(0.5), 0, -Math.cos(0.5)]);
});

test('the focus is pulled from near to far', async () => {
  const bokeh = { uniforms: { focus: { value: 0 } } };
  const { run } = await runSample('A focus pull', { bokeh });
  run(1.5);
  expect(bokeh.uniforms.focus.value).toBeCloseTo(11, 6);
  run(2);
  expect(bokeh.uniforms.focus.value).toBe(20);
});

test('the coaster keeps its energy, lap after lap', async () => {
  const hills = [
    [0, 20, 0],
    [40, 2, 10],
    [50, 12, 50],
    [0, 0, 60],
    [-30, 8, 30],
  ];
  const cars = [new Object3D()];
  const path = new WaypointPath(hills, { closed: true });
  const { coaster, top, run } = await runSample('A coaster under gravity', { cars, path });
  run(2);
  run(40, () =>
    expect(Math.abs(coaster.currentSpeed ** 2 / (2 * 9.81) + cars[0].position.y - top - 0.5)).toBeLessThan(0.3),
  );
  expect(coaster.time).toBeGreaterThan(2 * coaster.duration);
});

test("GSAP's tween scrubs the flight, and its events fire", async () => {
  const names = [];
  const caption = { replaceChildren: (name) => names.push(name) };
  const { gsap } = await import('gsap');
  const { camera, scroll, run } = await runSample('GSAP ScrollTrigger', { caption });
  gsap.getTweensOf(scroll)[0].pause().progress(1);
  gsap.ticker.sleep();
  run(2);
  expectPoint(camera.position, [0, 6, -9]);
  expect(names).toEqual(['statue']);
});

test('the rig carries the camera nose first and level, and leaves its place in the rig alone', async () => {
  const { camera, rig, ride, path, run } = await runSample('A WebXR rig');
  camera.position.set(0, 1.6, 0);
  run(5, () => expect(Math.abs(tiltOf(rig))).toBeLessThan(1e-6));
  const heading = path.getTangentAtDistance(ride.distance).setY(0).normalize();
  expectPoint(axisOf(rig.quaternion, 0, 0, -1), heading, 0.02);
  expectPoint(camera.position, [0, 1.6, 0]);
});

test('the marker runs three messages behind the feed, on a trail that stays short', async () => {
  const [socket, cars] = [new EventTarget(), [new Object3D()]];
  const { trail, run } = await runSample('A live feed of positions', { socket, cars });
  const at = (time) => new Vector3(30 * Math.cos(time / 5), 0, 30 * Math.sin(time / 5));
  for (let i = 0; i < 200; i++) {
    send(socket, 'message', { data: JSON.stringify({ ...at(i / 10), time: 500 + i / 10 }) });
    run(0.1);
    if (i > 10) expectPoint(cars[0].position, at((i - 2) / 10), 0.02);
  }
  expect(trail.waypoints.length).toBeLessThan(110);
});
