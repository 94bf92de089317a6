import { createRef } from 'react';
import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { Director } from 'three-path-follower';
import { bakeClip, toNerfstudio } from 'three-path-follower/formats';
import { useDirector, useSequence } from 'three-path-follower/react';
import { expect, test } from 'vitest';
import { missOf, play } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { cameraAt } from '../director/stage.js';
import { mixerPoses, worstGaps } from '../formats/clipSupport.js';
import { mountHook } from '../react/canvas.js';
import { film, gapBetween, RAIL, SHOTS, viewOn } from './stage.js';

test('a director restarts a sequence, shows it, and may leave it from a listener', () => {
  const [sequence, reference, director] = [film().seek(5), film(), new Director(cameraAt([9, 9, 9]))];
  const shown = () => viewOn({ object: director.camera, values: {} });
  sequence.addEventListener('finished', () => director.play(cameraAt([1, 2, 3]), { blend: 1 }));
  director.play(sequence);
  play(director, 7.9, 10, () => expect(gapBetween(shown(), viewOn(reference.seek(sequence.time)))).toBeLessThan(1e-9));
  expect(sequence.time).toBeCloseTo(7.9, 9);
  play(director, 1.2);
  expectPoint(director.camera.position, [1, 2, 3]);
});

test.each(['once', 'repeat', 'pingpong'])(
  'a clip baked from a %s keeps to it, at cuts and on a subject that moves',
  (loop) => {
    const lookAt = new Object3D();
    const jumpy = [RAIL[0], { position: RAIL[1], duration: 0.5 }, { position: [0, 9, 9], cut: true, zoom: 2 }, RAIL[2]];
    const shots = [
      ...SHOTS,
      { path: jumpy, duration: 2, lookAt },
      { object: cameraAt([0, 3, 9]), duration: 1, blend: 0.5 },
    ];
    const sequence = film(shots, { loop, animate: (time) => lookAt.position.set(Math.sin(time), 0, 0) });
    const clip = bakeClip(sequence);
    expect(clip.duration).toBe(loop === 'pingpong' ? 21 : 10.5);
    expect(clip.tracks.map(({ name }) => name.split('.')[1])).toEqual(['position', 'quaternion', 'fov', 'zoom']);
    const copy = Object.assign(new PerspectiveCamera(), { uuid: sequence.object.uuid });
    const frames = Array.from({ length: 30 * clip.duration }, (_, frame) => frame / 30);
    const { position, rotation, fov } = worstGaps(sequence, mixerPoses(copy, clip, copy), frames);
    expect(Math.max(position / 1e-3, rotation / 1e-3, fov / 0.01)).toBeLessThan(1.05);
  },
);

test("nerfstudio's frames are the sequence's, with Z up", () => {
  const sequence = film();
  const { camera_path: frames, is_cycle } = toNerfstudio(sequence, { fps: 10 });
  expect([frames.length, is_cycle]).toEqual([80, false]);
  for (const [frame, { camera_to_world: matrix, fov }] of frames.entries()) {
    const { object } = sequence.seek(frame / 10);
    expectPoint(new Vector3(matrix[3], matrix[11], -matrix[7]), object.position, 1e-8);
    expect(fov).toBeCloseTo(object.fov, 8);
  }
});

test('useSequence waits for its objects, and keeps its time through renders and changes', async () => {
  const [eye, hero] = [createRef(), createRef()];
  const use = ({ seconds = 2 }) =>
    useSequence(null, [
      { path: RAIL.map((point) => [...point]), duration: seconds, lookAt: hero },
      { object: eye, duration: 1 },
    ]);
  const { hook, camera, run, rerender } = await mountHook(use);
  expect(hook.current).toBe(null);
  eye.current = cameraAt([1, 2, 3]);
  await run(0.1);
  const sequence = hook.current;
  hero.current = new Object3D().translateX(4);
  await run(1);
  expect(missOf(camera, hero.current.position)).toBeLessThan(1e-6);
  const { shots, time } = sequence;
  await rerender({});
  expect(sequence.shots).toBe(shots);
  await rerender({ seconds: 3 });
  expect([hook.current === sequence, sequence.duration]).toEqual([true, 4]);
  expect(sequence.time).toBeCloseTo(time, 12);
  await run(3);
  expectPoint(camera.position, [1, 2, 3]);
});

test('a sequence that a director shows is updated once a frame', async () => {
  const standIn = new PerspectiveCamera();
  const { hook, run } = await mountHook(() => [useSequence(standIn, SHOTS), useDirector()]);
  hook.current[1].play(hook.current[0]);
  await run(2);
  expect(hook.current[0].time).toBeCloseTo(2, 1);
});
