import { Object3D, PerspectiveCamera } from 'three';
import { Director, PathFollower, Sequence } from 'three-path-follower';
import { expect, test } from 'vitest';
import { greatest, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const DELTA = 1 / 60;

/** A shot that watches a point from afar, and one that faces along its path, and so leaves that point behind. */
function passBy(seed) {
  const { between, point } = seeded(seed);
  const subject = new Object3D();
  const eye = point().setY(0).setLength(between(8, 14)).setY(2);
  const way = point().setY(0).setLength(between(3, 8));
  const aside = way.clone().cross(subject.up).setLength(between(1, 3)).setY(1);
  return [
    { path: [eye, point(2).add(eye)], lookAt: subject, duration: 3 },
    { path: [aside.clone().sub(way), aside.clone().add(way)], duration: 3 },
  ];
}

const players = {
  director(camera, shots) {
    const [first, second] = shots.map(({ path, ...rest }) => new PathFollower(new PerspectiveCamera(), path, rest));
    const director = new Director(camera);
    director.play(first);
    director.play(second, { blend: 3 });
    return director;
  },
  sequence: (camera, [first, second]) => new Sequence(camera, [first, { ...second, blend: 3 }]),
};

test.each(Object.keys(players).flatMap((name) => sweep(19, 19, (seed) => [name, Math.round(seed)])))(
  "a %s's blend has no jerk as its subject passes behind one of the cameras (seed %i)",
  (name, seed) => {
    const camera = new PerspectiveCamera();
    const player = players[name](camera, passBy(seed));
    const places = Array.from({ length: 175 }, () => {
      player.update(DELTA);
      return camera.position.clone();
    });
    const bends = places.slice(2).map((place, i) =>
      place
        .clone()
        .lerp(places[i], 0.5)
        .distanceTo(places[i + 1]),
    );
    expect((2 * greatest(bends)) / DELTA ** 2).toBeLessThan(60);
  },
);
