import { visit } from 'jsonc-parser';
import { foreignJson } from './foreign.js';
import { checkCount, checkDepth } from './limits.js';
import type { JsonFormat, RecognisedFile } from './PathFormat.js';

/** What the parsed file may take of memory, and about what each of its parts takes, in bytes. */
const BYTES = { most: 600e6, container: 64, literal: 16 };

/**
 * Parses JSON. `JSON.parse` cannot be stopped at a limit, and engines may give no place for a fault, so a visiting
 * parser goes through the text first.
 */
function parseJson(given: string): Record<string, unknown> {
  // The visiting parser uses 32 bytes of memory for each blank in a run, so long runs are cut short.
  const text = given.replace(/(?<![ \t])[ \t]{1000}[ \t]*/g, ' ');
  /** For each open list or object, whether it is a list, and how many values it has so far. */
  const open: { isList: boolean; size: number }[] = [];
  /** The points of a file are all at one depth, however many lists they are shared between. */
  const pointsAtDepth: number[] = [];
  let bytes = 0;
  const add = (cost: number): void => {
    const parent = open.at(-1);
    if (parent) checkCount(++parent.size, 'entries');
    bytes += cost;
    if (bytes > BYTES.most) throw new RangeError('it has more values than the limit of 600 MB holds; split the file');
  };
  const begin = (isList: boolean): void => {
    const depth = open.length;
    pointsAtDepth[depth] = (pointsAtDepth[depth] ?? 0) + (open.at(-1)?.isList ? 1 : 0);
    checkCount(pointsAtDepth[depth], 'points');
    add(BYTES.container);
    checkDepth(open.push({ isList, size: 0 }));
  };
  const onError = (_: unknown, offset: number, length: number, line: number, column: number): never => {
    const token = text.slice(offset, offset + Math.min(length, 20));
    const problem =
      offset + length >= text.trimEnd().length && !/^[\]}]/.test(token)
        ? 'the text ends early, so it was cut off; export or download it again'
        : `JSON does not allow ${JSON.stringify(token)} here; correct it, or export it again`;
    throw new TypeError(`line ${line + 1}, column ${column + 1}: ${problem}`);
  };
  const visitor = {
    onArrayBegin: () => begin(true),
    onObjectBegin: () => begin(false),
    onArrayEnd: () => open.pop(),
    onObjectEnd: () => open.pop(),
    onLiteralValue: () => add(BYTES.literal),
    onError,
  };
  visit(text, visitor, { disallowComments: true });
  return JSON.parse(given);
}

/** Tells which of some formats a JSON text has, if any. The first that fits is taken. */
export function recogniseJson<Settings>(
  text: string,
  formats: JsonFormat<Settings>[],
  settings: Settings,
): RecognisedFile | undefined {
  let json: Record<string, unknown>;
  try {
    json = parseJson(text);
  } catch (error) {
    return {
      format: formats.find(({ mark }) => mark.test(text))?.format ?? 'json',
      readRoutes() {
        throw error;
      },
    };
  }
  const kind = foreignJson(json);
  if (kind) throw new TypeError(`the file is ${kind}`);
  const found = formats.find(({ fits }) => fits(json));
  return found && { format: found.format, readRoutes: () => found.read(json, settings) };
}
