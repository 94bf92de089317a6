import { OrthographicCamera, Vector3 } from 'three';
import { PathFollower } from 'three-path-follower';
import { expect, test } from 'vitest';
import { missOf, play } from '../../support/follow.js';
import { DEGREE } from '../../support/geometry.js';
import { greatest, least, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, coverOf, makeCamera, run } from '../subject/stage.js';
import { cameraAt, direct, land } from './stage.js';

/** The fov that shows a height of 4 at a range, and how far a camera is off showing that at the origin. */
const fovAt = (range) => (2 * Math.atan(2 / range)) / DEGREE;
const sizeError = ({ position, fov }) => Math.abs((position.length() * Math.tan((fov * DEGREE) / 2)) / 2 - 1);

function flightOf(camera, view, read) {
  const { director } = direct(Object.assign(camera, { far: 1e6 }));
  const readings = [];
  director.flyTo(view, { duration: 4 });
  land(director, () => readings.push(read(camera)));
  return readings;
}

test.each([
  [3, 20],
  [20, 3],
])('a flight from %i to another camera in line at %i is a dolly zoom', (from, to) => {
  const [camera, goal] = [from, to].map((range) => cameraAt([0, 0, range], undefined, fovAt(range)));
  expect(greatest(flightOf(camera, goal, sizeError))).toBeLessThan(0.01);
});

test.each([
  [6, 90],
  [20, 120],
])('a follower keeps the size as it backs from 3 to %i and goes %i° round', (range, angle) => {
  const far = new Vector3().setFromCylindricalCoords(range, angle * DEGREE, 0);
  const views = [new Vector3(0, 0, 3), far].map((at) => ({ position: at, lookAt: [0, 0, 0], fov: fovAt(at.length()) }));
  const [follower, errors] = [new PathFollower(makeCamera(), views), []];
  play(follower, 10, 20, () => errors.push(sizeError(follower.object)));
  expect(greatest(errors)).toBeLessThan(0.01);
});

test.each([1.5, 3, 10])('a flight out to a wide view that is aimed %d aside goes by ratio', (aside) => {
  const view = { position: [0, 0, 10_000], lookAt: [aside, 0, 0] };
  const ranges = flightOf(cameraAt([0, 0, 1]), view, ({ position }) => position.length());
  expect(ranges[119]).toBeLessThan(Math.sqrt(10_000 * aside));
});

test.each([
  ['a framed building', [0, 100, 50], { frame: block(50, 20, 50, 20_000, 10, 0) }],
  ['another oblique view', [0, 100, 173], { position: [20_000, 100, 173], lookAt: [20_000, 0, 0] }],
])('a long flight over a map to %s rises', (_, start, view) => {
  expect(greatest(flightOf(cameraAt(start), view, ({ position }) => position.y))).toBeGreaterThan(4000);
});

test.each(sweep(39, 39, Math.round))('a long flight down a street stays above the ground (seed %i)', (seed) => {
  const { between } = seeded(seed);
  const position = new Vector3().setFromCylindricalCoords(between(50, 400), seed % 2 ? between(0, 7) : Math.PI, 1.7);
  const lookAt = position.clone().setLength(between(2, 10)).setY(between(-1, 5)).add(position);
  const camera = cameraAt([0, 1.7, 0], new Vector3(0, between(-4, 3), -10));
  expect(least(flightOf(camera, { position, lookAt }, (shown) => shown.position.y))).toBeGreaterThan(0.3);
});

test('a flight that is kept from sinking keeps its subject, and has no bump', () => {
  const view = { position: [0, -10, 1], lookAt: [0, 0, 0] };
  const shown = flightOf(cameraAt([0, -20, 100]), view, (camera) => camera.clone());
  const pitches = shown.map((camera) => Math.asin(camera.getWorldDirection(new Vector3()).y));
  const jerks = pitches.slice(2).map((pitch, i) => Math.abs(pitch - 2 * pitches[i + 1] + pitches[i]));
  expect(least(shown.map(({ position }) => position.y))).toBeGreaterThan(-21);
  expect(greatest(shown.map((camera) => missOf(camera, new Vector3())))).toBeLessThan(1e-4);
  expect(60 * greatest(jerks)).toBeLessThan(DEGREE);
});

test.each([0.5, 1, 1.5])('a long flight that is asked for again after %d s does not pass its goal', (seconds) => {
  const { camera, director } = direct(cameraAt([0, 300, 900]));
  const view = { position: [3, 2, 5], lookAt: [0, 0, 0] };
  const ranges = [];
  director.flyTo(view, { duration: 3 });
  play(director, seconds);
  director.flyTo(view, { duration: 3 });
  land(director, () => ranges.push(camera.position.length()));
  expect(least(ranges)).toBeCloseTo(Math.hypot(3, 2, 5), 6);
});

test('a flight from high up to the foot of a tower stays above the ground', () => {
  const view = { position: [0, 1.7, 30], lookAt: [0, 20, 0] };
  const camera = cameraAt([0, 500, 1000], new Vector3(0, 20, 0));
  expect(least(flightOf(camera, view, ({ position }) => position.y))).toBeGreaterThan(1.5);
});

test('a flight from a table to a picture across the room stays under the ceiling', () => {
  const view = { position: [8, 1.6, 0], lookAt: [10, 1.6, 0] };
  const camera = cameraAt([0, 1.6, 0.3], new Vector3(0, 0.8, 0));
  expect(greatest(flightOf(camera, view, ({ position }) => position.y))).toBeLessThan(2);
});

test.each([
  ['a phone', () => makeCamera(0, 3, -30, 0.46), undefined],
  ['a padded screen', () => makeCamera(0, 10, 30), { left: 0.4 }],
  ['an orthographic camera', () => new OrthographicCamera(-4, 4, 9, -9, 0.1, 200).translateZ(40), undefined],
])('a car that turns side on during a flight is whole on %s', (_, make, padding) => {
  const [{ camera, director }, car] = [direct(make()), block(2, 1.4, 4.5)];
  const drive = (time) => {
    car.rotation.y = (time * Math.PI) / 4;
    car.position.set(1 - Math.cos(car.rotation.y), 0, Math.sin(car.rotation.y)).multiplyScalar(40 / Math.PI);
  };
  director.flyTo({ frame: car, padding }, { duration: 2 });
  run(2, 60, drive, (delta) => director.update(delta));
  const { reach, left } = coverOf(camera, car);
  expect(reach).toBeGreaterThan(0.8);
  expect(reach).toBeLessThan(0.95);
  expect(left).toBeGreaterThan(2 * (padding?.left ?? 0.05) - 1.05);
});
