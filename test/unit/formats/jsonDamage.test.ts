import { PerspectiveCamera } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, it } from 'vitest';
import { alongX, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { numbersOf, savedFile } from './jsonSupport.js';

/** How our errors read. One that the engine throws, such as for a property of null, does not. */
const OURS =
  /, but must be |^the saved \w+ has no \w+$|could not be saved|are both set|which cannot follow|timed legs come to/;

const NUMBERS = [0, -1, 0.5, 7, 1e-9, 1e9, 1e-30, 1e30, -1e30, 1e-320, 1e308, -1e308];
const OTHERS = [null, true, '', '3', 'Infinity', 'constructor', [], [null], [0, 0, 0], [[1]], {}, { x: 1 }];
const TRAPS = [{ length: 3 }, { toString: 1 }, [{ toString: 1 }], { isObject3D: true }, { isShake: true }];

/** Every place in a JSON value, as its holder and its key there. */
const slotsIn = (holder) =>
  Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(value && typeof value === 'object' ? slotsIn(value) : []),
  ]);

/** Replaces, removes, renames or swaps one to three values. */
function damage(json, { unit }) {
  const pick = (choices) => choices[Math.floor(unit() * choices.length)];
  for (let count = pick([1, 1, 2, 3]); count > 0; count--) {
    const [holder, key] = pick(slotsIn(json));
    const [otherHolder, otherKey] = pick(slotsIn(json));
    pick([
      () => (holder[key] = pick(NUMBERS)),
      () => (holder[key] = structuredClone(pick([...OTHERS, ...TRAPS]))),
      () => (holder[key] = structuredClone(otherHolder[otherKey])),
      () => (holder[otherKey] = structuredClone(holder[key])),
      () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key]),
    ])();
  }
  return JSON.parse(JSON.stringify(json));
}

const openFollower = (json, camera = new PerspectiveCamera()) => PathFollower.fromJSON(camera, json);

describe('a damaged file', () => {
  it.each([
    ['a newer version', (json) => (json.version = 3), /version is 3.*newer release/],
    ['another format', (json) => (json.format = 'gltf'), /format is "gltf"/],
    ['no waypoints', (json) => delete json.waypoints, /the saved path has no waypoints/],
    ['a missing option', (json) => delete json.closed, /the saved path has no closed/],
    ['a bad option', (json) => (json.alpha = 4), /alpha is 4/],
    ['a null coordinate', (json) => (json.waypoints[3].position[1] = null), /waypoint 3: position.y is null/],
    ['an endless hold', (json) => (json.waypoints[1].hold = 1e308), /waypoint 1: hold is 1e\+308/],
    ['a vanishing speed', (json) => (json.waypoints[2].speed = 1e-320), /waypoint 2: speed is 1e-320/],
    ['a misspelt field', (json) => (json.waypoints[2].holds = 1), /waypoint 2: .*"holds"/],
    ['time that runs backwards', (json) => (json.waypoints[1].time = 5), /waypoint 1: time is 5/],
  ])('with %s is refused by name, and changes nothing', (_, spoil, message) => {
    const file = savedFile('follower');
    spoil(file.path);
    const path = new WaypointPath(alongX(0, 1));
    const before = JSON.stringify(path);
    expect(() => path.fromJSON(file.path)).toThrow(message);
    expect(JSON.stringify(path)).toBe(before);

    const camera = new PerspectiveCamera(20);
    expect(() => openFollower(file, camera)).toThrow(message);
    expect(numbersOf(camera)).toEqual([0, 0, 0, 0, 0, 0, 1, 20]);
  });

  it.each([
    ['a newer follower', { ...savedFile('follower'), version: 3, added: 1 }, /version is 3.*newer release/],
    ['a path in place of a follower', savedFile('path'), /format is "three-path-follower\/path"/],
    ['text that has not been parsed', '{}', /the saved follower is "{}", but must be an object/],
    ['an unknown option', { ...savedFile('follower'), options: { sped: 1 } }, /"sped"/],
    ['a huge shake offset', { ...savedFile('follower'), shakeOffset: 1e308 }, /shakeOffset is 1e\+308/],
    ['a vanishing period', { ...savedFile('follower'), options: { shake: { period: 1e-320 } } }, /period is 1e-320/],
    ['an unsaved entry that is no name', { ...savedFile('follower'), unsaved: [{ toString: 1 }] }, /unsaved/],
    ['a sham Object3D', { ...savedFile('follower'), options: { space: { isObject3D: true } } }, /space/],
    ['a bad shake', { ...savedFile('follower'), options: { shake: { seed: 'a' } } }, /seed is "a"/],
  ])('such as %s is refused by name', (_, json, message) => {
    expect(() => openFollower(json)).toThrow(message);
  });

  it.each([1, 2, 3, 4])('gives finite poses or an error of ours, seed %i', (seed) => {
    const random = seeded(seed);
    const file = savedFile('follower');
    const seen = { opened: 0, refused: 0 };
    for (let round = 0; round < 400; round++) {
      const json = damage(structuredClone(file), random);
      let follower: PathFollower;
      try {
        follower = openFollower(json);
      } catch (error) {
        expect(`${error.name}: ${error.message}`, JSON.stringify(json)).toMatch(/^(Type|Range)Error/);
        expect(error.message, JSON.stringify(json)).toMatch(OURS);
        seen.refused++;
        continue;
      }
      seen.opened++;
      if (follower.path.waypoints.length === 0) continue;
      const numbers = sweep(follower.duration, 12, (time) => numbersOf(follower.getPoseAt(time))).flat();
      expect(numbers.every(Number.isFinite), JSON.stringify(json)).toBe(true);
    }
    expect(Math.min(seen.opened, seen.refused)).toBeGreaterThan(20);
  });
});
