import { MathUtils, OrthographicCamera, Vector3 } from 'three';
import { Chase, Framing, PathFollower } from 'three-path-follower';
import { expect, test } from 'vitest';
import { DEGREE } from '../../support/geometry.js';
import { greatest, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, makeCamera, onScreen, run } from './stage.js';

const changesOf = (values) => values.slice(1).map((value, i) => value - values[i]);
/** The time that a physics engine has reached, if it takes some steps a second. */
const steppedTime = (time, steps) => Math.floor(steps * time + 1e-9) / steps;

const RIGS = [
  (camera, car, modifiers) => new Chase(camera, car, { offset: [0, 2, -8], modifiers }),
  (camera, car, modifiers) => new Chase(camera, car, { offset: [0, 2, -8], behind: false, modifiers }),
  (camera, _, modifiers) => new PathFollower(camera, [[20, 2, 12]], { modifiers }),
  (camera, _, modifiers, speed) => {
    const rail = [
      [0, 2, 12],
      [6.5 * speed, 2, 14],
    ];
    return new PathFollower(camera, rail, { duration: 6, modifiers });
  },
];

/** The greatest angle between the views at 30, 60 and 144 Hz of a car that sets off, weaves and brakes. */
function spreadOfViews(seed, { steps, size, fit }) {
  const { between } = seeded(seed);
  const options = { screen: [between(-0.4, 0.4), between(-0.4, 0.4)], deadZone: seed % 3 ? between(0, 0.35) : 0, fit };
  const [speed, sway, stop] = [between(2, 15), between(0, 3), between(2, 8)];
  const [first, ...others] = [60, 30, 144].map((hertz) => {
    const [camera, car] = [makeCamera(), block(size / 2, size / 2, size)];
    const drive = (now) => {
      const time = (2 / 3) * stop * MathUtils.smoothstep(steps ? steppedTime(now, steps) : now, 0, stop);
      car.position.set(speed * time, 0, sway * Math.sin(time));
      car.rotation.y = Math.atan2(speed, sway * Math.cos(time));
    };
    drive(0);
    const mover = RIGS[seed % RIGS.length](camera, car, [new Framing(car, options)], speed);
    const read = () => camera.quaternion.clone();
    return run(6, hertz, drive, (delta) => mover.update(delta), read).filter((_, i) => (i + 1) % (hertz / 6) === 0);
  });
  const spreadAt = (view, i) =>
    Math.max(view.angleTo(others[0][i]), view.angleTo(others[1][i]), others[0][i].angleTo(others[1][i]));
  return greatest(first.map(spreadAt));
}

test.each([30, 50, 60, 120])('a car that moves in %i steps a second is framed alike at any frame rate', (steps) => {
  const spreads = sweep(23, 23, (seed) => spreadOfViews(Math.round(seed), { steps, size: 2 }));
  expect(greatest(spreads)).toBeLessThan(DEGREE);
});

test('a very wide zoom that is off centre is alike at any frame rate', () => {
  const spreads = sweep(47, 47, (seed) => spreadOfViews(Math.round(seed), { size: 10, fit: 'zoom' }));
  expect(greatest(spreads)).toBeLessThan(DEGREE);
});

test('a zoom widens with no leap for a subject that strays far from its place', () => {
  const [camera, lorry] = [makeCamera(), block(10, 5, 5)];
  const modifiers = [new Framing(lorry, { screen: [0.2, -0.14], deadZone: 0.28, fit: 'zoom' })];
  const follower = new PathFollower(camera, [[26, 2, 10]], { modifiers });
  const fovs = run(
    4,
    144,
    (time) => lorry.position.setX(13 * time),
    (delta) => follower.update(delta),
    () => camera.fov,
  );
  expect(greatest(changesOf(changesOf(fovs)).map(Math.abs))).toBeLessThan(1);
});

test.each([30, 60])('a car with %i steps a second is steady on a display of that rate, with uneven frames', (rate) => {
  const { between } = seeded(rate);
  const [camera, car] = [makeCamera(), block(1, 1, 1)];
  const follower = new PathFollower(camera, [[0, 0, 0]], { modifiers: [new Framing(car)] });
  let [time, sight, turnRate] = [0, new Vector3(), 0];
  const jolts = sweep(599, 599, (frame) => {
    // Each frame falls just before a step or just after it, so it holds none, one or two.
    const delta = (Math.round(frame) + 1) / rate + between(-5e-4, 5e-4) - time;
    time += delta;
    car.position.setFromCylindricalCoords(8, (rate / 80) * steppedTime(time, rate), 0);
    follower.update(delta);
    const [lastSight, lastRate] = [sight, turnRate];
    sight = camera.getWorldDirection(new Vector3());
    turnRate = sight.angleTo(lastSight) / delta;
    return Math.abs(turnRate - lastRate);
  });
  expect(greatest(jolts.slice(2 * rate))).toBeLessThan(4 * DEGREE);
});

