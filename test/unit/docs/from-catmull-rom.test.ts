import { Vector3 } from 'three';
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
