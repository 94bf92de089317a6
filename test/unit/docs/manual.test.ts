import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES } from '../../support/docs.js';

const read = (page) => readFileSync(page, 'utf8');
/** As `wc -w` counts them. */
const wordsIn = (page) => read(page).match(/\S+/g).length;

const NO_GUIDES = ['README', 'index', 'pitfalls', 'performance', 'architecture'];
const guides = PAGES.filter((page) => !NO_GUIDES.includes(basename(page, '.md')));

test('the README and the manual have at most 20,000 words in all', () => {
  expect(PAGES.reduce((sum, page) => sum + wordsIn(page), 0)).toBeLessThanOrEqual(20_000);
});

test.each(PAGES)('%s has at most 1,500 words', (page) => {
  expect(wordsIn(page)).toBeLessThanOrEqual(1500);
});

test.each(guides)('%s starts with a picture, and soon has a recipe', (page) => {
  const text = read(page);
  expect(text).toMatch(/^# .+\s+!\[/);
  // The studio's recipe is a list of steps.
  const [opening] = text.split(/^```|^1\. /m);
  expect(opening.match(/\S+/g).length).toBeLessThan(120);
});

test('the first page links to every other', () => {
  const index = read('docs/index.md');
  expect(PAGES.filter((page) => page !== 'docs/index.md' && !index.includes(`${basename(page)})`))).toEqual([]);
});
