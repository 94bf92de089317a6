import { parsePath, parseWaypointTable } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';
import { expectPoint } from '../../support/geometry.js';

const heights = (text, options) => parseWaypointTable(text, options).map(({ position }) => position.y);
const near = (values) => values.map((value) => expect.closeTo(value, 5));
function elapsed(text, options) {
  const waypoints = parseWaypointTable(text, options);
  return waypoints.map(({ time }) => time - waypoints[0].time);
}
/** A table with these columns and rows, and a place that moves on. */
const table = (place, header, ...rows) =>
  [`${place},${header}`, ...rows.map((row, i) => `47.${i},8.5,${row}`)].join('\n');
const track = (...rest) => table('lat,lon', ...rest);
const log = (...rest) => table('x,z', ...rest);

describe('the southern and western hemispheres', () => {
  test.each([
    'LATITUDE,N/S,LONGITUDE,E/W\n33.00,S,70.00,W\n33.01,S,70.01,W',
    'GPSLatitudeRef,GPSLongitudeRef,GPSLatitude,GPSLongitude\nSouth,West,33.00,70.00\nSouth,West,33.01,70.01',
    'lat,lat_dir,lon,lon_dir\n-33.00,s,-70.00,w\n-33.01,s,-70.01,w',
    'lat,,lon,,note\n33.00,S,70.00,W,a\n33.01,S,70.01,W,b',
    'lat,dir,lon,dir\n33.00,S,70.00,W\n33.01,S,70.01,W',
    'lat,lon,hemisphere 1,hemisphere 2\n33.00,70.00,S,W\n33.01,70.01,S,W',
    'lat,lon,lat_sign,lon_sign\n33.00,70.00,S,W\n33.01,70.01,S,W',
    'lat,lon,,note\n-33.00,70.00,W,a\n-33.01,70.01,W,b',
    'Latitude (°S),Longitude (°W)\n33.00,70.00\n33.01,70.01',
    'Latitude South,Longitude West\n33.00,70.00\n33.01,70.01',
    'LATITUDE N/S,LONGITUDE E/W\n33.00S,70.00W\n33.01S,70.01W',
    'lat;lon\n33,00° S;70,00° W\n33,01° S;70,01° W',
    'lat,lon,heading\n-33.00,-70.00,N\n-33.01,-70.01,N',
    '[{"lat":33,"latRef":"S","lon":70,"lonRef":"W"},{"lat":33.01,"latRef":"S","lon":70.01,"lonRef":"W"}]',
  ])('are read from %j', (text) => {
    const { waypoints, origin, ignored } = parsePath(text);
    expectPoint(waypoints[1].position, [-934, 0, 1109], 1);
    expect(origin).toMatchObject({ latitude: -33, longitude: -70 });
    expect(ignored.filter((name) => name !== 'heading' && name !== 'note')).toEqual([]);
  });

  test('may change from row to row, and count when the columns are chosen', () => {
    const text = 'a,NS,b,EW\n0.001,N,0.001,E\n0.001,S,0.001,W';
    const [, last] = parseWaypointTable(text, { columns: { latitude: 'a', longitude: 'b' } });
    expectPoint(last.position, [-222.6, 0, 221.1], 0.1);
  });
});

