import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';

const BASE = ['input', 'core', 'math', 'three'];
const PLAYING = [...BASE, 'scene', 'path', 'timing', 'play'];

const MAY_IMPORT = {
  input: ['three'],
  core: ['input'],
  math: ['input', 'core', 'three'],
  adapters: BASE,
  spline: ['core', 'math'],
  scene: BASE,
  path: [...BASE, 'spline'],
  reshape: [...BASE, 'path'],
  flyover: [...BASE, 'path', 'reshape'],
  network: [...BASE, 'path'],
  sweep: [...BASE, 'path'],
  shake: [...BASE, 'scene'],
  turret: [...BASE, 'scene'],
  timing: [...BASE, 'spline', 'path'],
  aim: [...BASE, 'scene', 'spline', 'path', 'timing'],
  play: [...BASE, 'scene', 'path', 'timing', 'aim'],
  modifiers: [...PLAYING, 'aim', 'shake'],
  drivers: [...PLAYING, 'spline', 'modifiers'],
  handover: PLAYING,
  follow: [...PLAYING, 'aim', 'shake', 'drivers', 'modifiers', 'handover'],
  scroll: [...PLAYING, 'follow'],
  mini: [...PLAYING, 'spline', 'aim', 'follow', 'scroll'],
  sequence: [...PLAYING, 'aim', 'modifiers', 'follow'],
  framing: [...BASE, 'scene', 'modifiers'],
  director: [...BASE, 'scene', 'path', 'handover', 'follow', 'sequence', 'framing'],
  crowd: [...BASE, 'scene', 'spline', 'path', 'timing', 'aim'],
  formats: [
    ...BASE,
    'scene',
    'path',
    'timing',
    'aim',
    'play',
    'follow',
    'sequence',
    'd3-dsv',
    'saxes',
    'jsonc-parser',
    'date-fns/parse',
    'date-fns/parseISO',
    '@date-fns/utc',
  ],
  obstacles: [...BASE, 'scene', 'spline', 'path', 'three-mesh-bvh'],
  walk: [...BASE, 'path', 'obstacles', 'navcat'],
  video: ['input', 'mediabunny'],
  editor: [...BASE, 'scene', 'path', 'three/addons'],
  react: [
    ...BASE,
    'scene',
    'path',
    'follow',
    'sequence',
    'framing',
    'director',
    'turret',
    'react',
    '@react-three/fiber',
  ],
};

/** What the TypeScript files under a folder import from outside it: a layer of `src`, another folder, or a package. */
function importsOf(folder) {
  const files = readdirSync(folder, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => join(folder, file));
  const imports = files.flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/^(?:(?:import|export) (?:[^;']*? from )?|\} from )'(.+?)'/gm)].flatMap(
      ([, from]) => {
        if (!from.startsWith('.')) return { file, from: from.replace(/^(three\/addons)\/.*/, '$1') };
        const target = join(dirname(file), from);
        return relative(folder, target).startsWith('..') ? { file, from: relative('src', target).split(sep)[0] } : [];
      },
    ),
  );
  return { files, imports };
}

test('every folder of src has its place in the table', () => {
  const folders = readdirSync('src', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).sort()).toEqual(Object.keys(MAY_IMPORT).sort());
});

test.each(Object.entries(MAY_IMPORT))('%s imports only %j', (layer, allowed) => {
  const { files, imports } = importsOf(join('src', layer));
  expect(files.length).toBeGreaterThan(1);
  expect(imports.length > 0).toBe(allowed.length > 0);
  expect(imports.filter(({ from }) => !allowed.includes(from))).toEqual([]);
});

test('no files import one another in a ring, even for types', () => {
  const files = readdirSync('src', { recursive: true }).filter((file) => file.endsWith('.ts'));
  const importsIn = (file) =>
    [...readFileSync(join('src', file), 'utf8').matchAll(/from '(\..+?)\.js'/g)].map(([, from]) =>
      join(dirname(file), `${from}.ts`),
    );
  const [rings, done] = [[], new Set()];
  const visit = (file, route) => {
    if (route.includes(file)) rings.push([...route.slice(route.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) for (const next of importsIn(file)) visit(next, [...route, file]);
    done.add(file);
  };
  for (const file of files) visit(file, []);
  expect(files.flatMap(importsIn).length).toBeGreaterThan(500);
  expect(rings).toEqual([]);
});

test('nothing asks which class a driver is', () => {
  const sources = ['play', 'drivers', 'modifiers', 'follow'].flatMap((layer) => importsOf(join('src', layer)).files);
  expect(sources.filter((file) => readFileSync(file, 'utf8').includes('instanceof'))).toEqual([]);
});

test('the demo imports only the entry points and other packages', () => {
  // `demo/build` runs in Node, and is in no page.
  const imports = importsOf('demo').imports.filter(({ file }) => !file.startsWith(join('demo', 'build')));
  const allowed =
    /^(three(\/addons)?|three-path-follower(\/(mini|core|formats|obstacles|walk|video|editor|react))?|react|react-dom(\/client)?|@react-three\/(fiber|drei)|lil-gui|comlink|fflate|highlight\.js\/.+|@sparkjsdev\/spark|@needle-tools\/three-animation-pointer|idb|jschardet)$/;
  expect(imports.length).toBeGreaterThan(10);
  expect(imports.filter(({ from }) => !allowed.test(from))).toEqual([]);
});
