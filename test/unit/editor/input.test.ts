import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { ARCH, desk, gap } from './desk.js';

const facing = ({ quaternion }) => new Vector3(0, 0, -1).applyQuaternion(quaternion);

describe.each([
  ['perspective', () => new PerspectiveCamera(50, 4 / 3)],
  ['orthographic', () => new OrthographicCamera(-20, 20, 15, -15)],
])('with a %s camera', (_, makeCamera) => {
  test('a drag moves a waypoint with the pointer, in one undo step', () => {
    const { path, editor, drag, pixel } = desk(ARCH, { camera: makeCamera() });
    drag(pixel(ARCH[1]), pixel([-6, -3, 0]));
    expect(gap(path.waypoints[1].position, [-6, -3, 0])).toBeLessThan(1e-6);
    editor.undo();
    expect([path.waypoints[1].position.toArray(), editor.canUndo]).toEqual([ARCH[1], false]);
  });

  test('a double-click inserts on the path, and nowhere else', () => {
    const { path, canvas, pixel } = desk(ARCH, { camera: makeCamera() });
    const point = path.getPointAt(0.45);
    canvas.pointer('dblclick', pixel([0, -5, 0]));
    canvas.pointer('dblclick', pixel(ARCH[1]));
    canvas.pointer('dblclick', pixel(point));
    expect(path.waypoints).toHaveLength(5);
    expect(gap(path.waypoints[2].position, point)).toBeLessThan(0.01);
  });

  test('an arrow key moves a waypoint four pixels', () => {
    const { path, key, pixel } = desk(ARCH, { camera: makeCamera() });
    const [x, y] = pixel(ARCH[0]);
    key('n');
    key('ArrowRight');
    key('ArrowUp', { shiftKey: true });
    expect(pixel(path.waypoints[0].position)).toEqual([expect.closeTo(x + 4), expect.closeTo(y - 40)]);
  });
});

describe('the pointer', () => {
  test('selects by a click, deselects beside the path, and edits nothing', () => {
    const { editor, click, drag, pixel } = desk();
    click(pixel(ARCH[2]));
    drag(pixel([0, -9, 0]), pixel([5, -9, 0]));
    expect(editor.selected).toBe(2);
    click(pixel([0, -9, 0]));
    expect([editor.selected, editor.canUndo]).toEqual([null, false]);
  });

  test('reaches further with a finger', () => {
    const { editor, click, pixel } = desk();
    const [x, y] = pixel(ARCH[0]);
    click([x + 18, y]);
    expect(editor.selected).toBe(null);
    click([x + 18, y], { pointerType: 'touch' });
    expect(editor.selected).toBe(0);
  });

  test('does not pick what is behind the camera', () => {
    const { editor, click, pixel } = desk([[0, 0, 60], ARCH[0]]);
    click(pixel([0, 0, 0]));
    expect(editor.selected).toBe(null);
  });

  test("keeps to one axis on the gizmo's arrow", () => {
    const { path, editor, drag, pixel } = desk();
    editor.select(0);
    drag(pixel([-8.3, 0, 0]), pixel([-3.3, 4, 0]));
    expect(gap(path.waypoints[0].position, [-5, 0, 0])).toBeLessThan(1e-6);
  });

  test('works in a moved, turned and scaled space', () => {
    const { path, editor, drag, pixel } = desk();
    editor.helper.position.set(2, -1, 0);
    editor.helper.rotation.z = 0.5;
    editor.helper.scale.setScalar(0.7);
    editor.select(1);
    drag(pixel(ARCH[1]), pixel([0, 0, 0]));
    expect(gap(path.waypoints[1].position, [0, 0, 0])).toBeLessThan(1e-6);
  });

  test('rotates a waypoint from the way that it faced', () => {
    const { path, editor, drag, pixel } = desk([{ position: [0, 0, 0], lookAt: [0, 0, -9] }]);
    editor.select(0);
    editor.mode = 'rotate';
    drag(pixel([1, 0, 0]), pixel([1.5, 0, 0]));
    const [waypoint] = path.waypoints;
    expect([waypoint.lookAt, waypoint.position.length()]).toEqual([undefined, 0]);
    expect(facing(waypoint).x).toBeLessThan(-0.1);
    expect(facing(waypoint).z).toBeLessThan(-0.5);
  });

  test('leaves a dense path to the camera controls, though a click selects', () => {
    const { editor, click, drag, pixel } = desk(Array.from({ length: 201 }, (_, i) => [i / 10 - 10, 0, 0]));
    drag(pixel([0, 0, 0]), pixel([0, 5, 0]));
    click(pixel([0, 0, 0]));
    expect([editor.selected, editor.canUndo]).toEqual([100, false]);
  });

  test('ends a drag on Escape with no change, and on pointercancel with the change so far', () => {
    const { path, editor, canvas, key, pixel } = desk();
    const start = () => {
      canvas.pointer('pointerdown', pixel(ARCH[1]));
      canvas.pointer('pointermove', pixel([0, 0, 0]));
    };
    start();
    key('Escape');
    canvas.pointer('pointermove', pixel([1, 1, 0]));
    expect([editor.dragging, editor.canUndo]).toEqual([false, false]);
    start();
    canvas.pointer('pointercancel', [0, 0]);
    expect(editor.dragging).toBe(false);
    expect(path.waypoints[1].position.length()).toBeLessThan(1e-6);
  });
});