describe('a column is ignored, and changes nothing,', () => {
  const TEN = ['10:00:00', '10:00:01'];
  const dated = (heading, ...dates) =>
    log(`time,${heading}`, ...TEN.map((time, i) => `${time},${dates[i] ?? dates[0]}`));
  function expectIgnored(text, options) {
    const heading = text.split('\n')[0].split(',').at(-1);
    const { waypoints, origin } = parsePath(text.replace(/,[^,\n]*$/gm, ''));
    expect(parsePath(text, options)).toMatchObject({ waypoints, origin, ignored: [heading] });
  }

  test.each([track('type', 'W', 'W'), track('dir', 'S', 'N'), track('late', 'N', 'Y'), 'lat,lon,flag\n-33,8,N'])(
    'if only its letters are like a hemisphere: %j',
    (text) => expectIgnored(text),
  );

  test.each([
    track('lat_ref', 'WGS84'),
    track('alt,alt_mode', '103,GPS'),
    track('alt,alt_ref', '103,WGS84'),
    track('alt,alt_ref', '103,1'),
    dated('date', '8-Mar'),
    dated('date', 'Monday'),
    dated('date', 'N/A', '2019-03-08'),
    dated('date', '', '2019-03-08'),
    dated('date', '122524'),
  ])('if its cells cannot be read: %j', (text) => expectIgnored(text));

  test.each([
    dated('firmware', '1.2.3'),
    dated('edited', '2024-05-01', '2024-05-03'),
    dated('date_modified', '2024-05-01', '2024-05-03'),
  ])('if it is not headed as the date of the times: %j', (text) => expectIgnored(text));

  test.each([
    [dated('date', '2019-03-08'), ['x', 'z', 'time', null]],
    [track('E/W', 'W', 'W'), ['latitude', 'longitude', null]],
  ])('if a list of columns skips it: %j', (text, columns) => expectIgnored(text, { columns }));
});

describe('heights', () => {
  test.each([
    [track('alt', '', 100, '', 120, ''), [100, 100, 110, 120, 120]],
    [track('alt (ft)', '98.470 m', '100ft', 1000), [98.47, 30.48, 304.8]],
    [track('GPSAltitude,GPSAltitudeRef', '5,0', '5,1', '7 m,Below Sea Level'), [5, -5, -7]],
    [track('alt,alt_ref', '5,above sea level', '7,below sea level'), [5, -7]],
    [track('alt,alt_unit', '100,ft'), [30.48]],
    [track('alt,Units', '100,feet'), [30.48]],
    [track('alt ft msl', 100), [30.48]],
    ['lat,lon,alt\ndegrees,degrees,ft msl\n47,8,100', [30.48]],
    ['lat,lon,alt\n,,ft msl\n47,8,100', [30.48]],
    ['lat,lon,alt,mode,fix\n#deg,deg,ft msl,enum,enum\n47,8,100,a,b', [30.48]],
    ['#ident, degrees, degrees, ft Baro, ft msl\nWpt, Latitude, Longitude, AltB, AltMSL\nA, 47, 8, 90, 100', [30.48]],
    ['x,y,z\n1 m,98.470 m,3 m', [98.47]],
  ])('of %j are %j metres', (text, expected) => {
    expect(heights(text)).toEqual(near(expected));
  });

  test.each([
    [track('alt,altitudeMode', '1600,absolute', '30,relativeToGround', '30,1', '30,clampToGround'), [100, 30, 30, 0]],
    [track('alt (ft agl)', 100), [30.48]],
    [track('alt', 0, 0), [0, 0]],
  ])('of %j are %j above an origin 1,500 high', (text, expected) => {
    expect(heights(text, { origin: { latitude: 47, longitude: 8, height: 1500 } })).toEqual(near(expected));
  });
});

