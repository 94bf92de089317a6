import { visit } from 'jsonc-parser';

/** Parses JSON. Engines word their errors differently and may give no place, so a second parser finds the fault. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const onError = (_: unknown, offset: number, length: number, line: number, column: number): never => {
      const token = text.slice(offset, offset + Math.min(length, 20));
      const problem =
        offset + length >= text.trimEnd().length && !/^[\]}]/.test(token)
          ? 'the text ends early, so it was cut off; export or download it again'
          : `JSON does not allow ${JSON.stringify(token)} here; correct it, or export it again`;
      throw new TypeError(`line ${line + 1}, column ${column + 1}: ${problem}`);
    };
    try {
      visit(text, { onError }, { disallowComments: true });
    } catch (error) {
      // Any other error is the second parser's own, on brackets nested too deeply.
      if (error instanceof TypeError) throw error;
    }
    throw new TypeError('the text is not valid JSON; export it again');
  }
}
