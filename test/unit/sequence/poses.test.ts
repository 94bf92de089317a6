import { Group, MathUtils, Object3D, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, Shake, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { missOf, play, speedAt, tiltOf, turnRateAt } from '../../support/follow.js';
import { expectPoint, expectRotation, turnBetween } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';
import { cameraAt, objectAt } from '../director/stage.js';
import { CLOSE, film, gapBetween, RAIL, SHOTS, viewOn, WIDE } from './stage.js';

const TARGET = new Vector3(0, 1, 0);

/** A film of shots of every kind round a hero who walks, with blends that may overlap one another. */
function randomFilm(seed, options = {}) {
  const { between, unit } = seeded(seed);
  const [hero, drone] = [new Object3D(), new PerspectiveCamera(70)];
  const animate = (time) => {
    hero.position.set(3 * Math.sin(time / 2), 1, time / 3 - 2);
    drone.position.set(time - 4, 5, 12);
    drone.lookAt(hero.position);
  };
  const arc = (fields, rise = 4) => {
    const [from, step, radius] = [between(0, 7), between(-0.5, 0.5), between(8, 20)];
    return [0, 1, 2].map((i) => ({
      position: [radius * Math.cos(from + i * step), 1 + between(0, rise), radius * Math.sin(from + i * step)],
      ...fields(),
    }));
  };
  const kinds = [
    () => ({ path: arc(() => ({})), lookAt: hero }),
    () => ({ path: arc(() => ({ lookAt: [between(-1, 1), 1, 0], fov: between(25, 60) })), easing: 'smoothstep' }),
    () => ({ path: arc(() => ({ values: { fog: unit() }, zoom: between(1, 2) }), 0) }),
    () => ({ object: drone }),
  ];
  const shots = [0, 1, 2, 3].map((i) => ({
    ...kinds[Math.floor(4 * unit())](),
    duration: between(2, 4),
    blend: i > 0 && unit() < 0.8 ? between(0.8, 2) : 0,
  }));
  return film(shots, { animate, ...options });
}

const SEEDS = Array.from({ length: 25 }, (_, seed) => seed);

describe('the pose depends only on the time', () => {
  test.each(SEEDS)('played at any rate, run back or sought in any order, seed %i', (seed) => {
    const played = randomFilm(seed);
    const frames = Math.floor(played.duration * 12);
    const views = [viewOn(played)];
    play(played, frames / 12, 12, () => views.push(viewOn(played)));

    const fast = randomFilm(seed);
    fast.addEventListener('shot', () => {});
    for (let frame = 1; frame <= frames; frame++) {
      play(fast, 1 / 12, 120);
      expect(gapBetween(viewOn(fast), views[frame])).toBeLessThan(1e-9);
    }
    fast.timeScale = -1;
    for (let frame = frames - 1; frame >= 0; frame--) {
      fast.update(1 / 12);
      expect(gapBetween(viewOn(fast), views[frame])).toBeLessThan(1e-9);
    }
    const [sought, { unit }] = [randomFilm(seed), seeded(seed)];
    for (let i = 0; i < 100; i++) {
      const frame = Math.floor(unit() * views.length);
      expect(gapBetween(viewOn(sought.seek(frame / 12)), views[frame])).toBeLessThan(1e-9);
    }
  });

  test.each(['repeat', 'pingpong'])('each pass of a %s shows what the first does', (loop) => {
    const [looped, once] = [film(SHOTS, { loop }), film()];
    play(looped, 40, 10, () => {
      const tenths = Math.round(looped.time * 10);
      const into = tenths % 80;
      const isBack = loop === 'pingpong' && tenths % 160 >= 80;
      once.seek((isBack ? 80 - into : into) / 10);
      if (into > 0) expect(gapBetween(viewOn(looped), viewOn(once))).toBeLessThan(1e-9);
    });
  });

  test('a pass right over a subject that moves is the same played and sought', () => {
    const make = () => {
      const lookAt = new Vector3();
      const path = [
        [-5, 6, 0],
        [5, 6, 0.3],
      ];
      return film([{ path, duration: 4, lookAt }], { animate: (time) => lookAt.set(0, 0, time / 4 - 0.5) });
    };
    const [played, sought] = [make(), make()];
    play(played, 4, 30, () => expect(gapBetween(viewOn(played), viewOn(sought.seek(played.time)))).toBeLessThan(1e-9));
  });

  test('asking for a pose changes neither the camera nor the scene', () => {
    let sceneTime = Number.NaN;
    const sequence = film(SHOTS, { animate: (time) => (sceneTime = time) }).seek(1);
    const before = viewOn(sequence);
    const pose = sequence.getPoseAt(3.5);
    expect([viewOn(sequence), sceneTime]).toEqual([before, 1]);
    const { position, fov } = sequence.seek(3.5).object;
    expect([position, fov]).toEqual([pose.position, pose.fov]);
  });
});

describe('a shot', () => {
  const space = new Group().translateX(7).rotateY(1);
  test.each([
    ['a speed and an easing', WIDE, { speed: 4, easing: 'smoothstep' }],
    ['a bank and an offset', RAIL, { duration: 3, bank: 1, offset: [1, 1, 0], lookAhead: 2 }],
    ['a live lookAt', RAIL, { duration: 3, lookAt: objectAt([1, 0, 2]) }],
    ['a space', WIDE, { duration: 3, space }],
    ['a shake', WIDE, { duration: 3, shake: new Shake() }],
    ['a ping-pong', WIDE, { duration: 2, loop: 'pingpong' }],
    ['a time scale', WIDE, { duration: 3, timeScale: 2 }],
    ['a closed path', new WaypointPath(RAIL, { closed: true }), { speed: 9 }],
    ['a modifier', RAIL, { duration: 3, modifiers: [{ apply: (pose) => (pose.fov /= 2) }] }],
  ])('with %s shows what a follower does', (_, path, options) => {
    const sequence = film([SHOTS[0], { path, ...options }]).seek(4);
    const follower = new PathFollower(new PerspectiveCamera(60), path, options);
    const seconds = (follower.duration * (options.loop ? 2 : 1)) / follower.timeScale;
    expect(sequence.duration).toBeCloseTo(4 + seconds, 12);
    play(sequence, Math.floor(seconds * 20) / 20, 20, () => {
      follower.update(1 / 20);
      expect(gapBetween(viewOn(sequence), viewOn(follower))).toBeLessThan(1e-8);
    });
  });

  test('with a time scale below 0 runs backwards, and one that repeats ends on its last waypoint', () => {
    const sequence = film([
      { path: RAIL, duration: 2, timeScale: -1 },
      { path: RAIL, duration: 2, loop: 'repeat' },
    ]);
    expectPoint(sequence.object.position, RAIL[2]);
    expectPoint(sequence.seek(1.999999).object.position, RAIL[0], 1e-4);
    expectPoint(sequence.seek(4).object.position, RAIL[2]);
  });

  test('through a plain object faces as that does, in the world, whatever the parents are', () => {
    const [camera, eye] = [new PerspectiveCamera(), objectAt([3, 4, 5], TARGET)];
    new Group().translateY(3).rotateY(2).add(camera);
    film([{ object: eye, duration: 1 }], {}, camera);
    expectPoint(camera.getWorldPosition(new Vector3()), [3, 4, 5]);
    expectPoint(camera.getWorldDirection(new Vector3()), eye.getWorldDirection(new Vector3()));
  });

  test('that falls on a frame shows from that frame on, however the times round', () => {
    const shots = Array.from({ length: 30 }, (_, i) => ({ object: cameraAt([i, 0, 5]), duration: 0.1 }));
    const [played, sought] = [film(shots), film(shots)];
    for (let i = 1; i < 30; i++) {
      play(played, 0.1, 30);
      expect([played.object.position.x, sought.seek((3 * i) / 30).object.position.x, sought.shotIndex]).toEqual([
        i,
        i,
        i,
      ]);
    }
  });

  test("has the camera's own lens and rotation where it says nothing, whichever came before", () => {
    const camera = cameraAt([0, 0, 9], TARGET, 60);
    const own = camera.quaternion.clone();
    const sequence = film([SHOTS[0], { path: RAIL, duration: 2, orientation: 'none' }], {}, camera);
    expect([camera.fov, sequence.seek(5).object.fov]).toEqual([50, 60]);
    expectRotation(camera.quaternion, own);
    camera.fov = 75;
    expect([sequence.seek(0).object.fov, sequence.seek(5).object.fov]).toEqual([50, 75]);
  });

  test('keeps the values that it lacks from the nearest shot that has them', () => {
    const fogged = (from, to) => RAIL.map((position, i) => ({ position, values: { fog: i ? to : from } }));
    const paths = [RAIL, fogged(1, 2), RAIL, fogged(6, 6)];
    const sequence = film(paths.map((path, i) => ({ path, duration: 2, blend: +(i === 3) })));
    expect([4.5, 0, 7, 5.5].map((time) => sequence.seek(time).values.fog)).toEqual([2, 1, 6, 4]);
  });

  test('may be framed for a screen of its own', () => {
    const sequence = film([SHOTS[0], { ...SHOTS[1], framedFor: 2 }]);
    const follower = new PathFollower(new PerspectiveCamera(), CLOSE, { duration: 3, framedFor: 2 }).seek(2);
    expect([sequence.seek(5).object.fov, sequence.seek(0).object.fov]).toEqual([follower.object.fov, 50]);
  });

  test.each(['sequence', 'shot'])('moves a rig whose camera the %s names', (owner) => {
    const camera = new PerspectiveCamera();
    const rig = new Group().add(camera);
    const sequence =
      owner === 'shot' ? film([SHOTS[0], { ...SHOTS[1], camera }], {}, rig) : film(SHOTS, { camera }, rig);
    expect(missOf(sequence.seek(3.5).object, TARGET)).toBeLessThan(1e-6);
    expect([sequence.seek(5).camera === camera, camera.fov]).toEqual([true, 30]);
  });
});

describe('a blend', () => {
  test.each(SEEDS)('has no step in velocity or turn rate, and a level horizon, seed %i', (seed) => {
    const sequence = randomFilm(seed);
    const velocityAt = (time, step) =>
      sequence
        .getPoseAt(time + step)
        .position.sub(sequence.getPoseAt(time).position)
        .divideScalar(step);
    const cuts = sequence.shots.flatMap(({ blend }, i) => (blend ? [] : sequence.getShotTime(i)));
    for (const [i, { blend }] of sequence.shots.entries()) {
      if (!blend) continue;
      let last = sequence.getPoseAt(sequence.getShotTime(i));
      for (let step = 0; step <= 100; step++) {
        const time = sequence.getShotTime(i) + (blend * step) / 100;
        const pose = sequence.getPoseAt(time);
        expect(Math.abs(tiltOf(pose))).toBeLessThan(1e-6);
        expect(turnBetween(pose.quaternion, last.quaternion)).toBeLessThan(0.15);
        last = pose;
        if (cuts.some((cut) => Math.abs(cut - time) < 1e-5)) continue;
        expect(velocityAt(time, 1e-6).distanceTo(velocityAt(time, -1e-6))).toBeLessThan(0.01);
        expect(turnRateAt(sequence, time).distanceTo(turnRateAt(sequence, time, -1e-6))).toBeLessThan(0.01);
      }
    }
  });

  test('keeps to what both shots look at, while both keep moving', () => {
    const sequence = film().seek(3);
    play(sequence, 1, 60, () => expect(missOf(sequence.object, TARGET)).toBeLessThan(1e-6));
    const alone = (index, time) => speedAt(film([{ ...SHOTS[index], blend: 0 }]), time);
    expect(speedAt(sequence, 3)).toBeCloseTo(alone(0, 3), 3);
    expect(speedAt(sequence, 4, -1e-6)).toBeCloseTo(alone(1, 1), 3);
  });

  test.each([true, false])(
    'between opposite sides keeps to one side as the subject walks through, animated %s',
    (isTold) => {
      const hero = new Object3D();
      const walk = (time) => hero.position.set(time - 2, 0, 0);
      const shot = (z) => ({ path: [[0, 2, z]], duration: 4, lookAt: hero });
      walk(0);
      const sequence = film([shot(6), { ...shot(-6), blend: 4 }], isTold ? { animate: walk } : {});
      for (let frame = 1; frame <= 240; frame++) {
        const before = sequence.object.position.clone();
        walk(frame / 60);
        sequence.update(1 / 60);
        expect(sequence.object.position.distanceTo(before)).toBeLessThan(0.2);
        expect(missOf(sequence.object, hero.position)).toBeLessThan(1e-6);
      }
    },
  );

  test('is a plain one where a view along a path sweeps past the subject of the other', () => {
    const sweep = [
      [-12, 1, 14],
      [0, 1, 9],
      [4, 1, 2],
      [12, 1, -1],
    ];
    const shots = [SHOTS[0], { path: sweep, duration: 4 }];
    const [first, second] = shots.map((shot) => film([shot]));
    const sequence = film([shots[0], { ...shots[1], blend: 4 }]);
    play(sequence, 4, 30, () => {
      const [from, to] = [first, second].map((shot) => shot.getPoseAt(sequence.time).position);
      expectPoint(sequence.object.position, from.lerp(to, MathUtils.smoothstep(sequence.time, 0, 4)));
    });
  });

  test('zooms an orthographic camera by ratio', () => {
    const shot = (zoom) => ({ path: [{ position: [0, 0, 9], lookAt: [0, 0, 0], zoom }], duration: 2 });
    const sequence = film([shot(1), { ...shot(9), blend: 2 }], {}, new OrthographicCamera());
    expect(sequence.seek(1).object.zoom).toBeCloseTo(3, 9);
  });

  test("gives an orthographic camera nothing of an object shot's fov", () => {
    const shot = (...position) => ({ path: [{ position, lookAt: TARGET }], duration: 3, blend: 2 });
    const [narrow, wide] = [20, 90].map((fov) => {
      const object = Object.assign(cameraAt([3, 2, 25], TARGET), { fov });
      const shots = [{ object, duration: 3 }, shot(9, 3, 4), shot(2, 2, -3)];
      return film(shots, {}, new OrthographicCamera()).getPoseAt(2.5);
    });
    expectPoint(narrow.position, wide.position, 1e-9);
    expect(narrow.fov).toBeUndefined();
  });
});

describe('modifiers', () => {
  const spy = (log, name) => ({ apply() {}, reset: () => log.push(name) });

  test("are reset at cuts and not at blends, and a shot's own when it comes up", () => {
    const log = [];
    const shots = SHOTS.map((shot) => ({ ...shot, modifiers: [spy(log, shot.name)] }));
    const sequence = film(shots, { modifiers: [spy(log, 'all')] });
    play(sequence, 8);
    sequence.seek(7);
    expect(log).toEqual(['wide', 'all', 'close', 'rail', 'all', 'rail', 'all']);
  });

  test('are given the point that is looked at, build nothing up, and are left out of getPoseAt', () => {
    const sequence = film().seek(3.5).pause();
    const plain = sequence.getPoseAt(3.5);
    const points = [];
    sequence.modifiers.push({
      apply(pose) {
        points.push(pose.lookAt?.clone());
        pose.fov += 5;
      },
    });
    play(sequence, 1);
    expectPoint(points.at(-1), TARGET);
    expect([sequence.object.fov, sequence.getPoseAt(3.5)]).toEqual([plain.fov + 5, plain]);
    play(sequence.seek(7), 1);
    expect([points.at(-1), sequence.object.fov]).toEqual([undefined, 65]);
  });
});

describe('a change', () => {
  test.each([0, 1, 2])('to the path of shot %i shows as in a new sequence', (index) => {
    const shots = SHOTS.map(({ path, blend }) => ({ path: new WaypointPath(path), speed: 3, blend }));
    const sequence = film(shots);
    play(sequence, 1);
    shots[index].path.setWaypoints([...shots[index].path.waypoints, [9, 9, 9]]);
    const fresh = film(shots);
    play(sequence, fresh.duration, 10, () =>
      expect(gapBetween(viewOn(sequence), viewOn(fresh.seek(sequence.time)))).toBeLessThan(1e-9),
    );
    expect(sequence.time).toBe(fresh.duration);
  });

  test('that leaves a shot shorter than its blend, or empty, does not stop the film', () => {
    const path = new WaypointPath(RAIL);
    const sequence = film([SHOTS[0], { path, speed: 2, blend: 3 }]);
    path.setWaypoints([RAIL[0], [2, 2, -9]]);
    expect([sequence.getShotTime(1), sequence.duration].map(Math.fround)).toEqual([3, 4]);
    path.setWaypoints([]);
    play(sequence, 5);
    expectPoint(sequence.object.position, [2, 2, -9]);
  });

  test('of the shots or the loop keeps the time', () => {
    const sequence = film(SHOTS, { loop: 'repeat' }).seek(21);
    sequence.loop = 'once';
    expect(sequence.time).toBe(5);
    sequence.shots = [SHOTS[2], SHOTS[0]];
    sequence.update(0);
    expect([sequence.time, sequence.duration, sequence.shotIndex]).toEqual([5, 6, 1]);
    expectPoint(sequence.object.position, film().getPoseAt(3).position);
  });

  test("of the camera's up levels the view anew", () => {
    const sequence = film();
    sequence.object.up.set(0, 0, 1);
    play(sequence, 3.5);
    expect(new Vector3(1, 0, 0).applyQuaternion(sequence.object.quaternion).z).toBeCloseTo(0, 9);
  });
});

test.each(['object', 'path'])(
  'in a tilted rig, a blend of %s shots that are level in the world stays level',
  (kind) => {
    const [world, camera] = [new Group(), new PerspectiveCamera()];
    world.add(new Group().rotateX(0.5).add(camera));
    const shotFrom = (position, blend) => ({
      ...(kind === 'object' ? { object: cameraAt(position) } : { path: [position], lookAt: [0, 0, 0], space: world }),
      duration: 3,
      blend,
    });
    const sequence = film([shotFrom([0, 4, 10], 0), shotFrom([10, 4, -3], 2)], {}, camera);
    for (const time of [1.5, 2, 2.5]) {
      const quaternion = sequence.seek(time).object.getWorldQuaternion(camera.quaternion.clone());
      expect(tiltOf({ quaternion })).toBeCloseTo(0, 6);
    }
  },
);

test.each([
  ['keyed', {}],
  ['live', { lookAt: TARGET }],
])('a blend round a %s subject is the same with a modifier that does nothing', (_, options) => {
  const [plain, staged] = [undefined, [{ apply() {} }]].map((modifiers) =>
    film(SHOTS.slice(0, 2).map((shot) => ({ ...shot, ...options, modifiers }))),
  );
  for (const time of [3, 3.2, 3.5, 3.9])
    expect(gapBetween(viewOn(plain.seek(time)), viewOn(staged.seek(time)))).toBeLessThan(1e-9);
});
