import { readdirSync } from 'node:fs';
import { parseCameras, parseGeoJson, parseGpx, parseKml, parsePath } from 'three-path-follower/formats';
import { expect, test } from 'vitest';
import { errorOf, ROUTES, routeText } from './routeSupport.js';

const ORIGIN = { origin: { latitude: 48.001, longitude: 2, height: 7 }, pick: 0 };
const CAMERAS = ['cameras.json', 'transforms.json', 'images.txt', 'kitti.txt', 'nerfstudio.json', 'supersplat.json'];
const READERS = [
  { parse: parseGpx, own: ['ride.gpx'], options: ORIGIN },
  { parse: parseKml, own: ['flight.kml'], options: ORIGIN },
  { parse: parseGeoJson, own: ['circuit.geojson'], options: ORIGIN },
  { parse: parseCameras, own: CAMERAS, options: { up: 'z', aspect: 1 } },
];

test.each(READERS)('the reader of $own gives the results and errors of parsePath', ({ parse, own, options }) => {
  for (const text of own.map(routeText)) {
    expect(parse(`\uFEFF${text}`)).toEqual(parsePath(text));
    expect(parse(text, options)).toEqual(parsePath(text, options));
    const cutOff = text.slice(0, -16);
    expect(() => parse(cutOff)).toThrow(errorOf(cutOff).message);
  }
});

test.each(READERS)('the reader of $own refuses other formats, and their options', ({ parse, own }) => {
  for (const name of readdirSync(ROUTES).filter((name) => !own.includes(name)))
    expect(() => parse(routeText(name))).toThrow(/^the file is not .*parsePath reads the other formats/);
  expect(() => parse(routeText(own[0]), { decimal: ',' })).toThrow('"decimal"');
});
