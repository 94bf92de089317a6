import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformWithOxc } from 'vite';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';
import { downloadsPlugin, sourcesPlugin } from './demo/build/plugin.js';
import { docsPlugin } from './site/plugin.js';

const at = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Marks the modules of a second copy of `/formats`, which has the parsers built in so that an import map needs none. */
const STANDALONE = '?standalone';

const entries = {
  index: at('src/index.ts'),
  mini: at('src/mini/index.ts'),
  core: at('src/core/index.ts'),
  formats: at('src/formats/index.ts') + STANDALONE,
  'formats-unbundled': at('src/formats/index.ts'),
  obstacles: at('src/obstacles/index.ts'),
  walk: at('src/walk/index.ts'),
  video: at('src/video/index.ts'),
  editor: at('src/editor/index.ts'),
  react: at('src/react/index.ts'),
};

// The demo and the tests import the package by name, as users do.
const packageAliases = [
  { find: /^three-path-follower$/, replacement: entries.index },
  { find: /^three-path-follower\/(\w+)$/, replacement: at('src/$1/index.ts') },
];

const oldestThreeAlias = { find: /^three(?=$|\/)/, replacement: 'three-oldest' };

/** Leaves every package to the user's own install, but for the parsers in the standalone copy and what they import. */
function isExternal(id: string, importer = ''): boolean {
  const isPackage = /^[^./\0]/.test(id) && !isAbsolute(id);
  const isBuiltIn = importer.endsWith(STANDALONE) ? !/^three(?:$|[/-])/.test(id) : id.startsWith('xmlchars');
  return isPackage && !isBuiltIn;
}

/** Only `src/formats` is copied. The rest is shared, so a page has one of each class. */
const copyFormats: Plugin = {
  name: 'copy-formats',
  enforce: 'pre',
  async resolveId(source, importer) {
    if (!importer?.endsWith(STANDALONE)) return null;
    const found = await this.resolve(source, importer);
    return found && /src.formats./.test(found.id) ? found.id + STANDALONE : found;
  },
};

/** Some parsers run code as they load, so a bundler can leave one out only if what imports it is a file of its own. */
const CHUNKS = [
  // A chunk takes in what it imports, so what these share has to come first.
  { name: 'reading', test: /formats.file.(foreign|limits|parseIsoDate)\.ts$/ },
  { name: 'dates', test: /formats.*DateReader\.ts$/ },
  { name: 'json', test: /formats.file.json\.ts$/ },
  { name: 'xml', test: /formats.file.xml\.ts$/ },
];

/** Neighbouring layers share a file. That means fewer requests from an import map, and like code compresses together. */
const LAYERS = [
  { name: 'numbers', test: /src.(core|input.check)/ },
  { name: 'input', test: /src.input/ },
  { name: 'math', test: /src.(math|scene)/ },
  { name: 'path', test: /src.(spline|path)/ },
  { name: 'shot', test: /src.(timing|aim)/ },
  { name: 'play', test: /src.(play|modifiers|drivers|shake)/ },
];

const LICENCES = 'THIRD-PARTY-LICENSES.md';

/** The package of saxes leaves out its licence, so the list that Vite writes has none for it. */
const addSaxesLicence: Plugin = {
  name: 'add-saxes-licence',
  writeBundle({ dir }) {
    const file = `${dir}/${LICENCES}`;
    const notice = readFileSync(at('src/formats/file/saxes-licence.txt'), 'utf8');
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^## saxes .*\n/m, `$&\n${notice}`));
  },
};

/**
 * Leaves out the fields that have no initial value, which would only add bytes. `useDefineForClassFields: false` would
 * too, but it makes private fields start as `undefined`, and V8 then allocates each number that is written to one.
 */
const dropBareFields: Plugin = {
  name: 'drop-bare-fields',
  enforce: 'pre',
  transform: {
    filter: { id: /src.*\.ts(\?|$)/ },
    handler: (code, id) =>
      transformWithOxc(code, id, { tsconfig: false, typescript: { removeClassFieldsWithoutInitializer: true } }),
  },
};

/** Only exported constants are inlined, so this exports each file's own numbers. Naming a number then costs users no bytes. */
const exposeConstants: Plugin = {
  name: 'expose-constants',
  transform: {
    filter: { id: /src.*\.ts(\?|$)/ },
    handler(code) {
      const names = Array.from(code.matchAll(/^const ([A-Z_]+) = -?[\d.]/gm), ([, name]) => name);
      return { code: `${code}\nexport { ${names.join(', ')} };`, map: null };
    },
  },
};

const library: ViteUserConfig = {
  plugins: [copyFormats, dropBareFields, exposeConstants, addSaxesLicence],
  build: {
    lib: { entry: entries, formats: ['es'] },
    minify: false,
    sourcemap: true,
    license: { fileName: LICENCES },
    rolldownOptions: {
      external: isExternal,
      // A user's bundler inlines only some constants, and the rest cost a declaration each.
      optimization: { inlineConst: { mode: 'all', pass: 2 } },
      // Engines fold a top-level `const` into hot loops, but reload a `var` each time.
      output: {
        topLevelVar: false,
        sourcemapPathTransform: (path) => path.replace(STANDALONE, ''),
        codeSplitting: { groups: [...LAYERS, ...CHUNKS] },
      },
    },
  },
};

/** The mode `no-docs` leaves out the manual, the reference and the downloads, which take most of a build's time. */
function demo(mode: string): ViteUserConfig {
  const pages = readdirSync(at('demo')).filter((file) => file.endsWith('.html'));
  return {
    root: at('demo'),
    base: './',
    // An address that leads nowhere gives an error, and not the studio.
    appType: 'mpa',
    plugins: mode === 'no-docs' ? [sourcesPlugin] : [sourcesPlugin, downloadsPlugin, docsPlugin()],
    resolve: { alias: packageAliases },
    // Vite does not search workers for imports. One that it met late would make it reload the page.
    optimizeDeps: { entries: ['*.html', '**/*[wW]orker.ts'] },
    // The largest chunk is the splat renderer, which loads on demand.
    build: { chunkSizeWarningLimit: 3000, rolldownOptions: { input: pages.map((page) => at(`demo/${page}`)) } },
  };
}

function tests(mode: string): ViteUserConfig {
  const oldest = mode === 'oldest-three';
  const resolve = { alias: oldest ? [...packageAliases, oldestThreeAlias] : packageAliases };
  const slow = { testTimeout: 180_000, hookTimeout: 300_000 };
  return {
    test: {
      maxWorkers: '100%',
      projects: [
        {
          resolve,
          test: {
            name: 'unit',
            include: ['test/unit/**/*.test.ts'],
            testTimeout: 60_000,
            // Each worker loads three and the library once, and keeps its compiled code from file to file.
            isolate: false,
            pool: 'threads',
            setupFiles: 'test/support/cleanUp.js',
          },
        },
        {
          resolve,
          test: {
            name: 'browser',
            include: ['test/browser/**/*.test.ts'],
            globalSetup: 'test/browser/setup.ts',
            sequence: { groupOrder: 1 },
            ...slow,
          },
        },
      ],
    },
  };
}

export default defineConfig(({ mode }) => {
  if (process.env.VITEST && (mode === 'test' || mode === 'oldest-three')) return tests(mode);
  return mode === 'library' ? library : demo(mode);
});
