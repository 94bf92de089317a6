// One search over the manual and the reference, by Pagefind.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { close, createIndex } from 'pagefind';

const BUNDLE = '../manual/pagefind';
const SEARCH_BOX = `<pagefind-config excerpt-length="22"></pagefind-config>
<pagefind-input placeholder="Search the manual and the reference"></pagefind-input>
<pagefind-summary></pagefind-summary><pagefind-results></pagefind-results>`;
/** A link to the same page loads nothing, and would leave the dialog over it. TypeDoc closes that as for Escape. */
const CLOSE_FOR_LINK = "event.target.closest('a') && this.dispatchEvent(new Event('cancel'))";

/** Puts Pagefind in TypeDoc's dialog, which keeps its button and its keys. TypeDoc's script needs its own field to stay. */
export function addSearchBox(html) {
  // Deferred, because Pagefind finds its folder only if its elements are there when its script runs.
  const script = `defer src="${BUNDLE}/pagefind-component-ui.js"`;
  return html
    .replace(/async src="assets\/search\.js[^"]*"/, script)
    .replace('</head>', `<link rel="stylesheet" href="${BUNDLE}/pagefind-component-ui.css"/>$&`)
    .replace(/(<dialog id="tsd-search"[^>]*)>/, `$1 onclick="${CLOSE_FOR_LINK}">${SEARCH_BOX}`);
}

/** Whether a page only lists names, or has members that are found again on the class that takes them on. */
const repeatsOthers = (html) => /<h1>(Module |Class .*?>Abstract<|Interface (Base[A-Z]|\w+Properties<))/.test(html);

/** Whether an earlier page has the same name, as the main entry's `PathFollower` has. TypeDoc then numbers the file. */
const isNamesake = (page) => /-\d+\.html$/.test(page);

/** Pagefind favours short pages, which would put a class below its own options and events. A heading's usual weight is 7. */
function weighHeading(page, html) {
  if (isNamesake(page) || /<h1>(Interface|Type Alias) /.test(html))
    return html.replace('<h1>', '<h1 data-pagefind-weight="1">');
  return html.replace('<h1>Class ', '<h1 data-pagefind-weight="10">Class ');
}

/** Tells a page apart from its namesake among the results. */
function nameEntryPoint(page, html) {
  if (!isNamesake(page)) return html;
  const [, entry] = html.match(/class="tsd-breadcrumb".*?<a [^>]*>([^<]+)/s);
  return html.replace('</h1>', ` in ${entry}$&`);
}

function check({ errors, ...result }) {
  if (errors.length > 0) throw new Error(`Pagefind: ${errors.join('; ')}`);
  return result;
}

/** Writes the index of `pages`, a map from each one's path in `folder` to its HTML. It takes the place of TypeDoc's two. */
export async function writeSearchIndex(folder, pages) {
  const excludeSelectors = [
    '.tsd-breadcrumb',
    '.tsd-hierarchy',
    '.tsd-index-group',
    '.tsd-signature',
    '.tsd-sources',
    '.tsd-tag',
    '.tsd-parameters',
    '.tsd-returns-title',
    'pre button',
  ];
  const { index } = check(await createIndex({ rootSelector: '.col-content', excludeSelectors }));
  // Addresses count from the manual's folder, so the site works wherever it is put.
  for (const [page, html] of pages) {
    if (repeatsOthers(html)) continue;
    const content = nameEntryPoint(page, weighHeading(page, html));
    check(await index.addHTMLFile({ url: `../${page}`, content }));
  }
  const outputPath = join(folder, 'manual/pagefind');
  check(await index.writeFiles({ outputPath }));
  await close();

  const otherInterfaces = readdirSync(outputPath).filter((file) => /^pagefind-(ui|modular-ui|highlight)\./.test(file));
  for (const file of otherInterfaces) rmSync(join(outputPath, file));
  for (const part of ['manual', 'api']) rmSync(join(folder, part, 'assets/search.js'));
}
