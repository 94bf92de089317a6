import { BoxGeometry, Group, InstancedMesh, Matrix4, Raycaster, Vector3 } from 'three';
import { Chase, Director, Framing, orbitAround, PathFollower, viewOf, WaypointPath } from 'three-path-follower';
import { PathFollower as MiniFollower } from 'three-path-follower/mini';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, test } from 'vitest';
import { DEGREE } from '../../support/geometry.js';
import { greatest, least } from '../../support/measure.js';
import { block, coverOf, makeCamera, run } from './stage.js';

const stay = () => {};

/** Flies from the far side of a wall to something by it, in a scene that is turned by some degrees. */
function flyPastWall(subject, degrees) {
  const wall = block(0.2, 3, 12, 0, 1.5, 0);
  const scene = new Group().add(wall, subject).rotateY(degrees * DEGREE);
  scene.updateMatrixWorld(true);
  const camera = makeCamera(...scene.localToWorld(new Vector3(-8, 1.6, 0)));
  camera.lookAt(0, 1.6, 0);
  const director = new Director(camera);
  director.flyTo({ frame: subject }, { avoid: new Obstacles(wall), duration: 2 });
  run(3, 30, stay, (delta) => director.update(delta));
  const sight = subject.getWorldPosition(new Vector3()).sub(camera.position);
  const hits = new Raycaster(camera.position, sight.clone().normalize(), 0, sight.length()).intersectObject(wall);
  return { isHidden: hits.length > 0, side: scene.worldToLocal(camera.position.clone()).sub(subject.position) };
}

describe.each([0, 30, 45, 110])('in a scene that is turned by %i°', (degrees) => {
  test('a flight ends with a bench by a wall in sight', () => {
    expect(flyPastWall(block(0.6, 0.9, 2, 0.5, 0.45, 0), degrees).isHidden).toBe(false);
  });

  test('a flight does not end edge on to a painting', () => {
    expect(flyPastWall(block(0.04, 1, 1.5, 0.12, 1.6, 0), degrees).side.normalize().x).toBeGreaterThan(0.5);
  });
});

test('an instance with a scale of 0 is no part of a subject', () => {
  const cubes = new InstancedMesh(new BoxGeometry(), undefined, 3);
  cubes.setMatrixAt(0, new Matrix4().setPosition(50, 0, 0));
  cubes.setMatrixAt(1, new Matrix4().setPosition(52, 0, 0));
  cubes.setMatrixAt(2, new Matrix4().makeScale(0, 0, 0));
  const camera = makeCamera(51, 0, 10);
  expect(viewOf(cubes, camera).lookAt.x).toBeCloseTo(51, 3);
  new PathFollower(camera, [[51, 0, 10]], { modifiers: [new Framing(cubes)] }).update(1 / 60);
  expect(camera.getWorldDirection(new Vector3()).x).toBeCloseTo(0, 6);
});

test.each([
  [1.57, { bottom: 0.35 }, 0],
  [1.57, undefined, -100],
  [1.45, { top: 0.35 }, 100],
])(
  'an orbit at an elevation of %f, with a padding of %j and an offset of %i, never crops',
  (elevation, padding, offset) => {
    for (const aspect of [0.46, 1.78]) {
      const [camera, table] = [makeCamera(6, 6, 6, aspect), block(3, 1, 3)];
      camera.setViewOffset(1000 * aspect, 1000, 0, offset, 1000 * aspect, 1000);
      const path = new WaypointPath(orbitAround(table, camera, { elevation, padding }), { closed: true });
      const follower = new PathFollower(camera, path, { duration: 10 });
      const read = () => coverOf(camera, table).reach;
      expect(greatest(run(10, 10, stay, (delta) => follower.update(delta), read))).toBeLessThan(1);
    }
  },
);

test('open ground does not draw a chase in on a bouncing ball', () => {
  const [camera, ball] = [makeCamera(), block(0.6, 0.6, 0.6, 0, 0.3, 0)];
  const modifiers = [new LineOfSight(new Obstacles(block(200, 1, 200, 0, -0.5, 0)))];
  const chase = new Chase(camera, ball, { offset: [0, 2, -6], modifiers });
  const heightAt = (phase) => 0.3 + 12 * phase * (1 - phase);
  const bounce = (time) => ball.position.set(0, heightAt((1.2 * time) % 1), 2 * time);
  const read = () => camera.position.distanceTo(ball.position);
  expect(least(run(8, 60, bounce, (delta) => chase.update(delta), read))).toBeGreaterThan(6);
});

