import { Group, OrthographicCamera, Scene, Vector3 } from 'three';
import { Chase, Director, Framing } from 'three-path-follower';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, test } from 'vitest';
import { DEGREE } from '../../support/geometry.js';
import { greatest } from '../../support/measure.js';
import { block, coverOf, makeCamera, onScreen, run } from './stage.js';

const flatCamera = () => new OrthographicCamera(-16, 16, 9, -9, 0.1, 1000);

/** Walks a figure round a circle under a chase, and reads something on each frame. */
function walkRound(chase, figure, read) {
  const move = (time) => figure.position.set(5 * Math.sin(time), 0, 5 - 5 * Math.cos(time));
  return run(7, 60, move, (delta) => chase.update(delta), read);
}

test.each([
  [[0, 20, 0], {}],
  [[0, 20, -1], { deadZone: 0.2 }],
  [[0, 20, -4], { deadZone: 0.2, screen: [0, -0.2] }],
])('a framed view from %j does not spin as its subject walks about', (offset, options) => {
  const [camera, figure] = [makeCamera(), block(0.6, 1.8, 0.6)];
  const chase = new Chase(camera, figure, { offset, behind: false, modifiers: [new Framing(figure, options)] });
  const first = camera.quaternion.clone();
  expect(greatest(walkRound(chase, figure, () => first.angleTo(camera.quaternion)))).toBeLessThan(12 * DEGREE);
});

describe('an orthographic camera', () => {
  test.each([
    [[0.5, 0], 0],
    [[-0.3, -0.4], 0.3],
  ])('slides to keep its subject at %j, within a dead zone of %d', (screen, deadZone) => {
    const [camera, figure] = [flatCamera(), block(0.6, 1.8, 0.6)];
    const chase = new Chase(camera, figure, { behind: false, modifiers: [new Framing(figure, { screen, deadZone })] });
    const first = camera.quaternion.clone();
    const covers = walkRound(chase, figure, () => coverOf(camera, figure));
    expect(greatest(covers.flatMap(({ reach, depth }) => [reach, depth]))).toBeLessThan(1);
    expect(first.angleTo(camera.quaternion)).toBeLessThan(1e-6);
    for (let frame = 0; frame < 300; frame++) chase.update(1 / 60);
    const { x, y } = onScreen(camera, figure.position);
    expect(Math.max(Math.abs(x - screen[0]), Math.abs(y - screen[1]))).toBeLessThan(deadZone + 1e-6);
  });

  test('cuts away a wall that is in front, but never the ground', () => {
    const [camera, figure] = [flatCamera(), block(0.6, 1.8, 0.6, 0, 0.9, 0)];
    const scenery = [block(200, 1, 200, 0, -0.5, 0), block(1, 8, 4, 3, 4, 12), block(1, 18, 4, 15, 9, 24)];
    const modifiers = [new Framing(figure, { screen: [0.3, 0] }), new LineOfSight(new Obstacles(scenery))];
    const chase = new Chase(camera, figure, { offset: [20, 20, 0], modifiers });
    for (const z of [12, 24]) {
      figure.position.z = z;
      chase.reset();
      expect(onScreen(camera, figure.position).x).toBeCloseTo(0.3, 6);
      expect(new Vector3(0, -1, -1).unproject(camera).y).toBeGreaterThan(0);
    }
    expect(onScreen(camera, new Vector3(14.5, 15.4, 24)).z).toBeLessThan(-1);
  });
});

test('where Z is up, a chase keeps behind a model whose front is −Y', () => {
  const [camera, car] = [makeCamera(), block(2, 4, 1)];
  camera.up.set(0, 0, 1);
  const chase = new Chase(camera, car, { offset: [0, 3, -8] });
  for (const heading of [0, 1.5, 3]) {
    car.rotation.z = heading;
    for (let frame = 0; frame < 240; frame++) chase.update(1 / 60);
    expect(camera.position.distanceTo(new Vector3(0, 8, 3).applyQuaternion(car.quaternion))).toBeLessThan(1e-3);
  }
});

test.each(['chase', 'framing', 'flight'])('a %s stays where its subject was taken out of the scene', (kind) => {
  const [camera, car] = [makeCamera(100, 5, 30), block(2, 1, 4)];
  new Scene().add(new Group().translateX(100).add(car));
  const rig = kind === 'chase' ? new Chase(camera, car) : new Director(camera);
  if (kind === 'flight') rig.flyTo({ frame: car }, { duration: 2 });
  if (kind === 'framing') rig.set({ modifiers: [new Framing(car)] }).play(camera.clone());
  const remove = (time) => time > 1 && car.removeFromParent();
  run(4, 60, remove, (delta) => rig.update(delta));
  const { x, y } = onScreen(camera, new Vector3(100, 0, 0));
  expect(Math.hypot(x, y)).toBeLessThan(0.2);
});