describe('times', () => {
  test.each([
    [log('Date,Time', '2019/03/08,10:00:00', '2019/03/09,10:00:10'), 86_410],
    [log('Time,Date', '23:59:59.5,2019-12-31', '00:00:01,2020-01-01'), 1.5],
    [log('Datum,Zeit', '08.03.2019,10:00', '09.03.2019,10:30'), 88_200],
    [log('Date,Time', '3/13/2019,11:00:00 AM', '3/14/2019,12:00:00 PM'), 90_000],
    [log('Date,Time', '2019-03-08 00:00:00,10:00:00', ',10:00:05'), 5],
    [log('Date,Time', '43542,10:00:00', '43543,10:00:10'), 86_410],
    [log('Date,Time', '"Mar 8, 2019",10:00:00', '"Mar 9, 2019",10:00:10'), 86_410],
    [log('GPSDateStamp,GPSTimeStamp', '2019:03:08,10:00:00', '2019:03:09,10:00:10'), 86_410],
    [log('DATE,TIME', '190308,95959', '190308,100001'), 2],
    [log('DATE,TIME', '20190308.0,105959.0', '20190308.0,110001.0'), 2],
    [log('DATE,TIME', '20190308,235959', '20190309,000001'), 2],
    [
      log(
        'LOCAL DATE,LOCAL TIME,UTC DATE,UTC TIME',
        '2019/03/08,23:59:59,2019/03/08,22:59:59',
        '2019/03/09,00:00:01,2019/03/08,23:00:01',
      ),
      2,
    ],
    [log('date,elapsed', '2019-03-08,0:00:00', '2019-03-09,0:00:10'), 10],
    [log('date,time', '2019-03-08,0', '2019-03-09,10'), 10],
    [log('time', '23:59:58', '00:00:03'), 5],
    [log('time,ms', '10:00:00,250', '10:00:01,5'), 0.755],
    [log('time,time_unit', '0,ms', '500,ms'), 0.5],
  ])('in %j are %d seconds apart', (text, seconds) => {
    expect(elapsed(text)).toEqual(near([0, seconds]));
  });

  test('a date is part of the time, and is not listed as ignored', () => {
    const { waypoints, ignored } = parsePath(log('Date,Time', '2019/03/08,10:00:00'));
    expect([waypoints[0].time, ignored]).toEqual([Date.UTC(2019, 2, 8, 10) / 1000, []]);
  });

  test.each([
    ['8 March 2019', '2019-03-08'],
    ['08MAR2019', '2019-03-08'],
    ['8-Mar-19', '2019-03-08'],
    ['3/3/19', '2019-03-03'],
    ['12/31/99', '1999-12-31'],
    ['250324', '2025-03-24'],
  ])('the date %s is %s', (date, day) => {
    expect(parseWaypointTable(log('date,time', `${date},10:00:00`))[0].time).toBe(Date.parse(`${day}T10:00Z`) / 1000);
  });

  test.each([log, track])('a place that is lost with its repeated time is counted (%#)', (make) => {
    expect(parsePath(make('t', 0, 0.5, 0.5, 1)).ignored).toEqual(['1 repeated time']);
  });

  test.each([log, track])('a row whose time steps back is kept without it (%#)', (make) => {
    const { waypoints, ignored } = parsePath(make('t', 0, 1, 3, 2, 4));
    expect([waypoints.map(({ time }) => time), ignored]).toEqual([[0, 1, undefined, 2, 4], ['1 bad time']]);
  });
});

test.each([
  ['a hemisphere that is none', track('N/S', 'S', 'X'), /line 3, column 3.*N or S/],
  ['a missing hemisphere', track('N/S', 'S', ''), /line 3, column 3.*N or S/],
  ['a sign against its hemisphere', 'lat,N/S,lon\n-33,N,70', /line 2, column 1.*positive beside "N"/],
  ['a latitude in the west', 'lat,lon\n33 W,70', /line 2, column 1/],
  ['a height in an unknown unit', track('alt', '5 fathoms'), /line 2, column 3/],
  ['a height from an unknown level', track('alt,altitudeMode', '5,absolute', '5,barometric'), /line 3, column 4/],
  ['a row that has lost a cell', 'lat,lon,alt\n47,8,100\n47,100\n47,8,100', /line 3, column 3/],
  ['a coordinate in another unit', 'x,y,z\n1 m,2 cm,3 m', /line 2, column 2/],
  ['a unit that changes', track('alt,unit', '5,m', '5,ft'), /line 3, column 4.*"m" in every row/],
  ['a frame that changes', log('header.frame_id', 'map', 'odom'), /line 3, column 3.*"map" in every row/],
  ['a zone that changes', log('time,timezone', '01:59:00,CET', '03:00:00,CEST'), /line 3, column 4/],
  ['a day number that changes', log('day,time', '1,10:00:00', '2,10:00:10'), /line 3, column 3/],
  [
    'a date that is none',
    `${log('date,time')}${'\n0,0,2019-03-08,10:00'.repeat(5000)}\n0,0,Monday,10:01`,
    /column 3.*Monday/,
  ],
  ['a day and month that could be swapped', log('date,time', '3/8/19,10:00', '3/9/19,10:00'), /line 3.*swapped/],
  ['times in reverse order', log('t', 4, 3, 2, 1), /line 3.*backwards/],
  ['a time that steps back in a plan', log('t,hold', '0,', '1,', '3,', '2,', '4,1'), /line 5.*backwards/],
])('a table with %s is refused', (_, text, message) => {
  expect(() => parseWaypointTable(text)).toThrow(message);
});

