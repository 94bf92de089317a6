import { Group, Sphere, Vector3 } from 'three';
import { Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, test, vi } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, coverOf, makeCamera } from '../subject/stage.js';
import { direct, land } from './stage.js';

const ground = () => block(400, 1, 400, 0, -0.5);

describe.each([
  ['a list', (people) => people],
  ['a group', (people) => new Group().add(...people)],
  ['points', (people) => people.map(({ position }) => position)],
])('with a building between its members, %s', (_, subjectOf) => {
  test.each(sweep(6, 6, Math.round))('is framed from where all are seen (seed %i)', (seed) => {
    const { between } = seeded(seed);
    const walls = [ground(), block(between(4, 9), 12, between(4, 9), 0, 6)];
    const people = [-1, 1].map((side) => block(0.6, 1.8, 0.6, side * between(9, 14), 0.9, between(-2, 2)));
    const { camera, director } = direct(makeCamera(60, between(2, 9), between(-9, 9)));
    director.flyTo({ frame: subjectOf(people) }, { avoid: new Obstacles([...walls, ...people]) });
    land(director);
    const scenery = new Obstacles(walls);
    expect(people.map(({ position }) => scenery.cast(position, camera.position))).toEqual([Infinity, Infinity]);
    expect(coverOf(camera, ...people).reach).toBeLessThan(1);
  });
});

test('members that are obstacles too do not hide one another', () => {
  const row = [0, 5, 10].map((x) => block(1, 2, 1, x, 1));
  const [free, careful] = [null, new Obstacles([ground(), ...row])].map((avoid) => {
    const { camera, director } = direct(makeCamera(40, 2, 0));
    director.flyTo({ frame: row }, { avoid, duration: 0 });
    return camera.position;
  });
  expectPoint(careful, free.toArray());
});

test.each([[[0]], [[-7, 7]]])(
  'houses with deep foundations are framed as if there were no obstacles (at %j)',
  (places) => {
    const houses = places.map((x) => block(6, 7, 6, x, 1.5));
    const [free, careful] = [null, new Obstacles([ground(), ...houses])].map((avoid) => {
      const { camera, director } = direct(makeCamera(5, 2.5, 40));
      director.flyTo({ frame: houses }, { avoid, duration: 0 });
      return camera.position;
    });
    expectPoint(careful, free.toArray());
  },
);

test('a far plane that holds the subject is enough, though it would not hold the boxes round its members', () => {
  const globes = [-8, 8].map((x) => new Sphere(new Vector3(x, 4, 0), 4));
  const avoid = new Obstacles([ground(), block(1, 40, 6, 12, 20, 9)]);
  const positionWith = (far) => {
    const { camera, director } = direct(Object.assign(makeCamera(40, 4, 40), { far }));
    director.flyTo({ frame: globes }, { avoid, duration: 0 });
    return camera.position;
  };
  expectPoint(positionWith(33), positionWith(2000).toArray());
});

test('a search of every side, for a member that is buried, casts a ball from only a few', () => {
  const members = [block(1, 2, 1, -6, 1), block(1, 2, 1, 6, -4)];
  const avoid = new Obstacles([ground(), ...members]);
  const cast = vi.spyOn(avoid, 'cast');
  direct(makeCamera(0, 9, 40)).director.flyTo({ frame: members }, { avoid, duration: 0 });
  expect(cast.mock.calls.filter(([, , radius]) => radius > 0).length).toBeLessThan(10);
});
