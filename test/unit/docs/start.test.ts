import * as three from 'three';
import { expect, test } from 'vitest';
import { axisOf, expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

// The oldest three keeps its Timer among the addons, as the page says.
test.runIf(three.Timer)('the car goes round nose first, and waits while the tab is hidden', async () => {
  const document = Object.assign(new EventTarget(), { hidden: false });
  const { car, circuit, lap, run } = await runSample('Getting started', { car: new three.Object3D(), document });
  run(1);
  const before = lap.distance;
  run(1);
  expect(lap.distance - before).toBeCloseTo(5, 6);
  expectPoint(car.position, circuit.getPointAtDistance(lap.distance));
  expectPoint(axisOf(car.quaternion, 0, 0, 1), circuit.getTangentAtDistance(lap.distance), 1e-3);
  document.hidden = true;
  run(1);
  expect(lap.distance - before).toBeCloseTo(5, 6);
});
