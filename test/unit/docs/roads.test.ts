import { Object3D, Texture, Vector2 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { alongX } from '../../support/measure.js';
import { hitsAt } from '../../support/surfaces.js';
import { runSample } from './stage.js';

const path = new WaypointPath(alongX(0, 100));

test('the texture starts on the left, and repeats every 12 units', async () => {
  const { road, texture } = await runSample('Roads and trails', { path, texture: new Texture() });
  texture.updateMatrix();
  const uv = hitsAt(road, 27, -1.75)[0].uv.applyMatrix3(texture.matrix);
  expect(uv.distanceTo(new Vector2(0.25, 2.25))).toBeLessThan(1e-6);
});

test('the rails lie on either side, over a gutter that faces up', async () => {
  const { rails, gutter } = await runSample('Rails and tubes', { path });
  expect([hitsAt(rails[0], 50, 0.7)[0], hitsAt(rails[1], 50, -0.7)[0]].map(({ point }) => point.y)).toEqual([
    expect.closeTo(0.1),
    expect.closeTo(0.1),
  ]);
  const [{ point, face }] = hitsAt(gutter, 40, 0);
  expect([point.y, face.normal.y]).toEqual([expect.closeTo(-0.4), 1]);
});

test('the trail is the 8 units behind the rider', async () => {
  const { trail, run } = await runSample('A trail behind a rider', { path, rider: new Object3D() });
  run(4);
  expect([11.9, 12.1, 19.9, 20.1].map((x) => hitsAt(trail, x, 0.1).length)).toEqual([0, 1, 1, 0]);
});
