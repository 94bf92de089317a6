import { Vector3 } from 'three';
import { parsePath, parseWaypointTable } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';
import { pointsOf, routeText } from './routeSupport.js';

const first = (text, options) => parseWaypointTable(text, options)[0];
const times = (text, options) => parseWaypointTable(text, options).map(({ time }) => time);
const stamped = (heading, ...stamps) => `${heading};x;y;z\n${stamps.map((stamp, i) => `${stamp};${i};0;0`).join('\n')}`;

describe('a column that holds one of our fields is read', () => {
  test.each([
    ['Hold (seconds)', '2', { hold: 2 }],
    ['hold (ms)', '500', { hold: 0.5 }],
    ['hold（ms）', '500', { hold: 0.5 }],
    ['speed (units/s)', '3', { speed: 3 }],
    ['speed_kmh', '36', { speed: expect.closeTo(10, 9) }],
    ['duration', '4', { duration: 4 }],
    ['name,time,hold', 'a,0,2', { time: 0, hold: 2 }],
    ['time,hold', '0,2', { time: 0, hold: 2 }],
    ['tension,bias,continuity,spin', '1,0.5,-1,2', { tension: 1, bias: 0.5, continuity: -1, spin: 2 }],
    ['zoom,cut', '2,TRUE', { zoom: 2, cut: true }],
    ['up_x,up_y,up_z', '0,0,1', { up: new Vector3(0, 0, 1) }],
    ['target_x,target_y,target_z', '4,5,6', { lookAt: new Vector3(4, 5, 6) }],
    ['hfov', '75', { fov: expect.closeTo(46.69, 2) }],
  ])('%s', (header, cells, fields) => {
    expect(first(`x,y,z,${header}\n1,2,3,${cells}`)).toMatchObject(fields);
  });

  test('each row may give a quaternion or a point to look at', () => {
    const rows = parseWaypointTable('x,y,z,qx,qy,qz,qw,lookAtX,lookAtY,lookAtZ\n0,0,0,0,0,0,1,,,\n1,0,0,,,,,4,5,6');
    expect(rows.map(Object.keys)).toEqual([
      ['position', 'quaternion'],
      ['position', 'lookAt'],
    ]);
  });

  test('an eye is the position, and the centre is what it looks at', () => {
    expect(
      first('center_x,center_y,center_z,eye_x,eye_y,eye_z,up_x,up_y,up_z\n4,5,6,1,2,3,0,0,1', { up: 'z' }),
    ).toEqual({
      position: new Vector3(1, 3, -2),
      lookAt: new Vector3(4, 6, -5),
      up: new Vector3(0, 1, 0),
    });
  });

  test('a first duration of 0 is none, and a cut may repeat a time', () => {
    expect(parseWaypointTable('x,y,z,duration\n0,0,0,0\n1,0,0,2').map(({ duration }) => duration)).toEqual([
      undefined,
      2,
    ]);
    expect(times('t,x,y,z,cut\n0,0,0,0,\n1,1,0,0,\n1,5,0,0,x\n2,6,0,0,\n2,9,0,0,x')).toEqual([0, 1, 1, 2, 2]);
  });

  test('angles in an unknown convention are listed as ignored', () => {
    const header = 'yaw,pitch,roll,q0,q1,q2,q3';
    expect(parsePath(`x,y,z,${header}\n1,2,3,0,0,0,1,0,0,0`).ignored).toEqual(header.split(','));
  });
});

