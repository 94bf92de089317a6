import { CubicBezierCurve3, Vector3 } from 'three';
import { it } from 'vitest';
import { runSample } from '../../support/docs.js';
import { expectPoint } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';

it("the recipe for Bézier handles traces three's CubicBezierCurve3 on each leg", async () => {
  const { points, curve } = await runSample('docs/files.md', 'Bézier handles');
  const turned = (point) => new Vector3(...point).applyAxisAngle(new Vector3(1, 0, 0), -Math.PI / 2);
  const legs = points.length - 1;
  for (let leg = 0; leg < legs; leg++) {
    const [from, to] = points.slice(leg);
    const bezier = new CubicBezierCurve3(...[from.co, from.right, to.left, to.co].map(turned));
    sweep(1, 20, (t) => expectPoint(curve.getPoint((leg + t) / legs), bezier.getPoint(t)));
  }
});
