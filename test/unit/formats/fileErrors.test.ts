import { readdirSync } from 'node:fs';
import { parsePath } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';
import { damage } from '../../support/damage.js';
import { seeded } from '../../support/random.js';
import { errorOf, flightOf, ROUTES, routeText } from './routeSupport.js';

const NAMES = readdirSync(ROUTES);
const changed = (name, from, to) => routeText(name).replace(from, to);
const decoded = (...bytes) => new TextDecoder().decode(Uint8Array.from(bytes));
const cutOff = (name) => routeText(name).slice(0, -45);

test.each(NAMES)('%s is the same with a BOM, CRLF, CR, blank lines above, or no final line break', (name) => {
  const text = routeText(name);
  const forms = [
    `\uFEFF${text}`,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    `\n\n${text}`,
    text.trimEnd(),
  ];
  for (const form of forms) expect(parsePath(form)).toEqual(parsePath(text));
});

test.each(['ride.gpx', 'flight.kml'])('%s is the same with namespace prefixes, capitals or comments', (name) => {
  const text = routeText(name);
  const forms = [
    text.replace(/(<\/?)(?:gx:)?(?=\w)/g, '$1ns2:').replace('ns2:line', 'line'),
    text.replace(/<\/?(?!line)[\w:]+|\b(lat|lon)=/g, (tag) => tag.toUpperCase()),
    text.replace('?>', '?><!-- <html> -->'),
  ];
  for (const form of forms) expect(parsePath(form)).toEqual(parsePath(text));
});

