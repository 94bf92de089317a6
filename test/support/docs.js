import { readdirSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';

const AsyncFunction = (async () => {}).constructor;
const IMPORT = /^import ([^;']+?) from '(.+)';/gm;
const DECLARATION = /^(?:const|let|(?:async )?function) ([^=(;]+)/gm;

/** Every page of the manual, by its path from the project's root. */
export const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true })
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file.replaceAll(sep, '/')}`),
];

/** The `js` and `jsx` code blocks of a page. Each is named for its heading: "Undo", then "Undo (2)" if there is another. */
export function samplesIn(page) {
  const samples = [];
  let heading = '';
  for (const [, title, language, code] of readFileSync(page, 'utf8').matchAll(
    /^#+ (.+)$|^```(\w*)\n([\s\S]*?)^```$/gm,
  )) {
    heading = title ?? heading;
    if (language !== 'js' && language !== 'jsx') continue;
    const earlier = samples.filter((sample) => sample.heading === heading).length;
    samples.push({ page, heading, name: earlier > 0 ? `${heading} (${earlier + 1})` : heading, language, code });
  }
  return samples;
}

/** The code of one sample. */
export function sampleAt(page, name) {
  const sample = samplesIn(page).find((found) => found.name === name);
  if (!sample) throw new Error(`${page} has no sample under "${name}"`);
  return sample.code;
}

/** The same, with any JSX compiled. */
export async function scriptAt(page, name) {
  const code = sampleAt(page, name);
  if (samplesIn(page).some((sample) => sample.name === name && sample.language === 'js')) return code;
  const { transformWithOxc } = await import('vite');
  const compiled = await transformWithOxc(code, 'sample.jsx', { jsx: { runtime: 'automatic' } });
  return compiled.code.replace(/ from "(.+)";$/gm, " from '$1';");
}

/** Runs sample code with `names` in scope, and resolves to what it declares at its top level. */
export function runCode(code, names = {}) {
  const body = code.replace(IMPORT, (_, bindings, from) => {
    const pattern = bindings.startsWith('{')
      ? bindings.replaceAll(' as ', ': ')
      : bindings.replace(/^\* as (\w+)$|^(\w+)$/, (_, all, main) => all ?? `{ default: ${main} }`);
    return `const ${pattern} = await load('${from}');`;
  });
  const declared = [...code.matchAll(DECLARATION)].flatMap(([, pattern]) => pattern.match(/\w+\b(?!:)/g));
  const run = new AsyncFunction('load', ...Object.keys(names), `{\n${body}\nreturn { ${declared} };\n}`);
  return run((from) => import(/* @vite-ignore */ from), ...Object.values(names));
}
