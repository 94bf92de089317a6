import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from './chromium.js';
import { stopClock } from './clock.js';

const PROJECT = fileURLToPath(new URL('../..', import.meta.url));

/** Builds the demo as users do, and serves it from a sub-folder, where any absolute address would break. */
async function serveDemo(docs: boolean) {
  const outDir = mkdtempSync(join(tmpdir(), 'three-path-follower-'));
  const env = { ...process.env, NODE_ENV: 'production' };
  const flags = ['--outDir', outDir, '--emptyOutDir', ...(docs ? [] : ['--mode', 'no-docs'])];
  execFileSync('npm', ['run', 'build:demo', '--', ...flags], { cwd: PROJECT, env });
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    base: '/some/folder/',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return {
    url: server.resolvedUrls.local[0],
    async close() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}

/**
 * Call once at the top of a test file. Returns `open(file, options)`, which opens a page of the built demo with empty
 * storage and a stopped clock; the options are those of a Playwright context. Pages close after each test, which fails
 * if one of them logged an error or threw, unless the error matches the option `expectedErrors`. With `docs`,
 * the site has the manual and the reference too.
 */
export function useDemo({ docs = false } = {}) {
  let site: Awaited<ReturnType<typeof serveDemo>>;
  let browser: Browser;
  const errors: string[] = [];

  beforeAll(async () => {
    site = await serveDemo(docs);
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  return async function open(
    file: string,
    { expectedErrors, ...options }: BrowserContextOptions & { expectedErrors?: RegExp } = {},
  ) {
    const context = await browser.newContext({ viewport: { width: 800, height: 500 }, ...options });
    context.setDefaultTimeout(60_000);
    const report = (error: string) => expectedErrors?.test(error) || errors.push(error);
    context.on('weberror', (error) => report(String(error.error().stack)));
    context.on('console', (message) => {
      if (message.type() === 'error') report(`${message.text()} (${message.location().url})`);
    });
    await stopClock(context);
    const page = await context.newPage();
    await page.goto(site.url + file);
    return page;
  };
}