test('a fit is steady on two runners that step at different rates', () => {
  const [camera, runners] = [makeCamera(), [block(1, 1, 1), block(1, 1, 1)]];
  const move = (time) => {
    runners[0].position.setX(6 * steppedTime(time, 20) - 6);
    runners[1].position.setX(6 * steppedTime(time, 30) + 6);
  };
  move(0);
  const chase = new Chase(camera, runners, { offset: [0, 2, -6], modifiers: [new Framing(runners, { fit: 'dolly' })] });
  const read = () => camera.position.z;
  const depths = run(8, 60, move, (delta) => chase.update(delta), read).slice(240);
  expect(60 * greatest(changesOf(changesOf(depths)).map(Math.abs))).toBeLessThan(0.5);
});

test('a zoom does not flicker behind a plane whose steps are a sixth of the range', () => {
  const [camera, plane] = [makeCamera(), block(10, 2, 8)];
  const modifiers = [new Framing(plane, { fit: 'zoom', screen: [0, -0.3] })];
  const chase = new Chase(camera, plane, { offset: [0, 2.5, -7.6], modifiers });
  const fly = (time) => plane.position.setZ(80 * steppedTime(time, 60));
  const fovs = run(
    6,
    144,
    fly,
    (delta) => chase.update(delta),
    () => camera.fov,
  );
  expect(greatest(changesOf(fovs.slice(432)).map(Math.abs))).toBeLessThan(0.1);
});

test('with no damping, a view does not swing past a stepped car that hits a wall', () => {
  const [camera, car] = [makeCamera(), block(1, 1, 1)];
  const follower = new PathFollower(camera, [[20, 0, 8]], { modifiers: [new Framing(car, { damping: 0 })] });
  const drive = (time) => car.position.setX(10 * Math.min(steppedTime(time, 30), 2));
  const read = () => camera.getWorldDirection(new Vector3()).x;
  expect(greatest(run(3, 144, drive, (delta) => follower.update(delta), read))).toBeLessThan(1e-9);
});

test.each(sweep(19, 19, Math.round))('an orthographic chase with a dead zone comes to rest (seed %i)', (seed) => {
  const { point } = seeded(seed);
  const [camera, hero, way] = [new OrthographicCamera(-8, 8, 4.5, -4.5, 0.1, 100), block(1, 1, 1), point(6).setY(0)];
  const chase = new Chase(camera, hero, { offset: [0, 2, -6], modifiers: [new Framing(hero, { deadZone: 0.2 })] });
  const walk = (time) => hero.position.copy(way).multiplyScalar(Math.min(time, 2));
  run(12, 60, walk, (delta) => chase.update(delta));
  expect(chase.update(1 / 60)).toBe(false);
});

test.each([
  ['swings', (time) => 5 * Math.sin(2 * time)],
  ['bounces', (time) => 8 * (time % 1) * (1 - (time % 1))],
  ['starts and stops', (time) => 6 * (0.3 * Math.floor(2 * time) + Math.min(time % 0.5, 0.3))],
])('a subject that %s is not taken to move in steps, though the frames are uneven', (_, placeAt) => {
  const { between } = seeded(3);
  const [camera, ball] = [makeCamera(), block(1, 1, 1)];
  const chase = new Chase(camera, ball, { offset: [0, 2, -8], damping: 0 });
  for (let time = 0; time < 20; ) {
    const delta = between(0.8, 1.2) / 60;
    time += delta;
    ball.position.setX(placeAt(time));
    chase.update(delta);
    expect(camera.position.x).toBeCloseTo(ball.position.x, 9);
  }
});

test('a car that stops dead in mid-step leaves a dead zone where smooth motion does', () => {
  const [smooth, stepped] = [Infinity, 30].map((steps) => {
    const [camera, car] = [makeCamera(), block(1, 1, 1)];
    const follower = new PathFollower(camera, [[20, 0, 8]], { modifiers: [new Framing(car, { deadZone: 0.3 })] });
    const drive = (time) => car.position.setX(10 * Math.min(steps < Infinity ? steppedTime(time, steps) : time, 2));
    run(5, 144, drive, (delta) => follower.update(delta));
    return camera.quaternion;
  });
  expect(smooth.angleTo(stepped)).toBeLessThan(0.5 * DEGREE);
});

test('a chase down a straight road does not drift across its dead zone', () => {
  const [camera, car] = [makeCamera(), block(1, 1, 2, 0.2)];
  const chase = new Chase(camera, car, { offset: [0, 0, -8], modifiers: [new Framing(car, { deadZone: 0.4 })] });
  const drive = (time) => car.position.set(0, 0, 12 * time);
  const read = () => Math.abs(onScreen(camera, car.position).x);
  expect(greatest(run(8, 60, drive, (delta) => chase.update(delta), read))).toBeLessThan(0.05);
});
