import { Group, OrthographicCamera, Scene, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Chase, Director, Framing, PathFollower, Sequence } from 'three-path-follower';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, test } from 'vitest';
import { DEGREE } from '../../support/geometry.js';
import { greatest } from '../../support/measure.js';
import { block, coverOf, makeCamera, onScreen, run } from './stage.js';

const flatCamera = () => new OrthographicCamera(-16, 16, 9, -9, 0.1, 1000);

/** Walks a figure round a circle under a chase, and reads something on each frame. */
function walkRound(chase, figure, read) {
  const move = (time) => figure.position.set(5 * Math.sin(time), 0, 5 - 5 * Math.cos(time));
  return run(7, 60, move, (delta) => chase.update(delta), read);
}

test.each([
  [[0, 20, 0], {}],
  [[0, 20, -1], { deadZone: 0.2 }],
  [[0, 20, -4], { deadZone: 0.2, screen: [0, -0.2] }],
])('a framed view from %j does not spin as its subject walks about', (offset, options) => {
  const [camera, figure] = [makeCamera(), block(0.6, 1.8, 0.6)];
  const chase = new Chase(camera, figure, { offset, behind: false, modifiers: [new Framing(figure, options)] });
  const first = camera.quaternion.clone();
  expect(greatest(walkRound(chase, figure, () => first.angleTo(camera.quaternion)))).toBeLessThan(12 * DEGREE);
});

describe('an orthographic camera', () => {
  test.each([
    [[0.5, 0], 0],
    [[-0.3, -0.4], 0.3],
  ])('slides to keep its subject at %j, within a dead zone of %d', (screen, deadZone) => {
    const [camera, figure] = [flatCamera(), block(0.6, 1.8, 0.6)];
    const chase = new Chase(camera, figure, { behind: false, modifiers: [new Framing(figure, { screen, deadZone })] });
    const first = camera.quaternion.clone();
    const covers = walkRound(chase, figure, () => coverOf(camera, figure));
    expect(greatest(covers.flatMap(({ reach, depth }) => [reach, depth]))).toBeLessThan(1);
    expect(first.angleTo(camera.quaternion)).toBeLessThan(1e-6);
    for (let frame = 0; frame < 300; frame++) chase.update(1 / 60);
    const { x, y } = onScreen(camera, figure.position);
    expect(Math.max(Math.abs(x - screen[0]), Math.abs(y - screen[1]))).toBeLessThan(deadZone + 1e-6);
  });

  test('cuts away a wall that is in front, but never the ground', () => {
    const [camera, figure] = [flatCamera(), block(0.6, 1.8, 0.6, 0, 0.9, 0)];
    const scenery = [block(200, 1, 200, 0, -0.5, 0), block(1, 8, 4, 3, 4, 12), block(1, 18, 4, 15, 9, 24)];
    const modifiers = [new Framing(figure, { screen: [0.3, 0] }), new LineOfSight(new Obstacles(scenery))];
    const chase = new Chase(camera, figure, { offset: [20, 20, 0], modifiers });
    for (const z of [12, 24]) {
      figure.position.z = z;
      chase.reset();
      expect(onScreen(camera, figure.position).x).toBeCloseTo(0.3, 6);
      expect(new Vector3(0, -1, -1).unproject(camera).y).toBeGreaterThan(0);
    }
    expect(onScreen(camera, new Vector3(14.5, 15.4, 24)).z).toBeLessThan(-1);
  });
});

test('where Z is up, a chase keeps behind a model whose front is −Y', () => {
  const [camera, car] = [makeCamera(), block(2, 4, 1)];
  camera.up.set(0, 0, 1);
  const chase = new Chase(camera, car, { offset: [0, 3, -8] });
  for (const heading of [0, 1.5, 3]) {
    car.rotation.z = heading;
    for (let frame = 0; frame < 240; frame++) chase.update(1 / 60);
    expect(camera.position.distanceTo(new Vector3(0, 8, 3).applyQuaternion(car.quaternion))).toBeLessThan(1e-3);
  }
});

