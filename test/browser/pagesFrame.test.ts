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

test.each(EXAMPLES)('%s shows its own and its shared code, with the recipe first', async (file) => {
  const folder = `pages/${file.replace('.html', '')}`;
  const page = await open(file, { viewport: UPRIGHT });
  await page.getByRole('button', { name: 'Code', exact: true }).click();
  const paths = await page.locator('.source option').evaluateAll((options) => options.map(({ value }) => value));
  const own = readdirSync(`demo/${folder}`).map((name) => `${folder}/${name}`);
  expect(paths).toEqual(expect.arrayContaining([...own, 'index.html', 'shared/dom.ts', 'shared/style.css']));
  await waitForCode(page, `demo/${folder}/recipe.ts`);
  expect(await page.locator('.source .hljs-string').allTextContents()).toContainEqual(
    expect.stringContaining('three-path-follower'),
  );
  await page.selectOption('.source select', 'shared/style.css');
  await waitForCode(page, 'demo/shared/style.css');
});

test('with no network, the code can be read, and a copy or a download that fails says so', async () => {
  const page = await open('gallery.html', { viewport: UPRIGHT, expectedErrors: /INTERNET_DISCONNECTED/ });
  await page.context().setOffline(true);
  await page.getByRole('button', { name: 'Code', exact: true }).click();
  await waitForCode(page, 'demo/pages/gallery/recipe.ts');
  await page.selectOption('.source select', 'index.html');
  expect(await page.textContent('.source code')).toContain('<h1>The maths, plotted</h1>');

  await page.getByRole('button', { name: 'Download' }).click();
  await page.getByText('Could not fetch gallery.zip').waitFor();
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error('denied'));
  });
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByText('would not copy').waitFor();
  expect(await page.getByRole('button', { name: 'Copied' }).count()).toBe(0);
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

test('the menu links the studio, the manual, the reference, and every example with a picture', async () => {
  const page = await open('gallery.html', { viewport: UPRIGHT });
  const links = await page.locator('nav a').evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  expect(links.sort()).toEqual([...PAGES, 'manual/', 'api/'].sort());
  await page.getByRole('button', { name: 'Examples' }).click();
  for (const file of EXAMPLES) {
    const picture = page.locator(`.examples [href="${file}"] img`);
    expect(await picture.getAttribute('src')).toContain(file.replace('.html', ''));
    await picture.scrollIntoViewIfNeeded();
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth), { timeout: 10_000 }).toBe(480);
  }
  await page.keyboard.press('Escape');
  expect(await page.locator('.examples').isVisible()).toBe(false);
});

test.each(PAGES.filter((file) => file !== 'gallery.html'))('%s says so when there is no WebGL', async (file) => {
  const page = await open('gallery.html', { viewport: UPRIGHT, expectedErrors: /WebGL/ });
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith('webgl') ? null : getContext.call(this, kind, ...rest);
    };
  });
  await page.getByRole('button', { name: 'Examples' }).click();
  await page.locator(`nav a[href="${file}"]`).click();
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
