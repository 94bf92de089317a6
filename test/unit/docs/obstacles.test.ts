import { Object3D, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { gapOf, trianglesOf } from '../../support/bruteForce.js';
import { hall, terrain } from '../../support/floorPlans.js';
import { expectPoint } from '../../support/geometry.js';
import { runSample } from './stage.js';

const hills = terrain(1, { segments: 30 });
const groundUnder = ({ position }) => new Raycaster(position, new Vector3(0, -1, 0)).intersectObject(hills)[0];

test('the walkthrough goes through the door facing ahead, and ends on its last view', async () => {
  const building = hall();
  const triangles = trianglesOf(building);
  const { camera, run } = await runSample('A walkthrough from viewpoints alone', { building });
  const beyondDoor = [];
  for (let step = 0; step < 100; step++) {
    run(0.25);
    expect(gapOf(triangles, camera.position)).toBeGreaterThan(0.3);
    if (camera.position.z > 10)
      beyondDoor.push({ position: camera.position.clone(), facing: camera.getWorldDirection(new Vector3()) });
  }
  // At the door, it faces where it will be two seconds later.
  expect(beyondDoor[0].facing.angleTo(beyondDoor[8].position.sub(beyondDoor[0].position))).toBeLessThan(0.35);
  expectPoint(camera.position, [6, 1.6, 16], 1e-9);
  expectPoint(camera.getWorldDirection(new Vector3()), new Vector3(0, -0.6, 4).normalize().toArray(), 1e-6);
});

test('the car rides half a unit above the ground, and leans with it', async () => {
  const car = new Object3D();
  const { run } = await runSample('A car over terrain', { car, terrain: hills });
  let [lean, misfit] = [0, 0];
  for (let step = 0; step < 50; step++) {
    run(0.5);
    const { distance, face } = groundUnder(car);
    expect(Math.abs(distance - 0.5)).toBeLessThan(0.05);
    lean += face.normal.angleTo(car.up);
    misfit += face.normal.angleTo(car.up.clone().applyQuaternion(car.quaternion));
  }
  expect(misfit).toBeLessThan(lean / 4);
});

test('the fly-over is lifted to stay 4 above the hills', async () => {
  const { camera, run, plan, waypoints } = await runSample('A fly-over that stays above the hills', { terrain: hills });
  expect(waypoints.length).toBeGreaterThan(plan.length);
  for (let step = 0; step < 50; step++) {
    run(0.25);
    expect(groundUnder(camera).distance).toBeGreaterThanOrEqual(4);
  }
});
