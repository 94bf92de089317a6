import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { Framing } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { DEGREE, turnBetween } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';
import { film, gapBetween, viewOn } from './stage.js';

const SEEDS = Array.from({ length: Number(process.env.RUNS ?? 20) }, (_, seed) => seed);

/** A subject that crosses the ground in a straight line, and a way to place cameras about it. */
function crossing(seed) {
  const { between } = seeded(seed);
  const place = (height, reach) => [between(-reach, reach), height, between(-reach, reach)];
  const [subject, from, to] = [new Object3D(), place(0, 10), place(0, 10)];
  const animate = (time) => subject.position.fromArray(from.map((part, i) => part + ((to[i] - part) * time) / 6));
  animate(0);
  return { subject, animate, place };
}

/** The largest turn in one frame, in degrees, as the program moves the scene and plays the sequence. */
function largestTurn(sequence, animate, rate) {
  const last = sequence.object.quaternion.clone();
  let largest = 0;
  for (let frame = 1; frame <= sequence.duration * rate; frame++) {
    animate(frame / rate);
    sequence.update(1 / rate);
    largest = Math.max(largest, turnBetween(last, sequence.object.quaternion));
    last.copy(sequence.object.quaternion);
  }
  return largest / DEGREE;
}

/** A quick turn shrinks with the frame, and a jump does not. */
function expectNoJump(make, animate) {
  const [coarse, fine] = [100, 1000].map((rate) => {
    animate(0);
    return largestTurn(make(), animate, rate);
  });
  expect(fine).toBeLessThan(coarse / 2);
}

describe.each([true, false])('with animate: %s', (isAnimated) => {
  test.each(SEEDS)('a view down at a moving subject has no jump, seed %i', (seed) => {
    const { subject, animate, place } = crossing(seed);
    const shots = [{ path: [place(10, 7), place(10, 7)], duration: 6, lookAt: subject }];
    expectNoJump(() => film(shots, isAnimated ? { animate } : {}), animate);
  });

  test('a blend keeps to its side as the subject passes between the cameras', () => {
    const hero = new Object3D();
    const animate = (time) => hero.position.set(-12 + 3.6 * time, 0, 5 - 1.8 * time);
    const shot = (...path) => ({ path, duration: 4, lookAt: hero });
    const shots = [shot([9, 3, -11], [6.5, 3, -10]), { ...shot([-2, 3, 2], [-2.5, 3, -1]), blend: 1 }];
    expectNoJump(() => film(shots, isAnimated ? { animate } : {}), animate);
  });
});

test.each(SEEDS)('with animate, a view down at a moving subject is the same played or sought, seed %i', (seed) => {
  const { subject, animate, place } = crossing(seed);
  const shots = [{ path: [place(10, 7), place(10, 7)], duration: 6, lookAt: subject }];
  const [played, sought] = [0, 1].map(() => film(shots, { animate }, new PerspectiveCamera()));
  const views = Array.from({ length: 96 }, () => (played.update(1 / 16) ? viewOn(played) : []));
  for (let i = 0; i < 96; i++) {
    const frame = (37 * i) % 96;
    expect(gapBetween(viewOn(sought.seek((frame + 1) / 16)), views[frame])).toBeLessThan(1e-9);
  }
});

test('the point that is looked at has no step as the first of three shots on the screen ends', () => {
  const path = [
    [0, 2, 9],
    [4, 2, 9],
  ];
  const points = [];
  const shots = [
    { path, duration: 3, lookAt: [0, 1, 0] },
    { path, duration: 4, blend: 2 },
    { path, duration: 4, blend: 3.5, lookAt: [20, 1, 0] },
  ];
  const sequence = film(shots, { modifiers: [{ apply: ({ lookAt }) => points.push(lookAt.x) }] });
  for (let frame = 0; frame < 400; frame++) sequence.update(0.01);
  expect([points[0], points.at(-1)]).toEqual([0, 20]);
  expect(Math.max(...points.slice(1).map((x, i) => Math.abs(x - points[i])))).toBeLessThan(0.5);
});

test("what a shot's modifier does to a value held from another shot does not build up", () => {
  const path = [0, 4].map((x) => ({ position: [x, 2, 9], lookAt: [0, 0, 0] }));
  const sequence = film([
    { path: path.map((view) => ({ ...view, values: { glow: 2 } })), duration: 1 },
    { path, duration: 2, modifiers: [{ apply: ({ values }) => values.glow++ }] },
  ]);
  for (let frame = 0; frame < 120; frame++) sequence.update(1 / 60);
  expect(sequence.values.glow).toBe(3);
  expect(sequence.getPoseAt(2).values.glow).toBe(2);
});

test.each(SEEDS)('a blend of shots that their own framings aim is the same played and sought (seed %i)', (seed) => {
  const { subject, animate, place } = crossing(seed);
  const shots = [20, 55].map((fov, i) => ({
    path: [0, 1].map(() => ({ position: place(1, 25), fov })),
    duration: 4,
    blend: 2 * i,
    modifiers: [new Framing(subject, { damping: 0, screen: [0.3 - 0.6 * i, 0] })],
  }));
  const sequence = film(shots, { animate });
  const played = Array.from({ length: 150 }, () => {
    sequence.update(1 / 30);
    return { time: sequence.time, view: viewOn(sequence) };
  });
  for (const { time, view } of played.reverse())
    expect(gapBetween(viewOn(sequence.seek(time)), view)).toBeLessThan(1e-6);
});

test('a blend keeps a framed subject that was loaded after the sequence was made', () => {
  const ref = { current: null };
  const shots = [
    [4, 1, 0],
    [-10, 4, 17],
  ].map((position, i) => ({ path: [position], duration: 4, blend: 2 * i, modifiers: [new Framing(ref)] }));
  const sequence = film(shots);
  sequence.update(0.5);
  ref.current = new Object3D();
  for (let frame = 0; frame < 300; frame++) {
    sequence.update(1 / 60);
    const { position, quaternion } = sequence.object;
    expect(new Vector3(0, 0, 1).applyQuaternion(quaternion).angleTo(position)).toBeLessThan(DEGREE);
  }
});
