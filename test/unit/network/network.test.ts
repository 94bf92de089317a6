import { readFileSync } from 'node:fs';
import { Object3D, Vector3 } from 'three';
import { PathFollower, PathNetwork } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { play } from '../../support/follow.js';
import { axisOf, DEGREE, expectPoint, expectRotation, turnBetween } from '../../support/geometry.js';
import { greatest, least, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const at = (name, x, z, fields = {}) => ({ name, position: [x, 0, z], ...fields });
const namesOf = (path) => path.waypoints.flatMap(({ name }) => name ?? []);
const distanceTo = (path, name) => path.getWaypointDistance(path.waypoints.findIndex((point) => point.name === name));
const FORK = at('fork', 0, 100);
const TRUNK = [at('yard', 0, 0), [8, 1, 50], FORK];
const MAIN = [FORK, [-6, 0, 150], at('north', 0, 200)];
const BRANCH = [FORK, [20, 2, 145], at('east', 70, 180)];
const LINES = [[...TRUNK, ...MAIN.slice(1)], BRANCH];

/** The sharpest corner at any waypoint of a route, in degrees. */
const cornerOf = (path) =>
  greatest(
    path.waypoints.map((_, index) => {
      const distance = path.getWaypointDistance(index);
      return path.getTangentAtDistance(distance - 1e-7).angleTo(path.getTangentAtDistance(distance + 1e-7)) / DEGREE;
    }),
  );

describe('maxTurn', () => {
  const maxTurn = 30 * DEGREE;

  test('refuses to turn back at a fork, which a route otherwise does', () => {
    const network = new PathNetwork(LINES);
    expect(cornerOf(network.route('north', 'east'))).toBeCloseTo(180, 2);
    expect(() => network.route('north', 'east', { maxTurn })).toThrow(/no way from "north" to "east" with a maxTurn/);
    expect(namesOf(network.route('east', 'yard', { maxTurn: 0 }))).toEqual(['east', 'fork', 'yard']);
  });

  test('goes round a turning loop and through the fork again, so that a train stays stretched out', () => {
    const loop = [TRUNK[0], [-12, 0, -50], [-30, 0, -90], at('loop', 0, -120), [30, 0, -90], [12, 0, -50], TRUNK[0]];
    const network = new PathNetwork([...LINES, loop]);
    const route = network.route('north', 'east', { maxTurn });
    expect(namesOf(route)).toEqual(['north', 'fork', 'yard', 'loop', 'yard', 'fork', 'east']);
    const [engine, car] = [new Object3D(), new Object3D()];
    const train = new PathFollower(engine, route, { duration: 10 });
    train.addTrailer(car, 9);
    for (let frame = 0; frame < 590; frame++) {
      train.update(1 / 60);
      expect(engine.position.distanceTo(car.position)).toBeGreaterThan(8.5);
    }
    expect(() => network.route('north', 'east', { maxTurn, avoid: ['loop'] })).toThrow(/no way/);
  });

  test('sees a turn across two names at one place', () => {
    const network = new PathNetwork([
      [at('a', 0, 0), at('b', 10, 0)],
      [at('b', 10, 0), at('c', 10, 0)],
      [at('c', 10, 0), at('d', 10, 10)],
    ]);
    expect(network.route('a', 'd', { maxTurn: 90 * DEGREE }).length).toBeCloseTo(20, 6);
    expect(() => network.route('a', 'd', { maxTurn })).toThrow(/no way/);
  });

  test.each([30, -1, Number.NaN, '1'])('of %s is refused', (bad) => {
    expect(() => new PathNetwork(LINES).route('yard', 'east', { maxTurn: bad })).toThrow(/^maxTurn is/);
  });
});

describe('routes', () => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'are as short as trying every way finds, and lie on the paths: seed %d',
    (seed) => {
      const { unit, point } = seeded(seed);
      const pick = (count) => Math.floor(unit() * count);
      const junctions = [...'abcdefgh'].map((name) => ({ name, position: point(100) }));
      const lists = Array.from({ length: 5 }, () =>
        Array.from({ length: 2 + pick(3) }, () => [junctions[pick(8)], point(100)])
          .flat()
          .slice(0, -1),
      );
      const oneWay = lists.map(() => unit() < 0.4);
      const network = new PathNetwork(lists, {
        oneWay,
        ...[{}, { natural: true }, { tension: 1 }, { clampHeight: true }][seed % 4],
      });
      const links = network.paths.flatMap((path, list) =>
        lists[list].flatMap(({ name }, i) => {
          if (!name || i === 0) return [];
          const length = path.getWaypointDistance(i) - path.getWaypointDistance(i - 2);
          const from = lists[list][i - 2].name;
          return [[from, name, length], ...(oneWay[list] ? [] : [[name, from, length]])];
        }),
      );
      const shortest = (from, to, barred) =>
        from === to
          ? 0
          : least(
              links
                .filter(([start, end]) => start === from && !barred.includes(end))
                .map(([, end, length]) => length + shortest(end, to, [...barred, from, end])),
            );
      const names = [...new Set(network.paths.flatMap(namesOf))];
      let found = 0;
      for (const from of names)
        for (const to of names) {
          const avoid = unit() < 0.5 ? [names[pick(names.length)]] : [];
          const length = shortest(from, to, avoid);
          if (length === Infinity) {
            expect(() => network.route(from, to, { avoid })).toThrow(`no way from "${from}" to "${to}"`);
            continue;
          }
          const route = network.route(from, to, { avoid });
          expect(Math.abs(route.length - length)).toBeLessThanOrEqual(2e-6 * length);
          expect([namesOf(route)[0], namesOf(route).at(-1)]).toEqual([from, to]);
          const gaps = sweep(1, 5, (u) => least(network.paths.map((path) => path.getNearest(route.getPointAt(u)).gap)));
          expect(greatest(gaps)).toBeLessThan(1e-6);
          found++;
        }
      expect(found).toBeGreaterThan(2 * names.length);
    },
  );

  test('that share a trunk lie on one another there, frames too', () => {
    const network = new PathNetwork([TRUNK, MAIN, [FORK, at('bend', 20, 145, { roll: 0.3 }), at('east', 70, 180)]]);
    const [north, east] = ['north', 'east'].map((goal) => network.route('yard', goal));
    for (const distance of sweep(distanceTo(north, 'fork'), 40, (distance) => distance)) {
      expectPoint(east.getPointAtDistance(distance), north.getPointAtDistance(distance), 1e-12);
      expectRotation(east.getFrameAtDistance(distance), north.getFrameAtDistance(distance), 1e-9);
    }
  });

  test('keep pace, holds, cuts and banking, either way', () => {
    const network = new PathNetwork([
      [at('a', 0, 0, { time: 50, hold: 1 }), at('b', 0, 10, { time: 54, roll: 0.2 })],
      [at('b', 0, 10, { speed: 5, hold: 2 }), at('c', 0, 20), at('d', 9, 50, { cut: true }), at('e', 9, 55)],
    ]);
    const [out, back] = [network.route('a', 'e'), network.route('e', 'a')];
    for (const route of [out, back]) {
      expect(route.length).toBeCloseTo(25, 9);
      const { duration } = new PathFollower(new Object3D(), route, { acceleration: Infinity });
      expect(duration).toBeCloseTo(1 + 3 + 2 + 2 + 1, 6);
    }
    expectPoint(axisOf(back.getFrameAtDistance(20), 0, 1, 0), axisOf(out.getFrameAtDistance(5), 0, 1, 0));
  });

  test('heed edits of the paths, and a change of direction', () => {
    const network = new PathNetwork([
      [at('a', 0, 0), at('left', 5, 10), at('b', 0, 20)],
      [at('a', 0, 0), at('right', -9, 10), at('b', 0, 20)],
    ]);
    expect(namesOf(network.route('a', 'b'))).toContain('left');
    network.paths[0].setWaypoint(1, [30, 0, 10]);
    expect(namesOf(network.route('b', 'a'))).toContain('right');
    network.oneWay = [false, true];
    expect(namesOf(network.route('b', 'a'))).toContain('left');
    expect(() => network.route('b', 'a', { avoid: new Set(['left']) })).toThrow('"b" to "a" that avoids "left"');
  });
});

