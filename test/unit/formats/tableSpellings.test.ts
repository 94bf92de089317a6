import { parseWaypointTable } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';

const ROWS = ['0.5,1.25,-2,0', '1.125,3,4.5,1.5', '-7,1e-3,1200.75,3'];
const BODY = `${ROWS.join('\n')}\n`;
const CLEAN = `x,y,z,time\n${BODY}`;
const POINTS = [
  [0.5, 1.25, -2],
  [1.125, 3, 4.5],
  [-7, 0.001, 1200.75],
];

const points = (text, options) => parseWaypointTable(text, options).map(({ position }) => position.toArray());
const names = (text) => parseWaypointTable(text).map(({ name }) => name);
const eachLine = (text, change) => text.replace(/.+/g, change);

const SEPARATORS = {
  commas: (text) => text,
  'commas and spaces': (text) => text.replaceAll(',', ' , '),
  'commas and tabs': (text) => text.replaceAll(',', ',\t'),
  semicolons: (text) => text.replaceAll(',', ';'),
  'semicolons with decimal commas': (text) => text.replaceAll(',', ';').replaceAll('.', ','),
  tabs: (text) => text.replaceAll(',', '\t'),
  'tabs with decimal commas': (text) => text.replaceAll(',', '\t').replaceAll('.', ','),
  bars: (text) => text.replaceAll(',', '|'),
  'runs of spaces': (text) => eachLine(text.replaceAll(',', '   '), '  $& '),
  'spaces and tabs': (text) => text.replace(/,(.*?),/g, ' $1\t').replaceAll(',', ' \t'),
  'spaces with decimal commas': (text) => text.replaceAll(',', ' ').replaceAll('.', ','),
};

const HABITS = {
  'nothing else': (text) => text,
  'a BOM': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'no final line break': (text) => text.trimEnd(),
  capitals: (text) => text.toUpperCase(),
  'empty rows': (text) => `\n${text.replaceAll('\n', '\n\n,,\n')}`,
  comments: (text) => `### Lap 2\n# x and y are in metres\n${text.replaceAll('\n', '\n// 1,2,3 "was here\n')}`,
  'notes after the values': (text) => text.replace(/\d$/gm, '$& # checked, twice'),
  'a title': (text) => `Harbour flight 2024 take two\n\n${text}`,
  'a Markdown fence': (text) => `\`\`\`csv\n${text}\`\`\`\n`,
  'a sep line': (text) => `sep=,\n${text}`,
  'trailing separators': (text) => eachLine(text, '$&,'),
  'an empty first column': (text) => eachLine(text, ',$&'),
  'quotes on every cell': (text) => text.replace(/[^,\n]+/g, '"$&"'),
  'typographic minus signs': (text) => text.replace(/(?<!e)-/g, '−'),
};

describe.each(Object.entries(SEPARATORS))('%s', (_, separate) => {
  test.each(Object.entries(HABITS))('with %s read as the clean table does', (_, habit) => {
    expect(parseWaypointTable(separate(habit(CLEAN)))).toEqual(parseWaypointTable(CLEAN));
    expect(points(separate(habit(BODY.replace(/,[^,\n]*$/gm, ''))))).toEqual(POINTS);
  });

  test.each([
    '# x,y,z,time',
    '%x,y,z,time\n# written by hand',
    '# columns: x,y,z,time',
    'x,y,z,time\nm,m,m,s',
    'x,y,z,time\n[-],[-],[-],[s]',
    'x,y,z,time\n---,---,---,---',
    'x,y,z,time\n-,-,-,-',
    'x,y,z,time\n-,-,-,s',
    'x,y,z,time\n:-,:-:,--:,--',
    'x,y,z,time\n# x,y,z in m',
    '# x,y,z,time\n# x,y,z',
    '# x,y,z,time\n# m,m,m,s',
    'Route X to Y\n# x,y,z,time',
    '12" record\n"x","y","z","time"',
    'X (m),Y (m),Z (m),Time (s)',
    'Position X,Position Y,Position Z,t',
    'The path in x y z\nVersion,2,3\nx,y,z,time',
  ])('under %j read as the clean table does', (header) => {
    expect(parseWaypointTable(separate(`${header}\n${BODY}`))).toEqual(parseWaypointTable(CLEAN));
  });
});

