import { Object3D, PerspectiveCamera } from 'three';
import { PathFollower } from 'three-path-follower';
import { expect, test } from 'vitest';
import { film, RAIL, SHOTS, viewOn } from './stage.js';

const [WIDE] = SHOTS;
const rail = (fields) => ({ path: RAIL, duration: 2, name: 'rail', ...fields });

test.each([
  [[WIDE, rail({ blend: 3 })], 'shot 1 ("rail"): blend is 3, but must be at most the 2 s of this shot'],
  [[rail(), { ...WIDE, blend: 3 }], 'shot 1 ("wide"): blend is 3, but must be at most the 2 s of the shot before'],
  [[rail({ blend: 1 })], 'shot 0 ("rail"): blend is 1, but must be 0, as there is no shot before it'],
  [[WIDE, rail({ blend: -1 })], 'shot 1 ("rail"): blend is -1'],
  [[WIDE, rail(), rail()], 'shot 2 ("rail"): name is "rail", but must be its own, and shot 1 has it too'],
  [[rail({ name: 7 })], 'shot 0: name is 7'],
  [[rail({ blnd: 1 })], 'shot 0 ("rail"): a key of options is "blnd"'],
  [[rail({ timeScale: 0 })], 'shot 0 ("rail"): timeScale is 0'],
  [[rail({ path: [] })], /shot 0 \("rail"\): .*(empty|no waypoints)/],
  [[{ path: [[0, 0, 0]], speed: 1 }], 'shot 0: its length is 0'],
  [[WIDE, { path: [[0, 0]] }], 'shot 1: waypoint 0'],
  [[WIDE, { object: new Object3D() }], 'shot 1: duration is undefined'],
  [[{ object: new Object3D(), duration: 1, lookAt: [0, 0, 0] }], 'a key of a shot through an object is "lookAt"'],
  [[{ duration: 1 }], 'shot 0: it needs a path, or an object and a duration'],
  [[new PathFollower(new Object3D(), RAIL)], 'shot 0: it is a follower'],
  [[null], 'shot 0: it is null'],
  [[], 'shots is an array of 0'],
  [WIDE, 'shots is an object'],
])('bad shots are refused, and change nothing: %#', (shots, message) => {
  const camera = new PerspectiveCamera();
  expect(() => film(shots, {}, camera)).toThrow(message);
  expect(viewOn({ object: camera, values: {} })).toEqual([0, 0, 0, 0, 0, 0, 1, 50, 1]);
  const sequence = film().seek(3.5);
  const before = viewOn(sequence);
  expect(() => (sequence.shots = shots)).toThrow(message);
  sequence.update(0);
  expect([viewOn(sequence), sequence.shots]).toEqual([before, SHOTS]);
});

test('a shot through what moves with the camera is refused', () => {
  const [camera, child] = [new PerspectiveCamera(), new Object3D()];
  expect(() => film([{ object: child, duration: 1 }], {}, camera.add(child))).toThrow("the sequence's own camera");
});

test.each([
  [(sequence) => sequence.getShotTime('x'), 'the shot is "x", but must be one of wide, close, rail'],
  [(sequence) => sequence.getShotTime(3), 'the shot is 3'],
  [(sequence) => sequence.seek('x'), 'the place is "x", but must be one of wide, far, close'],
  [(sequence) => sequence.seek({ waypoint: 1 }), 'the waypoint is 1, but must be one of far, nearer, face'],
  [(sequence) => sequence.scrubTo({ distance: 1 }), 'one of shot, waypoint, time, progress'],
  [(sequence) => sequence.set({ loop: 'wait' }), 'loop is "wait"'],
  [(sequence) => sequence.set({ animate: {} }), 'animate is an object, but must be a function'],
  [(sequence) => sequence.update(Number.NaN), 'delta is NaN'],
])('a bad call names its cause: %#', (call, message) => {
  expect(() => call(film())).toThrow(message);
});
