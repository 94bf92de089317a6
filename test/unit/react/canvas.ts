import { act, createRoot, extend } from '@react-three/fiber';
import { createElement, StrictMode } from 'react';
import * as THREE from 'three';
import { onTestFinished, vi } from 'vitest';

/**
 * A real fiber root under StrictMode, with no GPU, whose animation frames and clock are the test's. `rendered` has the
 * camera's position at each render. `run(seconds)` plays frames at 60 Hz, and `wait(seconds)` passes time with none.
 */
export async function mountCanvas(frameloop = 'always') {
  extend(THREE);
  const requests = new Map();
  let [now, lastId] = [0, 0];
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
  vi.stubGlobal('requestAnimationFrame', (callback) => requests.set(++lastId, callback) && lastId);
  vi.stubGlobal('cancelAnimationFrame', (id) => requests.delete(id));
  vi.stubGlobal(
    'DOMRect',
    class {
      width = 1;
      height = 1;
    },
  );
  // fiber uses three's `Clock`, which warns that it is deprecated.
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.spyOn(performance, 'now').mockImplementation(() => now);

  const ownerDocument = new EventTarget();
  const domElement = Object.assign(new EventTarget(), {
    style: {},
    ownerDocument,
    setAttribute() {},
    removeAttribute() {},
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 800, height: 600 }),
  });
  const camera = new THREE.PerspectiveCamera().translateZ(5);
  const scene = new THREE.Scene();
  const rendered = [];
  const gl = { domElement, render: () => rendered.push(camera.position.clone()), setSize() {}, setPixelRatio() {} };
  const root = createRoot(domElement);
  await root.configure({ gl, camera, scene, frameloop, dpr: 1, size: { width: 800, height: 600, top: 0, left: 0 } });

  function frame() {
    now += 1000 / 60;
    for (const [id, callback] of [...requests]) if (requests.delete(id)) callback(now);
  }
  const run = async (seconds) =>
    act(async () => {
      for (let left = Math.round(60 * seconds); left > 0; left--) frame();
    });
  const render = async (component, props) =>
    act(async () => root.render(component && createElement(StrictMode, null, createElement(component, props))));
  onTestFinished(async () => {
    await act(async () => root.unmount());
    // The loop is fiber's own global, and must wind down before the next test brings other frames.
    await run(0.1);
  });
  return { camera, scene, rendered, requests, render, run, wait: (seconds) => (now += 1000 * seconds) };
}

/** Mounts a component that calls `use(props)`, whose latest result is `hook.current`, and renders `props.children`. */
export async function mountHook(use, props = {}, frameloop = 'always') {
  const canvas = await mountCanvas(frameloop);
  const hook = { current: undefined };
  function Probe(given) {
    hook.current = use(given);
    return given.children ?? null;
  }
  await canvas.render(Probe, props);
  return {
    ...canvas,
    hook,
    rerender: (next = props) => canvas.render(Probe, next),
    unmount: () => canvas.render(null),
  };
}

/** The largest step from one position of a list to the next. */
export const largestStep = (points) => Math.max(...points.slice(1).map((point, i) => point.distanceTo(points[i])));
