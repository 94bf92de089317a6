import { checkKeys, checkRecord, outOfRange, refuseNull, wrongType } from '../input/check.js';
import { toPlain } from '../input/options.js';
import { FIELD_READERS, inPart } from './waypoint.js';

/** The version of the saved formats that this release writes. Each has all the fields of the one before. */
const VERSION = 2;

/** What every saved file starts with. */
export interface SavedHeader {
  /** `three-path-follower/path`, `three-path-follower/follower` or `three-path-follower/network`. */
  format: string;
  /** The version of the format. Earlier ones open too, and a later one is refused. */
  version: number;
}

/** The header for a kind of saved file. */
export function savedHeader(kind: string): SavedHeader {
  return { format: `three-path-follower/${kind}`, version: VERSION };
}

/** Checks the header of a saved file, and that it has each of `required`. Returns the other fields. */
export function openSaved(json: unknown, kind: string, required: readonly string[]): Record<string, unknown> {
  const { format, version, ...fields } = checkRecord(json, `the saved ${kind}`);
  const expected = savedHeader(kind).format;
  if (format !== expected) wrongType('format', format, `"${expected}"`);
  if (version !== 1 && version !== VERSION)
    outOfRange('version', version, `1 or ${VERSION}: the file is damaged, or from a newer release`);
  for (const key of required) if (fields[key] === undefined) throw new TypeError(`the saved ${kind} has no ${key}`);
  return fields;
}

/** In a file, a waypoint's unknown or null field is damage, where in code it would be passed over. */
export function checkSavedWaypoint(saved: unknown, index: number): void {
  inPart('waypoint', index, () => {
    checkKeys(saved, 'the record', ['position', ...Object.keys(FIELD_READERS)]);
    for (const [field, value] of Object.entries(saved as object)) refuseNull(value, field);
  });
}

/** A record with its vectors and quaternions as arrays, and without its unset fields. */
export function plainFields<Plain>(record: object): Plain {
  const fields = Object.entries(record).filter(([, value]) => value != null);
  return Object.fromEntries(fields.map(([key, value]) => [key, toPlain(value)])) as Plain;
}
