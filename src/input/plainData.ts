import { checkFinite, checkRecord, checkSigned, wrongType } from './check.js';

/** What JSON can hold. */
type PlainData = string | number | boolean | null | readonly PlainData[] | { readonly [key: string]: PlainData };

/** Deeper data than this most likely refers to itself. */
const DEEPEST = 64;

/** A frozen copy of plain data, or an error that names the part that JSON could not hold. Unset fields are left out. */
export function readPlainData(value: unknown, label: string, depth = 0): PlainData {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number') return checkFinite(value, label);
  if (depth > DEEPEST) wrongType(label.slice(0, 60), value, 'plain data, which does not refer to itself');
  if (Array.isArray(value))
    return Object.freeze(Array.from(value, (part, i) => readPlainData(part, `${label}[${i}]`, depth + 1)));
  const isPlain =
    typeof value === 'object' && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
  if (!isPlain) wrongType(label, value, 'plain data that JSON can hold');
  return mapFields(value as object, (part, key) => readPlainData(part, `${label}.${key}`, depth + 1));
}

/** A frozen copy of a record of numbers. */
export function readNumbers(value: unknown, label: string): Readonly<Record<string, number>> {
  return mapFields(checkRecord(value, label), (part, key) => checkSigned(part, `${label}.${key}`));
}

function mapFields<Part>(record: object, read: (part: unknown, key: string) => Part): Readonly<Record<string, Part>> {
  const fields = Object.entries(record).filter(([, part]) => part !== undefined);
  return Object.freeze(Object.fromEntries(fields.map(([key, part]) => [key, read(part, key)])));
}
