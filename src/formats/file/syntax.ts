/** How a text is written. Whatever is none of the others is taken for a table. */
type Syntax = 'XML' | 'JSON' | 'OBJ' | 'table';

/** Enough of a file to get past its opening comments. */
const START = 200_000;

// A table's title or header may open with a bracket too, as in `[Run 2]` and `<x>,<y>`.
const XML = /^\s*<(?:[?!]|[\w:.-]+(?:\s+[\w:.-]+\s*=|\s*\/|\s*>\s*<|\s*$))/;
const JSON_TEXT = /^\s*(?:\{\s*(?:["'}]|\w+\s*:|$)|\[\s*(?:[[{"\]]|[-\d.]+\s*,|$))/;
/** A comment or a Markdown fence above XML or JSON is a fault, but one for the reader of that syntax to name. */
const PREAMBLE = /^(?:\s*(?:\/[/*]|```).*$)+/my;
const FIRST_STATEMENT = /^[ \t]*([^#\s]\S*)/m;
const OBJ_KEYWORD = /^(?:[vogs]|v[nt]|mtllib|usemtl)$/i;
const OBJ_VERTEX = /^[ \t]*v[ \t]+[-+.\d]/im;

/** Tells the syntax of a text by how it starts. */
export function syntaxOf(text: string): Syntax {
  const start = text.slice(0, START);
  const body = start.replace(PREAMBLE, '');
  if (XML.test(body)) return 'XML';
  if (JSON_TEXT.test(body)) return 'JSON';
  const opensAsObj = OBJ_KEYWORD.test(FIRST_STATEMENT.exec(start)?.[1] ?? '');
  return opensAsObj && OBJ_VERTEX.test(start) ? 'OBJ' : 'table';
}
