import { PerspectiveCamera } from 'three';
import { FlyControls } from 'three/addons/controls/FlyControls.js';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { TrackballControls } from 'three/addons/controls/TrackballControls.js';
import { PathFollower, Sequence, Shake } from 'three-path-follower';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fly, play } from '../../support/follow.js';
import { expectPoint, expectRotation, turnBetween } from '../../support/geometry.js';
import { Canvas } from '../editor/Canvas.js';
import { cameraAt, direct, land } from './stage.js';

const VIEW = { position: [20, 5, 0], lookAt: [0, 1, 0] };
const lift = {
  apply(pose) {
    pose.position.y += 1;
    pose.fov += 5;
  },
};

describe('modifiers', () => {
  const [first, second] = [VIEW, { ...VIEW, position: [0, 5, 20] }].map((view) => ({ ...view, hold: 1 }));
  test.each([
    ['follower', (standIn) => new PathFollower(standIn, [first, { ...second, cut: true }])],
    [
      'sequence',
      (standIn) =>
        new Sequence(
          standIn,
          [VIEW, VIEW].map((view) => ({ path: [view], duration: 1 })),
        ),
    ],
  ])('are reset at a cut inside the %s that is played, and only there', (_, make) => {
    const reset = vi.fn();
    const { director } = direct(undefined, { modifiers: [{ apply() {}, reset }] });
    director.play(make(new PerspectiveCamera()));
    reset.mockClear();
    play(director, 0.9);
    expect(reset).not.toHaveBeenCalled();
    play(director, 2);
    expect(reset).toHaveBeenCalledTimes(1);
  });

  test('go on top of every move and of rest, and never build up', () => {
    const [plain, modified] = [direct(), direct(undefined, { modifiers: [lift] })];
    const moves = [
      ({ director }) => director.flyTo(VIEW, { duration: 1 }),
      ({ director }) => director.play(cameraAt([0, 9, 9]), { blend: 1 }),
      ({ director }) => director.release(),
      ({ director }) => director.flyTo(VIEW, { duration: 0.3 }),
      () => {},
    ];
    for (const move of moves) {
      for (const each of [plain, modified]) {
        move(each);
        play(each.director, 0.6);
      }
      expectPoint(modified.camera.position, plain.camera.position.clone().setY(plain.camera.position.y + 1), 1e-6);
      expect(modified.camera.fov).toBeCloseTo(plain.camera.fov + 5, 9);
    }
    modified.director.modifiers.pop();
    expect([modified.director.update(0.1), modified.director.update(0.1)]).toEqual([true, false]);
    expectPoint(modified.camera.position, VIEW.position);
  });

  test('leave alone a camera that has not been directed, or that others have moved since', () => {
    const { camera, director } = direct(undefined, { modifiers: [lift] });
    play(director, 0.1);
    expect(camera.position.y).toBe(2);
    director.flyTo(VIEW, { duration: 0 });
    camera.position.set(1, 1, 1);
    play(director, 0.1);
    expectPoint(camera.position, [1, 1, 1]);
  });

  test('stop with no jump when controls take over', () => {
    const camera = cameraAt([0, 2, 10]);
    const controls = new OrbitControls(camera);
    const { director } = direct(camera, { controls, modifiers: [lift] });
    director.flyTo(VIEW, { duration: 1 });
    land(director);
    play(director, 1, 60, () => controls.update());
    expect(controls.enabled).toBe(true);
    expectPoint(camera.position, [20, 6, 0], 1e-6);
  });

  test('are told the subject, the time, and of cuts', () => {
    const seen = [];
    const watcher = { apply: (pose, { time }) => seen.push([time, ...pose.lookAt]), reset: () => seen.push('reset') };
    const { director } = direct(undefined, { modifiers: [watcher] });
    director.flyTo(VIEW);
    director.update(0.25);
    director.play(fly([{ position: [0, 0, 9], lookAt: [3, 0, 0] }]));
    expect(seen).toEqual([[0.25, 0, 1, 0], 'reset', [0.25, 3, 0, 0]]);
  });

  test('may be a Shake', () => {
    const { camera, director } = direct(undefined, { modifiers: [new Shake()] });
    const still = cameraAt([0, 9, 9]);
    director.play(still);
    play(director, 30);
    expect(turnBetween(camera.quaternion, still.quaternion)).toSatisfy((angle) => angle > 1e-4 && angle < 0.03);
  });
});

