import { Vector3 } from 'three';
import { outOfRange, show } from '../../input/check.js';
import { checkTimes } from '../../path/checkTimes.js';
import { turnYUp } from '../file/axes.js';
import type { FileSettings } from '../file/options.js';
import type { Draft, RouteContent } from '../file/Route.js';
import { type Fix, placeOnEarth, straightenIfUntimed } from '../geo/geoRoute.js';
import { BodyWatch, bodyColumnsIn } from './BodyWatch.js';
import { Cells, type MarkRoles, placeOf, type Row } from './Cells.js';
import { Clock } from './Clock.js';
import { withHeadings } from './columns.js';
import type { Layout } from './layout.js';
import { findDateColumn } from './packedTimes.js';
import { readPlace } from './readPlace.js';
import { readRow } from './readRow.js';

/** The rows of a table or of a list of records. */
interface RowSource {
  layout: Layout;
  roles: MarkRoles;
  /** Visits each data row in turn. It may be called more than once. */
  forEach(visit: (row: Row) => void): void;
  /** Adds what no cell holds to a row's waypoint, which is not yet turned Y-up. */
  complete?(waypoint: Draft, row: Row): void;
}

const ABOVE_GROUND = /agl|above.?(?:ground|take.?off)|relative/i;

function readPosition(cells: Cells): Vector3 {
  return new Vector3(cells.number('x'), cells.has('y') ? cells.number('y') : 0, cells.has('z') ? cells.number('z') : 0);
}

/** Refuses a row in which a unit, a zone or the like is not what it was at first. */
function checkSteady(row: Row, { qualifiers, firstRows, headings }: Layout): void {
  for (const column of qualifiers.steady) {
    const [cell, first] = [row.cells[column], firstRows.find(({ cells }) => cells[column])?.cells[column]];
    const expected = (): string => `${show(first)} in every row; convert the rows to one ${headings[column]}`;
    if (cell && cell !== first) outOfRange(placeOf(row, column, headings[column]), cell, expected());
  }
}

/** The route through some rows. Any error has their headings. */
export const readRows = (source: RowSource, settings: FileSettings): RouteContent =>
  withHeadings(source.layout.headings, () => readRoute(source, settings));

function readRoute({ layout, roles, forEach, complete }: RowSource, settings: FileSettings): RouteContent {
  const { columns, header, headings, scales, units } = layout;
  const geographic = columns.latitude !== undefined;
  const isFromGround = ABOVE_GROUND.test(`${header[columns.height ?? -1]} ${units.height}`);
  const isPlanned = (columns.hold ?? columns.duration ?? (geographic ? undefined : columns.name)) !== undefined;
  const clock = new Clock(isPlanned ? 'plan' : geographic ? 'track' : 'log', units.time, settings.timeUnit);
  const date = findDateColumn(layout, forEach, roles, settings.timeUnit);
  const allColumns = { ...columns, ...layout.qualifiers.columns, date };
  const watches = [...bodyColumnsIn(header), ...(columns.name === undefined ? [] : [columns.name])].map(
    (column) => new BodyWatch(column, headings[column], column === columns.name),
  );
  const drafts: Draft[] = [];
  const fixes: Fix[] = [];
  forEach((row) => {
    checkSteady(row, layout);
    const cells = new Cells(row, allColumns, roles, scales);
    if (geographic) fixes.push(readPlace(cells, settings.origin?.height ?? 0, isFromGround));
    const waypoint = readRow(geographic ? new Vector3() : readPosition(cells), cells, layout, settings.aspect);
    const time = clock.read(cells);
    if (time !== undefined) {
      for (const watch of watches) watch.see(row, time);
      waypoint.time = clock.advance(cells, time);
    }
    complete?.(waypoint, row);
    drafts.push(waypoint);
  });
  const origin = geographic ? placeOnEarth(drafts, fixes, settings.origin) : undefined;
  const { waypoints, ignored: lost } = clock.finish(drafts);
  checkTimes(waypoints, 0, waypoints.length - 1);

  const isGroundPlan = columns.z === undefined;
  if (geographic) straightenIfUntimed(waypoints);
  else if (isGroundPlan || settings.up === 'z') waypoints.forEach(turnYUp);
  const read = [...Object.values(allColumns), ...layout.qualifiers.steady];
  const isNamed = (column: number): boolean => !!header[column] || layout.firstRows.some(({ cells }) => cells[column]);
  const ignored = headings.filter((_, column) => !read.includes(column) && isNamed(column));
  const up = geographic || isGroundPlan ? undefined : settings.up;
  return { waypoints, origin, ignored: [...ignored, ...lost], up, headings, columns };
}