test.each([
  ['a third column in another language', 'X;Y;Höhe\n1;2;3', /column 3 \("Höhe"\) may or may not be z; rename it "z"/],
  ['a third column with a short name', 'x,y,h,note\n1,2,3,4', /"h"\) may or may not be z/],
  ['a third column beside a latitude', 'lat,lon,Höhe\n1,2,3', /may or may not be height/],
  ['a clock with an unknown name', stamped('Laufzeit (s)', 0, 1, 2), /"Laufzeit \(s\)"\) may or may not be time/],
  ['a hold in frames', 'x,y,z,hold (frames)\n1,2,3,4', /"frames" is no known unit of hold/],
  [
    'two bodies in turn',
    'id,t,x,y,z\n1,0,0,0,0\n2,0,5,0,0\n1,1,1,0,0\n2,1,6,0,0',
    /\(id\) has several bodies, "1" and "2"/,
  ],
  [
    'two bodies, one after the other',
    'id,t,x,y,z\n1,0,0,0,0\n1,1,5,0,0\n2,0,1,0,0',
    /line 4.*\(id\) has several bodies/,
  ],
  ['a bare quaternion that starts with w', '1403636580863555584,0,0,0,1,0,0,0,', /first or last; add a header/],
  ['small nanosecond stamps', stamped('%time', 25e9, 26e9), /could be in nanoseconds.*heading/],
  ['serial dates a minute apart', stamped('time', 45413.5, 45413.500694), /spreadsheet's date/],
  ['serial dates an hour apart', stamped('time', 45413.5, 45413.541667), /spreadsheet's date/],
  [
    'a day and month that could be swapped',
    stamped('time', '01/02/2024 23:59:00', '02/02/2024 00:01:00'),
    /line 3.*year first/,
  ],
  ['a date that does not exist', stamped('time', '2024-02-30T12:00:00Z'), /line 2, column 1/],
  ['a cell too many after a quoted name', '"name","x","y"\n"a",1,2,3', /line 2, column 4/],
  ['two named bodies', 'name,t,x,y\na,0,0,0\nb,0,5,0\na,1,1,0', /\(name\) has several bodies/],
  ['XML', routeText('ride.gpx'), /is XML.*parsePath/],
  ['JSON', routeText('poses.json'), /is JSON.*parsePath/],
  ['OBJ', routeText('curve.obj'), /is OBJ.*parsePath/],
])('a table refuses %s', (_, text, message) => {
  expect(() => parseWaypointTable(text)).toThrow(message);
});

test.each(['id,x,y', 'frame,x,y', 'heading,x,y'])('%s is a ground plan', (header) => {
  expect(pointsOf(parsePath(`${header}\n7,1,2`))).toEqual([[1, 0, -2]]);
});

test.each([
  ['column numbers above decimals', '0,1,2\n1.5,2,3\n4,5,6'],
  ['column numbers beside row numbers', ',0,1,2\n0,1.5,2,3\n1,4,5,6'],
  ['quoted row names with no heading', '"x" "y" "z"\n"7" 1.5 2 3\n"9" 4 5 6'],
  ['counted row names with no heading', 'x,y,z\n1,1.5,2,3\n2,4,5,6'],
  ['row names under an empty heading', '"","x","y","z"\n"1",1.5,2,3\n"2",4,5,6'],
])('%s are no coordinates', (_, text) => {
  expect(pointsOf(parsePath(text)).flat()).toEqual([1.5, 2, 3, 4, 5, 6]);
});

test('0, 1, 2 above whole numbers is a waypoint', () => {
  expect(parseWaypointTable('0,1,2\n3,4,5')).toHaveLength(2);
});

describe('time', () => {
  test.each([
    ['sim_time', 2],
    ['time_boot_ms', 0.002],
    ['Zeit (s)', 2],
    ['time (day)', 172_800],
  ])('%s is read', (heading, seconds) => {
    expect(times(stamped(heading, 0, 2))).toEqual([0, seconds]);
  });

  test("a ROS bag's stamps are nanoseconds, and seconds of the day stay seconds", () => {
    expect(times('%time,field.position.x,field.position.y\n25000000000,0,0\n26000000000,1,0')).toEqual([25, 26]);
    expect(times(stamped('time', 45413.5, 45413.6, 45413.7))).toEqual([45413.5, 45413.6, 45413.7]);
  });

  test('rows that share a whole second are spread over it, also beside a column that counts them', () => {
    const rows = [5, 5, 5, 5, 6, 6, 7].map((time, row) => `${row},${time},${row},0,0`);
    expect(times(`id,t,x,y,z\n${rows.join('\n')}`)).toEqual([5, 5.25, 5.5, 5.75, 6, 6.5, 7]);
  });

  test('a label may change within a second', () => {
    expect(times('t,name,x,y\n0,a,0,0\n0,a,1,0\n1,a,2,0\n1,b,3,0')).toEqual([0, 0.5, 1, 1.5]);
  });

  const NOON = Date.UTC(2024, 4, 1, 12) / 1000;
  test.each([
    ['2024-05-01T14:00:00+0200', NOON],
    ['2024-05-01 14:00:00+02', NOON],
    ['2024-05-01 14:00:00 +0200', NOON],
    ['2024-05-01 12:00:00.000125 UTC', NOON + 0.000125],
    ['01.05.2024 12:00:00', NOON],
    ['2024/05/01 12:00:00', NOON],
    ['5/13/2024 12:00:00 PM', NOON + 12 * 86_400],
    ['1:00:00 PM', 13 * 3600],
  ])('%s is read, in UTC if it has no zone', (text, seconds) => {
    expect(times(stamped('time', text))).toEqual([seconds]);
  });
});