test.each(['chase', 'framing', 'flight'])('a %s stays where its subject was taken out of the scene', (kind) => {
  const [camera, car] = [makeCamera(100, 5, 30), block(2, 1, 4)];
  new Scene().add(new Group().translateX(100).add(car));
  const rig = kind === 'chase' ? new Chase(camera, car) : new Director(camera);
  if (kind === 'flight') rig.flyTo({ frame: car }, { duration: 2 });
  if (kind === 'framing') rig.set({ modifiers: [new Framing(car)] }).play(camera.clone());
  const remove = (time) => time > 1 && car.removeFromParent();
  run(4, 60, remove, (delta) => rig.update(delta));
  const { x, y } = onScreen(camera, new Vector3(100, 0, 0));
  expect(Math.hypot(x, y)).toBeLessThan(0.2);
});

describe('an orthographic camera that closes in on something off centre', () => {
  const wide = { position: [0, 30, 30], lookAt: [0, 0, 0], zoom: 1 };
  const hold = (view) => [view, view];
  const MOVES = {
    flight: (camera, close) => {
      const director = new Director(camera);
      director.flyTo(close, { duration: 2 });
      return director;
    },
    "director's blend": (camera, close) => {
      const director = new Director(camera);
      director.play(new PathFollower(flatCamera(), hold(wide), { duration: 3 }));
      director.play(new PathFollower(flatCamera(), hold(close), { duration: 3 }), { blend: 2 });
      return director;
    },
    "sequence's blend": (camera, close) =>
      new Sequence(camera, [
        { path: hold(wide), duration: 2 },
        { path: hold(close), duration: 2, blend: 2 },
      ]),
  };

  test.each(Object.keys(MOVES).flatMap((name) => [3, 13].flatMap((x) => [5, 400].map((range) => [name, x, range]))))(
    'only brings it nearer the middle: a %s to x = %i, ending %i away',
    (name, x, range) => {
      const camera = flatCamera();
      camera.position.fromArray(wide.position);
      camera.lookAt(0, 0, 0);
      const mover = MOVES[name](camera, { position: [x, range, range], lookAt: [x, 0, 0], zoom: 40 });
      const seen = run(
        2,
        60,
        () => {},
        (delta) => mover.update(delta),
        () => Math.abs(onScreen(camera, new Vector3(x, 0, 0)).x),
      );
      expect(greatest(seen)).toBeLessThanOrEqual(x / 16);
      expect(seen.at(-1)).toBeLessThan(1e-6);
    },
  );
});

describe('on a screen narrower than the views were framed for', () => {
  const framedFor = 16 / 9;
  const path = [0, 0].map(() => ({ position: [0, 0, 6], lookAt: [0, 0, 0] }));
  const CARRIERS = {
    follower: (camera, modifiers) => new PathFollower(camera, path, { framedFor, modifiers }),
    sequence: (camera, modifiers) => new Sequence(camera, [{ path, duration: 5 }], { framedFor, modifiers }),
    "sequence's shot": (camera, modifiers) => new Sequence(camera, [{ path, duration: 5, modifiers }], { framedFor }),
    'sequence with a framed shot': (camera, modifiers) =>
      new Sequence(camera, [{ path, duration: 5, framedFor }], { modifiers }),
    director: (camera, modifiers) => {
      const director = new Director(camera, { framedFor, modifiers });
      director.play(camera.clone());
      return director;
    },
  };

  test.each(Object.keys(CARRIERS))('a %s frames through the widened lens', (name) => {
    const [camera, subject] = [makeCamera(0, 0, 6, 0.5), block(3, 1, 1)];
    CARRIERS[name](camera, [new Framing(subject, { screen: [0.4, -0.3], fit: 'dolly' })]).update(1 / 60);
    const { x, y } = onScreen(camera, subject.position);
    expect(Math.hypot(x - 0.4, y + 0.3)).toBeLessThan(1e-6);
    expect(camera.position.z).toBe(6);
  });
});

