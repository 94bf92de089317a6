import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bundle } from './bundle.js';
import { launchChromium } from './chromium.js';

let browser: Browser;
let script: string;

beforeAll(async () => {
  script = await bundle('rendererPage.js');
  browser = await launchChromium();
});
afterAll(() => browser?.close());

test.each([
  ['WebGLRenderer', {}],
  ['WebGLRenderer', { reversedDepthBuffer: true }],
  ['WebGPURenderer', {}],
  ['WebGPURenderer', { reversedDepthBuffer: true }],
])('%s with %o draws the path from the first frame, and picks only what is in front', async (kind, options) => {
  const page = await browser.newPage({ viewport: { width: 200, height: 200 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.addScriptTag({ content: script, type: 'module' });
  await page.waitForFunction(() => window.start);
  // The last is behind the camera, and projects to the pixel (100, 50).
  const waypoints = [
    [-8, 0, 0],
    [0, 0, 0],
    [8, 0, 0],
    [0, -5, 20],
  ];
  await page.evaluate((values) => start(...values), [kind, options, waypoints]);
  expect(await page.evaluate(() => column(60))).toEqual({ line: 3, dot: 0 });
  expect((await page.evaluate(() => column(20))).dot).toBeOneOf([8, 9, 10]);
  expect(await page.evaluate(() => camera.reversedDepth)).toBe(Boolean(options.reversedDepthBuffer));

  await page.mouse.click(100, 50);
  expect(await page.evaluate(() => editor.selected)).toBe(null);
  await page.mouse.dblclick(60, 100);
  await page.mouse.move(60, 100);
  await page.mouse.down();
  await page.mouse.move(60, 40, { steps: 2 });
  await page.mouse.up();
  const moved = await page.evaluate(() => editor.path.waypoints[1].position.toArray());
  expect(moved).toEqual([-4, 6, 0].map((value) => expect.closeTo(value, 1)));
  await page.keyboard.press('Escape');
  expect((await page.evaluate(() => column(60))).dot).toBeOneOf([8, 9, 10]);
  await page.evaluate(() => editor.dispose());
  expect([await page.evaluate(() => column(60)), errors]).toEqual([{ line: 0, dot: 0 }, []]);
  await page.close();
});
