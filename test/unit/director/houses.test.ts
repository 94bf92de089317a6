import { DoubleSide, Group, Raycaster, Vector3 } from 'three';
import { Director } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { expect, test } from 'vitest';
import { slab, wall } from '../../support/floorPlans.js';
import { least, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, coverOf, makeCamera } from '../subject/stage.js';
import { land } from './stage.js';

/** Three by two rooms of uneven sizes with doors between them, a statue or a vase in one, and a camera in any. */
function makeHouse(seed) {
  const { between, unit } = seeded(seed);
  const linesOf = (rooms) => {
    const lines = [0];
    while (lines.length <= rooms) lines.push(lines.at(-1) + between(2.8, 6));
    return lines;
  };
  const [xs, zs] = [linesOf(3), linesOf(2)];
  const house = new Group().add(slab(18), slab(18, 3));
  const addWall = (place, start, end, hasDoor) => {
    const thickness = unit() < 0.3 ? 0 : 0.2;
    const part = (from, to, bottom = 0) => wall(place(from), place(to), { thickness, bottom });
    const door = between(start + 0.3, end - 1.3);
    house.add(...(hasDoor ? [part(start, door), part(door, door + 1, 2.1), part(door + 1, end)] : [part(start, end)]));
  };
  for (const [i, x] of xs.entries()) {
    for (const [j, z] of zs.entries()) {
      if (j < 2) addWall((along) => [x, along], z, zs[j + 1], i % 3 > 0);
      if (i < 3) addWall((along) => [along, z], x, xs[i + 1], j === 1 && (i === 0 || unit() < 0.5));
    }
  }
  const within = (lines, gap) => {
    const room = Math.floor(unit() * (lines.length - 1));
    // Things often stand against a wall.
    const share = Math.min(Math.max(between(-0.3, 1.3), 0), 1);
    return lines[room] + gap + share * (lines[room + 1] - lines[room] - 2 * gap);
  };
  const [width, height, foot] = unit() < 0.6 ? [0.6, 1.8, 0] : [between(0.2, 0.5), between(0.2, 0.6), between(0, 1.5)];
  const statue = block(width, height, width, within(xs, 0.55), foot + height / 2, within(zs, 0.55));
  statue.rotation.y = between(0, Math.PI);
  const camera = makeCamera(0, 1.6, 0, unit() < 0.7 ? 16 / 9 : 0.5);
  do camera.position.set(within(xs, 0.6), 1.6, within(zs, 0.6));
  while (camera.position.distanceTo(statue.position) < 1.5);
  camera.rotation.y = between(-Math.PI, Math.PI);
  house.traverse(({ material }) => material && Object.assign(material, { side: DoubleSide }));
  house.updateMatrixWorld(true);
  return { house, statue, camera };
}

test.each(sweep(99, 99, Math.round))('a flight through a house ends with a statue in sight (seed %i)', (seed) => {
  const { house, statue, camera } = makeHouse(seed);
  const avoid = new Obstacles(seed % 2 ? house : [house, statue]);
  const director = new Director(camera);
  director.flyTo({ frame: statue }, { avoid });
  const gaps = [];
  land(director, () => gaps.push(avoid.getGap(camera.position)), 20);
  expect(least(gaps)).toBeGreaterThan(camera.near);

  const { height } = statue.geometry.parameters;
  for (const rise of [-0.3, 0, 0.3]) {
    const sight = new Vector3(0, rise * height, 0).add(statue.position).sub(camera.position);
    const raycaster = new Raycaster(camera.position, sight.clone().normalize(), 0, sight.length());
    expect(raycaster.intersectObject(house).length).toBe(0);
  }
  const { reach, depth } = coverOf(camera, statue);
  expect(depth).toBeLessThan(1);
  expect(reach).toBeGreaterThan(0.8);
  expect(reach).toBeLessThan(1);
});