describe('joins', () => {
  const reversed = (list) => [...list].reverse();

  test.each([
    ['a branch off a line', LINES, {}],
    ['the same on natural paths', [...LINES, [at('east', 70, 180), at('far', 130, 190)]], { natural: true }],
    ['three ends', [TRUNK, MAIN, BRANCH], {}],
    ['three ends, in any order and direction', [reversed(BRANCH), MAIN, reversed(TRUNK)], {}],
  ])('%s: every way through is smooth', (_, lists, options) => {
    const network = new PathNetwork(lists, options);
    for (const goal of ['north', 'east']) expect(cornerOf(network.route('yard', goal))).toBeLessThan(1e-4);
  });

  test.each([
    [59, 0],
    [61, 61],
  ])('a list that ends at %d° makes a corner of %d°', (angle, corner) => {
    const spur = [at('m', 0, 10), at('s', 9 * Math.sin(angle * DEGREE), 10 + 9 * Math.cos(angle * DEGREE))];
    const network = new PathNetwork([spur, [at('a', 0, 0), at('m', 0, 10), at('b', 0, 20)]]);
    expect(cornerOf(network.route('a', 's'))).toBeCloseTo(corner, 3);
    expectPoint(network.paths[1].getPointAt(0.25), [0, 0, 5], 1e-6);
  });

  test('a ring is closed, and a turning loop runs back onto its trunk', () => {
    const ring = [at('a', 0, 0), at('b', 9, 0), at('c', 9, 9), at('d', 0, 9), at('a', 0, 0)];
    const route = new PathNetwork([ring], { oneWay: true }).route('d', 'c');
    expect([namesOf(route), cornerOf(route)]).toEqual([[...'dabc'], expect.closeTo(0, 4)]);
    const loop = [FORK, at('in', 12, 140), [0, 0, 160], at('out', -12, 140), FORK];
    const network = new PathNetwork([TRUNK, loop], { oneWay: [false, true] });
    for (const ends of [
      ['yard', 'out'],
      ['in', 'yard'],
    ])
      expect(cornerOf(network.route(...ends))).toBeLessThan(1e-4);
  });

  test('a junction that was saved in single precision in one list is still one place', () => {
    const network = new PathNetwork([
      [at('a', 0, 0), at('b', 0, 10.1)],
      [at('b', 0, Math.fround(10.1)), at('c', 0, 20)],
    ]);
    expect(network.paths[1].waypoints[0].position.z).toBe(10.1);
  });
});