describe('a fit that is off centre', () => {
  function fitted(options, range = 4) {
    const [camera, subject] = [makeCamera(0, 0, range), block(3, 1, 1)];
    const director = new Director(camera, { modifiers: [new Framing(subject, options)] });
    director.play(camera.clone());
    for (let frame = 0; frame < 240; frame++) director.update(1 / 60);
    return { camera, cover: coverOf(camera, subject), centre: onScreen(camera, subject.position) };
  }

  test.each(['dolly', 'zoom'])('%s puts the subject in the room that a one-sided padding leaves', (fit) => {
    for (const left of [0.3, 0.499, 0.5, 0.6]) {
      const { cover } = fitted({ fit, padding: { left } }, 6);
      expect(cover.left).toBeGreaterThan(2 * left - 1 - 1e-3);
      expect(cover.right).toBeLessThan(0.901);
    }
  });

  test.each(['dolly', 'zoom'])("%s has no step as the padding comes to cover the subject's place", (fit) => {
    const sizes = [0.49, 0.499, 0.5, 0.51].map(
      (left) => fitted({ fit, screen: [0, 0], padding: { left } }).cover.reach,
    );
    expect(Math.min(...sizes)).toBeGreaterThan(0.05);
    expect(Math.max(...sizes) / Math.min(...sizes)).toBeLessThan(1.1);
  });

  test.each([4, 5, 6, 8])('a zoom from %i away gives up a little of the place, and does not run away', (range) => {
    const { camera, cover, centre } = fitted({ fit: 'zoom', screen: [0.6, 0] }, range);
    expect(cover.right).toBeLessThan(0.901);
    expect(camera.fov).toBeLessThan(100);
    expect(centre.x).toBeGreaterThan(0.35);
  });
});

test.each(['sequence', 'director'])("a %s's blend keeps what the shots' own framings aim at", (name) => {
  const [camera, hero] = [makeCamera(), block(1, 1, 1, 1, 0, 0)];
  const shots = [
    [4, 1, 0],
    [-10, 4, 17],
  ].map((position) => ({ path: [position, position], duration: 4, modifiers: [new Framing(hero)] }));
  const seen = [];
  const modifiers = [{ apply: ({ lookAt }) => seen.push(lookAt?.distanceTo(hero.position)) }];
  const player =
    name === 'sequence'
      ? new Sequence(camera, [shots[0], { ...shots[1], blend: 4 }], { modifiers })
      : new Director(camera, { modifiers });
  if (name === 'director')
    for (const [i, { path, ...options }] of shots.entries())
      player.play(new PathFollower(makeCamera(), path, options), { blend: 4 * i });
  const misses = run(
    4,
    60,
    () => {},
    (delta) => player.update(delta),
    () => onScreen(camera, hero.position).setZ(0).length(),
  );
  expect(greatest(misses)).toBeLessThan(0.01);
  expect(seen.every((miss) => miss < 1e-9)).toBe(true);
});

describe('a zoom that fits a subject off centre', () => {
  function grow(hertz, options) {
    const [camera, subject] = [makeCamera(0, 0, 10), block(2, 2, 2)];
    const framing = new Framing(subject, { fit: 'zoom', screen: [0.5, 0], ...options });
    const director = new Director(camera, { modifiers: [framing] });
    director.play(camera.clone());
    const move = (time) => {
      subject.scale.setScalar(1 + Math.min(time, 3));
      subject.position.x = Math.min(time, 3);
    };
    const views = run(
      8,
      hertz,
      move,
      (delta) => director.update(delta),
      () => camera.clone(),
    );
    return { camera, subject, framing, director, at: (time) => views[time * hertz - 1] };
  }

  test.each([0, 0.2])('is the same at 30 and 144 Hz, and comes to rest, with a dead zone of %f', (deadZone) => {
    const [slow, fast] = [30, 144].map((hertz) => grow(hertz, { deadZone }));
    for (const time of [1, 2, 3, 4]) {
      expect(slow.at(time).quaternion.angleTo(fast.at(time).quaternion)).toBeLessThan(DEGREE);
      expect(Math.abs(slow.at(time).fov - fast.at(time).fov)).toBeLessThan(1);
    }
    expect(fast.at(5).fov).toBeCloseTo(fast.at(8).fov, 1);
  });

  test('keeps all of it in view as a dolly takes over, and as it takes over again', () => {
    const { camera, subject, framing, director } = grow(60);
    for (const fit of ['dolly', 'zoom']) {
      framing.fit = fit;
      const reaches = run(
        2,
        60,
        () => {},
        (delta) => director.update(delta),
        () => coverOf(camera, subject).reach,
      );
      expect(greatest(reaches)).toBeLessThan(1);
    }
  });
});

