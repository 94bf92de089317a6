import { OrthographicCamera, Sphere, Vector3 } from 'three';
import { Director, orbitAround, PathFollower, viewOf } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, coverOf, makeCamera } from './stage.js';

const SEEDS = sweep(29, 29, Math.round);
const PADDINGS = [undefined, { left: 0.4 }, { bottom: 0.5 }, 0.2];

/** A building on the ground, and a camera that stands outside it and looks anywhere. */
function makeStreet(seed) {
  const { between, point } = seeded(seed);
  const [width, height, depth] = [between(1, 30), between(2, 60), between(1, 30)];
  const building = block(width, height, depth, 0, height / 2, 0);
  const camera = makeCamera(0, 0, 0, seed % 2 ? 0.46 : 16 / 9);
  camera.position.setFromCylindricalCoords(Math.hypot(width, depth) * between(0.6, 3), between(0, 7), between(0.5, 3));
  camera.lookAt(point(height));
  return { building, camera, padding: PADDINGS[(seed >> 1) % 4] };
}

test.each(SEEDS)('a view of a building is above the ground, and a second one is the same (seed %i)', (seed) => {
  const { building, camera, padding } = makeStreet(seed);
  const director = new Director(camera);
  const [first, second] = [0, 1].map(() => {
    director.flyTo({ frame: building, padding }, { duration: 0 });
    return camera.position.clone();
  });
  expect(first.y).toBeGreaterThan(0);
  expectPoint(second, first, 1e-6 * first.length());
  expectPoint(viewOf(building, camera, { padding }).position, first, 1e-6 * first.length());
});

test('a long, thin thing is framed the same way a second time', () => {
  const [camera, plank] = [makeCamera(10, 8, 10), block(7, 0.4, 1)];
  const frame = () => new PathFollower(camera, [viewOf(plank, camera)]).object.position.clone();
  expectPoint(frame(), frame(), 1e-6);
});

test('an orbit that is made again starts where the last one did', () => {
  const [camera, statue, padding] = [makeCamera(3, 2, 8), block(1, 2, 1), { left: 0.4 }];
  const start = () => new PathFollower(camera, orbitAround(statue, camera, { padding })).object.position.clone();
  expectPoint(start(), start(), 1e-6);
});

test.each(PADDINGS)(
  'a camera that looks straight down keeps its map the same way round, with a padding of %j',
  (padding) => {
    for (const [x, z] of sweep(7, 14, (angle) => [angle * Math.sin(angle), angle * Math.cos(angle)])) {
      const camera = makeCamera(x, 25, z).rotateX(-Math.PI / 2);
      const before = camera.quaternion.clone();
      new Director(camera).flyTo({ frame: block(2, 1, 2), padding }, { duration: 0 });
      expect(camera.quaternion.angleTo(before)).toBeLessThan(1e-3);
    }
  },
);

test.each([0.35, 1, 1.5])('a camera that orbits a globe %d radians south of its equator stays there', (latitude) => {
  const camera = makeCamera(0, -1.3 * Math.sin(latitude), 1.3 * Math.cos(latitude)).rotateX(latitude);
  const { position } = viewOf(new Sphere(new Vector3(), 1), camera);
  expect(position.angleTo(camera.position)).toBeLessThan(0.01);
});

test('a thing in the sky is still seen from below', () => {
  const { position, lookAt } = viewOf(block(2, 2, 2, 0, 50, 0), makeCamera(0, 0, 50));
  expectPoint(lookAt.sub(position).normalize(), new Vector3(0, 1, -1).normalize(), 1e-9);
});

test('a view is not widened twice by a framedFor', () => {
  const flat = new OrthographicCamera(-2.3, 2.3, 5, -5, 0.1, 100).translateZ(8);
  for (const camera of [makeCamera(3, 2, 8, 0.46), flat]) {
    const [director, statue] = [new Director(camera, { framedFor: 16 / 9 }), block(1, 2, 1)];
    director.flyTo({ frame: statue }, { duration: 0 });
    for (let views = 0; views < 3; views++) {
      director.flyTo(viewOf(statue, camera), { duration: 0 });
      expect(coverOf(camera, statue).reach).toBeCloseTo(0.9, 2);
    }
  }
});

test('an isometric camera keeps its direction with a wall in the way', () => {
  const camera = new OrthographicCamera(-8, 8, 5, -5, 0.1, 100);
  camera.position.set(-20, 20, 20);
  camera.lookAt(0, 0, 0);
  const before = camera.quaternion.clone();
  const [wall, statue] = [block(0.2, 6, 12, 0, 3, 0), block(0.6, 1.8, 0.6, 1, 0.9, 0)];
  new Director(camera).flyTo({ frame: statue }, { avoid: new Obstacles(wall), duration: 0 });
  expect(camera.quaternion.angleTo(before)).toBeLessThan(1e-6);
});
