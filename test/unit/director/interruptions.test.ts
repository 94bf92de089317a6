import { PerspectiveCamera, Vector3 } from 'three';
import { Director } from 'three-path-follower';
import { expect, test } from 'vitest';
import { greatest, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

/** Flies to one view for some frames and then to another, and returns how far the camera sinks below a height of 0. */
function depthReached(start, [first, second], frames) {
  const camera = new PerspectiveCamera();
  camera.position.copy(start);
  camera.lookAt(0, 0, 0);
  const director = new Director(camera);
  const fly = (view, duration, count) => {
    director.flyTo(view, { duration });
    return Array.from({ length: count }, () => {
      director.update(1 / 60);
      return -camera.position.y;
    });
  };
  fly(first, 2, frames);
  return greatest(fly(second, 3, 180));
}

test.each([60, 75, 90, 105])(
  'a flight that is cut short as it comes down, at frame %i, stays at eye level',
  (frames) => {
    const views = [
      { position: [0, 1.7, 60], lookAt: [0, 1.7, 0] },
      { position: [0, 1.7, 5], lookAt: [0, 6, 0] },
    ];
    expect(depthReached(new Vector3(0, 40, 10), views, frames)).toBeLessThan(-1.6);
  },
);

test('no second flight between views above the ground goes under it', () => {
  const depths = sweep(199, 199, (seed) => {
    const { between, point } = seeded(Math.round(seed));
    const view = () => ({ position: point(60).setY(1.7), ...(seed % 3 && { lookAt: point(20).setY(between(0, 6)) }) });
    return depthReached(point(50).setY(between(20, 150)), [view(), view()], Math.round(between(30, 115)));
  });
  expect(greatest(depths)).toBeLessThan(0);
});

const elsewhere = (x) => ({ position: [x, 30, 500], lookAt: [x, 0, 500] });

test.each([
  ['two flights', (director, frame) => frame < 2 && director.flyTo(elsewhere(1000 + frame), { duration: 2 })],
  ['a release', (director, frame) => frame === 0 && director.release()],
])('a long flight over a map that is cut short by %s stays above it', (_, interrupt) => {
  const depths = sweep(114, 19, (frames) => {
    const camera = Object.assign(new PerspectiveCamera(), { far: 1e5 });
    camera.position.set(0, 30, 0);
    camera.lookAt(0, 0, 0);
    const director = new Director(camera);
    director.flyTo({ position: [3000, 30, 0], lookAt: [3000, 0, 0] }, { duration: 2 });
    for (let frame = 0; frame < frames; frame++) director.update(1 / 60);
    return greatest(
      Array.from({ length: 130 }, (_, frame) => {
        interrupt(director, frame);
        director.update(1 / 60);
        return -camera.position.y;
      }),
    );
  });
  expect(greatest(depths)).toBeLessThan(-15);
});
