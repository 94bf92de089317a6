import { act, advance, useFrame, useThree } from '@react-three/fiber';
import { createElement, createRef, Suspense, use, useEffect, useMemo, useState } from 'react';
import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { useDirector, useFollower, usePath, useTurret } from 'three-path-follower/react';
import { describe, expect, test } from 'vitest';
import { missOf } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { mountCanvas, mountHook } from './canvas.js';

const line = () => [
  new Vector3(),
  { position: [100, 0, 0], name: 'end', quaternion: [0, 0, 0, 1], userData: { a: [1] } },
];
const useLine = (ref, options) => useFollower(ref, usePath(line(), { up: [0, 1, 0] }), options);

describe('usePath', () => {
  test('is the same path, with its edits, until the waypoints or options say something else', async () => {
    const end = new Vector3(4, 0, 0);
    const { hook, rerender } = await mountHook((options) => usePath([[0, 0, 0], end], options), { closed: true });
    const first = hook.current.setWaypoint(0, [1, 0, 0]);
    await rerender({ closed: true });
    expect(hook.current).toBe(first);
    await rerender({});
    expect([hook.current.closed, hook.current.length]).toEqual([false, expect.closeTo(4, 9)]);
    end.x = 7;
    await rerender({});
    expect(hook.current.length).toBeCloseTo(7, 9);
  });

  test('refuses a bad waypoint by its index', async () => {
    await expect(mountHook(() => usePath([[0, 0]]))).rejects.toThrow(/waypoint 0/);
  });
});

describe('useFollower', () => {
  test('moves once a frame under StrictMode, and renders with inline props change nothing', async () => {
    const { hook, camera, run, rerender } = await mountHook(() =>
      useLine(null, { speed: 2, offset: [0, 1, 0], forward: new Vector3(0, 0, -1), easing: (t) => t }),
    );
    const follower = hook.current;
    for (let i = 0; i < 10; i++) await run(0.2).then(() => rerender({ i }));
    expect(hook.current).toBe(follower);
    expect(follower).toBeInstanceOf(PathFollower);
    expectPoint(camera.position, [4, 1, 0], 1e-6);
  });

  test('keeps its place through changes, and gives an option that is taken out its default', async () => {
    const { hook, run, rerender } = await mountHook((options) => useLine(null, options), { speed: 5, bank: 1 });
    await run(1);
    await rerender({ duration: 50, loop: 'repeat' });
    const read = ({ speed, bank, loop, distance }) => [speed, bank, loop, distance];
    expect(read(hook.current)).toEqual([expect.closeTo(2, 6), 0, 'repeat', expect.closeTo(5, 6)]);
    await rerender({});
    expect(read(hook.current)).toEqual([expect.closeTo(10, 6), 0, 'once', expect.closeTo(5, 6)]);
  });

  test('goes on with its trip when waypoints are added', async () => {
    const { hook, camera, run, rerender } = await mountHook(
      ({ more }) => useFollower(null, usePath([...line(), ...more]), { speed: 50 }),
      { more: [] },
    );
    const trip = hook.current.goTo('end');
    await run(1);
    await rerender({ more: [[100, 0, 50]] });
    await run(4);
    expect([await trip, hook.current.path.waypoints.length]).toEqual([true, 3]);
    expectPoint(camera.position, [100, 0, 0]);
  });

  test.each([
    ['an array', () => [0, 9, 9]],
    ['a vector', () => new Vector3(0, 9, 9)],
  ])('does not undo aimAt when lookAt is %s written inline', async (_, point) => {
    const { hook, camera, run, rerender } = await mountHook(() => useLine(null, { lookAt: point() }));
    const aim = hook.current.aimAt([5, 0, -9]);
    await rerender({});
    await run(1.1);
    expect(await aim).toBe(true);
    expect(missOf(camera, new Vector3(5, 0, -9))).toBeLessThan(1e-6);
  });

  test('watches the latest vector, even if it was equal to the one before', async () => {
    const [first, second] = [new Vector3(0, 0, 9), new Vector3(0, 0, 9)];
    const { camera, run, rerender } = await mountHook((options) => useLine(null, options), { lookAt: first });
    await rerender({ lookAt: second });
    second.z = -9;
    await run(0.1);
    expect(missOf(camera, second)).toBeLessThan(1e-6);
  });

  test.each(['always', 'demand'])('waits for refs that another component fills late (%s)', async (frameloop) => {
    const [ref, lookAt] = [createRef(), createRef()];
    let show: (shown: boolean) => void;
    function Late() {
      const [shown, setShown] = useState(false);
      show = setShown;
      return (
        shown && [
          createElement('group', { ref, key: 0 }),
          createElement('group', { ref: lookAt, key: 1, position: [0, 0, -9] }),
        ]
      );
    }
    const children = createElement(Late);
    const { hook, camera, run } = await mountHook(() => useLine(ref, { speed: 2, lookAt }), { children }, frameloop);
    await run(1);
    expect(hook.current).toBeNull();
    await act(async () => show(true));
    await run(1 / 60);
    await run(1);
    expectPoint(ref.current.position, [2, 0, 0], 1e-6);
    expect(hook.current.lookAt).toBe(lookAt.current);
    expectPoint(camera.position, [0, 0, 5]);
    await act(async () => show(false));
    await run(1 / 60);
    expect(hook.current).toBeNull();
  });

  test('goes on from where it was after Suspense has hidden its object', async () => {
    const ref = createRef();
    let loaded: () => void;
    const loading = new Promise((resolve) => (loaded = resolve));
    const Model = ({ waits }) => (waits && use(loading)) || createElement('group', { ref });
    const props = (waits) => ({ children: createElement(Suspense, null, createElement(Model, { waits })) });
    const { hook, run, rerender } = await mountHook(() => useLine(ref, { speed: 2 }), props(false));
    const follower = hook.current;
    await run(1);
    await rerender(props(true));
    await run(1);
    await act(async () => loaded());
    await run(1 / 60);
    await run(1);
    expect(hook.current).toBe(follower);
    expect(follower.distance).toBeCloseTo(4, 6);
  });

  test('can be paused by an effect before it has moved', async () => {
    const ref = createRef();
    const { hook, run } = await mountHook(() => {
      const follower = useLine(ref);
      useEffect(() => void follower?.pause(), [follower]);
      return follower;
    });
    ref.current = new Object3D();
    await run(0.5);
    await run(0.5);
    expect(hook.current.time).toBe(0);
  });

  test('goes over to a new default camera, as the director does', async () => {
    const { hook } = await mountHook(() => [useLine(null), useDirector(), useThree((state) => state.set)]);
    const camera = new PerspectiveCamera();
    await act(async () => hook.current[2]({ camera }));
    expect(hook.current[0].object).toBe(camera);
    expect(hook.current[1].camera).toBe(camera);
  });

  test('stops on unmounting, and settles its promises', async () => {
    const { hook, camera, run, unmount } = await mountHook(() => useLine(null));
    const moves = [hook.current.goTo('end'), hook.current.aimAt([0, 0, 9], { duration: 5 })];
    await run(1);
    const place = camera.position.clone();
    await unmount();
    await run(1);
    expect(await Promise.all(moves)).toEqual([false, false]);
    expect(camera.position).toEqual(place);
  });

  test('refuses a misspelt option', async () => {
    await expect(mountHook(() => useLine(null, { sped: 2 }))).rejects.toThrow(/sped/);
  });
});

