import { parsePath } from 'three-path-follower/formats';
import { expect, test } from 'vitest';

const read = (coordinates, properties = {}, options = {}) =>
  parsePath(
    JSON.stringify({ type: 'Feature', properties, geometry: { type: 'MultiLineString', coordinates } }),
    options,
  );
const partsOf = (...parts) => parts.map((part) => part.split(' ').map((point) => point.split(',').map(Number)));
const placesOf = ({ waypoints }) => waypoints.map(({ position }) => position.toArray());
const NOON = Date.UTC(2024, 4, 1, 12) / 1000;

test('a flight is not joined to its shadow', () => {
  const file = read(partsOf('8,47,500 8.01,47,900 8.02,47,700', '8,47,0 8.01,47,0 8.02,47,0'), {}, { pick: 0 });
  expect([file.names.length, placesOf(file).map(([, y]) => y)]).toEqual([2, [500, 900, 700]]);
});

test('a spur that comes first takes no part of the road', () => {
  const file = read(partsOf('0.001,0 0.001,0.0001', '0,0 0.001,0', '0.001,0 0.01,0'));
  expect(placesOf(file)).toEqual(placesOf(read(partsOf('0,0 0.001,0 0.01,0'))));
});

test('a stub that comes first does not turn the road round', () => {
  const file = read(partsOf('0.0001,0 0,0', '0.0001,0 0.01,0 0.02,0'));
  expect(placesOf(file)).toEqual(placesOf(read(partsOf('0,0 0.0001,0 0.01,0 0.02,0'))));
});

const apart = partsOf('8,47 8.01,47', '9,47 9.001,47');

test.each([[[]], [null], [['', '']]])('a part keeps its times beside one whose times are %j', (none) => {
  const { names, waypoints, ignored } = read(apart, { coordTimes: [[NOON, NOON + 9], none] });
  expect([names.length, waypoints.map(({ time }) => time - NOON), ignored]).toEqual([2, [0, 9], []]);
});
