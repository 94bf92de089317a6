import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { docsPlugin } from '../../site/plugin.js';

const NAMES = readdirSync('demo/pages').filter((name) => name !== 'common');

test.each(NAMES)('the recipe of %s imports only three and the package', (name) => {
  const recipe = readFileSync(`demo/pages/${name}/recipe.ts`, 'utf8');
  const imports = [...recipe.matchAll(/(?:from |import[ (])'(.+?)'/g)].map(([, from]) => from.split('/')[0]);
  expect(imports).toContain('three-path-follower');
  expect(imports.filter((from) => from !== 'three' && from !== 'three-path-follower')).toEqual([]);
});

const LOCAL = { host: '127.0.0.1', port: 0 };
const servers = {
  development: async (config) => (await createServer({ ...config, server: { ...LOCAL, watch: null } })).listen(),
  preview: (config) => preview({ ...config, preview: LOCAL, build: { outDir: '.' } }),
};

test.each(Object.keys(servers))('the %s server adds the slash to /manual and /api', async (kind) => {
  const root = mkdtempSync(join(tmpdir(), 'three-path-follower-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const server = await servers[kind]({ configFile: false, root, logLevel: 'error', plugins: [docsPlugin()] });
  onTestFinished(() => server.close());
  const [url] = server.resolvedUrls.local;
  const follow = async (path) => (await fetch(url + path, { redirect: 'manual' })).headers.get('location');
  expect(await Promise.all(['manual', 'api?q=1', 'manuals'].map(follow))).toEqual(['manual/', 'api/?q=1', null]);
});
