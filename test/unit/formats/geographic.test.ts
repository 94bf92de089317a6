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
});

describe('KML', () => {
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
