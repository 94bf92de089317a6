import { expect, test } from 'vitest';
import { play } from '../../support/follow.js';
import { runSample } from './stage.js';

test('the head bobs about the planned height', async () => {
  const { camera, flight } = await runSample('A head bob');
  const rises = [];
  play(flight, 2, 60, () => rises.push(camera.position.y - flight.getPoseAt(flight.time).position.y));
  expect([Math.min(...rises), Math.max(...rises)]).toEqual([expect.closeTo(-0.04, 3), expect.closeTo(0.04, 3)]);
});

test('the focus stays on the statue', async () => {
  const bokeh = { uniforms: { focus: { value: 0 } } };
  const { camera, flight } = await runSample('Focus on the subject', { bokeh });
  play(flight, 5, 60, () =>
    expect(bokeh.uniforms.focus.value).toBeCloseTo(camera.position.distanceTo({ x: 0, y: 1, z: 0 }), 9),
  );
});

test('a camera at rest floats, and slides to its own right with the pointer', async () => {
  const window = Object.assign(new EventTarget(), { innerWidth: 800 });
  const { camera, flight } = await runSample('Parallax and an idle sway', { window });
  const { position, quaternion } = flight.pause().getPoseAt(0);
  const getShift = () => camera.position.clone().sub(position).applyQuaternion(quaternion.clone().invert());
  const rises = [];
  window.dispatchEvent(Object.assign(new Event('pointermove'), { clientX: 800 }));
  play(flight, 7, 60, () => rises.push(getShift().y));
  expect([Math.min(...rises), Math.max(...rises)]).toEqual([expect.closeTo(-0.05, 3), expect.closeTo(0.05, 3)]);
  expect(getShift().x).toBeCloseTo(0.5, 6);
});
