import { relative } from 'node:path';
import { PerspectiveCamera, Scene } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { expect } from 'vitest';
import { PAGES, runCode, scriptAt } from '../../support/docs.js';

/** The file that tests a page's samples. */
export const testFileOf = (page) => `test/unit/docs/${page.replace(/^docs\/|\.md$/g, '')}.test.ts`;

/**
 * Runs a sample from the page that the calling test file is named for. `given` adds to the stage's names, or replaces
 * them. Resolves to those names, the stage's tools and what the sample declares. The test must then assert something.
 */
export async function runSample(name, given = {}) {
  expect.hasAssertions();
  const { testPath } = expect.getState();
  const page = PAGES.find((page) => relative(testFileOf(page), testPath) === '');
  if (!page) throw new Error(`${testPath} is not named for a page of the docs`);
  const { names, ...tools } = makeStage();
  Object.assign(names, given);
  return { ...names, ...tools, ...(await runCode(await scriptAt(page, name), names)) };
}

function element() {
  const bounds = { left: 0, top: 0, width: 800, height: 600 };
  const made = Object.assign(new EventTarget(), { style: {}, tabIndex: 0, getBoundingClientRect: () => bounds });
  return Object.assign(made, { ownerDocument: new EventTarget(), getRootNode: () => made.ownerDocument });
}

/**
 * The `names` that any three.js app has, and a flight along a path. `run(seconds, afterEach)` plays the sample's
 * animation loop at 60 Hz, `rendered` has the camera's pose at each render, and `printed` the values of each `console.log`.
 */
function makeStage() {
  const camera = new PerspectiveCamera();
  const controls = new OrbitControls(camera.translateZ(5));
  const path = new WaypointPath([[0, 2, 10], { position: [8, 3, 0], lookAt: [0, 1, 0], name: 'statue' }, [0, 6, -9]]);
  const [rendered, printed] = [[], []];
  let loop = () => {};
  let now = 0;
  const names = {
    scene: new Scene(),
    camera,
    controls,
    path,
    flight: new PathFollower(camera, path, { speed: 3 }),
    renderer: {
      domElement: element(),
      render: (_, { position, quaternion }) =>
        rendered.push({ position: position.clone(), quaternion: quaternion.clone() }),
      setAnimationLoop: (callback) => {
        loop = callback;
      },
    },
    timer: { update: () => ({ getDelta: () => 1 / 60 }), getDelta: () => 1 / 60 },
    button: new EventTarget(),
    window: new EventTarget(),
    console: { log: (...values) => printed.push(values) },
  };
  const run = (seconds, afterEach = () => {}) => {
    for (let frame = 0; frame < 60 * seconds; frame++) {
      now += 1000 / 60;
      loop(now);
      afterEach();
    }
  };
  return { names, run, rendered, printed };
}
