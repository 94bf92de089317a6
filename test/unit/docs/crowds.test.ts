import { Matrix4, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

test('the two lanes run opposite ways at 20 units a second', async () => {
  const path = new WaypointPath([
    [0, 0, 0],
    [0, 0, 1000],
  ]);
  const { mesh, run } = await runSample('Crowds', { path });
  const placeOf = (index) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(index, matrix);
    return new Vector3().setFromMatrixPosition(matrix);
  };
  run(0.5);
  expectPoint(placeOf(500), [-1.75, 0, 510], 1e-3);
  expectPoint(placeOf(501), [1.75, 0, 491], 1e-3);
});

test('a breakdown stops its own lane, and not the other', async () => {
  const path = new WaypointPath([
    [0, 0, 0],
    [0, 0, 400],
  ]);
  const { traffic, button, run } = await runSample('Keeping a gap', { path });
  button.dispatchEvent(new Event('click'));
  run(60);
  expect([...traffic.currentSpeeds].map((speed) => speed > 0.01)).toEqual(
    Array.from({ length: 40 }, (_, i) => i % 2 === 1),
  );
});
