import { parsePath, parseWaypointTable } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';
import { pathOf, pointsOf, routeText } from './routeSupport.js';

// Published lengths of a degree at 48° north, on WGS84.
const [NORTH, EAST] = [111.19, 74.625];
const CORNER = [
  [0, 30, 0],
  [0, 35, -NORTH],
  [EAST, 40, -NORTH],
];
const NOON = Date.UTC(2024, 4, 1, 12) / 1000;

const line = (coordinates, options) => parsePath(JSON.stringify({ type: 'LineString', coordinates }), options);
const gpx = (...times) =>
  `<gpx><trk><trkseg>${times.map((time, i) => `<trkpt lat="${i / 1e4}" lon="0"><time>2024-05-01T12:00:0${time}Z</time></trkpt>`).join('')}</trkseg></trk></gpx>`;
const secondsOf = ({ waypoints }) => waypoints.map(({ time }) => time && time - NOON);

function expectCorner({ waypoints }) {
  expect(waypoints).toHaveLength(3);
  for (const [index, { position }] of waypoints.entries()) expectPoint(position, CORNER[index], 0.01);
}

describe('GPX', () => {
  test('gives the longest track, with its segments joined and a missing height filled in', () => {
    const file = parsePath(routeText('ride.gpx'));
    expectCorner(file);
    expect(secondsOf(file)).toEqual([0, 20.5, 60]);
    expect(file).toMatchObject({ format: 'gpx', closed: false, names: ['Plan', 'Hill & dale'], pick: 1 });
    expect(file).toMatchObject({ origin: { latitude: 48, longitude: 2, height: 0 }, ignored: ['wpt', 'sat'] });
    expect(file.waypoints[0].tension).toBeUndefined();
  });

  test('a picked route with no times is a polyline, and keeps its names', () => {
    const { waypoints } = parsePath(routeText('ride.gpx'), { pick: 0 });
    expect(waypoints).toMatchObject([{ name: 'Gate', tension: 1 }, { tension: 1 }]);
    expect(() => parsePath(routeText('ride.gpx'), { pick: 2 })).toThrow('pick is 2, but must be from 0 to 1');
  });

  test('whole seconds with several points each are spread, and one stamp on every point is no timing', () => {
    expect(secondsOf(parsePath(gpx(0, 0, 1, 1, 2)))).toEqual([0, 0.5, 1, 1.5, 2]);
    expect(secondsOf(parsePath(gpx(3, 3, 3)))).toEqual([undefined, undefined, undefined]);
  });

  test("the days on which a route's points were saved are no schedule", () => {
    const points = [1, 3, 9].map((day) => `<rtept lat="${day}" lon="0"><time>2024-05-0${day}T12:00:00Z</time></rtept>`);
    const file = parsePath(`<gpx><rte>${points.join('')}</rte></gpx>`);
    expect([secondsOf(file), file.ignored]).toEqual([[undefined, undefined, undefined], ['time']]);
  });

  test.each([
    ['<x:time>2030-01-01</x:time>', 'x:time'],
    ['<x:ele>high</x:ele>', 'x:ele'],
    ['<ele xmlns="urn:x">high</ele>', 'ele'],
  ])("another namespace's %s is passed over", (element, name) => {
    const file = parsePath(gpx(0, 1).replaceAll('</trkpt>', `${element}</trkpt>`));
    expect([secondsOf(file)[1], file.ignored]).toEqual([1, [name]]);
  });
});

