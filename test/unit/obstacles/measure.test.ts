import {
  BatchedMesh,
  Bone,
  BoxGeometry,
  BufferAttribute,
  Group,
  InstancedMesh,
  LineCurve3,
  LOD,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Skeleton,
  SkinnedMesh,
  Vector3,
} from 'three';
import { WaypointPath } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, test } from 'vitest';
import { gapOf, leastGapOf, trianglesOf } from '../../support/bruteForce.js';
import { hall, wall } from '../../support/floorPlans.js';
import { seeded } from '../../support/random.js';

const cube = () => new Mesh(new BoxGeometry(2, 2, 2));
const at = (x) => new Matrix4().makeTranslation(x, 0, 0);

/** Boxes under turned, mirrored and unevenly scaled parents. */
function clutter(random, offset) {
  const model = new Group();
  for (let i = 0; i < 12; i++) {
    const parent = new Group().add(cube());
    parent.children[0].quaternion.copy(random.rotation());
    parent.position.copy(random.point(10)).addScalar(offset);
    parent.scale.copy(random.point(1.5));
    model.add(parent);
  }
  return model;
}

describe('what counts', () => {
  test('instances, but for those past the count or scaled to nothing', () => {
    const mesh = new InstancedMesh(new BoxGeometry(2, 2, 2), new MeshBasicMaterial(), 4);
    [at(0), at(10), at(20).scale(new Vector3()), at(30)].forEach((matrix, i) => void mesh.setMatrixAt(i, matrix));
    mesh.count = 3;
    mesh.position.y = 1;
    const obstacles = new Obstacles(mesh);
    expect([0, 10, 20, 30].map((x) => obstacles.getGap([x, 1, 0]))).toEqual([1, 1, 9, 19]);
  });

  test('batched instances, but for those hidden or deleted', () => {
    const mesh = new BatchedMesh(4, 100, 100, new MeshBasicMaterial());
    const shapes = [2, 4].map((size) => mesh.addGeometry(new BoxGeometry(size, size, size)));
    for (const [i, shape] of [0, 0, 0, 1].entries()) mesh.setMatrixAt(mesh.addInstance(shapes[shape]), at(10 * i));
    mesh.setVisibleAt(1, false).deleteInstance(2);
    const obstacles = new Obstacles([mesh]);
    expect([0, 10, 20, 30].map((x) => obstacles.getGap([x, 0, 0]))).toEqual([1, 9, 8, 2]);
  });

  test('morphs count, and what is hidden or out of the draw range does not', () => {
    const [hidden, unpainted, undrawn, morphed] = Array.from({ length: 4 }, cube);
    const group = Object.assign(new Group().add(hidden), { visible: false });
    unpainted.material.visible = false;
    undrawn.geometry.setDrawRange(0, 0);
    morphed.geometry.morphAttributes.position = [
      new BufferAttribute(
        morphed.geometry.attributes.position.array.map((x) => 5 * x),
        3,
      ),
    ];
    morphed.morphTargetInfluences = [1];
    expect(new Obstacles([group, unpainted, undrawn]).getGap([0, 0, 0])).toBe(Infinity);
    expect(new Obstacles(morphed).getGap([0, 0, 0])).toBe(5);
  });

  test('a skin follows a bone that was moved before any render', () => {
    const geometry = new BoxGeometry(2, 2, 2);
    geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(96), 4));
    geometry.setAttribute(
      'skinWeight',
      new BufferAttribute(
        Float32Array.from({ length: 96 }, (_, i) => +(i % 4 === 0)),
        4,
      ),
    );
    const bone = new Bone();
    const mesh = new SkinnedMesh(geometry).add(bone);
    mesh.bind(new Skeleton([bone]));
    bone.position.x = 10;
    expect(new Obstacles(mesh).getGap([13, 0, 0])).toBeCloseTo(2);
    const model = new Group().add(mesh).translateX(5);
    expect(new Obstacles(model).getGap([18, 0, 0])).toBeCloseTo(2);
  });

  test.each([
    [true, true],
    [false, true],
    [false, false],
  ])('only the finest level of an LOD, when its levels are visible: %s, %s', (fine, coarse) => {
    const lod = new LOD().addLevel(new Mesh(new BoxGeometry(6, 6, 6)), 50).addLevel(cube(), 0);
    [lod.levels[0].object.visible, lod.levels[1].object.visible] = [fine, coarse];
    expect(new Obstacles(lod).getGap([5, 0, 0])).toBe(4);
  });

  test('the meshes are left as they were', () => {
    const model = hall();
    const state = () =>
      JSON.stringify(model.children.map(({ geometry, matrixWorld }) => [{ ...geometry }, matrixWorld]));
    const before = state();
    new Obstacles(model).route([
      [4, 1.6, 4],
      [6, 1.6, 16],
    ]);
    expect(state()).toBe(before);
  });

  test('bad input is named', () => {
    expect(() => new Obstacles({ scene: cube() })).toThrow(/objects is an object, but must be an Object3D/);
    expect(() => new Obstacles([cube(), undefined])).toThrow(/objects\[1\] is undefined/);
    expect(() => new Obstacles(cube()).getGap([0, NaN, 0])).toThrow(/point/);
    expect(() => new Obstacles(cube()).getClearance(new WaypointPath())).toThrow(/empty/);
    expect(() => new Obstacles(cube()).getTightStretches(new WaypointPath(), 0)).toThrow(/clearance is 0/);
  });
});

