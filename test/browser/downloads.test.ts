import { exec, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import type { Browser } from 'playwright-core';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { launchChromium } from './chromium.js';
import { frames, stopClock, waitFor } from './clock.js';

const NAMES = readdirSync('demo/pages').filter((name) => name !== 'common');
const scratch = mkdtempSync(join(tmpdir(), 'three-path-follower-'));
const installed = join(scratch, 'installed');
const folderOf = (name) => join(scratch, `${name}-example`);
// A user's shell has none of the test runner's variables.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(VITEST|NODE_ENV)/.test(name)));
const run = (command, cwd) => promisify(exec)(command, { cwd, env });

let browser: Browser;

function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

function dependenciesOf(name) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folderOf(name), 'package.json'), 'utf8'));
  return { ...dependencies, ...devDependencies };
}

/** Installs once for all. Each project then has links to just what it lists, so one that lists too little fails. */
async function install() {
  const tarball = 'three-path-follower.tgz';
  const dependencies = Object.assign({}, ...NAMES.map(dependenciesOf));
  write(join(installed, 'package.json'), JSON.stringify({ dependencies }));
  write(join(installed, tarball), readFileSync(join(folderOf(NAMES[0]), tarball)));
  await run('npm install --prefer-offline --no-audit', installed);
  for (const name of NAMES) {
    for (const entry of ['.bin', ...Object.keys(dependenciesOf(name))]) {
      const link = join(folderOf(name), 'node_modules', entry);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(join(installed, 'node_modules', entry), link, 'junction');
    }
  }
}

beforeAll(async () => {
  for (const name of NAMES) {
    const files = unzipSync(readFileSync(join(inject('siteFolder'), `downloads/${name}.zip`)));
    for (const [path, bytes] of Object.entries(files)) if (!path.endsWith('/')) write(join(scratch, path), bytes);
  }
  [browser] = await Promise.all([launchChromium(), install()]);
});
afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

/** Runs `npm start` in a project, and resolves to the address that it prints. */
function start(name, onFinished): Promise<string> {
  const args = ['start', '--', '--host', '127.0.0.1', '--port', '0'];
  const server = spawn('npm', args, { cwd: folderOf(name), env: { ...env, NO_COLOR: '1' }, detached: true });
  // The minus stops npm's children too.
  onFinished(() => server.exitCode ?? process.kill(-server.pid));
  let output = '';
  return new Promise((resolve, reject) => {
    server.on('close', () => reject(new Error(output)));
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (text) => {
        output += text;
        const [url] = output.match(/http:\S+\//) ?? [];
        if (url) resolve(url);
      });
    }
  });
}

test.concurrent.for(NAMES)('the download of %s runs outside the checkout', async (name, { expect, onTestFinished }) => {
  const url = await start(name, onTestFinished);
  const context = await browser.newContext({ viewport: { width: 360, height: 400 } });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(90_000);
  await stopClock(context);
  const page = await context.newPage();
  const failure = new Promise((_, reject) => {
    page.on('pageerror', reject);
    page.on('console', (message) => message.type() === 'error' && reject(new Error(message.text())));
  });
  const visit = async () => {
    await page.goto(url);
    await waitFor(page, () => window.demo ?? document.querySelector('.plot'));
    await frames(page, 3);
    return page.evaluate(() => [document.title, document.querySelectorAll('a[href], .source').length]);
  };
  const [, title] = readFileSync(`demo/${name}.html`, 'utf8').match(/<title>(.*)</);
  // Nothing is left that leads to the rest of the site.
  expect(await Promise.race([visit(), failure])).toEqual([title, 0]);
});

test('a download lists the optional peers that it needs, and no others', () => {
  const needing = (peer) => NAMES.filter((name) => peer in dependenciesOf(name));
  expect(['mediabunny', 'navcat', 'react'].map(needing)).toEqual([['cutscene'], ['museum'], ['react']]);
});

test('a download has the types that an editor needs', async () => {
  const { stdout } = await run(`"${resolve('node_modules/.bin/tsc')}" --listFiles`, folderOf('coaster'));
  expect(stdout).toContain('three-path-follower/dist/types/index.d.ts');
});

test('on the development server, Download saves the project', async () => {
  const site = await createServer({
    configFile: 'vite.config.ts',
    // Only what this page imports is prepared, which is far less than the studio does.
    plugins: [
      { name: 'one-page', config: ({ optimizeDeps }) => void Object.assign(optimizeDeps, { entries: 'gallery.html' }) },
    ],
    cacheDir: join(scratch, 'cache'),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  onTestFinished(() => site.close());
  const [url] = (await site.listen()).resolvedUrls.local;
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await stopClock(page.context());
  await page.goto(`${url}gallery.html#code`);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Download', { exact: true }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('gallery.zip');
  const files = unzipSync(readFileSync(await download.path()));
  const shown = await page.locator('.source option').evaluateAll((options) => options.map(({ value }) => value));
  for (const path of [...shown, 'package.json', 'three-path-follower.tgz']) {
    expect(readFileSync(join(folderOf('gallery'), path)).equals(files[`gallery-example/${path}`]), path).toBe(true);
  }
});
