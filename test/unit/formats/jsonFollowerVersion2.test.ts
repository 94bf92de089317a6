import { readFileSync } from 'node:fs';
import { Group, PerspectiveCamera } from 'three';
import { PathFollower } from 'three-path-follower';
import { expect, test } from 'vitest';
import { throughText } from './jsonSupport.js';

const saved = JSON.parse(readFileSync(new URL('../../fixtures/saved/follower-v2.json', import.meta.url), 'utf8'));

test('a version 2 follower opens whole, and saves what it held', () => {
  const camera = new PerspectiveCamera();
  const follower = PathFollower.fromJSON(new Group().add(camera), saved, { camera }).seek(1);
  expect([follower.loop, follower.wheelbase, follower.framedFor]).toEqual(['wait', 0.5, 1.5]);
  expect([follower.object.position.x, camera.zoom, follower.values.focus]).toEqual(
    [5, 2, 4].map((value) => expect.closeTo(value, 6)),
  );
  expect(throughText(follower)).toMatchObject(saved);
});

test("a rig's camera has to be given again, and is refused in a file", () => {
  expect(() => PathFollower.fromJSON(new Group(), saved)).toThrow(/camera could not be saved/);
  expect(PathFollower.fromJSON(new Group(), saved, { camera: null }).camera).toBeUndefined();
  expect(() => PathFollower.fromJSON(new Group(), { ...saved, options: { camera: {} } })).toThrow(/camera is an/);
});
