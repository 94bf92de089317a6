import { readdirSync, readFileSync } from 'node:fs';
import { WaypointPath } from 'three-path-follower';
import { parseWaypointTable } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';
import { damage } from '../../support/damage.js';
import { seeded } from '../../support/random.js';

const BAD_CELLS = [
  '',
  'abc',
  'NaN',
  'null',
  '#N/A',
  '#DIV/0!',
  '####',
  '-',
  '0x10',
  '1.2.3',
  '12m',
  'Infinity',
  '1e999',
  '1e31',
];

describe.each(BAD_CELLS)('a coordinate of %j', (bad) => {
  test.each(['x,y,z\n', '# x,y,z\n', ''])('is reported in any row and column under %j', (header) => {
    for (let cell = 0; cell < 9; cell++) {
      const [row, column] = [Math.floor(cell / 3), cell % 3];
      const rows = [
        [1, 2, 3],
        [4, 5, 6],
        [7, 8, 9],
      ];
      rows[row][column] = bad;
      expect(() => parseWaypointTable(header + rows.join('\n'))).toThrow(
        `line ${row + (header ? 2 : 1)}, column ${column + 1}`,
      );
    }
  });
});

test.each([
  ['a first row with one number', '1\n1,2,3\n4,5,6', /line 1, column 2/],
  ['a first row of placeholders', 'NaN,NaN,NaN\n1,2,3', /line 1, column 1/],
  ['a row of failed formulas', 'x,y\n1,2\n#N/A,#N/A', /line 3, column 1/],
  ['a number that a spreadsheet mangled', 'x;y\n1.250;0.5\n3.105.069;2', /line 3, column 1/],
  ['a first row of words under the header', 'x,y,z\nfoo,bar,baz\n1,2,3', /line 2, column 1/],
  ['a first row with other separators', '1;2;x\n1,2,3\n4,5,6\n7,8,9', /line 1, column 1/],
  ['a lone damaged row', 'x;y;z\n1;;', /line 2, column 2 \(y\) is missing/],
  ['damage below blank lines and comments', '\r\n# a\r\nx,y\r\n\r\n1,?', /line 5, column 2/],
  ['damage below a quoted line break', 'name,x,y\n"a\r\nb\nc",1,2\n"d\ne",1,?', /line 6, column 3/],
  ['damage in a row whose time repeats', 't,x,y\n0,1,2\n0,?,2', /line 3, column 2/],
  ['a cell lost between spaces', 'x y z fov\n1 2 3 50\n1 3 50', /line 3, column 4/],
  ['a cell lost from a recording', 'x,y,width\n1,2,7\n1,7\n1,2,7', /line 3, column 3/],
  ['a last row cut off', 'x,y,z,qx,qy,qz,qw\n1,2,3.25,0,0,0,1\n1,2,3.', /line 3, column 4 \(qx\) is missing/],
  ['decimal commas between commas', 'x,y,z\n1,5,2,5,3,5', /line 2, column 4.*needs quotes/],
  ['a stray quote', 'x,y,name\n1,2,"a\n3,4,b\n5,6,c"', /line 2, column 3 opens a quote/],
  ['a quote left open at the end', 'x,y\n"1","2"\n"3","4', /line 3, column 2 opens a quote/],
  ['part of a quaternion in a row', 'x,y,qx,qy,qz,qw\n1,2,0,0,,1', /line 2, column 5 \(qz\) is missing/],
  ['part of a quaternion in the header', 'x,y,z,qx,qy,qz\n1,2,3,0,0,0', /line 1.*no qw/],
  ['part of a vector in the header', 'x,y,frontX,frontY,frontZ,upX,upY\n1,2,1,0,0,0,1', /line 1.*no upZ/],
  ['a row of totals', 'name,x,y\na,1,2\nb,3,4\nTotal,4,6', /line 4, column 1.*totals/],
  ['a zero quaternion', 'x,y,qx,qy,qz,qw\n1,2,0,0,0,0', /length of the quaternion at line 2/],
  ['front along up', 'x,y,frontX,frontY,frontZ,upX,upY,upZ\n1,2,0,1,0,0,2,0', /line 2.*parallel/],
  ['a fov of 180', 'x,y,fov\n1,2,180', /line 2, column 3 \(fov\) is 180/],
  ['a negative hold', 'x,y,hold\n1,2,-1', /line 2, column 3 \(hold\) is -1/],
  ['a speed of 0', 'name,x,y,speed\na,1,2,0', /line 2, column 4 \(speed\) is 0/],
  ['time that runs backwards', 't,x,y\n2,0,0\n,0,0\n1,0,0', /line 4, column 1.*backwards/],
  ['stamps that a spreadsheet rounded', 't,x,y\n1.40364E+18,0,0\n1.40364E+18,1,0', /line 3.*all its digits/],
  ['hours or minutes', 't,x,y\n1:30,0,0', /line 2, column 1.*h:mm:ss/],
  ['time in frames', 'time (frames),x,y\n1,0,0', /"frames".*timeUnit/],
  ['two columns for one field', 'x,y,z,X\n1,2,3,4', /column 1 \("x"\) and column 4 \("X"\)/],
  ['a possible height beside a plan', 'x,y,altitude\n1,2,3', /"altitude".*columns option/],
  ['a header without coordinates', 'east,north,alt\n1,2,3', /line 1.*no x.*columns option/],
  ['a commented header without coordinates', '# time,east,north\n1,2,3', /line 1.*no x.*columns option/],
  ['velocities alone', 'vx,vy,vz\n1,2,3', /no x/],
  ['four bare columns', '1,2,3,4', /not 4.*columns option/],
  ['a header alone', 'x,y,z\n', /no rows/],
  ['a long text that is no table', 'word\n'.repeat(200_000), /line 1.*not 1/],
  ['no text', '', /no rows/],
  ['UTF-16 read as UTF-8', 'x\0,\0y\0', /UTF-16/],
  ['bytes', new Uint8Array(1), /must be a string/],
])('refuses %s', (_, text, message) => {
  expect(() => parseWaypointTable(text)).toThrow(message);
});

