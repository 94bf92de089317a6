import { Object3D } from 'three';
import { PathFollower } from 'three-path-follower';
import { parsePath } from 'three-path-follower/formats';
import { expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { seeded } from '../../support/random.js';
import { pathOf } from './routeSupport.js';

const NOON = Date.UTC(2024, 4, 1, 12) / 1000;
const YEAR = 365 * 86_400;

/** A track with a point for each stamp: seconds after noon, the text itself, or null for none. */
function track(stamps) {
  const points = stamps.map((stamp, index) => {
    const text = typeof stamp === 'number' ? new Date((NOON + stamp) * 1000).toISOString() : stamp;
    return `<trkpt lat="${index / 1e3}" lon="0">${text ? `<time>${text}</time>` : ''}</trkpt>`;
  });
  return parsePath(`<gpx><trk><trkseg>${points.join('')}</trkseg></trk></gpx>`);
}
const secondsOf = ({ waypoints }) => waypoints.map(({ time }) => (time === undefined ? null : time - NOON));

test.each([
  ['two that are swapped', [0, 1, 3, 2, 4], [0, 1, null, 2, 4], ['1 bad time']],
  ['a step back of 0.3 ms', [0, '2024-05-01T12:00:01.0003Z', 1, 2], [0, null, 1, 2], ['1 bad time']],
  ['what is no date', [0, 'soon', 2, '2024-02-30T12:00:00Z', 4], [0, null, 2, null, 4], ['2 bad times']],
  ['a repeat', [0, 1, 1, 2], [0, 1, 2], ['1 repeated time']],
  ['a night in a hut', [0, 1, 2, 3, 50_000], [0, 1, 2, 3, 50_000], []],
  ['a pause of 46 days', [0, 10, 20, 30, 4e6, 4e6 + 100, 4e6 + 200], [0, 10, 20, 30, 4e6, 4e6 + 100, 4e6 + 200], []],
  ['a short trip a year before', [-YEAR, 5 - YEAR, 0, 1, 2], [-YEAR, 5 - YEAR, 0, 1, 2], []],
  ['a last one that is a year out', [0, 1, 2, YEAR], [0, 1, 2, 3], ['1 bad time']],
  ['a point a year', [0, YEAR, 2 * YEAR], [0, YEAR, 2 * YEAR], []],
  ['mostly bad ones', [4, 3, 2, 1, 5], [null, null, null, null, null], ['time']],
  ['a single one', [null, 7, null], [null, null, null], ['time']],
])('a track opens whose stamps include %s', (_, stamps, seconds, ignored) => {
  const file = track(stamps);
  expect(secondsOf(file)).toEqual(seconds);
  expect(file.ignored).toEqual(ignored);
});

test.each([0, 1, 50, 99].flatMap((at) => [19, -19].map((years) => [at, years])))(
  'stamp %i of 100, when %i years out, changes nothing else',
  (at, years) => {
    const file = track(Array.from({ length: 100 }, (_, index) => index + (index === at ? years * YEAR : 0)));
    expect(file.ignored).toEqual(['1 bad time']);
    expect(file.waypoints).toHaveLength(100);
    expect(new PathFollower(new Object3D(), pathOf(file)).duration).toBeCloseTo(99, 5);
  },
);

test.each([1970, 1980, 1999])('the first stamps of a receiver that starts in %i are bad, though they rise', (year) => {
  const file = track([...[0, 1, 2].map((second) => `${year}-08-22T00:00:0${second}Z`), 3, 4, 5, 6]);
  expect([secondsOf(file), file.ignored]).toEqual([[0, 1, 2, 3, 4, 5, 6], ['3 bad times']]);
});

test.each([1, 2, 3, 4, 5])('no more stamps are dropped than a search of every choice drops (seed %i)', (seed) => {
  const random = seeded(seed);
  const stamps = Array.from({ length: 12 }, (_, index) => Math.floor(index + random.between(0, 3)) + index / 16);
  let most = 0;
  for (let choice = 0; choice < 2 ** stamps.length; choice++) {
    const kept = stamps.filter((_, index) => choice & (1 << index));
    if (kept.every((stamp, index) => !(stamp < kept[index - 1]))) most = Math.max(most, kept.length);
  }
  const seconds = secondsOf(track(stamps));
  expect(stamps.filter((stamp, index) => Math.abs(seconds[index] - stamp) < 2e-3)).toHaveLength(most);
});

test.each([[[0, 100, 200, null]], [[null, null, 0, 100]]])('a track with the stamps %j plays in a minute', (stamps) => {
  const file = track(stamps);
  const ride = new PathFollower(new Object3D(), pathOf(file), { duration: 60 });
  expectPoint(ride.getPoseAt(20).position, file.waypoints[1].position, 0.01);
  expectPoint(ride.getPoseAt(60).position, file.waypoints[3].position);
});

test.each([
  ['2024-05-01T14:00:00.000125+02:00', 0.000125],
  ['2024-05-01 07:00:01 -0500', 1],
  ['2024-05-01t12:00:02,5z', 2.5],
  ['20240501T120003Z', 3],
  ['2024-05-01 12:01 UTC', 60],
  ['2024-05-01T12:00:04', 4],
  ['2024-05', -43_200],
])('the stamp %s is %f s after noon', (stamp, seconds) => {
  expect(secondsOf(track([stamp]))[0]).toBeCloseTo(seconds, 6);
});

test.each([
  ['2024-05-01 9:59:50', '2024-05-01 10:00:10', -7210],
  ['2024-5-1 12:0:0', '2024/5/1 12:00:20', 0],
  ['2024-05-01T14:00:00.000+02:00[Europe/Paris]', '2024-05-01T14:00:20.000+02:00[Europe/Paris]', 0],
])('%s is a time in a track', (first, second, start) => {
  expect(secondsOf(track([first, second]))).toEqual([start, start + 20]);
});

test('a fourth field, such as a frame, is not taken for seconds', () => {
  const table = 'time,x,y,z\n2024-05-01 12:00:00:00,0,0,0\n2024-05-01 12:00:00:12,1,0,0';
  expect(() => parsePath(table)).toThrow('12:00:00:00');
});

test.each([
  ['the last speed given', 'lat,lon,time,speed\n0,0,0,\n0,0.001,10,2\n0,0.002,,\n0,0.003,,', [0, 10, 65.66, 121.32]],
  ['the mean speed', 'lat,lon,time\n0,0,0\n0,0.001,10\n0,0.101,', [0, 10, 1010]],
])('untimed last rows go at %s', (_, table, times) => {
  expect(parsePath(table).waypoints.map(({ time }) => time)).toEqual(times.map((time) => expect.closeTo(time, 1)));
});
