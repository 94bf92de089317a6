import { checkWhole } from '../../input/check.js';
import type { Waypoint } from '../../path/waypoint.js';
import type { GeoOrigin } from '../geo/Projection.js';
import type { FieldColumns } from '../table/headings.js';
import { checkText, releaseText } from './limits.js';
import { FORMAT_NAMES, type PathFormat, type RecognisedFile } from './PathFormat.js';
import type { Draft } from './Route.js';

/** What `parsePath` found in a file. */
export interface ParsedPath {
  /** In three's axes: Y up, and a camera looking along its −Z. */
  waypoints: Waypoint[];
  /** Whether the file says that the route is a loop, or an untimed one ends by repeating its first point. */
  closed: boolean;
  /** The kind of file that it was. */
  format: PathFormat;
  /** For a geographic file, the place on Earth that became (0, 0, 0). */
  origin: GeoOrigin | undefined;
  /** The routes in the file. One with no name is called `Route 1`, `Route 2` and so on. */
  names: string[];
  /** The index in `names` of the route that was read. */
  pick: number;
  /** The columns or fields that were passed over, and counts of what was dropped, such as `2 bad times`. */
  ignored: string[];
  /** The axis that was taken to point up. Undefined where the file settles it, so that the `up` option does nothing. */
  up: 'y' | 'z' | undefined;
  /** The heading of each column of a table or a list of records, or `column 1` and so on. Empty for other formats. */
  headings: string[];
  /** The index in `headings` of each field that was read. It can be changed and given back as the `columns` option. */
  columns: FieldColumns;
}

/** Takes off a last waypoint that only says "and back to the start", and returns whether there was one. */
function dropRepeatedStart(waypoints: Draft[]): boolean {
  const first: Record<string, unknown> = { ...waypoints[0] };
  const isRepeat = Object.entries(waypoints[waypoints.length - 1]).every(
    ([field, value]) => JSON.stringify(value) === JSON.stringify(first[field]),
  );
  const closes = isRepeat && waypoints.length > 3 && waypoints.every(({ time }) => time === undefined);
  if (closes) waypoints.pop();
  return closes;
}

/** Reads the chosen route of a file, or the longest. An error gains the kind of file, and what was found before it. */
export function readFile(input: string, chosen: unknown, recognise: (text: string) => RecognisedFile): ParsedPath {
  const text = checkText(input, 'the file');
  if (!/\S/.test(text)) throw new RangeError('the file is empty');
  const { format, readRoutes } = recognise(text);
  const found: Partial<ParsedPath> = { format };
  try {
    const routes = readRoutes();
    const names = routes.map(({ name }, index) => name || `Route ${index + 1}`);
    found.names = names;
    const longest = routes.reduce((best, { length }, index) => (length > routes[best].length ? index : best), 0);
    const pick = checkWhole(chosen ?? longest, 'pick', 0, routes.length - 1);
    found.pick = pick;
    const { waypoints, closed, origin, ignored = [], up, headings = [], columns = {} } = routes[pick].read();
    const isLoop = closed ?? dropRepeatedStart(waypoints);
    return { waypoints, closed: isLoop, format, origin, names, pick, ignored, up, headings, columns };
  } catch (error) {
    const Kind = error instanceof RangeError ? RangeError : TypeError;
    throw Object.assign(new Kind(`${FORMAT_NAMES[format]}: ${(error as Error).message}`), error, found);
  } finally {
    releaseText();
  }
}
