/** Numbers past this would overflow once they are squared and multiplied. */
export const LARGEST = 1e30;

/** Checks a value and returns what to keep of it, or throws an error that names `label`. */
export type Reader = (value: unknown, label: string) => unknown;

/** A value as an error message shows it: short, and with strings in quotes. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return value !== null && typeof value === 'object' ? 'an object' : String(value);
}

/** Refuses a value of the wrong kind. */
export function wrongType(label: string, value: unknown, expected: string): never {
  throw new TypeError(`${label} is ${show(value)}, but must be ${expected}`);
}

/** Refuses a value of the right kind that is out of range. */
export function outOfRange(label: string, value: unknown, expected: string): never {
  throw new RangeError(`${label} is ${show(value)}, but must be ${expected}`);
}

/** Refuses a value where a number was expected, with the error class that fits. */
export function badNumber(label: string, value: unknown, expected = 'a finite number'): never {
  return (typeof value === 'number' ? outOfRange : wrongType)(label, value, expected);
}

/** Returns a finite number, or throws. */
export function checkFinite(value: unknown, label: string): number {
  return Number.isFinite(value) ? (value as number) : badNumber(label, value);
}

/** Returns a number from `min` to `max`, or throws. */
export function checkBetween(value: unknown, label: string, min: number, max: number): number {
  return typeof value === 'number' && value >= min && value <= max
    ? value
    : badNumber(label, value, `from ${min} to ${max}`);
}

/** Returns a finite number that is 0 or more, or throws. */
export function checkNonNegative(value: unknown, label: string): number {
  return checkSigned(value, label) >= 0 ? (value as number) : badNumber(label, value, '0 or more');
}

/** Returns a number above 0, or throws. `Infinity` passes, as "no limit". */
export function checkLimit(value: unknown, label: string): number {
  return typeof value === 'number' && value > 0 ? value : badNumber(label, value, 'above 0');
}

/** Returns a time, rate or size above 0, or throws. It is neither so large nor so small as to overflow. */
export function checkPositive(value: unknown, label: string): number {
  return checkBetween(checkLimit(checkFinite(value, label), label), label, 1 / LARGEST, LARGEST);
}

/** The same, but `Infinity` passes, as "at once". */
export function checkRate(value: unknown, label: string): number {
  return value === Infinity ? value : checkPositive(value, label);
}

/** Returns a number of either sign that is not so large as to overflow, or throws. */
export function checkSigned(value: unknown, label: string): number {
  return checkBetween(checkFinite(value, label), label, -LARGEST, LARGEST);
}

/** Returns a whole number from `min` to `max`, or throws. */
export function checkWhole(value: unknown, label: string, min: number, max: number): number {
  return Number.isInteger(value) ? checkBetween(value, label, min, max) : badNumber(label, value, 'a whole number');
}

/** Returns a boolean, or throws. */
export function checkBoolean(value: unknown, label: string): boolean {
  return typeof value === 'boolean' ? value : wrongType(label, value, 'true or false');
}

/** Returns one of `choices`, or throws. */
export function checkChoice<T>(value: unknown, label: string, choices: readonly T[]): T {
  return choices.includes(value as T) ? (value as T) : outOfRange(label, value, `one of ${choices.join(', ')}`);
}

/** Returns an object that is not an array, or throws. */
export function checkRecord(value: unknown, label: string): Record<string, unknown> {
  return value && typeof value === 'object' && !Array.isArray(value)
    ? (value as Record<string, unknown>)
    : wrongType(label, value, 'an object');
}

/** Refuses an options object with a key outside `known`: a misspelt option would otherwise do nothing. */
export function checkKeys(options: unknown, label: string, known: readonly string[]): void {
  for (const key of Object.keys(checkRecord(options, label))) {
    if (!known.includes(key)) wrongType(`a key of ${label}`, key, `one of ${known.join(', ')}`);
  }
}

/** Nothing is saved as null, so one in a file is damage: it is what JSON makes of NaN. */
export function refuseNull(value: unknown, label: string): void {
  if (value === null) wrongType(label, value, 'given a value or left out');
}