test('between semicolons, a point before three digits needs the decimal option, unless it is in a latitude', () => {
  const text = 'x;y;z\n1.250;2;980\n1.300;2;1.010';
  expect(() => parsePath(text)).toThrow(expect.objectContaining({ option: 'decimal' }));
  expectPoint(parseWaypointTable(text, { decimal: ',' })[1].position, [1300, 2, 1010]);
  expect(heights('lat;lon;alt\n47.123;8.456;1.250')).toEqual([1.25]);
});

describe('what only looks like a qualifier', () => {
  const read = (...lines) => parsePath(lines.join('\n')).waypoints;
  const gaps = (...lines) => elapsed(lines.join('\n'));

  test.each([
    ['the unit of another column', 'ele,distance,unit', '520,0,km', '525,0.1,km'],
    ['a second height', 'elevation,alt_m_agl', '520,10', '525,20'],
    ['a second height in another unit', 'alt_m,alt_ft_msl', '520,1706', '525,1722'],
    ['a zone that the coordinates do not depend on', 'ele,utm_zone', '520,32U', '525,33U'],
  ])('%s leaves the heights alone', (_, header, first, second) => {
    const waypoints = read(`lat,lon,${header}`, `48,11.99,${first}`, `48,12.01,${second}`);
    expect(waypoints.map(({ position }) => position.y)).toEqual(near([520, 525]));
  });

  test.each([
    ['data', 'time,x,y,z,data', '12:00:00,0,0,0,10234', '12:00:01,1,0,0,10240'],
    ['a translation', 'time,x,y,z,tx,ty,tz', '00:00:01,0,0,0,1,2,3', '00:00:02,1,0,0,1,2,4'],
    ...['[Data],,,', 'Day,,,', 'Units,m,m,m'].map((title) => [title, title, 'time,x,y,z', '0,0,0,0', '1,1,0,0']),
  ])('%s leaves the times alone', (_, ...lines) => {
    expect(gaps(...lines)).toEqual([0, 1]);
  });

  test('a smoothed latitude is not in the south', () => {
    expect(parsePath('lat_s,lon_s\n48.1,11.5\n48.2,11.6').origin.latitude).toBe(48.1);
  });

  test('untimed rows at the end go at their own speed', () => {
    const [, second, third] = read('time,lat,lon,speed', '0,48,11,', '10,48.001,11,5', ',48.1,11,5');
    expect(third.time - second.time).toBeCloseTo(second.position.distanceTo(third.position) / 5, 6);
  });
});

test.each([
  ['2024-05-01 1:00:10 a.m.', '2024-05-01 1:00:10 p.m.', 43_200],
  ['2024-5-1 9:5:1', '2024-5-1 9:5:11', 10],
  ['2024-05-01 12:00:10 +0000 UTC', '2024-05-01 14:00:20 +0200 CEST', 10],
])('the times %s and %s are read', (first, second, gap) => {
  expect(elapsed(`time,x,y\n${first},0,0\n${second},1,0`)).toEqual([0, gap]);
});

test('a GPX track keeps times that have slashes', () => {
  const points = [10, 20].map((s) => `<trkpt lat="48.0${s}" lon="11"><time>2024/05/01 12:00:${s}</time></trkpt>`);
  const [first, second] = parsePath(`<gpx><trk><trkseg>${points.join('')}</trkseg></trk></gpx>`).waypoints;
  expect(second.time - first.time).toBe(10);
});
