import { readFileSync } from 'node:fs';
import { Quaternion, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { parseWaypointTable } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';
import { axisOf, expectPoint, expectRotation, ypr } from '../../support/geometry.js';

const fixture = (name) => readFileSync(new URL(`../../fixtures/tables/${name}`, import.meta.url), 'utf8');
const points = (text, options) => parseWaypointTable(text, options).map(({ position }) => position.toArray());
const first = (text, options) => parseWaypointTable(text, options)[0];
const times = (text, options) => parseWaypointTable(text, options).map(({ time }) => time);

// The recordings climb one Z-up helix, yawing 0.2 rad a row.
const helix = (row) => [4 * Math.cos(0.2 * row), 4 * Math.sin(0.2 * row), 1 + 0.25 * row];
const yaw = (row) => new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), 0.2 * row);

describe('known layouts', () => {
  test.each([
    ['tum.txt', 1500000000.25],
    ['euroc.csv', 1400000000.25],
    ['planner.csv', 0],
  ])('%s gives each row its pose and time, and nothing else', (name, start) => {
    const waypoints = parseWaypointTable(fixture(name));
    expect(new WaypointPath(waypoints).waypoints).toHaveLength(6);
    waypoints.forEach((waypoint, row) => {
      expect(Object.keys(waypoint).sort()).toEqual(['position', 'quaternion', 'time']);
      expectPoint(waypoint.position, helix(row), 1e-5);
      expectRotation(waypoint.quaternion, yaw(row), 1e-5);
      expect(waypoint.time).toBeCloseTo(start + 0.05 * row, 6);
    });
  });

  test('eight bare columns are TUM, if the last four are a rotation', () => {
    expect(parseWaypointTable(fixture('tum.txt').replace(/^#.*\n/gm, ''))).toEqual(
      parseWaypointTable(fixture('tum.txt')),
    );
    expect(() => parseWaypointTable('1 2 3 4 5 6 7 8')).toThrow(/line 1, column 5.*TUM.*columns option/);
  });

  test('a race track is a ground plan, and its widths are not heights', () => {
    expect(points(fixture('race-track.csv')).slice(0, 2)).toEqual([
      [4, 0, 0],
      [3.920266, 0, -0.794677],
    ]);
  });

  test('NoLimits vectors give an orientation with +Z front, +X left and +Y up', () => {
    const { position, quaternion } = parseWaypointTable(fixture('nolimits.csv'))[5];
    expectPoint(position, [4 * Math.cos(1), 2.25, -4 * Math.sin(1)], 1e-5);
    expectPoint(axisOf(quaternion, 0, 0, 1), [Math.sin(1), 0, Math.cos(1)], 1e-5);
    expectPoint(axisOf(quaternion, 1, 0, 0), [Math.cos(1), 0, -Math.sin(1)], 1e-5);
    const inverted = first('x,y,z,FrontX,FrontY,FrontZ,UpX,UpY,UpZ\n0,0,0,2,0,0,0.1,-1,0');
    expectPoint(axisOf(inverted.quaternion, 0, 1, 0), [0, -1, 0]);
  });

  test('an empty optional cell leaves its field unset', () => {
    expect(parseWaypointTable(fixture('tour.csv'))).toStrictEqual([
      { position: new Vector3(0, 1.5, 10), name: 'Gate', fov: 50 },
      { position: new Vector3(8.25, 3, 0), name: 'Statue, north side', hold: 2 },
      { position: new Vector3(1250.5, 6, -9.75), name: 'Café', fov: 35.5 },
      { position: new Vector3(-4, 2, -12) },
    ]);
    const [keyed, free] = parseWaypointTable('x,y,z,t,qx,qy,qz,qw\n0,0,0,1,0,0,0,2\n1,0,0,,,,,');
    expect([keyed.quaternion.toArray(), Object.keys(free)]).toEqual([[0, 0, 0, 1], ['position']]);
  });
});

describe('axes', () => {
  test('up: z turns the whole pose, so every axis of the object turns as positions do', () => {
    const rotation = ypr(30, 40, 50);
    const { position, quaternion } = first(`x,y,z,qx,qy,qz,qw\n1,2,3,${rotation.toArray()}`, { up: 'z' });
    expect(position.toArray()).toEqual([1, 3, -2]);
    for (const axis of [
      [1, 0, 0],
      [0, 0, 1],
    ]) {
      const { x, y, z } = axisOf(rotation, ...axis);
      expectPoint(axisOf(quaternion, ...axis), [x, z, -y]);
    }
    expect(first('x,y,z,lookAtX,lookAtY,lookAtZ\n0,0,0,1,2,3', { up: 'z' }).lookAt.toArray()).toEqual([1, 3, -2]);
  });

  test('an x, y plan lies on the ground whatever up says, and an x, z plan stays as it is', () => {
    for (const up of ['y', 'z']) expect(points('x,y\n1,2', { up })).toEqual([[1, 0, -2]]);
    expect(points('1,2\n3,4')).toEqual([
      [1, 0, -2],
      [3, 0, -4],
    ]);
    expect(points('x,z\n1,2')).toEqual([[1, 0, 2]]);
  });
});

describe('headers', () => {
  test.each([
    'Position @',
    'pos.@',
    '@ (m)',
    't@',
    'p_@',
    '@_m',
    'POS@',
    '@pos',
    'Location (@)',
    '@ in metres',
    'camera_@',
    'field.pose.position.@',
  ])('%s is a coordinate', (form) => {
    const header = [...'zxy'].map((axis) => form.replace('@', axis));
    expect(points(`${header}\n3,1,2`)).toEqual([[1, 2, 3]]);
  });

  test.each(['v@', 'vel_@', '@_velocity', '@ (m/s)', 'b_a_RS_S_@', 'w_@', 'rot_@', 'scale.@', 't@', 'target_pos_@'])(
    '%s is passed over beside x, y and z',
    (form) => {
      const header = [...'xyz'].map((axis) => form.replace('@', axis));
      expect(first(`${header},x,y,z\n7,8,9,1,2,3`)).toEqual({ position: new Vector3(1, 2, 3) });
    },
  );

  test.each([
    ['x,y,z,qw,qx,qy,qz', '0.8,0,0.6,0'],
    ['x,y,z,Rotation X,Rotation Y,Rotation Z,Rotation W', '0,0.6,0,0.8'],
    ['px,py,pz,x,y,z,w', '0,0.6,0,0.8'],
    ['x,y,z,w,x,y,z', '0.8,0,0.6,0'],
    ['x,y,z,x,y,z,w', '0,0.6,0,0.8'],
  ])('%s has a position and a quaternion', (header, cells) => {
    const { position, quaternion } = first(`${header}\n1,2,3,${cells}`);
    expectPoint(position, [1, 2, 3]);
    expectRotation(quaternion, new Quaternion(0, 0.6, 0, 0.8));
  });

  test('a w beside the only x, y and z is no quaternion', () => {
    expect(first('x,y,z,w\n1,2,3,4')).toEqual({ position: new Vector3(1, 2, 3) });
  });

  test('speed and hold are read from a written route, and not from a recording', () => {
    expect(first('name,x,y,z,speed,hold\na,0,0,0,3,2')).toMatchObject({ speed: 3, hold: 2 });
    expect(Object.keys(first('t,x,y,z,speed,hold\n0,0,0,0,0,1'))).toEqual(['position', 'time']);
    expect(Object.keys(first('x,y,z,speed,roll\n0,0,0,0,1'))).toEqual(['position']);
  });

  test('angles follow the unit in their header', () => {
    expect(first('x,y,z,FOV (rad)\n0,0,0,1').fov).toBeCloseTo(57.29578, 5);
    expect(first('x,y,z,fovRad\n0,0,0,1').fov).toBeCloseTo(57.29578, 5);
    expect(first('x,y,z,bank_deg\n0,0,0,90', { columns: { roll: 'bank_deg' } }).roll).toBeCloseTo(Math.PI / 2, 12);
  });
});

describe('time', () => {
  test.each(['time [ms]', 'Time (milliseconds)', 't_ms', 'timeMs', 'TimeMillis', 'timestampMsec'])(
    '%s is in milliseconds',
    (heading) => {
      expect(times(`${heading},x,y\n0,0,0\n250,1,0`)).toEqual([0, 0.25]);
    },
  );

  test.each(['timeSec', 'TimeSeconds', 'times', 'timestamps'])('%s is in seconds', (heading) => {
    expect(times(`${heading},x,y\n0,0,0\n250,1,0`)).toEqual([0, 250]);
  });

  test.each(['t,x,y\nms,-,-', 't,x,y\n-,-,-\nms,m,m', '# t x y\n# ms m m', '#t,x,y\n#ms,m,m'])(
    '%j is in milliseconds',
    (header) => {
      const rows = '0,0,0\n250,1,0';
      expect(times(`${header}\n${header.includes(',') ? rows : rows.replaceAll(',', ' ')}`)).toEqual([0, 0.25]);
    },
  );

  test.each(['# metres', '# units in m', '# positions are in m'])('%s is no units row', (comment) => {
    expect(times(`t x y z\n${comment}\n0 0 0 0\n250 1 0 0`)).toEqual([0, 250]);
  });

  test('the unit may come from a units row, the size of a Unix time, or timeUnit', () => {
    expect(times('t,x,y\nµs,m,m\n0,0,0\n250,1,0')).toEqual([0, 0.00025]);
    expect(times('t,x,y\n1700000000000,0,0\n1700000000250,1,0')).toEqual([1700000000, 1700000000.25]);
    expect(times('t [ticks],x,y\n0,0,0\n2,1,0', { timeUnit: 'min' })).toEqual([0, 120]);
  });

  test('nanosecond stamps too close for Unix seconds count from the first row', () => {
    expect(times('t,x,y\n1400000000000000001,0,0\n1400000000000000002,1,0\n1400000000000000102,2,0')).toEqual([
      0, 1e-9, 101e-9,
    ]);
  });

  test('long stamps keep every digit in any spelling', () => {
    const stamps = ['1.400000000000000001e+18', '1400000000000000002.0', '1,400,000,000,000,000,003'];
    expect(times(`t;x;y\n${stamps.map((stamp) => `${stamp};0;0`).join('\n')}`)).toEqual([0, 1e-9, 2e-9]);
  });

  test('dates and stopwatch readings are times', () => {
    expect(times('time,x,y\n1970-01-02T00:00:00Z,0,0\n1970-01-02 01:00:01.5+01:00,1,0')).toEqual([86400, 86401.5]);
    expect(times('time,x,y\n01:30.5,0,0\n1:00:00,1,0')).toEqual([90.5, 3600]);
  });

  test('of rows with one time, the first is kept', () => {
    expect(points('t,x,y,z\n0,1,0,0\n0,2,0,0\n1,3,0,0').map(([x]) => x)).toEqual([1, 3]);
  });
});

describe('the columns option', () => {
  test('a list names the columns in order, with or without a header', () => {
    const columns = [null, 'z', '', 'x', 'y', 'speed'];
    for (const header of ['', 'a,b,c,d,e,f,g\n', 'x,y,z,t,fov,name,g\n']) {
      expect(first(`${header}9,3,9,1,2,5,9`, { columns })).toEqual({ position: new Vector3(1, 2, 3), speed: 5 });
    }
  });

  test('a name that reads like a heading does not make its row a header', () => {
    expect(points('s,1,2\nt,3,4\nx,5,6', { columns: ['name', 'x', 'z'] }).map(([x]) => x)).toEqual([1, 3, 5]);
  });

  test('a map takes header texts and indices, and leaves the other fields to the header', () => {
    const text = 'Survey\nEast,North,Level,time,fov\n1,2,3,4,0';
    expect(first(text, { columns: { x: 'east', y: 2, z: 'North', fov: null } })).toEqual({
      position: new Vector3(1, 3, 2),
      time: 4,
    });
    expect(points('x,y,height\n1,2,3', { columns: { z: 'height' } })).toEqual([[1, 2, 3]]);
    expect(points('x,y,height\n1,2,3', { columns: { z: null } })).toEqual([[1, 0, -2]]);
  });

  test('naming x sets aside the coordinates that the header names', () => {
    expect(points('x,y,z,u,v\n7,8,9,1,2', { columns: { x: 'u', y: 'v' } })).toEqual([[1, 0, -2]]);
  });
});
