/** Each line of a text, trimmed, with its number from 1. They are never all in memory. */
export function* linesOf(text: string): Generator<[number, string]> {
  let number = 0;
  for (const [, line] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) yield [++number, line.trim()];
}

/** The first line that is neither blank nor a `#` comment, and all that stands above it. */
export function firstDataLine(text: string): { above: string; line: string } {
  const start = text.slice(0, 10_000);
  const found = /^[ \t]*[^#\s].*/m.exec(start);
  return { above: start.slice(0, found?.index), line: found?.[0].trim() ?? '' };
}

/** The values in a line that a program wrote with blanks, and that a spreadsheet may have saved again. */
export const valuesIn = (line: string, limit?: number): string[] => line.split(/[\s,;]+/, limit).filter(Boolean);
