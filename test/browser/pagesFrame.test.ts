import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { frames, waitFor } from './clock.js';
import { useDemo } from './pages.js';

const open = useDemo();

const PAGES = readdirSync('demo').filter((file) => file.endsWith('.html'));
const EXAMPLES = PAGES.filter((file) => file !== 'index.html');
const UPRIGHT = { width: 360, height: 560 };
const SIDEWAYS = { width: 640, height: 320 };

/** Waits for the panel of code to hold exactly the text of a file. */
const waitForCode = (page, file) =>
  waitFor(page, (text) => document.querySelector('.source code').textContent === text, readFileSync(file, 'utf8'));

test.each(EXAMPLES)('%s shows its own code, with the recipe first', async (file) => {
  const folder = `demo/pages/${file.replace('.html', '')}`;
  const page = await open(file, { viewport: UPRIGHT });
  await page.getByRole('button', { name: 'Code', exact: true }).click();
  const names = await page.locator('.source option').allTextContents();
  expect(names.toSorted()).toEqual(
    readdirSync(folder)
      .filter((name) => /\.tsx?$/.test(name))
      .sort(),
  );
  expect(names[0]).toMatch(/^recipe\./);
  await waitForCode(page, `${folder}/${names[0]}`);
  expect(await page.locator('.source .hljs-string').allTextContents()).toContainEqual(
    expect.stringContaining('three-path-follower'),
  );
  await page.selectOption('.source select', names[1]);
  await waitForCode(page, `${folder}/${names[1]}`);
});

test('#code opens the code beside the scene, and Copy copies it', async () => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await open('coaster.html#code', { viewport: { width: 1200, height: 300 }, permissions });
  await waitForCode(page, 'demo/pages/coaster/recipe.ts');
  const [scene, code] = [await page.locator('canvas').boundingBox(), await page.locator('.source').boundingBox()];
  expect(scene.x + scene.width).toBeCloseTo(code.x);
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toBe(readFileSync('demo/pages/coaster/recipe.ts', 'utf8'));
});

test('the menu links every page, the manual and the reference', async () => {
  const page = await open('gallery.html');
  const links = await page.locator('.menu a').evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  expect(links.sort()).toEqual([...PAGES, 'manual/', 'api/'].sort());
});

test.each(PAGES.filter((file) => file !== 'gallery.html'))('%s says so when there is no WebGL', async (file) => {
  const page = await open('gallery.html', { viewport: UPRIGHT, expectedErrors: /WebGL/ });
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith('webgl') ? null : getContext.call(this, kind, ...rest);
    };
  });
  await page.locator(`.menu a[href="${file}"]`).click();
  // A trial click also checks that nothing covers it.
  await page.getByRole('heading', { name: 'This page needs WebGL 2' }).click({ trial: true });
  expect(await page.getByRole('link', { name: 'Manual' }).isVisible()).toBe(true);
});

test.each(EXAMPLES.filter((file) => file !== 'gallery.html' && file !== 'tour.html'))(
  'on a phone, the card of %s keeps off the scene, and folds to give it room',
  async (file) => {
    const page = await open(file, { viewport: UPRIGHT });
    const boxOf = (selector) => page.locator(selector).first().boundingBox();
    for (const viewport of [UPRIGHT, SIDEWAYS]) {
      await page.setViewportSize(viewport);
      await frames(page);
      const [scene, card] = [await boxOf('.stage'), await boxOf('.exhibit > .card')];
      expect(card.y >= scene.y + scene.height - 0.5 || card.x + card.width <= scene.x + 0.5).toBe(true);
      expect(scene.width * scene.height).toBeGreaterThan(0.45 * viewport.width * viewport.height);

      await page.getByRole('button', { name: 'Details', expanded: true }).click();
      const freed = await boxOf('.stage');
      expect(freed.width * freed.height).toBeGreaterThan(scene.width * scene.height);
      expect((await boxOf('.exhibit > .card')).height).toBeLessThan(60);
      await page.getByRole('button', { name: 'Details', expanded: false }).click();
    }
  },
);
