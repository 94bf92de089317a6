import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { buildDocs } from '../../site/plugin.js';
import { PAGES } from '../support/docs.js';
import { useDemo } from './pages.js';

const open = useDemo();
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
  const files = PAGES.map((page) => `${basename(page, '.md')}.html`);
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

const PHONE = { viewport: { width: 390, height: 800 } };

/** Searches, and gives the link of a result. */
async function search(page, words, address) {
  await page.locator('#tsd-search-trigger').click();
  await page.locator('pagefind-input input').waitFor();
  await page.keyboard.type(words);
  return page.locator(`pagefind-results a[href$="${address}"]`).first();
}

test.each(['manual/', 'api/'])('one search from %s finds a guide and a member, with excerpts', async (start) => {
  const page = await open(start, PHONE);
  const guide = await search(page, 'mortar', 'turret.html#a-mortar');
  await guide.waitFor();
  expect(await page.locator('pagefind-results mark').first().textContent()).toMatch(/mortar/i);
  await guide.click();
  await page.waitForURL(/manual\/turret\.html/);
  expect(await page.locator('h1').textContent()).toBe('Turrets');

  await (await search(page, 'lateralAcceleration', 'PathFollower.html#lateralacceleration')).click();
  await page.waitForURL(/api\/PathFollower\.html/);
  expect(await page.locator('.tsd-member:has(> #turnspeed)').textContent()).toMatch(/Radians a second.*Default π/s);
});

/** Opens the search, and gives a function that resolves to the titles of the first three results for some words. */
async function openSearch() {
  const page = await open('manual/');
  await page.locator('#tsd-search-trigger').click();
  return async (words: string) => {
    await page.locator('pagefind-input input').fill(words);
    await page.locator('pagefind-summary', { hasText: new RegExp(`results? for ${words}$`) }).waitFor();
    const titles = await page.locator('pagefind-results .pf-result-title').allTextContents();
    return titles.slice(0, 3).map((title) => title.trim());
  };
}

test('the words that a newcomer types find the guide for the job', async () => {
  const titlesFor = await openSearch();
  for (const [words, title] of [
    ['product viewer', 'Directing a camera'],
    ['OrbitControls', 'Directing a camera'],
    ['camera transition', 'Directing a camera'],
    ['landing page', 'Scrolling'],
    ['parallax', 'Modifiers'],
    ['depth of field', 'Modifiers'],
    ['slow motion', 'Following'],
    ['render on demand', 'Following'],
    ['responsive', 'Following'],
    ['debug', 'Which tool for which job'],
    ['pathfinding', 'Which tool for which job'],
  ])
    await expect.poll(() => titlesFor(words), { message: words }).toContain(title);
});

test('a search for a class has it near the top, and tells it from its namesake in /mini', async () => {
  const titlesFor = await openSearch();
  for (const name of ['PathFollower', 'WaypointPath', 'Director', 'Chase'])
    await expect.poll(() => titlesFor(name)).toContain(`Class ${name}`);
  await expect.poll(() => titlesFor('PathFollower mini')).toContain(`Class PathFollower in ${name}/mini`);
});

test('a search result on the same page closes the dialog', async () => {
  const page = await open('manual/subject.html', PHONE);
  await page.locator('#tsd-search-trigger').click();
  await page.locator('pagefind-input input').fill('third person');
  await page.locator('pagefind-results a', { hasText: 'Chase a player' }).click();
  await expect.poll(() => page.locator('#tsd-search').evaluate((dialog) => dialog.open)).toBe(false);
  expect(await page.evaluate(() => getComputedStyle(document.body).overflow)).not.toBe('hidden');
});

test('the manual opens with the tool for each job, which links to its reference', async () => {
  const page = await open('manual/');
  await page.locator('tr', { hasText: 'Film a GPS track' }).getByText('flyOver').click();
  await page.waitForURL(/api\/flyOver\.html/);
  expect(await page.locator('h1').textContent()).toContain('flyOver');
});

test('on a phone, no page of the manual and no table scrolls sideways', async () => {
  const page = await open('manual/', PHONE);
  const tooWide = [];
  for (const file of [...PAGES.map((page) => basename(page, '.md')), '../api/TableField', '../api/PathFormat']) {
    await page.goto(new URL(`../manual/${file}.html`, page.url()).href);
    await page.locator('h1').first().waitFor();
    const overflows = await page
      .locator('html, table')
      .evaluateAll((elements) => elements.some((element) => element.scrollWidth > element.clientWidth));
    if (overflows) tooWide.push(file);
  }
  expect(tooWide).toEqual([]);
});