describe('a train with bogies', () => {
  const network = new PathNetwork(LINES);

  test.each([
    ['onto the branch', ['yard', 'east']],
    ['off the branch', ['east', 'yard']],
    ['with the points changed ahead of it', ['yard', 'north'], ['yard', 'east'], 8],
    ['with another route once it has left the branch', ['east', 'yard'], ['north', 'yard'], 15],
  ])('runs %s with no jump, and every bogie on a rail', (_, first, second, seconds = 0) => {
    const cars = [new Object3D(), new Object3D(), new Object3D()];
    const train = new PathFollower(cars[0], network.route(...first), { speed: 10, wheelbase: 12 });
    train.addTrailer(cars[1], 15).addTrailer(cars[2], 30).seek(4);
    const seen = { moves: [], turns: [], gaps: [] };
    let last = cars.map((car) => car.clone());
    const watch = () => {
      last = cars.map((car, i) => {
        seen.moves.push(car.position.distanceTo(last[i].position));
        seen.turns.push(turnBetween(car.quaternion, last[i].quaternion));
        for (const z of [-6, 6]) {
          const bogie = axisOf(car.quaternion, 0, 0, z).add(car.position);
          seen.gaps.push(least(network.paths.map((path) => path.getNearest(bogie).gap)));
        }
        return car.clone();
      });
    };
    if (second) {
      play(train, seconds - 4, 20, watch);
      train.path = network.route(...second);
    }
    play(train, 19 - Math.max(seconds, 4), 20, watch);
    // A car's middle cuts each bend, and so goes a little slower than its bogies.
    expect(least(seen.moves)).toBeGreaterThan(0.48);
    expect(greatest(seen.moves)).toBeLessThan(0.501);
    expect(greatest(seen.turns)).toBeLessThan(1.5 * DEGREE);
    expect(greatest(seen.gaps)).toBeLessThan(1e-6);
  });
});

test.each([
  [() => new PathNetwork(LINES).route('yard', 'south'), /to is "south"/],
  [() => new PathNetwork(LINES).route('yard', 'east', { avoid: ['moat'] }), /avoid is "moat"/],
  [() => new PathNetwork(LINES).route('yard', 'east', { avoid: 'fork' }), /avoid is "fork", but must be an array/],
  [() => new PathNetwork(LINES, { oneWay: true }).route('east', 'yard'), /no way from "east" to "yard"/],
  [
    () => new PathNetwork([TRUNK, [at('fork', 1, 100)]]),
    /"fork" is at two places: \(0, 0, 100\) in list 0, and \(1, 0, 100\) in list 1/,
  ],
  [() => new PathNetwork([TRUNK, [FORK, [0, NaN, 0]]]), /list 1: waypoint 1/],
  [() => new PathNetwork(TRUNK), /list 0 is an object/],
  [() => new PathNetwork(LINES, { oneWay: [true] }), /each of the 2 lists/],
  [() => new PathNetwork(LINES, { oneway: true }), /"oneway"/],
  [() => PathNetwork.fromJSON({ ...new PathNetwork(LINES).toJSON(), paths: [{}, {}] }), /path 0: format/],
])('a bad call names its cause: %#', (call, message) => {
  expect(call).toThrow(message);
});

test('a saved network opens whole, and saves as it was', () => {
  const saved = JSON.parse(readFileSync('test/fixtures/saved/network-v2.json', 'utf8'));
  const network = PathNetwork.fromJSON(saved);
  const made = new PathNetwork(LINES, { oneWay: [false, true], tension: 0.2 });
  // The metadata is three's own, and has its version.
  const paths = saved.paths.map(({ metadata: _, ...path }) => path);
  expect(JSON.parse(JSON.stringify(network))).toMatchObject({ ...saved, paths });
  for (const u of [0.3, 0.6, 0.9])
    expectPoint(network.route('yard', 'east').getPointAt(u), made.route('yard', 'east').getPointAt(u, new Vector3()));
  expect(() => network.route('east', 'yard')).toThrow(/no way/);
});