describe('KML', () => {
  const lineString = (tuples, more = '') => `<LineString><coordinates>${tuples}</coordinates>${more}</LineString>`;
  const placemark = (geometry, options) => parsePath(`<kml><Placemark>${geometry}</Placemark></kml>`, options);
  const mode = (name) => `<altitudeMode>${name}</altitudeMode>`;

  test.each([
    [2357, mode('clampToGround'), [0, 0]],
    [2357, '<gx:altitudeMode>clampToSeaFloor</gx:altitudeMode>', [0, 0]],
    [2357, mode('relativeToGround'), [0, 2357]],
    [2357, `${mode('absolute')}<gx:altitudeOffset>10</gx:altitudeOffset>`, [-1490, 867]],
    [2357, '', [-1500, 857]],
    [0, '', [0, 0]],
    [0, mode('absolute'), [-1500, -1500]],
  ])('heights of 0 and %i with "%s" are %j above an origin that is 1,500 high', (height, more, heights) => {
    const origin = { latitude: 47, longitude: 8, height: 1500 };
    const file = placemark(lineString(`8,47,0 8.001,47,${height}`, more), { origin });
    expect(pointsOf(file).map(([, y]) => y)).toEqual(heights);
  });

  test("a ring has its polygon's mode", () => {
    const ring = '<LinearRing><coordinates>8,47,5 8.1,47,9 8,47.1,7 8,47,5</coordinates></LinearRing>';
    const file = placemark(`<Polygon>${mode('clampToGround')}<outerBoundaryIs>${ring}</outerBoundaryIs></Polygon>`);
    expect(pointsOf(file).map(([, y]) => y)).toEqual([0, 0, 0]);
  });

  test.each([
    ['in order', ['1,1 2,1', '2,1 3,2', '3,2 4,4']],
    ['out of order', ['2,1 3,2', '3,2 4,4', '1,1 2,1']],
    ['either way round', ['2,1 1,1', '3,2 2,1', '3,2 4,4']],
  ])('lines that touch are one route, when they come %s', (_, parts) => {
    const file = placemark(`<MultiGeometry>${parts.map((part) => lineString(part)).join('')}</MultiGeometry>`);
    expect(file).toEqual(placemark(lineString('1,1 2,1 3,2 4,4')));
  });

  test('a time may be only a month or a year', () => {
    const points = ['1997-07', '1998'].map((when, i) => `<when>${when}</when><gx:coord>${i} 0 0</gx:coord>`);
    const { waypoints } = placemark(`<gx:Track>${points.join('')}</gx:Track>`);
    expect(waypoints.map(({ time }) => time * 1000)).toEqual([Date.UTC(1997, 6), Date.UTC(1998, 0)]);
  });

  test('gives tracks and lines', () => {
    const file = parsePath(routeText('flight.kml'));
    expectCorner(file);
    expect(secondsOf(file)).toEqual([0, 20.5, 60]);
    expect(file).toMatchObject({ format: 'kml', names: ['Drawn <line>', 'Flown'], ignored: ['point'] });
    expectPoint(parsePath(routeText('flight.kml'), { pick: 0 }).waypoints[1].position, [0, 35, -NORTH / 2], 0.01);
  });

  test('joins the tracks of a multi-track', () => {
    const tracks = ['2 48 30', '2 48.001 35', '2.001 48.001 40'].map(
      (at) => `<gx:Track><gx:coord>${at}</gx:coord></gx:Track>`,
    );
    expectCorner(parsePath(`<kml><Placemark><gx:MultiTrack>${tracks.join('')}</gx:MultiTrack></Placemark></kml>`));
  });
});