test.each([0.46, 16 / 9])("a framing on a director's source goes by the real screen, of aspect %f", (aspect) => {
  const [camera, subject] = [makeCamera(0, 0, 6, aspect), block(5, 1, 1)];
  const modifiers = [new Framing(subject, { screen: [0.3, 0], fit: 'dolly' })];
  const director = new Director(camera);
  director.play(new PathFollower(makeCamera(0, 0, 6, 1), [[0, 0, 6]], { modifiers }));
  director.update(1 / 60);
  expect(onScreen(camera, subject.position).x).toBeCloseTo(0.3, 6);
  expect(coverOf(camera, subject).right).toBeCloseTo(0.9, 3);
});

test.each(['follower', 'director'])("controls that take over from a %s orbit a framing's subject", (name) => {
  const [camera, subject] = [makeCamera(), block(1, 1, 1, 2, 0, 0)];
  const controls = new OrbitControls(camera);
  const modifiers = [new Framing(subject)];
  const shot = (object, options) => new PathFollower(object, [[0, 2, 8]], { lookAt: [0, 0, -40], ...options });
  const player = name === 'follower' ? shot(camera, { modifiers }) : new Director(camera, { controls, modifiers });
  if (name === 'director') player.play(shot(makeCamera()));
  player.update(0.1);
  player.release(controls);
  player.update(1);
  expect(controls.target.distanceTo(subject.position)).toBeLessThan(1e-6);
});

test.each(['perspective', 'orthographic'])(
  'a %s flight round an obstacle keeps what both views look at well on the screen',
  (kind) => {
    const camera = kind === 'perspective' ? makeCamera() : flatCamera();
    const director = new Director(camera);
    const view = (position) => ({ position, lookAt: [0, 0, 0], zoom: 5 });
    const avoid = new Obstacles(block(6, 6, 6, 28, 30, 28));
    director.flyTo(view([0, 30, 40]), { duration: 0 });
    director.flyTo(view([40, 30, 0]), { duration: 2, avoid });
    const read = () => [onScreen(camera, new Vector3()).setZ(0).length(), avoid.getGap(camera.position)];
    const frames = run(
      2,
      60,
      () => {},
      (delta) => director.update(delta),
      read,
    );
    expect(greatest(frames.map(([miss]) => miss))).toBeLessThan(0.75);
    expect(Math.min(...frames.map(([, gap]) => gap))).toBeGreaterThan(0);
  },
);

describe('an orthographic flight to something small', () => {
  function fly(camera, subject, view, again) {
    const director = new Director(camera);
    camera.lookAt(0, 0, 0);
    director.flyTo(view, { duration: 2 });
    const move = (_, frame) => frame === again && director.flyTo(view, { duration: 2 });
    return run(
      3,
      60,
      move,
      (delta) => director.update(delta),
      () => onScreen(camera, subject.position),
    );
  }

  test.each([10, 20, 40])('keeps it in view if it is asked for again after %i frames', (again) => {
    const [camera, subject] = [flatCamera(), block(0.5, 0.5, 0.5, 11, 0, -3)];
    camera.position.set(30, 30, 30);
    for (const from of [undefined, [-1, 0.5, -1]]) {
      const places = fly(camera.clone(), subject, { frame: subject, from }, again);
      expect(greatest(places.flatMap((place) => place.toArray().map(Math.abs)))).toBeLessThan(1);
    }
  });

  test('keeps it in view if it is behind a camera whose near plane is further back', () => {
    const [camera, subject] = [new OrthographicCamera(-16, 16, 9, -9, -100, 100), block(0.5, 0.5, 0.5, 12, 0, 0)];
    camera.position.set(1, 1, 1);
    const places = fly(camera, subject, { frame: subject });
    expect(greatest(places.flatMap((place) => place.toArray().map(Math.abs)))).toBeLessThan(1);
    expect(camera.getWorldDirection(new Vector3()).angleTo(new Vector3(-1, -1, -1))).toBeLessThan(1e-6);
  });
});

