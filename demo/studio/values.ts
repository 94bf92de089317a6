/** A number as people type it, with a decimal point or comma. It throws if the text is anything else. */
export function readNumber(text: string): number {
  const value = text.trim() ? Number(text.replace(',', '.')) : NaN;
  if (Number.isNaN(value)) throw new TypeError(`"${text}" is not a number`);
  return value;
}

/** A number without the rounding of the arithmetic that made it. */
export function tidy(value: number, digits = 12): number {
  return Math.abs(value) < 1e-12 ? 0 : Number(value.toPrecision(digits));
}

/** A waypoint's named values as one line. */
export function writeValues(values: Readonly<Record<string, number>> = {}): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${tidy(value)}`)
    .join(', ');
}

/** Reads such a line back. An empty one gives `null`. */
export function readValues(text: string): Record<string, number> | null {
  // A comma before a digit is a decimal one.
  const entries = text.split(/;|,(?!\d)/).filter((entry) => entry.trim());
  const pairs = entries.map((entry) => {
    const [, name, value] = /^\s*(\S.*?)\s*[:=]([^:=]+)$/.exec(entry) ?? [];
    if (!name) throw new TypeError(`"${entry.trim()}" needs a name and a number, as in "focus: 4"`);
    return [name, readNumber(value.trim())];
  });
  return pairs.length ? Object.fromEntries(pairs) : null;
}
