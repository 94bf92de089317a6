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
