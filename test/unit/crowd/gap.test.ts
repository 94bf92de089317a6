import { Matrix4, Vector3 } from 'three';
import { PathInstances, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { play } from '../../support/follow.js';
import { alongX, betweenNeighbours, greatest, least, ring, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { instanced, MESHES, poseOf } from './meshes.js';

const circle = (radius) =>
  new WaypointPath(
    ring(48, (c, s) => [radius * c, 0, radius * s]),
    { closed: true },
  );

/** A crowd with a gap of 6, whose cars are given as [distance, speed, offset]. */
function crowdOf(cars, options = {}, path = alongX(0, 5000), makeMesh = instanced) {
  const crowd = new PathInstances(makeMesh(cars.length, cars.length + 30), path, { gap: 6, ...options });
  cars.forEach(([distance, speed, offset = 0], i) => {
    crowd.distances[i] = distance;
    crowd.speeds[i] = speed;
    crowd.offsets[i] = offset;
  });
  return crowd;
}

/** Plays a crowd of one lane whose front is first. Gives the least spacing, and the greatest change of speed a second. */
function watch(crowd, seconds, hertz = 60) {
  const frames = [crowd.distances.slice(0, crowd.mesh.count)];
  play(crowd, seconds, hertz, () => frames.push(crowd.distances.slice(0, crowd.mesh.count)));
  const rates = (rows) => betweenNeighbours(rows, (a, b) => a.map((value, i) => (b[i] - value) * hertz));
  return {
    spacing: least(frames.flatMap((row) => betweenNeighbours([...row], (a, b) => a - b))),
    acceleration: greatest(rates(rates(frames)).flatMap((row) => [...row].map(Math.abs))),
  };
}

test.each([30, 60, 240])('a fast car slows smoothly behind a slow one, at %d Hz', (hertz) => {
  const crowd = crowdOf([
    [30, 10],
    [0, 15],
  ]);
  const { spacing, acceleration } = watch(crowd, 20, hertz);
  expect(spacing).toBeGreaterThanOrEqual(6);
  expect(acceleration).toBeLessThan(3);
  expect(crowd.distances[0]).toBeCloseTo(230, 6);
  expect(crowd.distances[1]).toBeCloseTo(223.9, 1);
  expect([...crowd.speeds]).toEqual([10, 15]);
  expect(crowd.currentSpeeds[1]).toBeCloseTo(10, 3);
});

test('a queue stops and starts smoothly', () => {
  const crowd = crowdOf(Array.from({ length: 12 }, (_, i) => [200 - 9 * i, i ? 14 : 10]));
  play(crowd, 3);
  for (const speed of [0, 12]) {
    crowd.speeds[0] = speed;
    const before = crowd.currentSpeeds[0];
    crowd.update(1 / 60);
    expect(Math.abs(crowd.currentSpeeds[0] - before)).toBeLessThan(0.11);
    const { spacing, acceleration } = watch(crowd, 15);
    expect(spacing).toBeGreaterThanOrEqual(6);
    expect(acceleration).toBeLessThan(7.01);
    expect([...crowd.currentSpeeds]).toEqual(Array(12).fill(expect.closeTo(speed, 1)));
    expect(crowd.distances[0] - crowd.distances[11]).toBeLessThan(11 * 6.3);
  }
});

test('cars with room move exactly as they do with no gap', () => {
  const [free, kept] = [0, 6].map(
    (gap) => new PathInstances(instanced(80), circle(50), { gap, speed: 20, lanes: [-2, 2] }),
  );
  for (const crowd of [free, kept]) play(crowd, 5);
  expect(kept.distances).toEqual(free.distances);
});

test.each([
  ['in the next lane', [50, 1, 1.75], [0, 15, -1.75], { lanes: [-1.75, 1.75] }, true],
  ['at another offset, with no lanes given', [50, 1, 1.75], [0, 15, -1.75], {}, true],
  ['that comes the other way', [50, -1], [0, 15], {}, true],
  ['a little off the same lane', [50, 1, 1.2], [0, 15, 2.1], { lanes: [-1.75, 1.75] }, false],
  ['a little off the only lane', [50, 1, 0.3], [0, 15, -0.3], {}, false],
])('a car %s can be passed: %j', (_, slow, fast, options, passes) => {
  const crowd = crowdOf([slow, fast], options);
  play(crowd, 10);
  expect(crowd.distances[1] > crowd.distances[0]).toBe(passes);
});

describe.each([
  ['a circle', circle(30)],
  [
    'a square',
    new WaypointPath(
      ring(4, (c, s) => [45 * c, 0, 45 * s]),
      { closed: true, tension: 1 },
    ),
  ],
])('round %s', (_, path) => {
  const options = { lanes: [-5, 0, 5], turnSpeed: Infinity };
  const MARKS = 8000;
  /** For each lane, its length up to evenly spaced distances, measured on a dense crowd. */
  const mileages = options.lanes.map((offset) => {
    const marks = new PathInstances(instanced(MARKS + 1), path, options);
    marks.distances.set(sweep(path.length, MARKS, (distance) => distance));
    marks.offsets.fill(offset);
    marks.update(0);
    const places = sweep(MARKS, MARKS, (i) => poseOf(marks.mesh, i).position);
    let sum = 0;
    return [
      0,
      ...betweenNeighbours(places, (a, b) => {
        sum += a.distanceTo(b);
        return sum;
      }),
    ];
  });

  test.each([1 / 60, 0.4, 7, -0.05])('no two cars of a lane come within the gap, in steps of up to %d s', (longest) => {
    const { between } = seeded(4);
    const crowd = new PathInstances(instanced(60), path, { ...options, gap: 6 });
    const lanes = [0, 1, 2].map((lane) => Array.from({ length: 20 }, (_, i) => 3 * i + lane));
    const ask = (i) => {
      crowd.speeds[i] = (i % 3 ? 1 : -1) * Math.max(between(-1, 25), 0);
    };
    for (let i = 0; i < 60; i++) ask(i);
    for (const i of lanes[0]) crowd.speeds[i] ||= -1;
    const spacings = [];
    let travelled = 0;
    for (let step = 0; step < 500; step++) {
      crowd.update(between(0.5, 1) * longest);
      ask(step % 60);
      travelled += Math.abs(crowd.currentSpeeds[1]);
      for (const lane of lanes) {
        const order = lane.toSorted((a, b) => crowd.distances[a] - crowd.distances[b]);
        const first = order.indexOf(lane[0]);
        expect([...order.slice(first), ...order.slice(0, first)].join()).toBe(lane.join());
        const mileage = mileages[lane[0]];
        const marks = order.map((i) => mileage[Math.round((MARKS * crowd.distances[i]) / path.length)]);
        spacings.push(...betweenNeighbours([...marks, marks[0] + mileage[MARKS]], (a, b) => b - a));
      }
    }
    // The marks are about 0.03 apart.
    expect(least(spacings)).toBeGreaterThan(5.93);
    expect(least(spacings)).toBeLessThan(6.2);
    expect(travelled).toBeGreaterThan(100);
  });
});

test('on an open path that repeats, a car waits at the end for room at the start', () => {
  const crowd = crowdOf(
    [
      [2, 0],
      [50, 10],
    ],
    {},
    alongX(0, 100),
  );
  play(crowd, 10);
  expect(crowd.distances[1]).toBeCloseTo(95.9, 1);
});

test('a lane with too many cars shares out its length, and keeps moving', () => {
  const crowd = new PathInstances(instanced(50), circle(20), { gap: 6, speed: 0 });
  play(crowd, 1);
  crowd.speed = 5;
  play(crowd, 20);
  expect(least([...crowd.currentSpeeds])).toBeCloseTo(5, 1);
  const spacings = betweenNeighbours(
    [...crowd.distances].sort((a, b) => a - b),
    (a, b) => b - a,
  );
  expect(least(spacings)).toBeGreaterThan((0.99 * crowd.path.length) / 50);
});

test('a car that is cut in on drops back to the gap, without stopping', () => {
  const crowd = crowdOf(
    [
      [103, 10, 3.5],
      [100, 10],
    ],
    { lanes: [0, 3.5] },
  );
  play(crowd, 1);
  crowd.offsets[0] = 0;
  expect(watch(crowd, 10).acceleration).toBeLessThan(10.01);
  expect(crowd.distances[0] - crowd.distances[1]).toBeGreaterThan(6);
});

describe.each([
  [10, 15, 0],
  [40, 15, 0],
  [40, 10, 0],
  [40, -15, 20],
  [70, 15, 0],
  [85, 15, -10],
])('on a ring of %d cars, spawns at speed %d and offset %d', (count, speed, offset) => {
  test('all come on, clear of the others, and make nobody brake harder than it can', () => {
    for (let moment = 1; moment < 250; moment += 37) {
      const options = { gap: 6, speed: 15 * Math.sign(speed), lanes: [offset] };
      const crowd = new PathInstances(instanced(count, count + 5), circle(100), options);
      play(crowd, moment / 60);
      const spawns = Array.from({ length: 5 }, () => crowd.spawn({ speed }));
      const matrix = new Matrix4();
      const [spacings, losses] = [[], []];
      let seen = new Map();
      play(crowd, count > 40 ? 30 : 8, 60, () => {
        const before = seen;
        const places = [];
        seen = new Map();
        for (let i = 0; i < count + 5; i++) {
          crowd.mesh.getMatrixAt(i, matrix);
          if (matrix.determinant() === 0) continue;
          seen.set(i, Math.abs(crowd.currentSpeeds[i]));
          places[i] = new Vector3().setFromMatrixPosition(matrix);
        }
        losses.push(greatest([...seen].map(([i, now]) => (before.get(i) ?? now) - now)));
        for (const i of spawns.filter((spawn) => seen.has(spawn)))
          spacings.push(least(places.filter((_, j) => j !== i).map((place) => place.distanceTo(places[i]))));
      });
      expect(seen.size).toBe(count + 5);
      // A chord is a little shorter than the lane.
      expect(least(spacings)).toBeGreaterThan(5.99);
      expect(60 * greatest(losses)).toBeLessThan(15.01);
    }
  });
});

test('a spawn that a ring has no room for holds nobody up', () => {
  const crowd = new PathInstances(instanced(103, 104), circle(100), { gap: 6, speed: 15 });
  crowd.spawn();
  play(crowd, 10);
  expect(least([...crowd.currentSpeeds.slice(0, 103)])).toBeGreaterThan(14);
});

describe.each(MESHES)('in a %s', (_, makeMesh) => {
  test('cars that are spawned at once wait unseen, and come on in turn at their own scale', () => {
    const crowd = crowdOf([], { speed: 10, loop: 'once' }, alongX(0, 60), makeMesh);
    const arrived = [];
    crowd.addEventListener('arrived', ({ index }) => arrived.push(index));
    const matrix = new Matrix4();
    const scaleOf = (i) => {
      crowd.mesh.getMatrixAt(i, matrix);
      return new Vector3().setFromMatrixScale(matrix).x;
    };
    for (let wave = 0; wave < 2; wave++) {
      const cars = Array.from({ length: 8 }, () => crowd.spawn());
      for (const i of cars) crowd.mesh.setMatrixAt(i, matrix.makeScale(2, 2, 2));
      play(crowd, 12, 60, () => {
        crowd.update(0);
        const seen = cars.filter((i) => scaleOf(i) > 0);
        const distances = seen.map((i) => crowd.distances[i]).sort((a, b) => a - b);
        expect(least(betweenNeighbours(distances, (a, b) => b - a))).toBeGreaterThanOrEqual(6);
        for (const i of seen) expect(scaleOf(i)).toBeCloseTo(2, 5);
      });
      expect(arrived.splice(0)).toEqual(cars);
    }
  });

  test('a car drives on once the one that blocked it is removed', () => {
    const crowd = crowdOf(
      [
        [40, 0],
        [0, 10],
      ],
      {},
      undefined,
      makeMesh,
    );
    play(crowd, 8);
    expect(crowd.currentSpeeds[1]).toBeCloseTo(0, 6);
    crowd.remove(0);
    play(crowd, 3);
    expect(crowd.currentSpeeds[1]).toBe(10);
  });
});

test('the gap can be set and cleared at any time, and a bad one is refused', () => {
  const crowd = crowdOf(
    [
      [40, 0],
      [0, 10],
    ],
    { gap: null },
  );
  play(crowd, 1);
  crowd.gap = 10;
  play(crowd, 8);
  expect(crowd.distances[1]).toBeCloseTo(29.8, 2);
  expect(() => crowd.set({ gap: -1 })).toThrow('gap is -1');
  crowd.gap = 0;
  play(crowd, 2);
  expect(crowd.distances[1]).toBeCloseTo(49.8, 2);
});