test('a camera that sinks behind a wall as it looks up comes in ahead of that', () => {
  const camera = makeCamera();
  const modifiers = [new LineOfSight(new Obstacles(block(40, 7, 0.2, 0, 3.5, 7)))];
  const rail = [6, 0].map((height) => [0, height, 12]);
  const follower = new PathFollower(camera, rail, { duration: 2, lookAt: [0, 10, 0], modifiers });
  const places = run(
    2,
    60,
    stay,
    (delta) => follower.update(delta),
    () => camera.position.clone(),
  );
  expect(places.at(-1).z).toBeLessThan(7);
  expect(greatest(places.slice(1).map((place, i) => place.distanceTo(places[i])))).toBeLessThan(1);
});

test('a chase stays with a crowd that blinks by a scale of 0', () => {
  const [camera, crowd] = [makeCamera(), new InstancedMesh(new BoxGeometry(), undefined, 1)];
  const show = (scale) => {
    crowd.setMatrixAt(0, new Matrix4().makeScale(scale, scale, scale).setPosition(42, 0, 30));
    crowd.instanceMatrix.needsUpdate = true;
  };
  show(1);
  const chase = new Chase(camera, crowd, { modifiers: [new Framing(crowd)] });
  const before = camera.quaternion.clone();
  run(
    1,
    60,
    (time) => show(+(time < 0.5)),
    (delta) => chase.update(delta),
  );
  expect(camera.quaternion.angleTo(before)).toBeLessThan(1e-6);
});

test('a chase keeps its distance from a player that pops in', () => {
  const [usual, popped] = [0, 0.5].map((seconds) => {
    const [camera, player] = [makeCamera(), block(1, 2, 1)];
    const grow = (time) => player.scale.setScalar(time < seconds ? time / seconds : 1);
    grow(0);
    const chase = new Chase(camera, player);
    run(4, 60, grow, (delta) => chase.update(delta));
    return camera.position.length();
  });
  expect(popped).toBeGreaterThan(0.75 * usual);
});

describe.each([PathFollower, MiniFollower])('a dolly zoom', (Follower) => {
  /** A view from a range and a bearing, whose lens shows a height of 4 at the origin. */
  const viewFrom = (range, bearing = 0) => ({
    position: new Vector3().setFromCylindricalCoords(range, bearing, 0),
    lookAt: [0, 0, 0],
    fov: (2 * Math.atan(2 / range)) / DEGREE,
  });
  const filmOf = (views, read) => {
    const camera = makeCamera();
    const follower = new Follower(camera, views, { duration: 5 });
    return run(
      5,
      60,
      stay,
      (delta) => follower.update(delta),
      () => read(camera),
    );
  };
  const sizeError = ({ position, fov }) => Math.abs((position.length() * Math.tan((fov * DEGREE) / 2)) / 2 - 1);

  test('holds past a waypoint that repeats the target and has no fov', () => {
    const views = [viewFrom(3), { position: [0, 0, 10], lookAt: [0, 0.001, 0] }, viewFrom(20)];
    expect(greatest(filmOf(views, sizeError))).toBeLessThan(0.01);
  });

  test('is not made of a pass that comes nearer than both of its views', () => {
    const views = [
      { position: [4, 1.6, 12], lookAt: [0, 1, 0], fov: 40 },
      { position: [4, 1.6, -6], lookAt: [0, 1, 0], fov: 60 },
    ];
    expect(greatest(filmOf(views, ({ fov }) => fov))).toBeCloseTo(60, 6);
  });

  test.each([{ lookAt: [2, 1, -3] }, { lookAt: [30, 0, 10] }, { quaternion: [0, 1, 0, 1] }])(
    'has no jump at a waypoint with %j',
    (aim) => {
      const repeat = { position: [0, 0, 7], lookAt: [0, 0, 0] };
      const fovs = filmOf([viewFrom(3), repeat, { position: [0, 0, 12], ...aim }, viewFrom(20)], ({ fov }) => fov);
      expect(greatest(fovs.slice(1).map((fov, i) => Math.abs(fov - fovs[i])))).toBeLessThan(1);
    },
  );
});
