import { parsePath } from 'three-path-follower/formats';
import { expect, test } from 'vitest';
import { seeded } from '../../support/random.js';

const MIDNIGHT = Date.UTC(2024, 0, 31) / 1000;
const run = (start, count, step) => Array.from({ length: count }, (_, i) => start + i * step);
const pack = (time) => 10_000 * Math.floor(time / 3600) + 100 * (Math.floor(time / 60) % 60) + (time % 60);
const log = (times, heading = 'time') =>
  [`date,${heading},x,y,z`, ...times.map((time, i) => `20240131,${time},${i},0,0`)].join('\n');
const timesOf = (text, options) => parsePath(text, options).waypoints.map(({ time }) => time);
const dated = (times) => times.map((time) => MIDNIGHT + time);
const BOTH = [43_200, 43_300, 43_400];

test.each([
  ['stay within a minute', run(43_200, 30, 1)],
  ['reach 60 only after hundreds of rows', run(43_200, 600, 0.125)],
  ['end on a 60', run(43_200, 481, 0.125)],
  ['pause from 59 to 00, and later reach 60', [...run(43_200, 480, 0.125), ...run(43_300, 600, 0.125)]],
  ['rise evenly only as seconds', run(43_200, 6, 50)],
])('times beside a packed date are seconds if they %s', (_, times) => {
  expect(timesOf(log(times))).toEqual(times);
  expect(parsePath(log(times)).ignored).toEqual(['date']);
});

test.each([1, 2, 3, 4, 5, 6])('a log of over a minute is read alike in seconds and in hhmmss (seed %d)', (seed) => {
  const step = [0.125, 1, 5][seed % 3];
  const times = run(100 * Math.floor(seeded(seed).between(100, 300)), 130 / step, step);
  expect(timesOf(log(times))).toEqual(times);
  expect(timesOf(log(times.map(pack)))).toEqual(dated(times));
});

test.each([
  ['seconds', log(BOTH, 'seconds'), {}, BOTH],
  ['time (s)', log(BOTH, 'time (s)'), {}, BOTH],
  ['a row of units', log(BOTH).replace('\n', '\n,s,m,m,m\n'), {}, BOTH],
  ['the timeUnit option', log(BOTH), { timeUnit: 's' }, BOTH],
  ['time (hhmmss)', log(BOTH, 'time (hhmmss)'), {}, dated(run(16_320, 3, 60))],
  ['a leading zero', log(BOTH.map((time) => `0${time}`)), {}, dated(run(16_320, 3, 60))],
])('times that fit both readings are settled by %s', (_, text, options, times) => {
  expect(timesOf(text, options)).toEqual(times);
});

test.each([
  log(BOTH),
  log([43_210, 43_211, 43_212, 43_330, 43_331]),
  JSON.stringify(BOTH.map((time, x) => ({ date: 20240131, time, x, y: 0, z: 0 }))),
])('times that fit both readings with different gaps are refused: %j', (text) => {
  const message = expect.stringMatching(/(line 2|record 1).*hhmmss or seconds of the day/);
  expect(() => parsePath(text)).toThrow(expect.objectContaining({ option: 'timeUnit', message }));
});

test('one damaged time does not turn a log in hhmmss into seconds', () => {
  const times = run(16_320, 300, 1).map(pack);
  times[250] = 43_699;
  expect(() => parsePath(log(times))).toThrow(/line 252/);
});

test('a date that changes counts, where the two readings agree', () => {
  const [first, second] = timesOf('date,time,x,y,z\n20240131,80000,0,0,0\n20240201,80010,1,0,0');
  expect(second - first).toBe(86_410);
});

test('a log in hhmmss with many damaged times is refused, and not read as seconds', () => {
  const times = run(50_400, 1000, 1).map((time, i) => (i > 200 && time % 60 === 0 ? pack(time - 1) + 1 : pack(time)));
  expect(() => parsePath(log(times))).toThrow(/line 242.*14:03:60/);
});

test('a damaged time among the first rows is refused too', () => {
  const times = run(16_320, 300, 1).map(pack);
  times[20] = 43_299;
  expect(() => parsePath(log(times))).toThrow(/line 22/);
});

const MINUTES = run(52_370, 130, 1);
const GAPPED = [...run(0, 6, 10), ...run(100, 3, 10)];
const AFTER_MIDNIGHT = run(0, 130, 1);

test.each([
  [
    'with a thousands space',
    log(MINUTES.map((time) => String(pack(time)).replace(/\d{3}$/, ' $&'))).replaceAll(',', ';'),
    MINUTES,
  ],
  [
    'beside a date with thousands spaces',
    log(MINUTES.map(pack)).replaceAll('20240131', '20 240 131').replaceAll(',', ';'),
    MINUTES,
  ],
  ['beside a date with dashes', log(MINUTES.map(pack)).replaceAll('20240131', '2024-01-31'), MINUTES],
  ['just after midnight', log(AFTER_MIDNIGHT.map(pack)), AFTER_MIDNIGHT],
  ['just after midnight, by its heading', log([5, 30, 130], 'time (hhmmss)'), [5, 30, 90]],
  ['across midnight', 'date,time,x,y\n20240131,235959,0,0\n20240201,0,1,0\n20240201,1,2,0', run(86_399, 3, 1)],
])('hhmmss is read %s', (_, text, times) => {
  expect(timesOf(text)).toEqual(dated(times));
});

test.each([
  ['seconds from the start beside a packed date', log([0, 10, 130]), [0, 10, 130]],
  ['seconds from the start with one gap that looks like a skip', log(GAPPED), GAPPED],
  ['sparse seconds beside a date with dashes', log(BOTH).replaceAll('20240131', '2024-01-31'), BOTH],
])('%s are not doubted', (_, text, times) => {
  expect(timesOf(text)).toEqual(times);
});
