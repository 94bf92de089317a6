import { AnimationClip, Group, Object3D, PerspectiveCamera, Vector3, VectorKeyframeTrack } from 'three';
import { expect, test } from 'vitest';
import { missOf, play } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { mountCanvas } from '../react/canvas.js';
import { film as makeFilm } from '../sequence/stage.js';
import { runSample } from './stage.js';

test('the cutscene keeps to the enemy, cuts to the game, and names each shot', async () => {
  const [enemy, chaseCamera, caption] = [new Object3D(), new PerspectiveCamera(70).translateX(5), {}];
  const { film, camera, run } = await runSample('A cutscene', { enemy, chaseCamera, caption });
  const captions = new Set();
  run(5.5, () => captions.add(caption.textContent) && expect(missOf(camera, enemy.position)).toBeLessThan(1e-6));
  run(3, () => captions.add(caption.textContent));
  expect([film.duration, [...captions], camera.fov]).toEqual([8, ['arrival', 'close', 'game'], 70]);
  expectPoint(camera.position, [5, 0, 0]);
});

test('the character is in step and in the middle of the view, played past the end of its clip and sought back', async () => {
  const head = Object.assign(new Object3D(), { name: 'Head' }).translateY(1.7);
  const scene = new Group().add(Object.assign(new Group(), { name: 'Hips' }).add(head));
  const clip = new AnimationClip('walk', 5, [new VectorKeyframeTrack('Hips.position', [0, 5], [0, 0, 0, 10, 0, 0])]);
  const { film, camera } = await runSample('Keep a character in step', { gltf: { scene, animations: [clip] } });
  const check = () => {
    const expected = new Vector3(2 * Math.min(film.time, 5), 1.7, 0);
    expectPoint(head.getWorldPosition(new Vector3()), expected, 1e-6);
    expect(missOf(camera, expected)).toBeLessThan(1e-4);
  };
  play(film, 6, 30, check);
  for (const time of [3, 6, 0, 5, 1]) check(film.seek(time));
});

test('the slider scrubs, the button plays, and the caption follows', async () => {
  const [film, slider, caption] = [makeFilm(), Object.assign(new EventTarget(), { valueAsNumber: 0.5 }), {}];
  const { button, run } = await runSample('A scrub bar', { film, slider, caption });
  slider.dispatchEvent(new Event('input'));
  run(1);
  expect([film.time, caption.textContent]).toEqual([4, 'close']);
  button.dispatchEvent(new Event('click'));
  run(3);
  expect([Math.fround(slider.valueAsNumber), caption.textContent]).toEqual([7 / 8, 'rail']);
});

test('the intro ends on its last waypoint, facing the hero', async () => {
  const { Intro } = await runSample('In React');
  const { camera, scene, render, run } = await mountCanvas();
  await render(Intro);
  await run(7);
  expectPoint(camera.position, [-3, 1, 4]);
  expect(missOf(camera, scene.getObjectByName('hero').position)).toBeLessThan(1e-6);
});
