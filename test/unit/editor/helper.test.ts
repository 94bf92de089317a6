import { Box3, CatmullRomCurve3, Object3D, ObjectLoader, Raycaster, Scene, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { PathHelper } from 'three-path-follower/editor';
import { describe, expect, test } from 'vitest';
import { ARCH, desk, gap } from './desk.js';

/** The world positions that each part would be drawn with in the next render. */
function drawn(helper) {
  helper.updateMatrixWorld();
  const read = (part, attribute) =>
    Array.from({ length: attribute.count }, (_, i) =>
      part.localToWorld(new Vector3().fromBufferAttribute(attribute, i)),
    );
  const [line, dots, marks] = helper.children;
  return {
    line: read(line, line.geometry.attributes.instanceEnd),
    dots: dots && read(dots, dots.geometry.attributes.position),
    marks: marks && read(marks, marks.geometry.attributes.position),
  };
}

const spiral = (count) =>
  Array.from({ length: count }, (_, i) => ({
    position: [Math.cos(i / 50), i / 1e3, Math.sin(i / 50)],
    lookAt: [0, 0, 0],
  }));

describe('PathHelper', () => {
  test.each([
    ['a moved waypoint', (path) => path.setWaypoint(0, [-3, -8, 5])],
    ['a new waypoint', (path) => path.insertWaypoint(2, [0, 20, 9])],
    ['a removed waypoint', (path) => path.removeWaypoint(1)],
    ['tension', (path) => Object.assign(path, { tension: -2 })],
    ['closing', (path) => Object.assign(path, { closed: true })],
  ])('follows %s with no refresh call', (_, edit) => {
    const path = new WaypointPath(ARCH);
    const helper = new PathHelper(path);
    drawn(helper);
    edit(path);
    const { line, dots } = drawn(helper);
    expect(Math.max(...line.map((point) => path.getNearest(point).gap))).toBeLessThan(1e-5);
    expect(gap(line.at(-1), path.getPoint(1))).toBeLessThan(1e-5);
    expect(dots).toEqual(path.waypoints.map(({ position }) => position));
  });

  test('draws paths of no, one and equal waypoints, and one that grows from nothing', () => {
    const path = new WaypointPath();
    const helper = new PathHelper(path);
    expect(drawn(helper)).toEqual({ line: [], dots: [], marks: [] });
    path.insertWaypoint(0, { position: [1, 2, 3], lookAt: [1, 2, 3] }).insertWaypoint(1, [1, 2, 3]);
    expect(drawn(helper).line).toEqual([]);
    expect(drawn(helper).marks.map((point) => Number.isFinite(point.length()))).toEqual(Array(20).fill(true));
    path.insertWaypoint(2, [5, 2, 3]);
    expect(drawn(helper).line.at(-1).toArray()).toEqual([5, 2, 3]);
  });

  test.each([
    ['a lookAt', { lookAt: [10, 0, 0] }, undefined, [1, 0, 0]],
    ["a camera's quaternion", { quaternion: [0, 0, 0, 1] }, undefined, [0, 0, -1]],
    ["a model's quaternion", { quaternion: [0, 0, 0, 1] }, [0, 0, 1], [0, 0, 1]],
  ])('points a mark the way of %s', (_, fields, forward, expected) => {
    const { marks } = drawn(new PathHelper(new WaypointPath([{ position: [0, 0, 0], ...fields }]), { forward }));
    // The second and sixth vertices are opposite corners of the pyramid's base.
    expect(gap(marks[1].add(marks[5]).normalize(), expected)).toBeLessThan(1e-6);
  });

  test('bounds its detail on a long recording, and still has every dot', () => {
    const { line, dots, marks } = drawn(new PathHelper(new WaypointPath(spiral(50_000))));
    expect(line.length).toBeLessThanOrEqual(32768);
    expect(marks.length).toBeLessThanOrEqual(64 * 20);
    expect(dots).toHaveLength(50_000);
  });

  test('keeps millimetres far from the origin', () => {
    const path = new WaypointPath(ARCH.map(([x, y, z]) => [x / 1e3 + 6.4e6, y / 1e3, z]));
    expect(gap(drawn(new PathHelper(path)).dots[2], path.waypoints[2].position)).toBeLessThan(1e-8);
  });

  test('frees every geometry and material that it ever drew with', () => {
    const path = new WaypointPath(ARCH);
    const helper = new PathHelper(path);
    const scene = new Scene().add(helper);
    const live = new Set();
    for (let i = 0; i < 5; i++) {
      path.insertWaypoint(0, [i, i, 9]);
      scene.updateMatrixWorld();
      for (const resource of helper.children.flatMap(({ geometry, material }) => [geometry, material])) {
        live.add(resource);
        resource.addEventListener('dispose', () => live.delete(resource));
      }
    }
    expect(live.size).toBe(6);
    helper.dispose();
    expect([live.size, scene.children.length]).toEqual([0, 0]);
  });

  test('can be cloned and measured with its scene, and lets rays through', () => {
    const path = new WaypointPath(ARCH);
    const scene = new Scene().add(new PathHelper(path, { markers: false }), new Object3D());
    path.setWaypoint(3, [40, 0, 0]);
    scene.updateMatrixWorld();
    expect(new Box3().setFromObject(scene).max.x).toBeCloseTo(40);
    expect(scene.clone().children[0].children).toHaveLength(1);
    expect(new Raycaster(new Vector3(-10, 0, 5), new Vector3(0, 0, -1)).intersectObject(scene)).toEqual([]);
  });

  test.each([
    ['alone', () => new PathHelper(new WaypointPath(ARCH))],
    [
      'with an editor whose gizmo is showing',
      () => {
        const { editor } = desk();
        editor.select(1);
        return editor.helper;
      },
    ],
  ])('is saved, cloned and copied %s, keeping the children that were added to it', (_, make) => {
    const helper = make();
    const flag = Object.assign(new Object3D(), { name: 'flag' });
    helper.add(flag).position.set(1, 2, 3);
    const scene = new Scene().add(helper);
    scene.updateMatrixWorld();
    const children = [...helper.children];
    const names = (object) => object.children.map(({ name }) => name);

    const json = JSON.parse(JSON.stringify(scene));
    const [loaded] = new ObjectLoader().parse(json).children;
    expect([json.geometries, json.materials]).toEqual([undefined, undefined]);
    expect([loaded.uuid, loaded.position.toArray(), names(loaded)]).toEqual([helper.uuid, [1, 2, 3], ['flag']]);

    for (const twin of [scene.clone().children[0], new PathHelper(helper.path).copy(helper)]) {
      expect(names(twin)).toEqual(['', '', '', 'flag']);
      expect(drawn(twin)).toEqual(drawn(helper));
    }
    expect(names(helper.clone(false))).toEqual(['', '', '']);
    expect(helper.children).toEqual(children);
    expect(flag.parent).toBe(helper);
  });

  test('asks Vue not to wrap it or its editor in a proxy, which could not reach their private fields', () => {
    const { editor } = desk();
    expect([editor.__v_skip, editor.helper.__v_skip]).toEqual([true, true]);
  });

  test('names what is wrong with its input', () => {
    expect(() => new PathHelper(new CatmullRomCurve3())).toThrow(/WaypointPath\.fromCurve/);
    expect(() => new PathHelper(new WaypointPath(), { colour: 1 })).toThrow(/"colour"/);
    expect(() => new PathHelper(new WaypointPath(), { lineWidth: NaN })).toThrow(/lineWidth is NaN/);
  });
});