test('dashes under the header are a units row, unless the row has a name or a number', () => {
  expect(points('name,x,y,z\n,-,-,-\ngate,1,2,3')).toEqual([[1, 2, 3]]);
  expect(points('x,y,z,vx\n-,-,-,m/s\n1,2,3,4')).toEqual([[1, 2, 3]]);
  for (const row of ['pier,-,-,-', 'pier,[?],[?],[?]', ',-,-,3']) {
    expect(() => points(`name,x,y,z\n${row}\ngate,1,2,3`)).toThrow('line 2, column 2 (x)');
  }
  expect(() => points('-,-,-\n1,2,3')).toThrow('line 1, column 1 (x)');
  expect(() => points('x,y,z\n1,2,3\n-,-,-')).toThrow('line 3, column 1 (x)');
});

test('commas with tabs after them are commas, though `1,` alone is a number', () => {
  expect(points('1.5,\t2.5,\t3\n4,\t5,\t6')).toEqual([
    [1.5, 2.5, 3],
    [4, 5, 6],
  ]);
});

test('a commented header may have other separators than its rows', () => {
  expect(points('# z y x\n3,2,1')).toEqual([[1, 2, 3]]);
  expect(points('#\tz\ty\tx\n3\t2\t1')).toEqual([[1, 2, 3]]);
});

test.each(['# x and y', '# camera path x y z', '# points (x, y, z)'])('%s is only a comment', (comment) => {
  expect(points(`${comment}\n1,2,3`)).toEqual([[1, 2, 3]]);
});

test('# may head a column of row numbers', () => {
  expect(points('#,x,y\n9,1,2')).toEqual([[1, 0, -2]]);
  expect(points('#\tx\ty\n9\t1\t2')).toEqual([[1, 0, -2]]);
});

test('a header that comes again, as in joined files, is passed over', () => {
  expect(points('x,y,z\n1,2,3\nx,y,z\n4,5,6')).toHaveLength(2);
});

test('names keep their separators, quotes, numbers and line breaks', () => {
  expect(names('x,y,name\n0,0,"a, ""b"""\n1,0,"two\nlines"\n2,0,007\n3,0\n4, 0, "gate 1 of 2"')).toEqual([
    'a, "b"',
    'two\nlines',
    '007',
    undefined,
    'gate 1 of 2',
  ]);
  expect(names('x y name\n0 0 "north gate"\n1 0')).toEqual(['north gate', undefined]);
});

test('#1 in a first column of names is a name, not a comment', () => {
  expect(names('name,x,y\n#1,0,0\n#old,5,5\n#2,1,0')).toEqual(['#1', '#2']);
});

test.each([
  ['x;y;z\n1,234;0;0', 1.234],
  ['x;y;z\n1.234;0.5;0', 1.234],
  ['x\ty\tz\n1,234\t0,5\t0', 1.234],
  ['x,y,z\n"1,234","0,5",0', 1.234],
  ['x,y,z\n"1,234","2,000.5",0', 1234],
  ['x;y;z\n1.234;2.000,5;0', 1234],
  ['x;y;z\n1 234,5;0;0', 1234.5],
  ["x;y;z\n1'234.5;0;0", 1234.5],
  ['x\ty\tz\n1,234,567\t0\t0', 1234567],
])('the first number of %j is %d', (text, value) => {
  expect(points(text)[0][0]).toBe(value);
});

test.each(['x\ty\tz\n1,234\t0\t0', 'x,y,z\n"1,234",0.5,0'])('the decimal option settles %j', (text) => {
  expect(() => points(text)).toThrow(/line 2, column 1 \(x\) is "1,234".*decimal option/);
  expect(points(text, { decimal: ',' })[0][0]).toBe(1.234);
  expect(points(text, { decimal: '.' })[0][0]).toBe(1234);
});
