import { Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

test('the helper draws the path in its colour, with the tension that was set afterwards', async () => {
  const { scene, helper, path } = await runSample('PathHelper');
  scene.updateMatrixWorld();
  const [line] = helper.children;
  const drawn = line.localToWorld(new Vector3().fromBufferAttribute(line.geometry.attributes.instanceStart, 36));
  expect([helper.parent === scene, line.material.color.getHex()]).toEqual([true, 0x6fd3f7]);
  expect(path.getNearest(drawn).gap).toBeLessThan(1e-5);
  expect(new WaypointPath(path.waypoints).getNearest(drawn).gap).toBeGreaterThan(0.01);
});

test('the editor logs the path when a key deletes a waypoint', async () => {
  const { scene, editor, renderer, printed } = await runSample('PathEditor');
  expect(editor.helper.parent).toBe(scene);
  for (const key of ['n', 'Delete']) {
    for (const type of ['keydown', 'keyup']) renderer.domElement.dispatchEvent(Object.assign(new Event(type), { key }));
  }
  expect(printed).toHaveLength(1);
  const { waypoints } = WaypointPath.fromJSON(JSON.parse(printed[0][0]));
  expect(waypoints).toHaveLength(2);
  expectPoint(waypoints[0].position, [8, 3, 0]);
});

test('one undo takes back the bias and the speed, and redo brings both again', async () => {
  const { editor, path, flight, printed } = await runSample('Undo');
  expect(printed).toEqual([[0, 3]]);
  editor.redo();
  expect([path.bias, flight.speed]).toEqual([0.5, 8]);
});