test.each([
  [{ up: 'x' }, /up is "x"/],
  [{ upAxis: 'z' }, /"upAxis"/],
  [{ timeUnit: 'days' }, /timeUnit is "days"/],
  [{ decimal: ';' }, /decimal is ";"/],
  [{ columns: 'xyz' }, /columns is "xyz"/],
  [{ columns: ['x', 'why'] }, /columns\[1\] is "why"/],
  [{ columns: ['x', 'x'] }, /columns\[1\] is "x"/],
  [{ columns: ['x'] }, /columns option names no x with a y or z/],
  [{ columns: ['x', 'y', null, 'z'] }, /line 2, column 4 \(z\) is missing/],
  [{ columns: { x: -1 } }, /columns.x is -1/],
  [{ columns: { time: 'clock' } }, /columns.time is "clock".*x, y, z/],
  [{ columns: { time: 7 } }, /columns.time is 7/],
])('refuses the options %j', (options, message) => {
  expect(() => parseWaypointTable('x,y,z\n1,2,3', options)).toThrow(message);
});

test('refuses a hold that outlasts the time to the next row, as a path would', () => {
  const columns = ['time', 'x', 'y', 'hold'];
  expect(() => parseWaypointTable('0,0,0,5\n2,1,0,0', { columns })).toThrow(/waypoint 1.*5 s of hold/);
});

describe('limits', () => {
  test('the limit is reached without a look at what follows it', () => {
    expect(() => parseWaypointTable('"0", "0", "0"\n'.repeat(14_000_000))).toThrow(/limit of 1000000/);
  });

  test('a long table keeps its quoted line breaks, and its line numbers', () => {
    const name = 'a\r\n'.repeat(30).trim();
    const text = `name,x,y\r\n${`"${name}",1,2\r\n`.repeat(25_000)}`;
    const waypoints = parseWaypointTable(text);
    expect([waypoints.length, new Set(waypoints.map(({ name }) => name))]).toEqual([25_000, new Set([name])]);
    expect(() => parseWaypointTable(`${text}b,1,?`)).toThrow('line 750002, column 3');
  });

  // The first row is bad, so any other error than its own shows that no row was read.
  const table = (rows) => `Take 2\nx,y\n?,0\n${'0,0\n'.repeat(rows - 1)}# 1 comment\n`;

  test('more than 1,000,000 rows are refused before any is read', () => {
    expect(() => parseWaypointTable(table(1_000_001))).toThrow(/limit of 1000000/);
    expect(() => parseWaypointTable(table(1_000_000))).toThrow(/line 3, column 1/);
  });

  test('more than 200 MB, or an endless line, is refused', () => {
    expect(() => parseWaypointTable('0'.repeat(200_000_001))).toThrow(/200 MB/);
    expect(() => parseWaypointTable('0,'.repeat(600_000))).toThrow(/length of a line/);
  });
});

describe('random damage', () => {
  const folder = new URL('../../fixtures/tables/', import.meta.url);
  const SCRAPS = [...',;\t "\n\r#.-e09x', '', '""', '1e308', '1e-320', '\uFEFF', '−', ':', ...BAD_CELLS];

  test.each(readdirSync(folder).map((name, seed) => [name, seed]))(
    'to %s gives a valid path or a clear error (seed %i)',
    (name, seed) => {
      const random = seeded(seed);
      const clean = readFileSync(new URL(name, folder), 'utf8');
      const outcomes = { read: 0, refused: 0 };
      for (let round = 0; round < 400; round++) {
        const once = damage(clean, SCRAPS, random);
        const text = round % 2 ? once : damage(once, SCRAPS, random);
        let waypoints = [];
        try {
          waypoints = parseWaypointTable(text);
        } catch (error) {
          expect(`${error.name}: ${error.message}`, text).toMatch(/^(Type|Range)Error: .*(line \d+|no rows)/);
          outcomes.refused++;
          continue;
        }
        const path = new WaypointPath(waypoints);
        expect([path.length, ...path.getPointAt(0.5)].every(Number.isFinite), text).toBe(true);
        outcomes.read++;
      }
      expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(20);
    },
  );
});
