import { DataUtils, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { runSample } from './stage.js';

test("both paths have the shape of three's curve, and the tube lies round it", async () => {
  const { theirs, ours, same, tube } = await runSample('Coming from CatmullRomCurve3');
  for (const path of [ours, same]) sweep(1, 40, (t) => expectPoint(path.getPoint(t), theirs.getPoint(t)));
  sweep(200, 20, (ring) => {
    const vertex = new Vector3().fromBufferAttribute(tube.attributes.position, 9 * ring);
    expect(vertex.distanceTo(ours.getPointAt(ring / 200))).toBeCloseTo(0.2, 5);
  });
});

test('Flow gets the points of the path, and frames in which the turned mesh stands upright', async () => {
  const { flow, path, geometry } = await runSample('Bending a mesh with Flow');
  const { data, width } = flow.uniforms.spineTexture.value.image;
  const texel = (row, i) =>
    new Vector3(...[0, 1, 2].map((k) => DataUtils.fromHalfFloat(data[4 * (row * width + i) + k])));
  // The third face of a box is its top. Flow's shader takes x, y and z along the rows after the first.
  const top = new Vector3().fromBufferAttribute(
    geometry.attributes.normal,
    geometry.index.getX(geometry.groups[2].start),
  );
  for (let i = 0; i < width; i += 100) {
    expectPoint(texel(0, i), path.getPointAt(i / width), 0.02);
    expect(top.x * texel(1, i).y + top.y * texel(2, i).y + top.z * texel(3, i).y).toBeGreaterThan(0.9);
  }
});
