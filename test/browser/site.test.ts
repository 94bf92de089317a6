import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { buildDocs } from '../../site/plugin.js';
import { PAGES } from '../support/docs.js';
import { useDemo } from './pages.js';

const open = useDemo({ docs: true });
const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.keys(exports).flatMap((entry) => (exports[entry].types ? name + entry.slice(1) : []));

let docs: Awaited<ReturnType<typeof buildDocs>>;
const read = (page) => readFileSync(join(docs.folder, page), 'utf8');

beforeAll(async () => {
  docs = await buildDocs();
});

test('every export and every member has a comment', () => {
  expect(docs.warnings).toBe('');
});

test.each(entries)('the reference has a page for each export of %s', async (entry) => {
  const exported = Object.keys(await import(/* @vite-ignore */ entry));
  expect(exported.length).toBeGreaterThan(0);
  expect(exported.filter((name) => !existsSync(join(docs.folder, `api/${name}.html`)))).toEqual([]);
});

test('the manual has every page of docs', () => {
  const files = PAGES.slice(1).map((page) => `${basename(page, '.md')}.html`);
  expect(readdirSync(join(docs.folder, 'manual'))).toEqual(expect.arrayContaining(files));
});

test('every link, picture and anchor in the manual and the reference leads somewhere', () => {
  const pages = readdirSync(docs.folder, { recursive: true }).filter((file) => file.endsWith('.html'));
  const texts = new Map(pages.map((page) => [page, read(page)]));
  const broken = [];
  for (const [page, text] of texts) {
    for (const [, link] of text.matchAll(/ (?:href|src)="(?!https?:)([^"]+)"/g)) {
      const [file, anchor] = decodeURI(link)
        .replace(/\?[^#]*/, '')
        .split('#');
      const target = file ? join(dirname(page), file) : page;
      const exists = [docs.folder, 'demo'].some((folder) => existsSync(join(folder, target)));
      const lacksAnchor = anchor && texts.get(target)?.includes(` id="${anchor}"`) === false;
      if (!exists || lacksAnchor) broken.push(`${page}: ${link}`);
    }
  }
  expect(pages.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});

async function search(page, words, result) {
  await page.locator('#tsd-search-trigger').click();
  await page.locator('#tsd-search-input').pressSequentially(words);
  const found = page.locator('#tsd-search-results a', { hasText: result }).first();
  await found.dispatchEvent('click');
  await page.waitForURL((url) => !url.pathname.endsWith('/'));
}

test('on a phone, searching finds a guide and a live option with its unit and default', async () => {
  const page = await open('manual/', { viewport: { width: 390, height: 800 } });
  await search(page, 'mortar', 'Turrets');
  expect(await page.locator('h1').textContent()).toBe('Turrets');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);

  await page.goto(new URL('../api/', page.url()).href);
  await search(page, 'turnSpeed', /PathFollower\.turnSpeed/);
  expect(await page.locator('.tsd-member:has(> #turnspeed)').textContent()).toMatch(/Radians a second.*Default π/s);
});
