import { CameraControls, OrbitControls } from '@react-three/drei';
import { advance } from '@react-three/fiber';
import { createElement, createRef, useEffect } from 'react';
import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { Shake } from 'three-path-follower';
import { useDirector, useFollower, usePath, useTurret } from 'three-path-follower/react';
import { describe, expect, test } from 'vitest';
import { missOf } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { largestStep, mountHook } from './canvas.js';

const ORIGIN = new Vector3();
const SPEED = 4;
function useFlight({ hold = 0, paused = false, shake }) {
  const path = usePath([
    { position: [0, 2, 9], lookAt: ORIGIN },
    { position: [4, 2, 9], lookAt: ORIGIN, hold, name: 'middle' },
    { position: [8, 2, 9], lookAt: ORIGIN },
  ]);
  const flight = useFollower(null, path, { speed: SPEED, shake });
  useEffect(() => void (paused && flight?.pause()), [flight, paused]);
  return flight;
}

/** How many renders there are in some seconds. */
async function rendersIn({ rendered, run }, seconds) {
  const before = rendered.length;
  await run(seconds);
  return rendered.length - before;
}

describe('on demand', () => {
  test('it renders each frame of a move and none of a hold, keeps time, and rests at the end', async () => {
    const canvas = await mountHook(useFlight, { hold: 3 }, 'demand');
    expect(await rendersIn(canvas, 1)).toBeGreaterThanOrEqual(59);
    await canvas.run(1);
    expect(await rendersIn(canvas, 2)).toBe(0);
    await canvas.run(1);
    expect(canvas.hook.current.time).toBeCloseTo(5, 9);
    await canvas.run(2);
    expect(await rendersIn(canvas, 1)).toBe(0);
    expectPoint(canvas.rendered.at(-1), [8, 2, 9]);
    expect(largestStep(canvas.rendered)).toBeLessThan((1.01 * SPEED) / 60);
  });

  test.each([
    ['play', (flight) => flight.play()],
    ['goTo', (flight) => flight.goTo('middle')],
    ['next', (flight) => flight.next()],
    ['drive', (flight) => flight.drive(SPEED)],
  ])('%s wakes it after a long rest, with no leap', async (_, start) => {
    const canvas = await mountHook(useFlight, { paused: true }, 'demand');
    await canvas.run(3);
    start(canvas.hook.current);
    expect(await rendersIn(canvas, 0.5)).toBeGreaterThan(27);
    expect(largestStep(canvas.rendered)).toBeLessThan((2.01 * SPEED) / 60);
  });

  test.each([
    ['a seek', (flight) => flight.seek(1)],
    ['a jump', (flight) => flight.goTo('middle', { duration: 0 })],
    ['a scrub', (flight) => flight.scrubTo(0.5)],
    ['an aim', (flight) => flight.aimAt([9, 9, 0])],
    ['a look', (flight) => Object.assign(flight.look, { yaw: 1 })],
    ['a jolt', (flight) => flight.shake.impulse()],
    ['an option', (flight) => flight.set({ offset: [0, 1, 0] })],
    ['an edit that moves it', (flight) => flight.path.setWaypoint(0, { position: [0, 3, 9] })],
    ['an edit elsewhere', (flight) => flight.path.setWaypoint(2, { name: 'end' })],
  ])('%s is rendered, and then it rests again', async (_, change) => {
    const canvas = await mountHook(useFlight, { paused: true, shake: new Shake() }, 'demand');
    await canvas.run(0.5);
    expect(await rendersIn(canvas, 0.5)).toBe(0);
    change(canvas.hook.current);
    expect(await rendersIn(canvas, 3)).toBeGreaterThan(0);
    expect(canvas.rendered.at(-1)).toEqual(canvas.camera.position);
    expect(await rendersIn(canvas, 0.5)).toBe(0);
  });

  test("a seek that changes only the fov is rendered, for a rig's camera whose ref was filled later", async () => {
    const [rig, lens, camera] = [new Object3D(), new PerspectiveCamera(), createRef()];
    const waypoints = [30, 60].map((fov, time) => ({ position: ORIGIN, fov, time }));
    const canvas = await mountHook(() => useFollower(rig.add(lens), usePath(waypoints), { camera }), {}, 'demand');
    camera.current = lens;
    await canvas.run(2);
    canvas.hook.current.pause();
    await canvas.run(0.5);
    expect([lens.fov, await rendersIn(canvas, 0.5)]).toEqual([60, 0]);
    canvas.hook.current.seek(0);
    expect(await rendersIn(canvas, 0.5)).toBeGreaterThan(0);
    expect(lens.fov).toBe(30);
  });

  test('a focus pull with a still camera is rendered', async () => {
    const waypoints = [0, 1].map((focus) => ({ position: ORIGIN, values: { focus }, time: focus }));
    const canvas = await mountHook(() => useFollower(null, usePath(waypoints)), {}, 'demand');
    expect(await rendersIn(canvas, 1)).toBeGreaterThanOrEqual(59);
  });

  test('a turret wakes for a target that is edited in place, and a director for a flight and a cut', async () => {
    const [object, target] = [new Object3D(), new Vector3(0, 0, 9)];
    const canvas = await mountHook(() => [useTurret({ object, target, speed: 1 }), useDirector()], {}, 'demand');
    const [turret, director] = canvas.hook.current;
    await canvas.run(3);
    target.set(9, 0, 0);
    expect(await rendersIn(canvas, 1)).toBeGreaterThan(57);
    expect(turret.yawAngle).toBeCloseTo(1, 6);
    for (const duration of [1, 0]) {
      await canvas.run(1);
      expect(await rendersIn(canvas, 1)).toBe(0);
      director.flyTo([duration, 7, 7], { duration });
      await canvas.run(1.1);
      expectPoint(canvas.rendered.at(-1), [duration, 7, 7]);
    }
  });

  test('after unmounting, nothing asks for a frame', async () => {
    const { run, unmount, requests } = await mountHook(useFlight, {}, 'demand');
    await run(0.5);
    await unmount();
    await run(0.1);
    expect(requests.size).toBe(0);
  });
});

