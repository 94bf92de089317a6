import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ring } from '../support/measure.js';
import { bundle } from './bundle.js';
import { launchChromium } from './chromium.js';

let browser: Browser;
let script: string;

beforeAll(async () => {
  script = await bundle('sweepPage.js');
  browser = await launchChromium();
});
afterAll(() => browser?.close());

test.each(['WebGLRenderer', 'WebGPURenderer'])('%s draws each range of a sweep, and follows an edit', async (kind) => {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.addScriptTag({ content: script, type: 'module' });
  await page.waitForFunction(() => window.start);
  await page.evaluate((values) => start(...values), [kind, ring(5, (cos, sin) => [60 * cos, 0, 60 * sin])]);
  for (let edit = 0; edit < 3; edit++) {
    const length = await page.evaluate(() => road.path.length);
    for (const [from, to] of [
      [0, length],
      [10, 50],
      [10, 123],
      [-70, 30],
      [200.2, 200.1 + length],
      [90, 110],
    ]) {
      const drawn = await page.evaluate((range) => road.setRange(...range) && drawnLength(), [from, to]);
      expect(Math.abs(drawn - (to - from)), `${from} to ${to} after ${edit} edits`).toBeLessThan(4);
    }
    await page.evaluate((far) => road.path.setWaypoint(0, [far, 0, 0]) && road.update(), 90 - 60 * edit);
  }
  expect(errors).toEqual([]);
  await page.close();
});
