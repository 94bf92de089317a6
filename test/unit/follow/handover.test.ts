import CameraControls from 'camera-controls';
import CameraControls3 from 'camera-controls-3';
import * as THREE from 'three';
import { ArcballControls } from 'three/addons/controls/ArcballControls.js';
import { FirstPersonControls } from 'three/addons/controls/FirstPersonControls.js';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { TrackballControls } from 'three/addons/controls/TrackballControls.js';
import { Shake } from 'three-path-follower';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { fly, missOf, play, tiltOf } from '../../support/follow.js';
import { DEGREE, expectPoint, expectRotation, turnBetween, ypr } from '../../support/geometry.js';
import { MotionMeter } from '../../support/MotionMeter.js';

const ORIGIN = new THREE.Vector3();

// camera-controls makes one DOMRect even when it has no element.
beforeAll(() => vi.stubGlobal('DOMRect', class {}));
afterAll(() => vi.unstubAllGlobals());

function orbitControls(camera) {
  const controls = new OrbitControls(camera);
  controls.enableDamping = true;
  return { controls, fling: () => controls._rotateLeft(1), targetOf: () => controls.target };
}

function cameraControls(camera, Kind: typeof CameraControls | typeof CameraControls3 = CameraControls) {
  Kind.install({ THREE });
  const controls = new Kind(camera);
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
  ['camera-controls 2', cameraControls],
  ['camera-controls 3', (camera) => cameraControls(camera, CameraControls3)],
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

  test.each([
    [200, 200],
    [100, 100],
    [300, 270],
    [60, 90],
  ])('with azimuth limits of 90° to 270°, a camera at %i° comes to rest at %i°', (from, to) => {
    const at = (azimuth) => new THREE.Vector3().setFromSphericalCoords(10, 1.2, azimuth * DEGREE);
    const limits = { minAzimuthAngle: 90 * DEGREE, maxAzimuthAngle: 270 * DEGREE };
    const { follower, controls, camera } = setUp([{ position: at(from), lookAt: ORIGIN }], {}, limits);
    expect(run(follower.release(controls), controls, 1).turn).toBeLessThan(0.11 * Math.abs(to - from) + 1e-6);
    expectPoint(camera.position, at(to));
  });

  test.each([0, 1])('under a parent that is moved, and turned by %i, the view stays as it is', (turn) => {
    const { follower, controls, camera } = setUp([{ position: [10, 2, 0], lookAt: ORIGIN }]);
    new THREE.Group().add(camera).rotateY(turn).position.set(5, 0, 3);
    const before = camera.clone();
    run(follower.release(controls), controls, 1);
    expectPoint(camera.position, before.position);
    expectRotation(camera.quaternion, before.quaternion);
  });

  test('the zoom is kept', () => {
    const { follower, controls, camera } = setUp([{ position: [10, 2, 0], lookAt: ORIGIN }]);
    camera.zoom = 3;
    run(follower.release(controls), controls, 1);
    expect(camera.zoom).toBe(3);
  });

  test('from 5 units a second it brakes evenly, in a listener too, and then stays put', () => {
    const waypoints = [[0, 2, 0], { position: [5.04, 2, 0], name: 'here' }, [50, 2, 0]];
    const { follower, controls, camera } = setUp(waypoints, { speed: 5 });
    follower.addEventListener('waypoint', ({ name }) => name === 'here' && follower.release(controls));
    const meter = new MotionMeter(camera);
    run(follower, controls, 2, () => meter.read(1 / 60));
    expect(meter.largest.velocityStep).toBeLessThan((1.01 * 5) / 0.25 / 60);
    expectPoint(camera.position, [5.04 + (5 * 0.25) / 2, 2, 0], 1e-4);
    expect(controls.enabled).toBe(true);
  });

  test('a camera that circles its subject glides to rest with it centred, and the controls orbit it', () => {
    const ring = [0, 1, 2, 3].map((i) => ({ position: [9 * Math.sin(i), 3, 9 * Math.cos(i)], lookAt: ORIGIN }));
    const { follower, controls, camera, targetOf } = setUp(ring, { speed: 8 });
    const meter = new MotionMeter(camera);
    run(follower, controls, 1, () => meter.read(1 / 60));
    const { length } = meter.speeds;
    run(follower.release(controls), controls, 1, () => {
      meter.read(1 / 60);
      expect(missOf(camera, ORIGIN)).toBeLessThan(0.05);
    });
    expect(meter.speeds[length]).toBeGreaterThan(7.5);
    expect(meter.largest.turnRateStep).toBeLessThan(0.07);
    expectPoint(targetOf(), ORIGIN);
  });

  test('resume leaves as fast as the viewer was orbiting, with the subject still centred', () => {
    const { follower, controls, camera } = setUp([{ position: [0, 2, 10], lookAt: ORIGIN }]);
    follower.release(controls);
    const meter = new MotionMeter(camera);
    for (let frame = 0; frame < 60; frame++) {
      camera.position.applyAxisAngle(camera.up, 1 / 60);
      camera.lookAt(ORIGIN);
      follower.update(1 / 60);
      meter.read(1 / 60);
    }
    run(follower.resume({ duration: 2 }), controls, 3, () => {
      meter.read(1 / 60);
      expect(missOf(camera, ORIGIN)).toBeLessThan(0.05);
    });
    expect(meter.largest.velocityStep).toBeLessThan(0.7);
    expect(meter.largest.turnRateStep).toBeLessThan(0.07);
    expectPoint(camera.position, [0, 2, 10]);
  });

  test('resume is smooth while the follower runs through the point that was orbited', () => {
    const { follower, controls, camera } = setUp([ORIGIN, [0, 0, -50]], { speed: 10 });
    run(follower.release(controls), controls, 1);
    const meter = new MotionMeter(camera);
    run(follower.resume({ duration: 2 }), controls, 3, () => meter.read(1 / 60));
    expect(meter.largest.velocityStep).toBeLessThan(0.55);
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

test('without controls it lets go as soon as the camera is moved, and resume lands on a finished pose', () => {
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

test('without controls it glides to rest, unless something else moves the camera', () => {
  const [left, moved] = [0, 1].map(() => fly([ORIGIN, [50, 0, 0]], { speed: 4 }));
  for (const follower of [left, moved]) {
    play(follower, 1);
    follower.release();
  }
  moved.object.position.set(1, 2, 3);
  for (const follower of [left, moved]) play(follower, 1);
  expectPoint(left.object.position, [4.5, 0, 0]);
  expectPoint(moved.object.position, [1, 2, 3]);
});

test('one that has finished, or has just jumped back to its start, is not flung on', () => {
  const once = fly([ORIGIN, [5, 0, 0]], { speed: 5 });
  once.addEventListener('finished', () => once.release());
  play(once, 2);
  expectPoint(once.object.position, [5, 0, 0]);

  const again = fly([ORIGIN, [4.99, 0, 0]], { speed: 5, loop: 'repeat' });
  play(again, 1);
  play(again.release(), 1);
  expectPoint(again.object.position, [0.01 + 5 / 8, 0, 0]);
});

test('FirstPersonControls carry on from the view that they are given', () => {
  const camera = new THREE.PerspectiveCamera();
  const controls = Object.assign(new FirstPersonControls(camera), { enabled: false });
  const follower = fly([{ position: [10, 2, 0], lookAt: ORIGIN }], {}, camera);
  expect(run(follower.release(controls), controls, 1).turn).toBeLessThan(1e-6);
  expect(controls.enabled).toBe(true);
});

test('an arcball is given a level camera, no farther off than it allows', () => {
  const camera = new THREE.PerspectiveCamera();
  camera.position.set(0, 0, 5);
  const controls = Object.assign(new ArcballControls(camera), { enabled: false, maxDistance: 8 });
  const follower = fly([{ position: [10, 2, 0], lookAt: ORIGIN }], {}, camera);
  camera.up.set(0.5, 0.7, 0.5);
  const largest = run(follower.release(controls), controls, 1);
  expect(largest.turn).toBeLessThan(1e-6);
  expect(largest.shift).toBeLessThan(0.25);
  expectPoint(camera.position, new THREE.Vector3(10, 2, 0).setLength(8));
});
