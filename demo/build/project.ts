import { readFile } from 'node:fs/promises';
import { strToU8, type Zippable, zipSync } from 'fflate';
import { EXAMPLES } from '../shared/examples.js';
import { gatherFiles } from './files.js';
import { readManifest } from './library.js';

/** The package is on no registry, so each project carries it. */
const TARBALL = 'three-path-follower.tgz';

/** The optional peers that entry points need, and that an example may not import itself. */
const PEERS: Record<string, string> = {
  'three-path-follower/video': 'mediabunny',
  'three-path-follower/walk': 'navcat',
};

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2022',
    module: 'ESNext',
    moduleResolution: 'Bundler',
    types: ['vite/client'],
    jsx: 'react-jsx',
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

const toJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** The packages that `texts` import, and the peers that those need. */
function findPackages(texts: string[]): string[] {
  const imports = texts.flatMap((text) => [...text.matchAll(/ from '(((?:@[\w-]+\/)?[\w-]+)[^']*)';$/gm)]);
  return ['three', ...imports.flatMap(([, entry, name]) => (entry in PEERS ? [name, PEERS[entry]] : name))];
}

async function writeManifest(name: string, packages: string[]): Promise<string> {
  const { devDependencies } = await readManifest();
  const versions = { ...devDependencies, 'three-path-follower': `file:${TARBALL}` };
  const list = (names: string[]): object => Object.fromEntries(names.sort().map((name) => [name, versions[name]]));
  const types = packages.map((name) => `@types/${name}`).filter((name) => name in versions);
  return toJson({
    name: `${name}-example`,
    private: true,
    type: 'module',
    scripts: { start: 'vite', build: 'vite build --base ./' },
    dependencies: list(packages),
    devDependencies: list([...types, 'vite']),
  });
}

function writeReadme(name: keyof typeof EXAMPLES): string {
  const [title, summary] = EXAMPLES[name];
  return `# ${title}

${summary} It is an example of three-path-follower.

With Node 20.19, or 22.12 or later, run this and open the address that it prints:

    npm install && npm start

\`npm run build\` writes a static site to \`dist\`.

The lines that use the library are in \`pages/${name}/recipe.ts\`, which imports only three and the library. To use it in
a project of your own, copy it there with \`${TARBALL}\`, and run \`npm install ./${TARBALL}\`.
`;
}

/** A zip of one folder, in which the example runs with `npm install && npm start`. `library` is from `packLibrary`. */
export async function zipProject(name: keyof typeof EXAMPLES, library: Uint8Array): Promise<Uint8Array> {
  const sources = gatherFiles(name);
  const texts = {
    ...sources,
    'package.json': await writeManifest(name, findPackages(Object.values(sources))),
    'tsconfig.json': toJson(TSCONFIG),
    'README.md': writeReadme(name),
    LICENSE: await readFile(new URL('../../LICENSE', import.meta.url), 'utf8'),
    '.gitignore': 'node_modules\ndist\n',
  };
  // The tarball is compressed already.
  const folder: Zippable = { [TARBALL]: [library, { level: 0 }] };
  for (const [path, text] of Object.entries(texts)) folder[path] = strToU8(text);
  return zipSync({ [`${name}-example`]: folder });
}