test.each([
  ['an empty file', ' \n', /the file is empty/],
  ['prose', 'Dear all,\nhello', /no numbers.*GPX/],
  ['a web page', '<!DOCTYPE html>\n<html><body>404</body></html>', /"html".*web page/],
  ['a KMZ', 'PK\x03\x04\0', /zip archive.*KMZ/],
  ['a glTF', '{"asset":{"version":"2.0"},"nodes":[{}]}', /glTF.*waypointsFromClip/],
  ['other JSON', '{"name":"x"}', /^JSON file: it has no list/],
  ['two lists', '{"a":[[1,2,3]],"b":[[1,2,3]]}', /several lists \(a, b\)/],
  ['cut-off GPX', cutOff('ride.gpx'), /^GPX file: line 19: the text ends inside <\w+>, so it was cut off/],
  ['cut-off KML', cutOff('flight.kml'), /^KML file: line \d+: .*cut off/],
  ['cut-off GeoJSON', cutOff('circuit.geojson'), /^GeoJSON file: line \d+, column \d+: .*cut off/],
  ['cut-off nerfstudio', cutOff('nerfstudio.json'), /^nerfstudio file: line \d+.*cut off/],
  ['cut-off KITTI', routeText('kitti.txt').slice(0, -4), /^KITTI file: line 3: the count of numbers is 10/],
  ['cut-off COLMAP', routeText('images.txt').slice(0, -16), /^COLMAP file: line 6: CAMERA_ID is missing/],
  ['a comma at the end', '[[1,2,3],]', /column 10: JSON does not allow "\]"/],
  ['JSON under a comment', '// Tour\n[[1,2,3]]', /^JSON file: line 1, column 1: JSON does not allow "\/\/ Tour"/],
  ['a misspelt loop', changed('supersplat.json', 'repeat', 'Repeat'), /loopMode is "Repeat"/],
  ['a misspelt lookAt', changed('poses.json', 'ahead', 'Ahead'), /record 3, lookAt is "Ahead"/],
  ['endless brackets', '['.repeat(100_000), /^JSON file: it is nested deeper than the limit/],
  ['endless collections', '{"type":"GeometryCollection","geometries":['.repeat(1e5), /^GeoJSON file: it is nested/],
  ['endless elements', `<kml>${'<Folder>'.repeat(1e5)}`, /^KML file: it is nested/],
  ["instant-ngp's camera path", '{"path":[{"R":[1,0,0,0],"T":[0,0,5],"scale":5}]}', /^the file is an instant-ngp/],
  ['an Earth Studio export', '{"cameraFrames":[{"position":{"x":4e6,"y":6e5,"z":4e6}}]}', /Earth Studio/],
  ['CZML', '[{"id":"document","version":"1.0"},{"position":{"cartesian":[0,1,2,3]}}]', /is CZML/],
  ['an IGC log', 'AXXX001\r\nHFDTE010524\r\nB1200004700000N00800000EA0050000500', /IGC.*GPX/],
  ['an NMEA log', '$GPGGA,120000,4700.000,N,00800.000,E,1,08,0.9,500.0,M,46.9,M,,*47', /NMEA.*GPX/],
  ['subtitles', '1\n00:00:00,000 --> 00:00:00,033\n[latitude: 47.0] [longitude: 8.0]', /SRT.*GPX/],
  ['a PDF', '%PDF-1.7\n1 0 obj\0', /is a PDF/],
  ['a JPEG', decoded(0xff, 0xd8, 0xff, 0xe0, 0, 16, 74, 70, 73, 70, 0), /is a picture/],
  ['a PNG', decoded(0x89, 80, 78, 71, 13, 10, 26, 10, 0), /is a picture/],
  ['a gzipped track', decoded(0x1f, 0x8b, 8, 0), /is a gzip archive/],
  ['a splat', 'ply\nformat binary_little_endian 1.0\n\0', /PLY.*cameras.json/],
  ['other bytes', decoded(7, 200, 0, 0, 0, 3), /it is binary or damaged$/],
  ['a KML tuple with no longitude', changed('flight.kml', '2,48,30', ',48,30'), /the longitude is missing/],
  ['a mirrored camera', changed('cameras.json', '[[1,', '[[-1,'), /^cameras file: cameras\[1\].rotation is no pose/],
  ['a focal length of 0', changed('transforms.json', '"fl_y": 600', '"fl_y": 0'), /frames\[0\].fl_y is 0/],
  ['a stray comma', '[\n[1,2,3],,\n[4,5,6]]', /^JSON file: line 2, column 9: JSON does not allow ","/],
  ['a GPX latitude past 90', changed('ride.gpx', '48.001', '98'), /^GPX file: line 15: the latitude is 98/],
  ['an empty GPX longitude', changed('ride.gpx', 'lon="2.001"', 'lon=""'), /line 18: the longitude is missing/],
  ['a GPX height that is no number', changed('ride.gpx', '>30<', '>high<'), /line 14: the height is "high"/],
  ['GPX with only places', '<gpx><wpt lat="1" lon="2"/></gpx>', /only separate places/],
  ['a KML tour', '<kml><gx:Tour></gx:Tour></kml>', /^KML file: it has a tour/],
  ['a KML coordinate that is no number', changed('flight.kml', '48.0005', 'x'), /point 2 of the list at line 6/],
  ['a KML track that lacks a time', changed('flight.kml', /<when>.*/, ''), /line 13.*2 times.*3 places/],
  [
    'a GeoJSON latitude past 90',
    changed('circuit.geojson', '48.001', '91'),
    /features\[1\].geometry.coordinates\[1\]: the latitude is 91/,
  ],
  ["a table's latitude past 90", 'lat,lon\n48,2\n-122,37', /^table: line 3, column 1 \(latitude\) is -122/],
  [
    'a matrix that is no pose',
    changed('nerfstudio.json', '[0, 0, 1, 4', '[0, 0, 0, 4'),
    /camera_path\[1\].camera_to_world is no pose/,
  ],
  ['too few SuperSplat values', changed('supersplat.json', '[0, 1, 4, ', '['), /^SuperSplat file: .*position is 6/],
  ['a model', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3', /^OBJ file: line 4: it is a model/],
  ['an OBJ line to nowhere', changed('curve.obj', 'l 3 4', 'l 3 9'), /line 8: a vertex is 9/],
  [
    'a null coordinate',
    changed('poses.json', '[4, 2, 0]', '[4, null, 0]'),
    /^JSON file: record 2, position.y is missing/,
  ],
])('refuses %s', (_, text, message) => {
  expect(() => parsePath(text)).toThrow(message);
});

test('the text is let go of once it is read', () => {
  parsePath(routeText('kitti.txt'));
  expect(RegExp.input).toBe('');
});

test('entities are not expanded', () => {
  const text = changed('ride.gpx', '?>', '?><!DOCTYPE gpx [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>');
  expect(parsePath(text)).toEqual(parsePath(routeText('ride.gpx')));
  expect(() => parsePath(text.replace('Plan', '&b;'))).toThrow(/^GPX file: line 6: .*not expanded/);
});

test('an error has what is needed to offer a choice', () => {
  const text = 'East,North,Level\n1,2,3';
  expect({ ...errorOf(text) }).toEqual({
    format: 'table',
    option: 'columns',
    headings: ['East', 'North', 'Level'],
    names: ['Route 1'],
    pick: 0,
  });
  expect(parsePath(text, { columns: { x: 0, y: 2, z: 1 } }).waypoints[0].position.toArray()).toEqual([1, 3, 2]);
  expect(errorOf('1,2,3,4').headings).toEqual(['column 1', 'column 2', 'column 3', 'column 4']);
  expect(errorOf('t (frames),x,y\n1,2,3').option).toBe('timeUnit');
  expect(errorOf('x\ty\n1,234\t0').option).toBe('decimal');
  expect({ ...errorOf(routeText('ride.gpx'), { pick: 2 }) }).toEqual({
    format: 'gpx',
    names: ['Plan', 'Hill & dale'],
  });
});

test.each([
  [{ origin: { latitude: 91, longitude: 0 } }, /origin.latitude is 91/],
  [{ origin: { lat: 1, lon: 2 } }, /"lat"/],
  [{ aspect: 0 }, /aspect is 0/],
  [{ route: 1 }, /"route"/],
])('refuses the options %j', (options, message) => {
  expect(() => parsePath('1,2,3', options)).toThrow(message);
});

// Each ends in damage, so any other error shows that the reading went on past the limit.
test.each([
  ['GPX', '<gpx><trk>', '<trkpt lat="1" lon="2"/>', 1_000_001],
  ['KML', '<kml>', `<LineString><coordinates>${'1,2 '.repeat(1000)}</coordinates></LineString>`, 1001],
  ['GeoJSON', '{"type":"MultiLineString","coordinates":[', `[${'[1,2],'.repeat(999)}[1,2]],`, 1001],
  ['nerfstudio', '{"camera_path":[', '{},', 1_000_001],
  ['JSON', '[', '0,', 1_000_001],
  ['OBJ', '', 'v 0 0 0\n', 1_000_001],
  ['OBJ', 'v 0 0 0\nv 1 0 0\n', `l${' 1 2'.repeat(500)}\n`, 1002],
])('the reading of %s stops once it has passed 1,000,000 points', (kind, head, piece, count) => {
  expect(() => parsePath(`${head}${piece.repeat(count)}v </>`)).toThrow(
    new RegExp(`^${kind} file: .*limit of 1000000`),
  );
});

describe('random damage', () => {
  const SCRAPS = [...'<>/&"{}[],: \n-.e09x', '', 'null', '1e999', '1e-320', '[]', '{}', '"a"'];

  test.each(NAMES.map((name, seed) => [name, seed]))(
    'to %s gives a flight or a clear error (seed %i)',
    (name, seed) => {
      const random = seeded(seed);
      const outcomes = { read: 0, refused: 0 };
      for (let round = 0; round < 200; round++) {
        const text = damage(routeText(name), SCRAPS, random);
        const error = errorOf(text);
        outcomes[error ? 'refused' : 'read']++;
        if (error) {
          expect(`${error.name}: ${error.message}`, text).toMatch(/^(Type|Range)Error: (the file|table:|\w+ file:) /);
          expect(error.message, text).not.toMatch(/Cannot |is not a function|not iterable|Unexpected|Invalid|NaN/);
        } else {
          const { position, quaternion } = flightOf(parsePath(text)).getPoseAt(0.3);
          expect([...position, ...quaternion].every(Number.isFinite), text).toBe(true);
        }
      }
      expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(5);
    },
  );
});