test.each(['follower', 'director'])(
  'a modifier that does not aim leaves the point that a %s hands over alone',
  (name) => {
    const views = [
      { position: [0, 2, 10], lookAt: [0, 0, 0] },
      { position: [4, 2, 10], lookAt: [30, 0, -30] },
    ];
    const [plain, modified] = [undefined, [{ apply() {} }]].map((modifiers) => {
      const camera = makeCamera();
      const controls = new OrbitControls(camera);
      const player =
        name === 'follower'
          ? new PathFollower(camera, views, { modifiers })
          : new Director(camera, { controls, modifiers });
      if (name === 'director') player.play(new PathFollower(makeCamera(), views, { modifiers }));
      for (let frame = 0; frame < 40; frame++) player.update(0.1);
      player.release(controls);
      player.update(1);
      return controls.target;
    });
    expect(modified.distanceTo(plain)).toBeLessThan(1e-6);
  },
);

test.each(['dolly', 'zoom'])('a %s keeps in view a subject whose place is right by the edge', (fit) => {
  for (const camera of [makeCamera(), flatCamera()]) {
    const subject = block(6, 6, 1);
    const modifiers = [new Framing(subject, { fit, screen: [0.9, -0.85] })];
    new PathFollower(camera, [{ position: [0, 0, 40], lookAt: [0, 0, 0] }], { modifiers });
    expect(coverOf(camera, subject).reach).toBeLessThan(0.95);
  }
});

test('a stand-in is framed for its own screen again once no director updates it', () => {
  const [standIn, subject] = [makeCamera(0, 0, 6, 0.5), block(5, 1, 1)];
  const follower = new PathFollower(standIn, [[0, 0, 6]], { modifiers: [new Framing(subject, { fit: 'dolly' })] });
  const director = new Director(makeCamera());
  director.play(follower);
  director.update(0.1);
  director.release();
  follower.seek(0);
  expect(coverOf(standIn, subject).reach).toBeCloseTo(0.9, 3);
});

test('an orthographic camera on a hidden canvas is fitted without an error', () => {
  const camera = new OrthographicCamera(0, 0, 0, 0);
  const modifiers = [new Framing(block(5, 1, 1), { fit: 'zoom', screen: [0.3, 0] })];
  new PathFollower(camera, [[0, 0, 6]], { modifiers }).update(0.1);
  expect(Number.isFinite(camera.position.length() + camera.zoom)).toBe(true);
});

test('an object with no lens goes to a view that has a zoom as to one that has none', () => {
  const first = { position: [0, 3, 9], lookAt: [0, 0, 0] };
  const [plain, zoomed] = [undefined, 4].map((zoom) => {
    const last = { position: [8, 3, 2], lookAt: [1, 0, 0], zoom };
    const director = new Director(new Group());
    director.flyTo(first, { duration: 0 });
    director.flyTo(last, { duration: 2 });
    director.update(0.5);
    const shots = [first, last].map((view, i) => ({ path: [view], duration: 2, blend: 2 * i }));
    return [director.camera.position, new Sequence(new Group(), shots).seek(0.5).object.position];
  });
  for (const i of [0, 1]) expect(zoomed[i].distanceTo(plain[i])).toBeLessThan(1e-9);
});
