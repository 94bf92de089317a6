import { WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { play } from '../../support/follow.js';
import { expectPoint } from '../../support/geometry.js';
import { CLOSE, film, RAIL, record, SHOTS, WIDE } from './stage.js';

const FORWARD = ['wide', '0.0', '0.1', 'close', '1.0', '0.2', '1.1', 'rail', '2.0', '2.1', '2.2'];
const BACK = ['2.1', '2.0', 'close', '1.1', '0.2', '1.0', 'wide', '0.1', '0.0'].map((event) => `back ${event}`);

test.each([0.1, 1, 7, 60])('each event fires once and in order, there and back, at %f Hz', (hertz) => {
  const sequence = film();
  const events = record(sequence);
  play(sequence, 10, hertz);
  expect(events.splice(0)).toEqual([...FORWARD, 'finished']);
  sequence.timeScale = -1;
  play(sequence, 10, hertz);
  expect(events).toEqual([...BACK, 'finished']);
});

test.each([
  ['repeat', [...FORWARD, 'loop', ...FORWARD, 'loop', 'wide', '0.0']],
  ['pingpong', [...FORWARD, 'loop', ...BACK, 'loop']],
])('a %s reports each pass, and nothing twice where they meet', (loop, expected) => {
  const sequence = film(SHOTS, { loop });
  const events = record(sequence);
  play(sequence, 17);
  expect(events).toEqual(expected);
});

test('a listener finds the camera on its waypoint, on either side of a cut, and the shot that it is told of', () => {
  const sequence = film(SHOTS.map((shot) => ({ ...shot, blend: 0 })));
  sequence.addEventListener('waypoint', ({ shot, index }) => {
    const waypoint = [WIDE, CLOSE, RAIL][shot][index];
    expectPoint(sequence.object.position, waypoint.position ?? waypoint, 1e-8);
  });
  sequence.addEventListener('shot', ({ index }) => expect(sequence.shotIndex).toBe(index));
  sequence.update(20);
  sequence.set({ timeScale: -1 }).update(20);
  // Eight waypoints and three shots on the way there, and all but the last of each on the way back.
  expect.assertions(20);
});

test('a listener may pause on a shot, and nothing is lost or repeated when it plays on', () => {
  const sequence = film();
  const events = record(sequence);
  sequence.addEventListener('shot', () => sequence.pause());
  const stops = [0, 1, 2, 3].map(() => {
    sequence.play().update(20);
    return Math.fround(sequence.time);
  });
  expect([stops, events]).toEqual([
    [0, 3, 6, 8],
    [...FORWARD, 'finished'],
  ]);
});

test('a listener that edits a path hears of nothing twice', () => {
  const paths = SHOTS.map(({ path }) => new WaypointPath(path));
  const sequence = film(SHOTS.map((shot, i) => ({ ...shot, path: paths[i] })));
  const events = record(sequence);
  sequence.addEventListener('shot', ({ index }) => paths[index].setWaypoints(paths[index].waypoints));
  play(sequence, 9);
  expect(events).toEqual([...FORWARD, 'finished']);
});

test('an edit of a shot far from the screen shows in the next update', () => {
  const paths = Array.from({ length: 12 }, (_, x) => new WaypointPath([0, 1].map((z) => [x, 0, z])));
  const sequence = film(paths.map((path) => ({ path, speed: 1 })));
  sequence.update(0.5);
  paths[6].setWaypoint(1, [6, 0, 3]);
  sequence.update(7.5);
  expectPoint(sequence.object.position, [6, 0, 2]);
});

test('a hold is reported on arrival from either side', () => {
  const path = [RAIL[0], { position: RAIL[1], hold: 2, duration: 1 }, { position: RAIL[2], duration: 1 }];
  const sequence = film([{ path }]);
  const times = [];
  sequence.addEventListener('waypoint', ({ index }) => index === 1 && times.push(Math.fround(sequence.time)));
  sequence.update(9);
  sequence.set({ timeScale: -1 }).update(9);
  expect(times).toEqual([1, 3]);
});

test('a seek fires nothing, and a scrub fires all on its way', () => {
  const sequence = film();
  const events = record(sequence);
  sequence.seek('rail').seek(0).pause();
  expect(events).toEqual([]);
  play(sequence.scrubTo('rail'), 8);
  expect([events, sequence.shotIndex]).toEqual([FORWARD.slice(0, 9), 2]);
});

test('places are shots and waypoints, and after finishing it plays again from the start', () => {
  const sequence = film();
  expect([sequence.duration, sequence.getShotTime('close'), sequence.getShotTime(2)]).toEqual([8, 3, 6]);
  const places = ['close', 'nearer', { shot: 2 }, { waypoint: 'face' }, { progress: 0.25 }, { time: 99 }];
  expect(places.map((place) => Math.fround(sequence.seek(place).time))).toEqual([3, 4, 6, 6, 2, 8]);
  sequence.update(1);
  expect([sequence.playing, sequence.play().time]).toEqual([false, 0]);
});
