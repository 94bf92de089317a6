import {
  Bone,
  Box3,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Group,
  InstancedMesh,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LOD,
  Matrix4,
  Mesh,
  Object3D,
  OrthographicCamera,
  Points,
  Skeleton,
  SkinnedMesh,
  Sphere,
  SphereGeometry,
  TorusKnotGeometry,
  Vector3,
} from 'three';
import { Director, orbitAround, PathFollower, viewOf, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { missOf, play, tiltOf } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { greatest, least, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, coverOf, makeCamera } from './stage.js';

const SEEDS = sweep(24, 24, Math.round);
const near = (value, within = 0.004) => expect.closeTo(value, -Math.log10(2 * within));

const show = (camera, view) => new PathFollower(camera, [view]).object;

function expectFilled(cover) {
  expect([cover.left + cover.right, cover.bottom + cover.top]).toEqual([near(0), near(0)]);
  expect(cover.reach).toBeGreaterThan(0.893);
  expect(cover.reach).toBeLessThan(0.9 + 1e-6);
  expect(cover.depth).toBeLessThan(1);
}

/** A few shapes, turned and scaled, of any size and anywhere, and a camera of any kind to suit. */
function makeScene(seed) {
  const { unit, between, point, rotation } = seeded(seed);
  const size = 10 ** between(-2, 4);
  const model = new Group();
  for (const geometry of [new BoxGeometry(), new TorusKnotGeometry(1, 0.3, 24, 6)].slice(0, 1 + (seed % 2))) {
    const mesh = new Mesh(geometry);
    mesh.position.copy(point(2));
    mesh.quaternion.copy(rotation());
    mesh.scale.set(between(0.2, 3), between(0.2, 3), between(0.2, 3));
    model.add(mesh);
  }
  model.scale.setScalar(size);
  model.position.copy(point(100 * size));
  const aspect = between(0.4, 2.5);
  const camera =
    seed % 4
      ? makeCamera(0, 0, 0, aspect)
      : new OrthographicCamera(...[-aspect, aspect, 1.5, -0.5].map((n) => n * size));
  Object.assign(camera, { near: size / 100, far: size * 500, zoom: between(0.8, 2) });
  if (seed % 3 === 0) camera.setViewOffset(1600, 900, 300 * unit(), 200 * unit(), 1200, 800);
  if (seed % 5 === 0) camera.up.set(0, 0, 1);
  camera.updateProjectionMatrix();
  return { model, camera, from: point() };
}

describe('viewOf', () => {
  test.each(SEEDS)('fills nine tenths of any screen, centred (seed %i)', (seed) => {
    const { model, camera, from } = makeScene(seed);
    const view = viewOf(model, camera, { from });
    expectFilled(coverOf(show(camera, view), model));
    expectPoint(view.position.clone().sub(view.lookAt).normalize(), from.normalize(), 1e-9);
  });

  test('goes by the vertices of what is visible, and takes spheres, boxes, points and lists', () => {
    const ball = new Mesh(new SphereGeometry(2, 96, 48));
    const [cube, hidden, other] = [block(1, 1, 1), block(1, 1, 1, 100), block(1, 1, 1, 6, 2, -3)];
    hidden.visible = false;
    for (const [subject, ...seen] of [
      [ball, ball],
      [new Sphere(new Vector3(), 2), ball],
      [new Group().add(cube, hidden), cube],
      [[cube, other], cube, other],
      [[new Box3().setFromObject(cube), other, [1, 0, 0]], cube, other],
    ]) {
      const camera = makeCamera(3, 2, 8);
      expectFilled(coverOf(show(camera, viewOf(subject, camera)), ...seen));
    }
  });

  test('sees instances, bones that have moved, packed vertices, the finest level of detail, and a cloud of points', () => {
    const expected = block(1, 1, 1, 5, 0, 0);
    const instanced = new InstancedMesh(new BoxGeometry(), undefined, 1);
    instanced.setMatrixAt(0, new Matrix4().makeTranslation(5, 0, 0));
    const geometry = new BoxGeometry();
    geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(96), 4));
    geometry.setAttribute(
      'skinWeight',
      new BufferAttribute(
        new Float32Array(96).map((_, i) => +(i % 4 === 0)),
        4,
      ),
    );
    const skinned = new SkinnedMesh(geometry).add(new Bone());
    skinned.bind(new Skeleton([skinned.children[0]]));
    skinned.children[0].position.x = 5;
    const corners = [...expected.geometry.attributes.position.array];
    const spaced = new InterleavedBuffer(new Float32Array(corners.flatMap((n, i) => (i % 3 ? n : [99, n]))), 4);
    const others = [
      new InterleavedBufferAttribute(spaced, 3, 1),
      new BufferAttribute(new Int16Array(corners.map((n) => 2 * n * 32767)), 3, true),
    ].map((position) => new Mesh(new BufferGeometry().setAttribute('position', position)).translateX(5));
    others[1].scale.setScalar(0.5);
    const lod = new LOD().addLevel(expected.clone(), 0).addLevel(block(9, 9, 9), 50);
    lod.levels[0].object.visible = false;
    for (const subject of [instanced, skinned, ...others, lod, new Points(expected.geometry).translateX(5)]) {
      const camera = makeCamera();
      expectFilled(coverOf(show(camera, viewOf(subject, camera)), expected));
    }
  });

  test('keeps each edge of a padding clear, and looks straight down if asked', () => {
    const [camera, slab] = [makeCamera(), block(8, 0.1, 1)];
    const padding = { left: 0.5, right: 0, top: 0.2 };
    const cover = coverOf(show(camera, viewOf(slab, camera, { from: [0, 1, 0], padding })), slab);
    expect([cover.left, cover.right, cover.top + cover.bottom]).toEqual([near(0), near(1), near(-0.3)]);
  });

  test('stays far enough off for the near plane', () => {
    const [camera, speck] = [makeCamera(), block(0.001, 0.001, 0.001)];
    expect(coverOf(show(camera, viewOf(speck, camera)), speck).depth).toBeLessThan(1);
  });

  test.each([
    [() => viewOf(block(3000, 3000, 3000), makeCamera()), /far is 2000, but must be over \d+/],
    [() => viewOf(new Group(), makeCamera()), /subject is empty: it has nothing visible/],
    [() => viewOf(Object.assign(block(1, 1, 1), { visible: false }), makeCamera()), /nothing visible/],
    [() => viewOf([1, 2, 3], makeCamera()), /subject is empty/],
    [() => viewOf([block(1, 1, 1), 'chair'], makeCamera()), /subject\[1\] is "chair"/],
    [() => viewOf(block(1, 1, 1), new Object3D()), /camera is an object, but must be a perspective/],
    [() => viewOf(block(1, 1, 1), makeCamera(), { padding: 0.5 }), /padding leaves no room/],
    [() => viewOf(block(1, 1, 1), makeCamera(), { padding: { lft: 0 } }), /a key of padding/],
    [() => viewOf(block(1, 1, 1), makeCamera(), { from: [0, 0, 0] }), /length of from/],
    [() => orbitAround(block(1, 1, 1), makeCamera(), { elevation: 30 }), /elevation is 30/],
  ])('refuses bad input (%#)', (call, message) => {
    expect(call).toThrow(message);
  });
});