describe('keys', () => {
  test('select, insert, delete, undo and redo', () => {
    const { path, editor, key } = desk();
    const after = (...press) => key(...press) ?? [editor.selected, path.waypoints.length];
    expect(after('p')).toEqual([3, 4]);
    expect(after('n')).toEqual([0, 4]);
    expect(after('i')).toEqual([1, 5]);
    expect(after('v')).toEqual([2, 6]);
    expect(after('v', { ctrlKey: true })).toEqual([2, 6]);
    expect(after('Delete')).toEqual([1, 5]);
    expect(after('z', { metaKey: true })).toEqual([2, 6]);
    expect(after('Z', { ctrlKey: true, shiftKey: true })).toEqual([1, 5]);
  });

  test('pan and tilt in rotate mode, and a held key is one step', () => {
    const { path, editor, canvas, key } = desk([{ position: [0, 0, 0], quaternion: [0, 0, 0, 1] }]);
    key('n');
    key('r');
    for (let i = 0; i < 9; i++) canvas.send('keydown', { key: 'ArrowRight', shiftKey: true, repeat: i > 0 });
    expect(gap(facing(path.waypoints[0]), [1, 0, 0])).toBeLessThan(1e-9);
    key('ArrowUp');
    expect(facing(path.waypoints[0]).y).toBeCloseTo(Math.sin(Math.PI / 180), 9);
    editor.undo();
    editor.undo();
    expect(editor.canUndo).toBe(false);
  });
});

test.each([
  ['disabled', (editor) => Object.assign(editor, { enabled: false })],
  ['disposed', (editor) => editor.dispose()],
])('a %s editor answers to nothing', (_, stop) => {
  const { editor, drag, key, pixel } = desk();
  stop(editor);
  drag(pixel(ARCH[1]), pixel([0, 0, 0]));
  key('v');
  expect([editor.selected, editor.canUndo]).toEqual([null, false]);
});

test('dispose frees all that the editor drew with, and puts the element back', () => {
  const { editor, canvas, scene } = desk();
  const live = new Set();
  editor.helper.traverse(({ geometry, material }) => geometry && live.add(geometry).add(material));
  for (const resource of live) resource.addEventListener('dispose', () => live.delete(resource));
  expect(canvas.style.touchAction).toBe('none');
  editor.dispose();
  expect([live.size, canvas.style.touchAction, scene.children.length]).toEqual([0, '', 1]);
});
