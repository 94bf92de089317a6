import { WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { play } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

test('the camera flies the table, waits at the statue, and ends with the last lens', async () => {
  const { camera, flight } = await runSample('Tables');
  expect(flight.path.waypoints.map(({ name }) => name)).toEqual(['gate', 'statue', 'tower']);
  for (const wait of [0, 2]) expectPoint(flight.getPoseAt(flight.getWaypointTime(1) + wait).position, [8, 3, 0]);
  play(flight, 20);
  expectPoint(camera.position, [0, 6, -9]);
  expect(camera.fov).toBe(35);
});

test('columns are chosen by place or by name, and Z up becomes Y up', async () => {
  const { logged, surveyed, printed } = await runSample('Choosing columns');
  expect(printed).toEqual([[0.5, 'pier']]);
  const [{ position: second }, { position: pier }] = new WaypointPath([{ position: logged[1].position }, surveyed[0]])
    .waypoints;
  expectPoint(second, [2, 2, 4]);
  expectPoint(pier, [10.5, 1.2, -4]);
});
