import { Group, PerspectiveCamera, Vector3, WebGPUCoordinateSystem } from 'three';
import { expect, test } from 'vitest';
import { ARCH, desk, gap } from './desk.js';

const xs = (path) => path.waypoints.map(({ position }) => position.x);

test('L looks through a waypoint and U sets it from the view, under moved parents', () => {
  const { path, camera, editor, scene, key } = desk([
    { position: [1, 2, 3], lookAt: [9, 2, 3], fov: 30, hold: 2 },
    [0, 0, 9],
  ]);
  const rig = new Group().add(camera).rotateX(0.7).translateY(4);
  scene.add(rig);
  editor.helper.position.set(10, 0, 0);
  const looks = [];
  editor.addEventListener('look', ({ index }) => looks.push(index));
  editor.select(0);
  key('l');
  expect(gap(camera.getWorldPosition(new Vector3()), [11, 2, 3])).toBeLessThan(1e-12);
  expect(gap(camera.getWorldDirection(new Vector3()), [1, 0, 0])).toBeLessThan(1e-12);
  expect([camera.fov, looks, editor.canUndo]).toEqual([30, [0], false]);

  camera.translateZ(-2);
  key('u');
  expect(gap(path.waypoints[0].position, [3, 2, 3])).toBeLessThan(1e-12);
  expect(path.waypoints[0]).toMatchObject({ hold: 2, fov: 30 });
});

test('reordering keeps each leg its time, and a hold goes with its waypoint', () => {
  const { path, editor, key } = desk(
    ARCH.map((position, i) => ({ position, time: [0, 6, 7, 8][i], hold: i ? undefined : 5 })),
  );
  editor.select(0);
  editor.reorder(2);
  expect([xs(path), editor.selected]).toEqual([[-4, 4, -10, 10], 2]);
  expect(path.waypoints.map(({ time }) => time)).toEqual([0, 1, 2, 8]);
  key('.');
  key('.');
  expect(xs(path)).toEqual([-4, 4, 10, -10]);
  key(',');
  for (let i = 0; i < 3; i++) editor.undo();
  expect([xs(path), editor.canUndo]).toEqual([[-10, -4, 4, 10], false]);
  expect(() => editor.reorder(4)).toThrow(/index is 4/);
});

test('a repeat of the first waypoint stays at the end of a closed path', () => {
  const { path, editor } = desk([...ARCH, ARCH[0]], { closed: true });
  editor.select(0);
  editor.reorder(4);
  expect(xs(path)).toEqual([-4, 4, 10, -10, -4]);
});

test('inserting on the last waypoint carries the path on', () => {
  const { path, editor } = desk([
    [0, 0, 0],
    [4, 0, 0],
  ]);
  editor.select(1);
  editor.insert();
  expect([xs(path), editor.selected]).toEqual([[0, 4, expect.closeTo(8)], 2]);
});

test('values and userData count by content, so setting them again is no step', () => {
  const fields = () => ({ values: { focus: 4 }, userData: { tags: ['a'] } });
  const { editor } = desk(ARCH.map((position) => ({ position, ...fields() })));
  editor.select(1);
  editor.set(fields());
  expect(editor.canUndo).toBe(false);
  editor.set({ userData: { tags: ['b'] } });
  editor.undo();
  expect([editor.path.waypoints[1].userData, editor.canUndo, editor.canRedo]).toEqual([{ tags: ['a'] }, false, true]);
});

test('with the helper hidden, keys undo but do not edit', () => {
  const { path, editor, key } = desk();
  editor.select(1);
  editor.remove();
  editor.helper.visible = false;
  for (const name of ['v', 'ArrowLeft', 'Delete', 'i']) key(name);
  expect(xs(path)).toEqual([-10, 4, 10]);
  key('z', { ctrlKey: true });
  expect(xs(path)).toEqual([-10, -4, 4, 10]);
});

test('with the depths of WebGPU, a waypoint before the near plane is not picked', () => {
  const camera = Object.assign(new PerspectiveCamera(50, 4 / 3, 1), { coordinateSystem: WebGPUCoordinateSystem });
  camera.updateProjectionMatrix();
  const { editor, click, pixel } = desk(
    [
      [0, 0, 29.3],
      [5, 0, 0],
    ],
    { camera },
  );
  click(pixel([0, 0, 0]));
  expect(editor.selected).toBe(null);
  click(pixel([5, 0, 0]));
  expect(editor.selected).toBe(1);
});
