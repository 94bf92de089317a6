import { Vector3 } from 'three';
import { checkTimes } from '../../path/checkTimes.js';
import { turnYUp } from '../file/axes.js';
import type { FileSettings } from '../file/options.js';
import type { Draft, RouteContent } from '../file/Route.js';
import { straightenIfUntimed } from '../geo/geoRoute.js';
import { checkLatitude, checkLongitude, Projection } from '../geo/Projection.js';
import { BodyWatch, bodyColumnsIn } from './BodyWatch.js';
import { Cells, type MarkRoles, type Row } from './Cells.js';
import { Clock } from './Clock.js';
import { withHeadings } from './columns.js';
import type { TableField } from './headings.js';
import type { Layout } from './layout.js';
import { readRow } from './readRow.js';

/** The rows of a table or of a list of records. */
export interface RowSource {
  layout: Layout;
  roles: MarkRoles;
  /** Calls `read` on each data row in turn, which gives back the row's waypoint, not yet turned Y-up. */
  forEach(read: (row: Row) => Draft): void;
}

/** The route through some rows. */
export function readRows({ layout, roles, forEach }: RowSource, settings: FileSettings): RouteContent {
  const { columns, header, headings, scales, units } = layout;
  const geographic = columns.latitude !== undefined;
  let projection = geographic && settings.origin ? new Projection(settings.origin) : undefined;
  const readPosition = (cells: Cells): Vector3 => {
    const given = (field: TableField): number | undefined =>
      columns[field] === undefined ? undefined : cells.number(field);
    if (!geographic) return new Vector3(given('x'), given('y'), given('z'));
    const latitude = checkLatitude(given('latitude'), cells.place('latitude'));
    const longitude = checkLongitude(given('longitude'), cells.place('longitude'));
    projection ??= new Projection({ latitude, longitude, height: 0 });
    return projection.project(latitude, longitude, given('height'));
  };

  const clock = new Clock(units.time, settings.timeUnit);
  const watches = [...bodyColumnsIn(header), ...(columns.name === undefined ? [] : [columns.name])].map(
    (column) => new BodyWatch(column, headings[column], column === columns.name),
  );
  const drafts: Draft[] = [];
  const waypoints = withHeadings(headings, () => {
    forEach((row) => {
      const cells = new Cells(row, columns, roles, scales);
      const waypoint = readRow(readPosition(cells), cells, layout, settings.aspect);
      const time = clock.read(cells);
      if (time !== undefined) {
        for (const watch of watches) watch.see(row, time);
        waypoint.time = clock.advance(cells, time);
      }
      drafts.push(waypoint);
      return waypoint;
    });
    return clock.finish(drafts);
  });
  checkTimes(waypoints, 0, waypoints.length - 1);

  // A table of x and y alone is a ground plan.
  const isPlan = columns.z === undefined;
  if (geographic) straightenIfUntimed(waypoints);
  else if (isPlan || settings.up === 'z') waypoints.forEach(turnYUp);
  const read = Object.values(columns);
  const isNamed = (column: number): boolean => !!header[column] || layout.firstRows.some(({ cells }) => cells[column]);
  const ignored = headings.filter((_, column) => !read.includes(column) && isNamed(column));
  const up = geographic || isPlan ? undefined : settings.up;
  return { waypoints, origin: projection?.origin, ignored, up, headings, columns };
}
