import { test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { stubPage } from '../../support/page.js';
import { runSample } from './stage.js';

test('the camera is at the stop that fills the screen', async () => {
  const { scrollTo } = stubPage({ gate: 1000, court: 3000, tower: 1000 });
  const { camera, run } = await runSample('A page with stops');
  for (const [top, position] of [
    [4000, [0, 9, -9]],
    [2500, [9, 3, 4]],
    [0, [0, 2, 12]],
  ]) {
    scrollTo(top);
    run(3);
    expectPoint(camera.position, position);
  }
});