describe('the pose is the same at every frame rate', () => {
  const first = () =>
    fly(
      [
        [0, 0, 0],
        [10, 0, 0],
        [10, 0, 10],
      ],
      { duration: 3.01 },
    );
  const second = () =>
    fly(
      [
        [0, 5, 0],
        [0, 5, 30],
      ],
      { speed: 6 },
    );
  const onFinish = (blend) => (director, run) => {
    const shot = first();
    shot.addEventListener('finished', () => director.play(second(), { blend }));
    director.play(shot);
    run(3.5);
  };
  const flyAfter = (start, seconds) => (director, run) => {
    start(director);
    run(seconds);
    director.flyTo({ position: [0, 5, 20], lookAt: [0, 0, 0] }, { duration: 2 });
    run(0.5);
  };

  test.each([
    ['a blend from a finished listener', onFinish(1)],
    ['a cut from one', onFinish(0)],
    ['a flight just after another', flyAfter((director) => director.flyTo(VIEW, { duration: 0.5 }), 0.5)],
    ['a flight that interrupts another', flyAfter((director) => director.flyTo(VIEW, { duration: 0.5 }), 5 / 12)],
    ['a flight just after a blend', flyAfter((director) => director.play(second(), { blend: 0.5 }), 0.5)],
  ])('after %s', (_, act) => {
    const [slow, usual, quick] = [24, 60, 240].map((hertz) => {
      const { camera, director } = direct();
      act(director, (seconds) => play(director, seconds, hertz));
      return camera;
    });
    for (const camera of [slow, usual]) {
      expectPoint(camera.position, quick.position, 1e-3);
      expectRotation(camera.quaternion, quick.quaternion, 1e-4);
    }
  });
});

describe('input that is let go of during a flight does not stay on', () => {
  afterEach(() => vi.unstubAllGlobals());

  /** One target stands for the element, its document and the window. */
  function page() {
    const canvas = Object.assign(new Canvas(), { pageXOffset: 0, pageYOffset: 0, releasePointerCapture() {} });
    canvas.ownerDocument = Object.assign(canvas, { documentElement: { clientLeft: 0, clientTop: 0 } });
    vi.stubGlobal('window', canvas);
    return canvas;
  }
  const at = (x) => ({ pageX: x, pageY: 300 });
  let wandered = 300;

  test.each([
    [
      'a drag of TrackballControls',
      TrackballControls,
      (canvas) => canvas.pointer('pointerdown', [], at(300)),
      (canvas) => canvas.pointer('pointerup', [], at(300)),
      (canvas) => canvas.pointer('pointermove', [], at(++wandered)),
    ],
    [
      'a key of FlyControls',
      FlyControls,
      (canvas) => canvas.send('keydown', { code: 'KeyW' }),
      (canvas) => canvas.send('keyup', { code: 'KeyW' }),
      () => {},
    ],
  ])('%s', (_, Controls, press, letGo, wander) => {
    const [camera, canvas] = [new PerspectiveCamera().translateZ(9), page()];
    const controls = new Controls(camera, canvas);
    const { director } = direct(camera, { controls });
    const run = (seconds) => {
      const start = camera.position.clone();
      play(director, seconds, 60, () => {
        wander(canvas);
        if (controls.enabled) controls.update(1 / 60);
      });
      return camera.position.distanceTo(start);
    };
    press(canvas);
    expect(run(0.3)).toBeGreaterThan(0.01);
    director.flyTo(VIEW, { duration: 1 });
    run(0.5);
    letGo(canvas);
    run(1);
    expect([controls.enabled, run(1)]).toEqual([true, expect.closeTo(0, 9)]);
    press(canvas);
    expect(run(0.3)).toBeGreaterThan(0.01);
  });
});

test('a lens that was handed to controls with a modifier on it is not widened again by the next flight', () => {
  const widen = {
    apply(pose) {
      pose.fov += 10;
    },
  };
  const { camera, director } = direct(undefined, { controls: { enabled: true }, modifiers: [widen] });
  for (const x of [3, -3, 3]) {
    director.flyTo({ position: [x, 2, 10], lookAt: [0, 0, 0] });
    land(director);
    expect(camera.fov).toBeCloseTo(60, 9);
  }
});