describe.each([
  [1, 0],
  [2, 0],
  [3, 0],
  [4, 6e6],
])('against brute force, seed %i, %d from the origin', (seed, offset) => {
  const random = seeded(seed);
  const model = clutter(random, offset);
  const obstacles = new Obstacles(model);
  const triangles = trianglesOf(model);
  const somewhere = () => random.point(12).addScalar(offset);

  test('getGap', () => {
    for (const point of Array.from({ length: 50 }, somewhere))
      expect(obstacles.getGap(point)).toBeCloseTo(gapOf(triangles, point), 7);
  });

  test('getClearance', () => {
    for (let i = 0; i < 5; i++) {
      const path = new WaypointPath(Array.from({ length: 3 }, somewhere));
      const { gap, distance, point } = obstacles.getClearance(path);
      expect(gap).toBeLessThanOrEqual(leastGapOf(triangles, path) + 1e-6);
      expect(gapOf(triangles, point)).toBeCloseTo(gap, 6);
      expect(path.getPointAtDistance(distance).distanceTo(point)).toBeLessThan(1e-4);
    }
  });

  test('getTightStretches', () => {
    const path = new WaypointPath([somewhere(), model.children[0].position, somewhere(), somewhere(), somewhere()]);
    const stretches = obstacles.getTightStretches(path, 2);
    expect(stretches.length).toBeGreaterThan(0);
    for (let distance = 0; distance < path.length; distance += 0.3) {
      const gap = gapOf(triangles, path.getPointAtDistance(distance));
      const marked = stretches.some(({ from, to }) => distance >= from && distance <= to);
      if (gap < 2 || gap > 2.02) expect(marked).toBe(gap < 2);
    }
  });
});

test('a speck of a wall on a long line is not missed', () => {
  const speck = new Obstacles(wall([-1e-4, 123.456], [1e-4, 123.456], { bottom: -1e-4, top: 1e-4 }));
  const { gap, distance } = speck.getClearance(new LineCurve3(new Vector3(), new Vector3(0, 0, 1000)));
  expect(gap).toBe(0);
  expect(distance).toBeCloseTo(123.456, 3);
});

test('a cut does not pass through what it jumps over, but its far side is measured', () => {
  const path = new WaypointPath([[5, 2, 2], [5, 2, 6], { position: [5, 2, 10.6], cut: true }]);
  expect(new Obstacles(hall()).getClearance(path).gap).toBeCloseTo(0.5, 6);
});
