import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { twoStoreys } from '../../support/floorPlans.js';
import { expectPoint } from '../../support/geometry.js';
import { cameraAt } from '../director/stage.js';
import { runSample } from './stage.js';

test('the tour takes the stairs, and ends on its last view', async () => {
  const { camera, run } = await runSample('A tour on foot', { building: twoStoreys() });
  run(30, () => {
    if (camera.position.y > 2 && camera.position.y < 4) expect(camera.position.x).toBeLessThan(1.4);
  });
  expectPoint(camera.position, [8, 4.6, 8], 1e-6);
  expect(camera.getWorldDirection(new Vector3()).x).toBeGreaterThan(0.99);
});

test('a click on the floor walks there', async () => {
  const [building, camera] = [twoStoreys(), cameraAt([8, 1.6, 2], new Vector3(5, 0, 8))];
  for (const object of [building, camera]) object.updateMatrixWorld();
  const { renderer, run } = await runSample('Click to walk', { building, camera });
  renderer.domElement.dispatchEvent(Object.assign(new Event('click'), { offsetX: 400, offsetY: 300 }));
  run(8);
  // The recipe stops a thousandth short of the hit.
  expectPoint(camera.position, [5.003, 1.6, 7.994], 1e-6);
});
