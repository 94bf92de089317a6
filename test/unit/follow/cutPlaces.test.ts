import { PerspectiveCamera } from 'three';
import { Sequence } from 'three-path-follower';
import { bakeClip, toNerfstudio } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';
import { fly, play } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const at = (x, fields) => ({ position: [x, 0, 0], ...fields });
const slowStart = (t) => (t < 0.5 ? 16 * t ** 5 : 1 - 16 * (1 - t) ** 5);

/** Views with cuts anywhere, so that some are never on the screen while it plays. One leg is always travelled. */
function viewsWithCuts(seed) {
  const { unit, point } = seeded(seed);
  const travelled = 1 + (seed % 4);
  const views = Array.from({ length: 5 }, (_, i) => ({
    position: point(10),
    name: `view ${i}`,
    cut: i !== travelled && unit() < 0.7,
    ...(seed % 2 && { lookAt: [0, -20, 0] }),
    ...(unit() < 0.2 && { hold: 0.5 }),
  }));
  const options = {
    ...[{ speed: 9 }, { duration: 5 }, { speed: 9, acceleration: 20 }][seed % 3],
    closed: unit() < 0.3,
    loop: [undefined, undefined, 'repeat', 'pingpong'][Math.floor(4 * unit())],
    easing: unit() < 0.4 ? slowStart : 'linear',
  };
  return { views, follower: fly(views, options).pause() };
}

describe.each(sweep(29, 29, Math.round))('among cuts (seed %i)', (seed) => {
  test.each(['seek', 'scrubTo', 'goTo'])('%s rests on each waypoint, also through a change of pace', (method) => {
    const { views, follower } = viewsWithCuts(seed);
    for (const index of [3, 0, 4, 1, 2]) {
      follower[method](views[index].name);
      play(follower, 25, 10);
      expectPoint(follower.object.position, views[index].position, 1e-6);
      follower.pause().set({ speed: 8 + index });
      follower.update(0);
      expectPoint(follower.object.position, views[index].position, 1e-6);
    }
  });

  test('each listener finds the object on its waypoint', () => {
    const { views, follower } = viewsWithCuts(seed);
    const reached = new Set();
    follower.addEventListener('waypoint', ({ index }) => {
      reached.add(index);
      expectPoint(follower.object.position, views[index].position, 1e-6);
    });
    play(follower.play(), 2.5 * follower.duration, 10);
    expect(reached.size).toBe(5);
  });
});

describe('a first waypoint that a cut leaves', () => {
  const views = (fields) => [at(-50, fields), at(0, { cut: true }), at(10)];

  test.each(['linear', slowStart])('is not shown by any frame of a loop, with the easing %s', (easing) => {
    const follower = fly(views(), { duration: 1, loop: 'repeat', easing });
    expect(follower.object.position.x).toBe(0);
    play(follower, 20, 60, () => expect(follower.object.position.x).toBeGreaterThanOrEqual(0));
  });

  test('is not shown by a sequence that reports its waypoints', () => {
    const camera = new PerspectiveCamera();
    const film = new Sequence(camera, Array(6).fill({ path: views(), duration: 0.5 }));
    const reached = [];
    film.addEventListener('waypoint', ({ index }) => reached.push(index));
    play(film, 3.1, 30, () => expect(camera.position.x).toBeGreaterThanOrEqual(0));
    expect(reached).toEqual(Array(6).fill([0, 1, 2]).flat());
  });

  test('is left out of a baked clip, as a later one that only cuts join is', () => {
    const follower = fly([...views(), at(-70, { cut: true }), at(20, { cut: true }), at(30)], { speed: 5 });
    const { values } = bakeClip(follower).tracks[0];
    expect([Math.min(...values), Math.max(...values)]).toEqual([0, 30]);
  });

  test('gives way on the very frame at which its hold ends, however slowly the easing sets off', () => {
    const follower = fly(views({ hold: 0.5 }), { duration: 4, easing: slowStart });
    expect([0.499, 0.5].map((time) => follower.getPoseAt(time).position.x)).toEqual([-50, expect.closeTo(0, 9)]);
  });

  test('is where driving backwards ends, if it has a hold', () => {
    const follower = fly(views({ hold: 0.5 }), { speed: 5 }).seek({ progress: 1 });
    play(follower.drive(-5), 5);
    expect([follower.time, follower.object.position.x]).toEqual([0, -50]);
  });

  test('is where previous ends, and next goes on from there', () => {
    const follower = fly(views(), { speed: 5 }).seek({ waypoint: 2 });
    const places = ['previous', 'previous', 'next', 'next'].map((method) => {
      follower[method]();
      play(follower, 5);
      return follower.object.position.x;
    });
    expect(places).toEqual([0, -50, 0, 10].map((x) => expect.closeTo(x, 6)));
  });
});

describe('at a cut between two runs', () => {
  const views = [at(0), at(10), at(100, { cut: true }), at(110)];

  test('a distance shows the side that the path gives for it', () => {
    const follower = fly(views, { speed: 5 });
    const distance = follower.path.getWaypointDistance(2);
    expectPoint(follower.seek({ distance }).object.position, follower.path.getPointAtDistance(distance));
  });

  test('the waypoint before is reached at full speed', () => {
    expect(fly(views, { speed: 5 }).seek({ waypoint: 1 }).currentSpeed).toBeCloseTo(5, 9);
  });

  test.each(['repeat', 'pingpong'])('no frame of a %s shows a waypoint that only cuts join', (loop) => {
    const follower = fly([...views.slice(0, 2), at(-50, { cut: true }), ...views.slice(2)], { duration: 2, loop });
    follower.addEventListener('waypoint', () => {});
    play(follower, 60, 60, () => expect(follower.object.position.x).toBeGreaterThanOrEqual(0));
  });
});

test('the clip of a loop that ends on a cut ends before that', () => {
  const follower = fly([at(0, { cut: true }), at(10), at(20)], { closed: true, duration: 2 });
  expect(bakeClip(follower).tracks[0].values.at(-3)).toBeCloseTo(20, 6);
});

test('the waypoint after a cut can still be sought after a thousand laps', () => {
  for (let speed = 1; speed < 20; speed++) {
    const follower = fly([at(0), at(7), at(100, { cut: true }), at(113)], { speed, loop: 'repeat' });
    follower.seek(1000.3 * follower.duration).seek({ waypoint: 2 });
    expect(follower.object.position.x).toBeCloseTo(100, 6);
  }
});

describe.each([[[]], [[at(-50, { cut: true, time: 1 })]]])(
  'going back, a frame on a cut shows what follows (%#)',
  (between) => {
    const path = [
      at(0, { time: 0 }),
      at(10, { time: 1 }),
      ...between,
      at(100, { cut: true, time: 1 }),
      at(110, { time: 2 }),
    ];

    test('in the frames for nerfstudio', () => {
      const { camera_path } = toNerfstudio(fly(path, { loop: 'pingpong' }), { fps: 1 });
      expect(camera_path.map(({ camera_to_world }) => Math.round(camera_to_world[3]))).toEqual([0, 100, 110, 10]);
    });

    test.each([
      [{ timeScale: -1 }, 1],
      [{ loop: 'pingpong' }, 3],
    ])('in a shot of a sequence with %o', (options, time) => {
      const film = new Sequence(new PerspectiveCamera(), [{ path, ...options }]);
      expect(film.getPoseAt(time).position.x).toBeCloseTo(10, 6);
    });
  },
);
