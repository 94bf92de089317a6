import { createElement } from 'react';
import { BoxGeometry, Vector3 } from 'three';
import { proxy } from 'valtio/vanilla';
import { expect, test, vi } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { mountCanvas } from '../react/canvas.js';
import { coverOf, expectCentred } from '../subject/stage.js';
import { runSample } from './stage.js';

test('the flight ends on its last waypoint, with its lens', async () => {
  const { Flight } = await runSample('Fly the camera');
  const { camera, render, run } = await mountCanvas();
  await render(Flight, { speed: 10 });
  await run(7);
  expectPoint(camera.position, [0, 6, -9]);
  expect(camera.fov).toBe(35);
});

test('the barrel points at the drone', async () => {
  const { Range } = await runSample('A drone, and a turret that aims at it');
  const { scene, render, run } = await mountCanvas();
  await render(Range);
  await run(3);
  const { position } = scene.getObjectByName('drone');
  expect(position.z).toBeGreaterThan(8);
  expect(scene.getObjectByName('barrel').getWorldDirection(new Vector3()).angleTo(position)).toBeLessThan(1e-6);
});

test('the tour goes to the stop that is named, and says so once', async () => {
  const { Tour, path } = await runSample('Go to the stop that a prop names');
  const { camera, render, run } = await mountCanvas('demand');
  const onArrive = vi.fn();
  await render(Tour, { path, stop: 'statue', onArrive });
  await run(7);
  expectPoint(camera.position, [8, 3, 0]);
  expect(onArrive.mock.calls).toEqual([['statue']]);
});

// ScrollControls need a page, so test/browser/react.test.ts scrolls this sample.
test('the story puts its camera inside ScrollControls', async () => {
  const { Story, ScrolledCamera, path } = await runSample('Scroll');
  expect(Story({ path }).props.children).toMatchObject({ type: ScrolledCamera, props: { path } });
});

test('a double click flies to the exhibit', async () => {
  const { Showroom } = await runSample('Click an object, fly to it, then orbit');
  const { camera, scene, render, run } = await mountCanvas('demand');
  await render(Showroom, { children: createElement('mesh', { geometry: new BoxGeometry(), position: [20, 0, 0] }) });
  const exhibits = scene.getObjectByName('exhibits');
  const [object] = exhibits.children;
  exhibits.__r3f.handlers.onDoubleClick({ object, stopPropagation() {} });
  await run(5);
  expect(camera.position.distanceTo(object.position)).toBeLessThan(3);
  expectCentred(coverOf(camera, object));
});

test("a follower works in valtio's ref, and not without it", async () => {
  const { flight } = await runSample('Keeping our objects in a store');
  expect(flight.distance).toBeCloseTo(3, 6);
  expect(() => proxy({ flight: flight.path.clone() }).flight.getLength()).toThrow(TypeError);
});

test('the camera chases the player', async () => {
  const { Player } = await runSample('Chase a player');
  const { camera, scene, render, run } = await mountCanvas('demand');
  await render(Player);
  scene.getObjectByName('player').position.x = 4;
  await run(4);
  expect(camera.position.toArray()).toEqual([4, 3, -8].map((n) => expect.closeTo(n)));
});
