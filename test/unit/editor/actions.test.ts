import fc from 'fast-check';
import { PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { PathFollower } from 'three-path-follower';
import { PathEditor } from 'three-path-follower/editor';
import { describe, expect, test } from 'vitest';
import { ARCH, desk, gap } from './desk.js';

describe('inserting', () => {
  test('puts the waypoint on the path, between the right neighbours', () => {
    const { path, editor } = desk();
    const distance = path.getWaypointDistance(2) + 1;
    const expected = path.getPointAtDistance(distance);
    editor.insert(distance);
    expect(editor.selected).toBe(3);
    expect(gap(path.waypoints[3].position, expected)).toBeLessThan(1e-9);
  });

  test('halves the leg after the selection, the closing leg too', () => {
    const { path, editor } = desk(ARCH, { closed: true });
    editor.select(3);
    editor.insert();
    expect(path.waypoints[4].position.x).toBeCloseTo(0, 2);
  });

  test('shares out a duration, also between timed waypoints', () => {
    const { path, editor } = desk([
      { position: [0, 0, 0], time: 0 },
      { position: [8, 0, 0], duration: 4 },
      { position: [9, 0, 0], duration: 1, time: 5 },
    ]);
    editor.insert(2);
    editor.insert(8.5);
    expect(path.waypoints.map(({ duration }) => duration)).toEqual(
      [undefined, 1, 3, 0.5, 0.5].map((value) => value && expect.closeTo(value)),
    );
    expect(path.waypoints[4].time).toBe(5);
  });

  test.each([false, true])('keeps the shape of Bézier legs (closed: %s)', (closed) => {
    const handles = { handleIn: [-2, 3, -4], handleOut: [5, 1, 2] };
    const { path, editor } = desk(
      ARCH.map((position) => ({ position, ...handles })),
      { closed },
    );
    const before = path.clone();
    editor.insert(0.9 * path.length);
    for (let u = 0; u <= 1; u += 0.01) expect(before.getNearest(path.getPointAt(u)).gap).toBeLessThan(1e-6);
  });
});

describe('addFromView', () => {
  test("keeps the camera's pose and fov, in the helper's coordinates", () => {
    const { path, editor, camera } = desk();
    editor.helper.position.set(1, 2, 3);
    editor.helper.rotation.y = 1;
    camera.lookAt(5, -3, 0);
    editor.select(1);
    editor.addFromView();
    const { position, quaternion, fov } = path.waypoints[2];
    expect(gap(editor.helper.localToWorld(position.clone()), camera.position)).toBeLessThan(1e-9);
    expect(Math.abs(editor.helper.quaternion.clone().multiply(quaternion).dot(camera.quaternion))).toBeCloseTo(1, 12);
    expect(fov).toBe(50);
  });

  test("starts an empty path, and turns a model's nose the camera's way", () => {
    const { path, editor } = desk([], { forward: [1, 0, 0] });
    editor.insert();
    editor.remove();
    editor.addFromView();
    expect(gap(new Vector3(1, 0, 0).applyQuaternion(path.waypoints[0].quaternion), [0, 0, -1])).toBeLessThan(1e-9);
  });

  test.each([
    [0, 1, 0],
    [0, 0, 1],
    [1, 0, 0],
    [1, 2, 3],
  ])('gives a following camera the same view on a path whose up is %d, %d, %d', (...up) => {
    const { path, editor, camera } = desk([]);
    path.up = up;
    camera.lookAt(5, -3, 0);
    editor.addFromView();
    const { object } = new PathFollower(new PerspectiveCamera(), path);
    expect(Math.abs(object.quaternion.dot(camera.quaternion))).toBeCloseTo(1, 12);
  });

  test("stays before a closed path's repeat of its first waypoint", () => {
    const { path, editor } = desk([...ARCH, ARCH[0]], { closed: true });
    editor.addFromView();
    expect(path.waypoints.map(({ position }) => position.z)).toEqual([0, 0, 0, 0, 30, 0]);
  });
});

describe('selection', () => {
  test('keeps to its waypoint through outside edits, and says when its index changes', () => {
    const { path, editor, scene } = desk();
    const heard = [];
    editor.addEventListener('select', ({ index }) => heard.push(index));
    editor.select(2);
    path.insertWaypoint(0, [0, 0, 9]);
    scene.updateMatrixWorld();
    path.removeWaypoint(3);
    scene.updateMatrixWorld();
    expect(heard).toEqual([2, 3, null]);
  });
});

describe('undo and redo', () => {
  test('take an outside edit as a step of its own', () => {
    const { path, editor } = desk();
    editor.select(1);
    editor.set({ position: [0, 9, 0] });
    path.bias = 0.5;
    editor.undo();
    expect([path.bias, path.waypoints[1].position.y]).toEqual([0, 9]);
    editor.undo();
    expect([editor.canUndo, path.waypoints[1].position.y]).toEqual([false, 6]);
    editor.redo();
    editor.redo();
    expect([path.bias, editor.canRedo]).toEqual([0.5, false]);
  });

  test('never overwrite an outside edit by redoing', () => {
    const { path, editor } = desk();
    editor.insert();
    editor.undo();
    path.setWaypoint(0, { name: 'mine' });
    expect(editor.canRedo).toBe(false);
    editor.redo();
    expect(path.waypoints.map(({ name }) => name)).toEqual(['mine', undefined, undefined, undefined]);
  });

  test('record nothing for an edit that changes nothing, or is refused', () => {
    const { path, editor } = desk();
    editor.select(0);
    editor.set({ position: ARCH[0] });
    path.tension = 0;
    expect(() => editor.set({ fov: 200 })).toThrow(/waypoint 0: fov/);
    expect(editor.canUndo).toBe(false);
  });

  test("carry the application's own state", () => {
    const settings = { speed: 1 };
    const { editor } = desk(ARCH, {
      extra: { save: () => ({ ...settings }), restore: (saved) => Object.assign(settings, saved) },
    });
    settings.speed = 2;
    editor.undo();
    expect(settings.speed).toBe(1);
    editor.redo();
    expect(settings.speed).toBe(2);
  });

  test('bring back a deleted waypoint, selected', () => {
    const { editor } = desk();
    editor.select(2);
    editor.remove();
    editor.undo();
    expect(editor.selected).toBe(2);
  });

  test('walk back and forth through every state of any run of edits', () => {
    const edits = [
      ({ editor }, n) => editor.insert(n),
      ({ editor }) => editor.remove(),
      ({ editor }) => editor.addFromView(),
      ({ editor }, n) => editor.selectNext(n),
      ({ editor }, n) => editor.set({ quaternion: new Quaternion(n, 1, 2, 3), duration: n + 1 }),
      ({ path }, n) => Object.assign(path, { tension: n / 10, closed: n % 2 === 0 }),
      ({ path }, n) => path.insertWaypoint(0, [n, 0, 0]),
      ({ path }, n) => path.setWaypoints(ARCH.slice(n % 5)),
    ];
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(30)), { maxLength: 20 }), (script) => {
        const { path, editor } = desk();
        const states = [JSON.stringify(path)];
        for (const [edit, n] of script) {
          edit({ path, editor }, n);
          editor.commit();
          if (JSON.stringify(path) !== states.at(-1)) states.push(JSON.stringify(path));
        }
        const walk = (step) => states.slice(1).map(() => step() ?? JSON.stringify(path));
        expect(walk(() => editor.undo())).toEqual(states.slice(0, -1).reverse());
        expect(walk(() => editor.redo())).toEqual(states.slice(1));
      }),
      { seed: 6 },
    );
  });
});

