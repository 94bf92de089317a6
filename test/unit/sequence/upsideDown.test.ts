import { PerspectiveCamera, Vector3 } from 'three';
import { Director, PathFollower, Sequence } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { DEGREE, ypr } from '../../support/geometry.js';
import { greatest } from '../../support/measure.js';

const wide = {
  path: [0, 1].map((x) => ({ position: [x, 9, 30], lookAt: [0, 9, 0] })),
  duration: 4,
};
const RIDES = {
  'a barrel roll': [0, 1].map((end) => ({ position: [0, 0, -30 * end], roll: 2 * Math.PI * end })),
  'a loop': [
    [-30, 0, 0],
    [0, 0, 0],
    [9, 9, 1],
    [0, 18, 2],
    [-9, 9, 3],
    [0, 0, 4],
    [30, 0, 4],
  ],
};

/** The camera's rotation after each frame of some seconds. */
function rotationsOf(camera, player, seconds) {
  return Array.from({ length: 60 * seconds }, () => {
    player.update(1 / 60);
    return camera.quaternion.clone();
  });
}

const widestTurn = (rotations) => greatest(rotations.slice(1).map((next, i) => next.angleTo(rotations[i])));

describe.each(Object.entries(RIDES))('a blend into %s', (_, path) => {
  const ride = () => new PathFollower(new PerspectiveCamera(), path, { duration: 4 });
  const alone = ride();
  const limit = widestTurn(rotationsOf(alone.object, alone, 4)) + 2 * DEGREE;

  test('does not jump in a sequence, and is the same when it is sought backwards', () => {
    const camera = new PerspectiveCamera();
    const film = new Sequence(camera, [wide, { path, duration: 4, blend: 3 }]);
    const played = rotationsOf(camera, film, 5);
    expect(widestTurn(played)).toBeLessThan(limit);
    for (let frame = played.length - 1; frame >= 0; frame -= 7) {
      film.seek((frame + 1) / 60);
      expect(camera.quaternion.angleTo(played[frame])).toBeLessThan(1e-6);
    }
  });

  test('does not jump under a director', () => {
    const camera = new PerspectiveCamera();
    const director = new Director(camera);
    director.play(ride(), { blend: 3 });
    expect(widestTurn(rotationsOf(camera, director, 4))).toBeLessThan(limit);
  });
});

test('a blend from straight down to a view that pans steeply upward stays level', () => {
  const camera = new PerspectiveCamera();
  const down = { path: [0, 1].map((x) => ({ position: [x, 9, 0], quaternion: ypr(0, -90) })), duration: 3 };
  const path = [0, 1].map((end) => ({ position: [end, 0, 0], quaternion: ypr(120 * end, 70 + 15 * end) }));
  const rotations = rotationsOf(camera, new Sequence(camera, [down, { path, duration: 3, blend: 2.5 }]), 3);
  expect(greatest(rotations.map((q) => Math.abs(new Vector3(1, 0, 0).applyQuaternion(q).y)))).toBeLessThan(1e-6);
});

test('aimAt from an upside-down view settles on one way round', () => {
  for (let yaw = 0; yaw < 360; yaw += 30) {
    const camera = new PerspectiveCamera();
    const views = [0, 1].map((x) => ({ position: [x, 0, 0], quaternion: ypr(yaw, 0, 180) }));
    const follower = new PathFollower(camera, views, { duration: 4 });
    follower.aimAt(new Vector3(0, 0, -20).applyQuaternion(camera.quaternion), { duration: 1.5 });
    expect(widestTurn(rotationsOf(camera, follower, 2))).toBeLessThan(6 * DEGREE);
  }
});
