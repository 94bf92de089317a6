import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Connect, Plugin } from 'vite';

const PROJECT = fileURLToPath(new URL('..', import.meta.url));
const CACHE = join(PROJECT, 'node_modules/.cache/site');
const PAGES = join(CACHE, 'pages');
const RECORD = join(CACHE, 'record.json');

async function hashSources(): Promise<string> {
  const folders = ['src', 'docs', 'site'].map((name) =>
    readdir(join(PROJECT, name), { recursive: name !== 'site', withFileTypes: true }),
  );
  const files = (await Promise.all(folders)).flat().filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name)).sort();
  const hash = createHash('sha1');
  for (const path of [...paths, 'README.md', 'CHANGELOG.md', 'package.json', 'package-lock.json'])
    hash.update(path).update(await readFile(resolve(PROJECT, path)));
  return hash.digest('hex');
}

/**
 * Builds the manual and the API reference, unless their sources are as they were last time. Gives their folder, and
 * TypeDoc's warnings of broken links and missing comments.
 */
export async function buildDocs(): Promise<{ folder: string; warnings: string }> {
  const hash = await hashSources();
  let record = await readFile(RECORD, 'utf8').then(JSON.parse, () => ({}));
  if (record.hash !== hash) {
    await rm(CACHE, { recursive: true, force: true });
    await mkdir(PAGES, { recursive: true });
    const { stdout, stderr } = await promisify(execFile)(process.execPath, ['site/build.js', PAGES], { cwd: PROJECT });
    record = { hash, warnings: stdout + stderr };
    await writeFile(RECORD, JSON.stringify(record));
  }
  return { folder: PAGES, warnings: record.warnings };
}

/** Sends `/manual` to `/manual/`, as static hosts do. The links in its pages are relative, so they need the slash. */
const addSlash: Connect.NextHandleFunction = (request, response, next) => {
  const [, folder, query = ''] = /^\/(manual|api)(\?.*)?$/.exec(request.url ?? '') ?? [];
  if (folder) response.writeHead(302, { Location: `${folder}/${query}` }).end();
  else next();
};

/** Adds `manual/` and `api/` to the built site. The development server builds them when a page of theirs is asked for. */
export function docsPlugin(): Plugin {
  return {
    name: 'docs',
    async writeBundle({ dir }) {
      const { folder, warnings } = await buildDocs();
      if (warnings) this.warn(warnings);
      await cp(folder, dir as string, { recursive: true });
    },
    configurePreviewServer({ middlewares }) {
      middlewares.use(addSlash);
    },
    async configureServer({ middlewares }) {
      middlewares.use(addSlash);
      const { default: sirv } = await import('sirv');
      const serve = sirv(PAGES, { dev: true });
      // One build at a time.
      let building: Promise<unknown> = Promise.resolve();
      middlewares.use((request, response, next) => {
        const [path] = (request.url ?? '').split('?');
        if (!/^\/(manual|api)\//.test(path)) return next();
        if (/(\/|\.html)$/.test(path)) building = building.then(buildDocs, buildDocs);
        building.then(() => serve(request, response), next);
      });
    },
  };
}