test.each(SEEDS)('an orbit is level, never crops its subject, and is no wider than it need be (seed %i)', (seed) => {
  const { model, camera } = makeScene(seed);
  const views = orbitAround(model, camera, { elevation: (seed % 7) / 5 - 0.2 });
  const follower = new PathFollower(camera, new WaypointPath(views, { closed: true }));
  const covers = sweep(follower.duration, 90, (time) => coverOf(follower.seek(time).object, model));
  const heights = sweep(follower.duration, 90, (time) => follower.getPoseAt(time).position.dot(camera.up));
  expect(greatest(covers.map(({ reach }) => reach))).toBeLessThan(0.9);
  expect(greatest(covers.map(({ reach }) => reach))).toBeGreaterThan(0.87);
  expect(greatest(covers.map(({ depth }) => depth))).toBeLessThan(1);
  expect(greatest(heights) - least(heights)).toBeLessThan(1e-9 * model.scale.x);
});

describe('flyTo', () => {
  function fly(from, view, options = { duration: 2 }, move = () => {}) {
    const camera = Object.assign(makeCamera(), { far: 1e6 });
    const director = new Director(camera);
    director.flyTo(from, { duration: 0 });
    director.flyTo(view, options);
    const poses = [];
    play(director, 2, 60, () => poses.push(camera.clone()) && move());
    return { camera, director, poses };
  }

  test.each(SEEDS)('frames as viewOf does (seed %i)', (seed) => {
    const { model, camera, from } = makeScene(seed);
    new Director(camera).flyTo({ frame: [model], from, padding: 0.05 }, { duration: 0 });
    expectFilled(coverOf(camera, model));
  });

  test("keeps a subject's size through a dolly zoom", () => {
    const { poses } = fly(
      { position: [0, 0, 3], lookAt: [0, 0, 0], fov: 67.38 },
      { position: [0, 0, 20], lookAt: [0, 0, 0], fov: 11.42 },
    );
    const heights = poses.map(({ position, fov }) => position.length() * Math.tan((fov * Math.PI) / 360));
    expect([least(heights), greatest(heights)]).toEqual([near(2, 0.02), near(2, 0.02)]);
  });

  test('closes in by ratio', () => {
    const { poses } = fly({ position: [0, 6000, 8000], lookAt: [0, 0, 0] }, { position: [1, 0, 0], lookAt: [0, 0, 0] });
    expect(poses[59].position.length()).toBeCloseTo(100, 3);
    expect(greatest(poses.map((pose) => missOf(pose, new Vector3())))).toBeLessThan(1e-6);
  });

  test('rises between two far views of the ground, but not between level ones', () => {
    const heightOn = (lookAt) =>
      greatest(
        fly(
          { position: [0, 100, 0], lookAt },
          { position: [20_000, 100, 0], lookAt: [20_000 + lookAt[0], lookAt[1], lookAt[2]] },
        ).poses.map(({ position }) => position.y),
      );
    expect(heightOn([0, 0, 0])).toBeGreaterThan(9000);
    expect(heightOn([50, 0, -30])).toBeGreaterThan(7000);
    expect(heightOn([0, 90, -100])).toBeCloseTo(100, 9);
  });

  test.each([
    ['a bare position', [0, 1, 0], { position: [20_000, 100, 0] }],
    ['a camera that has north for its up', [0, 0, -1], { position: [0, 100, 20_000], lookAt: [0, 0, 20_000] }],
  ])('rises on a long flight over a map with %s', (_, up, view) => {
    const camera = Object.assign(makeCamera(0, 100, 0), { far: 1e5 });
    camera.up.fromArray(up);
    camera.lookAt(0, 0, 0);
    const director = new Director(camera);
    director.flyTo(view, { duration: 2 });
    director.update(1);
    expect(camera.position.y).toBeGreaterThan(9000);
    director.update(1);
    expect(camera.position.distanceTo(new Vector3(...view.position))).toBeLessThan(1e-9);
  });

  test('keeps between two details of one thing, and changes gradually as they part', () => {
    const flights = sweep(
      20,
      200,
      (gap) => fly({ position: [0, 1, 8], lookAt: [0, 0, 0] }, { position: [1.5, 0.3, 0], lookAt: [-gap, 0, 0] }).poses,
    );
    const strays = flights[3].map((pose) => missOf(pose, new Vector3(-0.15, 0, 0)) * pose.position.length());
    expect((greatest(strays) * Math.PI) / 180).toBeLessThan(0.17);
    const steps = flights.slice(1).map((poses, i) => poses[60].position.distanceTo(flights[i][60].position));
    expect(greatest(steps)).toBeLessThan(0.15);
    expect(greatest(flights.flat().map((pose) => Math.abs(tiltOf(pose))))).toBeLessThan(1e-6);
  });

  test('arrives on a moving thing where that is by then, and glides on from there', () => {
    const car = block(2, 1, 4);
    const { camera, director, poses } = fly(
      { position: [0, 10, 30], lookAt: [0, 0, 0] },
      { frame: car },
      { duration: 2 },
      () => car.translateX(10 / 60),
    );
    expectFilled(coverOf(camera, car.translateX(-10 / 60)));
    director.update(1 / 60);
    const [before, after] = [poses[118], camera].map(({ position }) => 60 * position.distanceTo(poses[119].position));
    expect(Math.abs(after - before)).toBeLessThan(1.5);
  });
});
