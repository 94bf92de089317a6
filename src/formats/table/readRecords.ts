import { wrongType } from '../../input/check.js';
import { readPoint } from '../../input/points.js';
import { FIELD_READERS } from '../../path/waypoint.js';
import { checkCount } from '../file/limits.js';
import type { FileSettings } from '../file/options.js';
import { type Draft, onlyRoute, otherKeys, type Route, type RouteContent } from '../file/Route.js';
import type { Row } from './Cells.js';
import type { ColumnChoice } from './columns.js';
import { SETTINGS } from './headings.js';
import { layOut } from './layout.js';
import { readRows } from './readRows.js';
import { SAMPLE_ROWS } from './rows.js';

type JsonRecord = Record<string, unknown>;

/** More keys than this, over all the records, are not the columns of anything. */
const MOST_KEYS = 1000;

const isObject = (value: unknown): value is JsonRecord => typeof value === 'object' && value !== null;

/** Whether a key is a waypoint field that no column can hold, so that its value is copied whole. */
const isCarried = (key: string, value: unknown): boolean =>
  ['handleIn', 'handleOut', 'values', 'userData'].includes(key) || (key === 'lookAt' && typeof value === 'string');

/** Visits the values in a record under headings such as `position.x`. Lists of two to four numbers are vectors. */
function flatten(record: JsonRecord, visit: (key: string, cell: string) => void, prefix = ''): void {
  for (const [key, value] of Object.entries(record)) {
    if (value === null || (!prefix && isCarried(key, value))) continue;
    if (!isObject(value)) visit(prefix + key, String(value).trim());
    else if (prefix.split('.').length > 3 || (Array.isArray(value) && value.length > 4)) visit(prefix + key, '…');
    else if (!Array.isArray(value)) flatten(value, visit, `${prefix}${key}.`);
    else flatten(Object.fromEntries(value.map((part, axis) => ['xyzw'[axis], part])), visit, `${prefix}${key}.`);
  }
}

/** Any entry of a list as a record. A bare point goes under the key that the others have for their position. */
function asRecord(entry: unknown, index: number, nested: boolean): JsonRecord {
  if (!isObject(entry)) wrongType(`record ${index + 1}`, entry, 'a point or an object');
  if (!Array.isArray(entry)) {
    const { x, y, z, ...others } = entry;
    return nested && !('position' in entry) ? { position: [x ?? null, y ?? null, z ?? null], ...others } : entry;
  }
  if (entry.length < 2 || entry.length > 3) wrongType(`record ${index + 1}`, entry, 'two or three numbers');
  return nested ? { position: entry } : { x: entry[0], y: entry[1], z: entry[2] ?? null };
}

/** In records with a `position`, a key such as `speed` or `roll` is that waypoint field, even where a table's is not. */
function withOwnFields(choice: ColumnChoice, keys: string[]): ColumnChoice {
  const hasEulerAngles = keys.includes('yaw') || keys.includes('pitch');
  const own = SETTINGS.filter(
    (field) => keys.includes(field) && !choice.settled.includes(field) && !(field === 'roll' && hasEulerAngles),
  );
  const sources = own.map((field): ColumnChoice['sources'][number] => [field, keys.indexOf(field)]);
  return { ...choice, sources: [...choice.sources, ...sources], settled: [...choice.settled, ...own] };
}

/** Reads records as the rows of a table whose header is all their keys. */
function readList(list: unknown[], settings: FileSettings): RouteContent {
  const nested = list.some((entry) => isObject(entry) && 'position' in entry);
  const records = list.map((entry, index) => asRecord(entry, index, nested));
  const columnOf = new Map<string, number>();
  for (const record of records) flatten(record, (key) => columnOf.has(key) || columnOf.set(key, columnOf.size));
  if (columnOf.size > MOST_KEYS)
    throw new RangeError(`its records have over ${MOST_KEYS} keys, so they are no waypoints`);
  const keys = [...columnOf.keys()];
  const rowOf = (record: JsonRecord, index: number): Row => {
    const cells = keys.map(() => '');
    flatten(record, (key, cell) => {
      cells[columnOf.get(key) as number] = cell;
    });
    return { cells, line: index + 1, keys };
  };
  const choice = nested ? withOwnFields(settings.choice, keys) : settings.choice;
  const layout = layOut({ cells: keys, line: 1, keys }, records.slice(0, SAMPLE_ROWS).map(rowOf), choice);
  const forEach = (visit: (row: Row) => void): void => {
    for (const [index, record] of records.entries()) visit(rowOf(record, index));
  };
  const complete = (waypoint: Draft, { line }: Row): void => {
    for (const [key, value] of Object.entries(records[line - 1])) {
      if (value === null || !isCarried(key, value)) continue;
      const readField = key.startsWith('handle') ? readPoint : FIELD_READERS[key];
      Object.assign(waypoint, { [key]: readField(value, `record ${line}, ${key}`) });
    }
  };
  return readRows({ layout, roles: { '.': 'decimal' }, forEach, complete }, settings);
}

/** A JSON list of points or records: bare, or the only such list in an object. */
export function readRecords(json: JsonRecord, settings: FileSettings): Route[] {
  if (isObject(json.asset))
    throw new TypeError('it is a glTF model: load it with GLTFLoader, and read its animation with waypointsFromClip');
  const lists = Array.isArray(json)
    ? []
    : Object.keys(json).filter((key) => Array.isArray(json[key]) && json[key].some(isObject));
  if (!Array.isArray(json) && lists.length !== 1) {
    const found = lists.length ? `several lists (${lists.slice(0, 4).join(', ')}); keep only one` : 'no list';
    throw new TypeError(`it has ${found} of points or waypoints`);
  }
  const list = (Array.isArray(json) ? json : json[lists[0]]) as unknown[];
  checkCount(list.length, 'records');
  if (!list.length) throw new RangeError('its list is empty');
  return onlyRoute(() => {
    const content = readList(list, settings);
    const closed = typeof json.closed === 'boolean' ? json.closed : undefined;
    const others = lists.length ? otherKeys(json, closed === undefined ? lists : [...lists, 'closed']) : [];
    return { ...content, closed, ignored: [...others, ...(content.ignored ?? [])] };
  });
}
