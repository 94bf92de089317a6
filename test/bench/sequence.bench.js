import { Object3D, PerspectiveCamera } from 'three';
import { PathFollower, Sequence } from 'three-path-follower';
import { allocation, race } from './harness.js';
import { PATHS, road } from './inputs.js';

const CALLS = 4096;
const DELTA = 1 / 60;
const SECONDS = 20;
const hero = new Object3D();

const ring = (seed, fields = () => ({})) =>
  Array.from({ length: 8 }, (_, i) => {
    const [angle, radius] = [seed + 0.3 * i, 6 + 3 * (seed % 3) + (i % 2)];
    return { position: [radius * Math.cos(angle), 2 + (i % 3), radius * Math.sin(angle)], ...fields(i) };
  });

const KINDS = {
  'along a road': (seed) => ({ path: road(16, seed) }),
  'through keyed views': (seed) => ({ path: ring(seed, (i) => ({ lookAt: [0.1 * i, 1, 0], fov: 40 + seed + i })) }),
  'with a live lookAt': (seed) => ({ path: ring(seed), lookAt: hero }),
};

function updateAll(make) {
  const players = Array.from({ length: PATHS }, (_, seed) => make(seed));
  return () => {
    for (let i = 0; i < CALLS; i++) players[i % PATHS].update(DELTA);
  };
}

/** Plays each of some followers for the length of a shot, as a program with no sequence would. */
function inTurn(followers) {
  let [index, left] = [0, SECONDS];
  return {
    update(delta) {
      left -= delta;
      if (left < 0) [index, left] = [(index + 1) % followers.length, SECONDS];
      followers[index].update(delta);
    },
  };
}

for (const [kind, shotOf] of Object.entries(KINDS)) {
  const shotsOf = (seed, count) =>
    Array.from({ length: count }, (_, i) => ({ ...shotOf((seed + i) % PATHS), duration: SECONDS }));
  const followersOf = (seed, count) =>
    shotsOf(seed, count).map(
      ({ path, ...options }) => new PathFollower(new PerspectiveCamera(), path, { ...options, loop: 'repeat' }),
    );
  const film = (count, blend) =>
    updateAll((seed) => {
      const shots = shotsOf(seed, count).map((shot, i) => ({ ...shot, blend: i && blend }));
      return new Sequence(new PerspectiveCamera(), shots, { loop: 'repeat' });
    });
  const one = updateAll((seed) => followersOf(seed, 1)[0]);
  // A target is the follower's time over ours. Two shots that overlap from start to end are always in a blend. A long
  // film keeps coming to legs that are unplanned or out of the cache, so it races followers that do the same.
  const rows = [
    ['3 shots', film(3, 0), one, 1 / 1.2],
    ['100 shots', film(100, 0), updateAll((seed) => inTurn(followersOf(seed, 100))), 1 / 1.2],
    ['a blend', film(2, SECONDS), one, 1 / 2.5],
  ];
  for (const [name, ours, follower, target] of rows)
    race(`a frame of ${name} ${kind}`, { ours, peers: { follower }, operations: CALLS, target: +target.toFixed(2) });
  allocation(`a frame of a blend ${kind}`, rows[2][1], CALLS);
}
