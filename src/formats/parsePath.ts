import { readFileOptions, type WaypointTableOptions } from './file/options.js';
import { type ParsedPath, readFile } from './file/readFile.js';
import { recognise } from './file/recognise.js';

/** The options of `parsePath`. */
export interface ParsePathOptions extends WaypointTableOptions {
  /** Which route to read, as an index into `names`. Default: the longest. */
  pick?: number;
}

/** What `parsePath` throws for a bad file: a `TypeError` or `RangeError`, with as much as it had found out. */
export interface ParsePathError extends Error, Partial<Pick<ParsedPath, 'format' | 'names' | 'pick' | 'headings'>> {
  /** The option that would settle it, where the file is ambiguous and not damaged. */
  option?: keyof ParsePathOptions;
}

/**
 * Reads a route from the text of a file, whose format is told by its content: a table, GPX, KML, GeoJSON, OBJ lines,
 * any file that `parseCameras` reads, a list of records, or a saved path or follower. Throws a `ParsePathError` that
 * names the kind of file and the place of the fault.
 *
 * A file may have up to 200 MB of text and 1,000,000 points in all, and may nest 200 levels deep. Entities that an XML
 * file declares are never expanded. IGC and NMEA logs, SRT subtitles, CZML, TopoJSON, Google Earth Studio's exports,
 * instant-ngp's camera paths, archives, models and pictures are refused as what they are. {@link PathFormat} says what
 * each format gives.
 */
export function parsePath(text: string, options: ParsePathOptions = {}): ParsedPath {
  const settings = readFileOptions(options, 'pick');
  return readFile(text, options.pick, (body) => recognise(body, settings));
}
