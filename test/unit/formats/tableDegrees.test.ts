import { parsePath } from 'three-path-follower/formats';
import { expect, test } from 'vitest';

/** Two places in the south and the west, as their sizes. */
const PLACES = [
  [33, 70],
  [33.01, 70.01],
];
const rows = (sign, unit = '') => PLACES.map((place) => place.map((size) => sign * size + unit).join()).join('\n');
const originOf = (text) => {
  const { latitude, longitude } = parsePath(text).origin;
  return [latitude, longitude];
};

test.each(['deg', 'degs', 'degree', 'degrees', 'Degrees', '°'])('coordinates in "%s" keep their signs', (unit) => {
  for (const sign of [1, -1]) {
    const tables = [
      `Latitude (${unit}),Longitude (${unit})\n${rows(sign)}`,
      `latitude_${unit},longitude_${unit}\n${rows(sign)}`,
      `lat,lon\n${unit},${unit}\n${rows(sign)}`,
      `lat,lon\n${rows(sign, ` ${unit}`)}`,
    ];
    for (const text of tables) expect(originOf(text), text).toEqual([33 * sign, 70 * sign]);
  }
});

test.each([
  'lat (°S),lon (°W)',
  'lat (deg S),lon (deg W)',
  'lat (degS),lon (degW)',
  'lat [degrees S],lon [degrees W]',
  'lat,lon\ndegrees_south,degrees_west',
])('under %j they are south and west, with or without a minus sign', (header) => {
  for (const sign of [1, -1]) expect(originOf(`${header}\n${rows(sign)}`)).toEqual([-33, -70]);
});

test.each(['NA', 'NaN', 'n/a', 'NULL'])('a height of %s is filled in like an empty one', (missing) => {
  const read = (cell) => parsePath(`lat,lon,alt\n47,8,100\n47.01,8,${cell}\n47.02,8,120`).waypoints;
  expect(read(missing)).toEqual(read(''));
});