test.each([
  ['always', 0.5],
  ['demand', 0.5],
  ['demand', 2],
])('a hidden tab comes back to where it was (%s, at %d s)', async (frameloop, seconds) => {
  const { hook, run, wait } = await mountHook(useFlight, { hold: 3 }, frameloop);
  await run(seconds);
  wait(60);
  await run(1 / 60);
  expect(hook.current.time).toBeCloseTo(seconds + 2 / 60, 9);
});

test('a slow device keeps time', async () => {
  const { hook, run, wait } = await mountHook(useFlight);
  for (let frame = 0; frame < 5; frame++) await run(1 / 60, wait(0.2 - 1 / 60));
  expect(hook.current.time).toBeCloseTo(1, 9);
});

test('advance moves it by exactly the time given, however long', async () => {
  const { hook } = await mountHook(useFlight, {}, 'never');
  advance(1.5);
  expect(hook.current.time).toBe(1.5);
});

describe.each(['always', 'demand'])("with drei's controls (%s)", (frameloop) => {
  const ref = createRef();
  const disabled = createElement(CameraControls, { ref, enabled: false });

  test.each([
    ['paused at the start', { paused: true }, [0, 2, 9]],
    ['finished', {}, [8, 2, 9]],
  ])('disabled CameraControls leave a follower that is %s alone', async (_, props, place) => {
    const canvas = await mountHook(useFlight, { ...props, children: disabled }, frameloop);
    await canvas.run(4);
    expectPoint(canvas.camera.position, place);
    expect(missOf(canvas.camera, ORIGIN)).toBeLessThan(1e-6);
    expect(canvas.rendered.filter(({ z }) => Math.abs(z - 9) > 1e-6)).toEqual([]);
    expect(await rendersIn(canvas, 1)).toBe(frameloop === 'demand' ? 0 : 60);
  });

  test('CameraControls take over with no jump, orbit, and give the camera back', async () => {
    const { hook, camera, rendered, run } = await mountHook(useFlight, { children: disabled }, frameloop);
    await run(1);
    hook.current.release(ref.current);
    await run(1);
    expect(ref.current.enabled).toBe(true);
    expectPoint(camera.position, [4.5, 2, 9], 1e-6);
    expect(largestStep(rendered)).toBeLessThan((1.01 * SPEED) / 60);
    ref.current.rotateAzimuthTo(0, true);
    await run(4);
    expectPoint(camera.position, [0, 2, Math.hypot(4.5, 9)], 1e-3);
    hook.current.resume();
    await run(4);
    expectPoint(rendered.at(-1), [8, 2, 9]);
  });

  test('a director keeps the camera from disabled CameraControls that it was not given', async () => {
    const { hook, camera, run } = await mountHook(() => useDirector(), { children: disabled }, frameloop);
    await run(0.5);
    hook.current.flyTo([3, 3, 3], { duration: 1 });
    await run(2);
    expectPoint(camera.position, [3, 3, 3]);
  });

  test.each([
    ['CameraControls', CameraControls],
    ['OrbitControls', OrbitControls],
  ])('a director hands over to %s after a flight, and on unmounting', async (_, Controls) => {
    const children = createElement(Controls, { ref });
    const { hook, camera, run, unmount } = await mountHook(
      () => useDirector({ controls: ref }),
      { children },
      frameloop,
    );
    const controls = ref.current;
    hook.current.flyTo({ position: [3, 3, 3], lookAt: [0, 1, 0] }, { duration: 1 });
    expect(controls.enabled).toBe(false);
    await run(2);
    expect(controls.enabled).toBe(true);
    expectPoint(camera.position, [3, 3, 3], 1e-6);
    expect(missOf(camera, new Vector3(0, 1, 0))).toBeLessThan(1e-6);
    const flight = hook.current.flyTo([9, 3, 3], { duration: 1 });
    await run(0.5);
    const place = camera.position.toArray();
    await unmount();
    expect([await flight, controls.enabled]).toEqual([false, true]);
    expectPoint(camera.position, place, 1e-6);
  });

  test('a director at rest lets OrbitControls aim the camera', async () => {
    const children = createElement(OrbitControls, { target: [2, 1, 0] });
    const { camera, run } = await mountHook(() => useDirector(), { children }, frameloop);
    await run(0.5);
    expect(missOf(camera, new Vector3(2, 1, 0))).toBeLessThan(1e-6);
  });

  test('a flight that an effect starts on mounting outlasts StrictMode', async () => {
    function useOpening() {
      const director = useDirector();
      useEffect(() => void director.flyTo([3, 3, 3], { duration: 1 }), [director]);
    }
    const { camera, run } = await mountHook(useOpening, {}, frameloop);
    await run(1.5);
    expectPoint(camera.position, [3, 3, 3]);
  });
});
