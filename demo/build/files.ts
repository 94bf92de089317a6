import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const at = (path: string): URL => new URL(`../${path}`, import.meta.url);
const read = (path: string): string => readFileSync(at(path), 'utf8').replaceAll('\r\n', '\n');

/** An import, or an address in HTML, that starts with a dot. */
const RELATIVE = /(?:from |import |href=|src=)['"](\.[^'"]+)['"]/g;
/** A line of a page that only makes sense on the site. */
const SITE_LINE = /^.* data-site\b.*\n/gm;

/** The file that `address` means in the file `from`. An import names a TypeScript file as `.js`. */
function resolve(address: string, from: string): string {
  const path = posix.join(posix.dirname(from), address);
  return ['.ts', '.tsx'].map((ending) => path.replace(/\.js$/, ending)).find((file) => existsSync(at(file))) ?? path;
}

/**
 * The text of the page `NAME.html`, as `index.html`, and of every file that it leads to, by path. The recipe comes first,
 * then the file that runs it, then the example's other files, and last those that examples share.
 */
export function gatherFiles(name: string): Record<string, string> {
  const files = new Map([['index.html', read(`${name}.html`).replace(SITE_LINE, '')]]);
  // The loop also visits the files that it adds.
  for (const [from, text] of files) {
    for (const [, address] of text.matchAll(RELATIVE)) {
      const path = resolve(address, from);
      if (!files.has(path)) files.set(path, read(path));
    }
  }
  const order = [`pages/${name}/recipe.`, `pages/${name}/main.`, `pages/${name}/`, 'index.html', ''];
  const rank = (path: string): number => order.findIndex((start) => path.startsWith(start));
  return Object.fromEntries([...files].sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b)));
}