describe('useTurret', () => {
  const base = createRef();
  const children = createElement('group', { ref: base });
  const useYaw = ({ motor, children: _, ...options }) =>
    useTurret({ yaw: { object: base, ...motor }, muzzle: new Vector3(0, 0, 1), target: [9, 0, 0], ...options });

  test('stays the same through inline props, and gives defaults to those taken out', async () => {
    const props = { children, motor: { speed: 0.5, max: 2 }, arc: 'high', gravity: [0, -9, 0] };
    const { hook, run, rerender } = await mountHook(useYaw, props);
    const turret = hook.current;
    await run(1);
    await rerender({ children });
    expect(hook.current).toBe(turret);
    expect([turret.yawAngle, turret.arc, turret.gravity.y]).toEqual([expect.closeTo(0.5, 9), 'auto', 0]);
    expect([turret.yaw.speed, turret.yaw.max]).toEqual([Math.PI, Infinity]);
  });

  test('counts from the same rest pose when it is made anew, and returns to it on unmounting', async () => {
    const { hook, run, rerender, unmount } = await mountHook(useYaw, { children });
    const part = base.current;
    await run(1);
    await rerender({ children, muzzle: [0, 0, 2] });
    await run(1);
    expect(hook.current.yawAngle).toBeCloseTo(Math.PI / 2, 9);
    expectPoint(hook.current.getBore().origin, [2, 0, 0], 1e-9);
    await unmount();
    expect(part.quaternion.toArray()).toEqual([0, 0, 0, 1]);
  });

  test('aims where a follower is in this frame, whichever hook comes first', async () => {
    const [gun, drone] = [new Object3D().translateZ(-9), new Object3D()];
    const { run } = await mountHook(() => [useTurret({ object: gun, target: { current: drone } }), useLine(drone)]);
    await run(1);
    expectPoint(gun.getWorldDirection(new Vector3()), new Vector3(10, 0, 9).normalize().toArray(), 1e-9);
  });
});

test('controls that are a plain record are the ones that get switched', async () => {
  const controls = { enabled: true };
  const { hook, rerender } = await mountHook((options) => useDirector(options), { controls, framedFor: 2 });
  hook.current.flyTo([1, 2, 3]);
  expect(controls.enabled).toBe(false);
  await rerender({ controls });
  expect([hook.current.framedFor, hook.current.directing]).toEqual([undefined, true]);
});

test('a follower that a director plays runs at its own speed', async () => {
  const spare = new PerspectiveCamera();
  const { hook, camera, run } = await mountHook(() => [useDirector(), useLine(spare, { speed: 3 })]);
  hook.current[0].play(hook.current[1]);
  await run(1);
  const { x } = camera.position;
  await run(1);
  expect([x, camera.position.x - x]).toEqual([expect.closeTo(3, 0), expect.closeTo(3, 6)]);
});

test('a follower can be driven by hand, with no hook of ours', async () => {
  const Flight = ({ path, speed }) => {
    const camera = useThree((state) => state.camera);
    const flight = useMemo(() => new PathFollower(camera, path), [camera, path]);
    useFrame((_, delta) => Object.assign(flight, { speed }).update(delta));
    return null;
  };
  const { camera, render } = await mountCanvas('never');
  await render(Flight, { path: new WaypointPath(line()), speed: 2 });
  for (const time of [0.5, 1, 2]) advance(time);
  expectPoint(camera.position, [4, 0, 0]);
});
