import { readFileSync } from 'node:fs';

const AsyncFunction = (async () => {}).constructor;
const IMPORT = /^import (.+?) from '(.+)';\n/gm;

/** The `js` code blocks of a Markdown file, each with the heading that it stands under. */
export function samplesIn(file) {
  const text = readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8');
  let heading = '';
  const samples = [];
  for (const [, title, language, code] of text.matchAll(/^#+ (.+)$|^```(\w*)\n([\s\S]*?)^```$/gm)) {
    if (title) heading = title;
    else if (language === 'js') samples.push({ heading, code });
  }
  return samples;
}

/** The first sample under a heading. */
export function sampleAt(file, heading) {
  const sample = samplesIn(file).find((found) => found.heading === heading);
  if (!sample) throw new Error(`${file} has no sample under "${heading}"`);
  return sample.code;
}

/** Runs sample code with `names` in scope, and resolves to its top-level constants. */
export function runCode(code, names = {}) {
  const body = code.replace(IMPORT, (_, bindings, from) => {
    const pattern = bindings.startsWith('{')
      ? bindings
      : bindings.replace(/^\* as (\w+)$|^(\w+)$/, (_, all, main) => all ?? `{ default: ${main} }`);
    return `const ${pattern} = await load('${from}');\n`;
  });
  const constants = [...code.matchAll(/^const (\w+)/gm)].map((match) => match[1]);
  const run = new AsyncFunction('load', ...Object.keys(names), `{\n${body}\nreturn { ${constants} };\n}`);
  return run((from) => import(/* @vite-ignore */ from), ...Object.values(names));
}

/** Runs the first sample under a heading. */
export const runSample = (file, heading, names) => runCode(sampleAt(file, heading), names);