describe('GeoJSON', () => {
  const ring = JSON.parse(routeText('circuit.geojson')).features[1].geometry.coordinates;

  test('a circuit is closed, without its repeated point, and has straight sides', () => {
    const file = parsePath(routeText('circuit.geojson'));
    expectCorner(file);
    expect(file).toMatchObject({ format: 'geojson', closed: true, names: ['Circuit'], ignored: ['Point'] });
    const sides = Math.hypot(NORTH, 5) + Math.hypot(EAST, 5) + Math.hypot(NORTH, EAST, 10);
    expect(pathOf(file).length).toBeCloseTo(sides, 1);
  });

  test.each([
    ['Polygon', [ring, ring.slice(1)]],
    ['MultiPolygon', [[ring]]],
    ['MultiLineString', [ring.slice(0, 2), ring.slice(1)]],
  ])('a bare %s is that circuit too', (type, coordinates) => {
    const file = parsePath(JSON.stringify({ type, coordinates }));
    expectCorner(file);
    expect(file.closed).toBe(true);
  });

  test('a line that was cut at the 180th meridian is whole again', () => {
    const coordinates = JSON.parse('[[[170,45],[180,45]],[[-180,45],[-170,45]]]');
    const file = parsePath(JSON.stringify({ type: 'MultiLineString', coordinates }));
    expect(file).toEqual(line(coordinates.flat().toSpliced(2, 1)));
  });

  test('lines that touch in a collection are one route', () => {
    const geometries = [ring.slice(0, 2), ring.slice(1)].map((coordinates) => ({ type: 'LineString', coordinates }));
    expectCorner(parsePath(JSON.stringify({ type: 'GeometryCollection', geometries })));
  });

  test.each([
    ['Unix seconds', [NOON, NOON + 2.5], [NOON, NOON + 2.5], []],
    ['milliseconds', [NOON * 1000, NOON * 1000 + 2500], [NOON, NOON + 2.5], []],
    ['digits in quotes', [`${NOON}`, `${NOON + 2}`], [NOON, NOON + 2], []],
    ['seconds from the start', [0, 4], [0, 4], []],
    ['too many for the points', [0, 4, 8], [undefined, undefined], ['time']],
  ])('times that are %s are read, or listed as ignored', (_, coordTimes, times, ignored) => {
    const geometry = { type: 'LineString', coordinates: ring.slice(0, 2) };
    const file = parsePath(JSON.stringify({ type: 'Feature', properties: { coordTimes }, geometry }));
    expect([file.waypoints.map(({ time }) => time), file.ignored]).toEqual([times, ignored]);
  });

  test('parts that do not touch are separate routes, unless they are one recording', () => {
    const geometry = { type: 'MultiLineString', coordinates: [ring.slice(0, 2), ring.slice(2, 3)] };
    expect(parsePath(JSON.stringify(geometry)).names).toEqual(['Route 1', 'Route 2']);
    const coordTimes = [['2024-05-01T12:00:00Z', '2024-05-01T12:00:09Z'], ['2024-05-01T12:00:30Z']];
    expect(secondsOf(parsePath(JSON.stringify({ type: 'Feature', properties: { coordTimes }, geometry })))).toEqual([
      0, 9, 30,
    ]);
  });
});

describe('a table of latitudes and longitudes', () => {
  test('has its columns in any order, and heights in the unit of their header', () => {
    const file = parsePath(routeText('mission.csv'));
    expectPoint(file.waypoints[2].position, [EAST, 45.72, -NORTH], 0.01);
    expect(file.waypoints.map(({ speed }) => speed)).toEqual([5, undefined, 8.5]);
    expect(file.ignored).toEqual(['heading(deg)', 'poi_latitude', 'poi_longitude', 'poi_altitude(feet)']);
    expect(parsePath(routeText('mission.csv'), { columns: file.columns })).toEqual(file);
  });

  test.each(['latitude,longitude,altitude(m)', 'Lat,Lng,Ele', 'gps_lat,gps_lon,gps_alt'])(
    '%s is in metres',
    (header) => {
      const waypoints = parseWaypointTable(`${header}\n48,2,30\n48.01,2,30`);
      expectPoint(waypoints[1].position, [0, 30, -1111.9], 0.05);
    },
  );

  test('gives way to x, y and z, unless it is chosen', () => {
    const text = 'lat,lon,alt,x,y,z\n48,2,30,1,2,3';
    expect(pointsOf(parsePath(text))).toEqual([[1, 2, 3]]);
    expect(pointsOf(parsePath(text, { columns: { latitude: 'lat', longitude: 'lon' } }))).toEqual([[0, 30, 0]]);
  });
});

describe('the projection', () => {
  test('files share an origin', () => {
    const origin = { latitude: 48.001, longitude: 2, height: 30 };
    for (const name of ['ride.gpx', 'flight.kml', 'circuit.geojson']) {
      const file = parsePath(routeText(name), { origin });
      expectPoint(file.waypoints[0].position, [0, 0, NORTH], 0.01);
      expect(file.origin).toEqual(origin);
    }
  });

  test.each([
    ['across the 180th meridian', [179.9995, 48], [-179.9995, 48], EAST, 0.01],
    ['a quarter of the equator', [0, 0], [90, 0], 10_018_754, 1],
    ['past the horizon', [0, 0], [150, 0], 16_697_924, 1],
  ])('%s stays level, at its distance over the ground', (_, from, to, east, slack) => {
    expectPoint(line([from, to]).waypoints[1].position, [east, 0, 0], slack);
  });

  test('from the equator to the pole is within 0.1% of the meridian', () => {
    const { z } = line([
      [0, 0],
      [0, 90],
    ]).waypoints[1].position;
    expect(Math.abs(z / -10_001_966 - 1)).toBeLessThan(1e-3);
  });
});
