import CameraControls from 'camera-controls';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { TrackballControls } from 'three/addons/controls/TrackballControls.js';
import { Shake } from 'three-path-follower';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { fly, missOf, play, tiltOf } from '../../support/follow.js';
import { DEGREE, expectPoint, expectRotation, turnBetween, ypr } from '../../support/geometry.js';

const ORIGIN = new THREE.Vector3();

// camera-controls makes one DOMRect even when it has no element.
beforeAll(() => vi.stubGlobal('DOMRect', class {}));
afterAll(() => vi.unstubAllGlobals());

function orbitControls(camera) {
  const controls = new OrbitControls(camera);
  controls.enableDamping = true;
  return { controls, fling: () => controls._rotateLeft(1), targetOf: () => controls.target };
}

function cameraControls(camera) {
  CameraControls.install({ THREE });
  const controls = new CameraControls(camera);
  return {
    controls,
    fling: () => controls.rotate(1, 0, true),
    targetOf: () => controls.getTarget(new THREE.Vector3()),
  };
}

/** Runs the usual loop, and returns the largest turn in degrees and the largest shift of any one frame. */
function run(follower, controls, seconds, afterEach = () => {}) {
  const camera = follower.object;
  const last = camera.clone();
  const largest = { turn: 0, shift: 0 };
  play(follower, seconds, 60, () => {
    if (controls.enabled) controls.update(1 / 60);
    largest.turn = Math.max(largest.turn, turnBetween(last.quaternion, camera.quaternion) / DEGREE);
    largest.shift = Math.max(largest.shift, last.position.distanceTo(camera.position));
    last.copy(camera);
    afterEach();
  });
  return largest;
}

describe.each([
  ['OrbitControls', orbitControls],
  ['camera-controls', cameraControls],
])('hand-over to %s', (_, makeControls) => {
  function setUp(waypoints, options, limits) {
    const camera = new THREE.PerspectiveCamera();
    camera.position.set(0, 0, 5);
    const made = makeControls(camera);
    Object.assign(made.controls, { enabled: false }, limits);
    return { ...made, camera, follower: fly(waypoints, options, camera) };
  }

  test('no jump, and no old inertia', () => {
    const { follower, controls, camera, fling } = setUp([
      [10, 2, 0],
      [10, 2, -10],
    ]);
    fling();
    follower.release(controls);
    expect([controls.enabled, follower.released, follower.playing]).toEqual([true, true, false]);
    run(follower, controls, 1);
    expectPoint(camera.position, [10, 2, 0]);
    expectRotation(camera.quaternion, ypr(0));
    expect(follower.time).toBe(0);
  });

  test('a view straight down keeps its heading', () => {
    const { follower, controls, camera } = setUp([{ position: [0, 10, 0], quaternion: ypr(-100, -90) }]);
    follower.release(controls);
    run(follower, controls, 1);
    expectRotation(camera.quaternion, ypr(-100, -90), 1e-3);
  });

  test('roll and shake ease out before the controls come on', () => {
    const waypoints = [{ position: [0, 3, 10], quaternion: ypr(20, -10, 25) }, [5, 3, 0]];
    const { follower, controls, camera } = setUp(waypoints, { shake: new Shake({ rotation: 0.05 }) });
    follower.update(1);
    const before = camera.quaternion.clone();
    follower.release(controls);
    expectRotation(camera.quaternion, before);
    expect(controls.enabled).toBe(false);
    expect(run(follower, controls, 1).turn).toBeLessThan(3);
    expect(controls.enabled).toBe(true);
    expect(tiltOf(camera)).toBeCloseTo(0, 6);
  });

  test('a pose outside the limits eases inside them, round the subject', () => {
    const waypoints = [
      { position: [0, -4, 20], lookAt: ORIGIN },
      { position: [5, -4, 20], lookAt: ORIGIN },
    ];
    const { follower, controls, camera, targetOf } = setUp(
      waypoints,
      { smoothing: 1 },
      { maxDistance: 12, maxPolarAngle: 1.2 },
    );
    follower.release(controls);
    expect(run(follower, controls, 2, () => expect(missOf(camera, ORIGIN)).toBeLessThan(1e-6)).shift).toBeLessThan(
      0.35,
    );
    expectPoint(targetOf(), ORIGIN);
    expectPoint(camera.position, [0, 12 * Math.cos(1.2), 12 * Math.sin(1.2)], 1e-6);
  });

  test.each([0, 0.01, -0.5])('resume arcs back round the subject from its far side (%f across)', (across) => {
    const waypoints = [
      { position: [0, 2, 10], lookAt: ORIGIN },
      { position: [8, 2, 6], lookAt: ORIGIN },
    ];
    const { follower, controls, camera } = setUp(waypoints);
    follower.release(controls);
    camera.position.set(across, 2, -10);
    camera.lookAt(ORIGIN);
    follower.resume({ duration: 2 });
    expect(controls.enabled).toBe(false);
    const largest = run(follower, controls, 2, () => {
      expect(camera.position.length()).toBeGreaterThan(9);
      expect(missOf(camera, ORIGIN)).toBeLessThan(1e-6);
      expect(tiltOf(camera)).toBeCloseTo(0, 6);
    });
    expect(largest.turn).toBeLessThan(2.7);
    expectPoint(camera.position, follower.getPoseAt(2).position);
    expectRotation(camera.quaternion, follower.getPoseAt(2).quaternion);
  });
});

test('without controls it lets go at once, and resume lands on a finished pose', () => {
  const follower = fly([{ position: [0, 0, 0], fov: 30 }, [10, 0, 0]]);
  follower.update(99);
  follower.release().object.position.set(3, 9, 9);
  follower.object.fov = 70;
  expect(follower.update(1)).toBe(false);
  follower.resume().update(0.5);
  expect(follower.object.fov).toBeCloseTo(50, 9);
  follower.update(0.7);
  expect([follower.object.position.toArray(), follower.object.fov, follower.playing]).toEqual([[10, 0, 0], 30, false]);
});

test('after the user has panned away, resume still goes round the subject', () => {
  const follower = fly([{ position: [10, 0, 0], lookAt: ORIGIN }]);
  const camera = follower.object;
  const controls = new OrbitControls(camera);
  follower.release(controls);
  controls.target.set(0, 0, -30);
  camera.position.set(-10, 0, -3);
  controls.update();
  run(follower.resume(), controls, 1, () => expect(camera.position.length()).toBeGreaterThan(9.9));
});

test("a trackball's tilted up does not roll the next release, and only controls are taken", () => {
  const follower = fly([{ position: [10, 2, 0], lookAt: ORIGIN }]);
  const camera = follower.object;
  const controls = new TrackballControls(camera);
  camera.up.set(0.5, 0.7, 0.5);
  follower.seek(0).release(controls);
  run(follower, controls, 1);
  expect(tiltOf(camera)).toBeCloseTo(0, 6);
  expect(() => follower.release(camera)).toThrow(/controls.enabled is undefined/);
});
