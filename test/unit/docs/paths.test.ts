import { WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { axisOf, expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

test('it samples the path 12 units along, and then edits it', async () => {
  const { path, point, frame } = await runSample('Paths');
  expectPoint(path.getPoint(1 / 4), [12, 4, 0]);
  expect(path.bias).toBe(0.3);

  const unedited = new WaypointPath(path.waypoints, { closed: true });
  unedited.setWaypoint(1, { position: [10, 2, 0] });
  const { distance, gap } = unedited.getNearest(point);
  expect([distance, gap]).toEqual([expect.closeTo(12, 4), expect.closeTo(0, 4)]);
  expectPoint(axisOf(frame, 0, 0, 1), unedited.getTangentAtDistance(12), 1e-6);
});