test('bad input is named', () => {
  const { path, camera, canvas, editor } = desk();
  expect(() => new PathEditor(path, canvas, camera)).toThrow(/camera is an object, but must be a Camera/);
  expect(() => new PathEditor(path, camera)).toThrow(/domElement is undefined/);
  expect(() => editor.select(4)).toThrow(/index is 4/);
  expect(() => editor.insert(NaN)).toThrow(/distance is NaN/);
  expect(() => Object.assign(editor, { mode: 'scale' })).toThrow(/translate, rotate/);
});

test('inserting before a cut carries that take on, and the cut stays a cut', () => {
  const { path, editor } = desk([[0, 0, 0], [4, 0, 0], { position: [0, 0, 50], cut: true }, [4, 0, 50]]);
  editor.select(1);
  editor.insert();
  expect(path.waypoints.map(({ position, cut }) => [position.z, Boolean(cut)])).toEqual([
    [0, false],
    [0, false],
    [0, false],
    [50, true],
    [50, false],
  ]);
  expect(path.waypoints[2].position.x).toBeGreaterThan(4);
});

describe('before a timed cut', () => {
  const FILM = [
    { position: [0, 0, 0], time: 0 },
    { position: [10, 0, 0], time: 3 },
    { position: [0, 0, 50], time: 3, cut: true },
    { position: [10, 0, 50], time: 6 },
  ];
  const timesOf = (path) => {
    const follower = new PathFollower(new PerspectiveCamera(), path);
    return path.waypoints.map((_, i) => follower.getWaypointTime(i));
  };

  test.each([
    ['insert', undefined, [0, 3, 5, 5, 8]],
    ['add', [30, 0, 0], [0, 3, 9, 9, 12]],
    ['add', [10, 0, 0], [0, 3, 5, 5, 8]],
    ['add', { position: [30, 0, 0], duration: 1, hold: 2 }, [0, 3, 4, 6, 9]],
    ['add', { position: [30, 0, 0], time: 7 }, [0, 3, 7, 7, 10]],
  ])('%s(%j) puts the later times back, in one undo step', (method, waypoint, times) => {
    const { path, editor } = desk(FILM);
    const before = JSON.stringify(path);
    editor.select(1);
    editor[method](waypoint);
    expect(timesOf(path)).toEqual(times.map((time) => expect.closeTo(time, 6)));
    expect([editor.selected, path.waypoints[3].cut]).toEqual([2, true]);
    editor.undo();
    expect([JSON.stringify(path), editor.canUndo]).toEqual([before, false]);
  });

  test('each waypoint that is inserted gets seconds of its own', () => {
    const { path, editor } = desk(FILM);
    editor.select(1);
    editor.insert();
    editor.insert();
    expect(timesOf(path)).toEqual([0, 3, 5, 7, 7, 10].map((time) => expect.closeTo(time, 6)));
  });

  test('seconds that are to spare are used, and no time changes', () => {
    const { path, editor } = desk(FILM.with(2, { ...FILM[2], time: 4 }));
    editor.select(1);
    editor.insert();
    expect(path.waypoints.map(({ time }) => time)).toEqual([0, 3, undefined, 4, 6]);
  });
});

test.each([1, 2, 3, 4])('deleting timed waypoint %i leaves the others their times, and any cut', (index) => {
  const more = [{}, { duration: 2, hold: 1 }, { duration: 3 }, { cut: true }, { duration: 1 }, { duration: 4 }];
  const { path, editor } = desk(more.map((fields, i) => ({ position: [3 * i, 0, i % 2], ...fields })));
  const times = () => path.waypoints.map((_, i) => new PathFollower(new PerspectiveCamera(), path).getWaypointTime(i));
  const before = times();
  editor.select(index);
  editor.remove();
  expect(times()).toEqual(before.toSpliced(index, 1).map((time) => expect.closeTo(time, 9)));
  expect(path.waypoints.filter(({ cut }) => cut)).toHaveLength(1);
});
