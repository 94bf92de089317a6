import { AnimationClip, CubicBezierCurve3, Group, PerspectiveCamera, Vector3, VectorKeyframeTrack } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { fly, play } from '../../support/follow.js';
import { expectPoint, expectRotation } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { stubFileClasses } from '../formats/clipSupport.js';
import { runSample } from './stage.js';

function expectSameFlight(actual, expected) {
  expect(actual).not.toBe(expected);
  expect(actual.duration).toBeCloseTo(expected.duration, 9);
  sweep(expected.duration, 10, (time) => {
    expectPoint(actual.getPoseAt(time).position, expected.getPoseAt(time).position);
    expectRotation(actual.getPoseAt(time).quaternion, expected.getPoseAt(time).quaternion);
  });
}

test('a saved flight and a saved path come back the same', async () => {
  const { flight, sameFlight, path, samePath } = await runSample('Saving');
  expectSameFlight(sameFlight, flight);
  sweep(1, 10, (t) => expectPoint(samePath.getPoint(t), path.getPoint(t)));
});

test('an easing function is listed as unsaved, and is given again on loading', async () => {
  const { flight, sameFlight, printed } = await runSample('What is not saved');
  expect(printed).toEqual([[['easing']]]);
  expectSameFlight(sameFlight, flight);
});

test("the camera flies the clip's move in the clip's time", async () => {
  const filmed = new PerspectiveCamera();
  const track = new VectorKeyframeTrack(`${filmed.uuid}.position`, [0, 1], [0, 0, 0, 6, 12, 18]);
  const gltf = {
    scene: new Group().add(filmed),
    cameras: [filmed],
    animations: [new AnimationClip('move', 1, [track])],
  };
  const { camera, move } = await runSample('Reading a clip', { gltf });
  expectPoint(camera.position, [0.1, 0.2, 0.3], 1e-3);
  play(move, 1);
  expectPoint(camera.position, [6, 12, 18]);
});

test("Bézier handles trace three's CubicBezierCurve3 on each leg", async () => {
  const { points, curve } = await runSample('Bézier handles');
  const turned = (point) => new Vector3(...point).applyAxisAngle(new Vector3(1, 0, 0), -Math.PI / 2);
  const legs = points.length - 1;
  for (let leg = 0; leg < legs; leg++) {
    const [from, to] = points.slice(leg);
    const bezier = new CubicBezierCurve3(...[from.co, from.right, to.left, to.co].map(turned));
    sweep(1, 20, (t) => expectPoint(curve.getPoint((leg + t) / legs), bezier.getPoint(t)));
  }
});

test('a mixer plays the baked clip within the tolerance of the flight', async () => {
  const { camera, flight, clip, mixer } = await runSample('Baking a clip');
  expect(clip.duration).toBeCloseTo(flight.duration, 5);
  expectPoint(camera.position, flight.getPoseAt(1 / 60).position, 0.005);
  sweep(0.99 * clip.duration, 40, (time) => {
    mixer.setTime(time);
    expectPoint(camera.position, flight.getPoseAt(time).position, 0.005);
  });
});

test('the exported glTF has the move and its zoom', async () => {
  stubFileClasses();
  const camera = new PerspectiveCamera();
  const flight = fly(
    [
      { position: [0, 0, 0], fov: 60 },
      { position: [4, 0, 0], fov: 30 },
    ],
    {},
    camera,
  );
  const { glb } = await runSample('To glTF', { camera, flight });
  const { parser } = await new GLTFLoader().parseAsync(glb, '');
  expect(parser.json.animations[0].channels.map(({ target }) => target.path)).toEqual([
    'translation',
    'rotation',
    'pointer',
  ]);
});
