import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sampleAt } from '../support/docs.js';
import { launchChromium } from './chromium.js';

const PAGE = `<body style="margin: 0"><canvas width="600" height="400"></canvas>
<button id="nextButton">Next</button><button id="previousButton">Previous</button><p id="caption"></p>
<div id="story" style="height: 3000px"></div>`;

/** What the recipes take for granted. `run(seconds)` plays their loop, and gives the camera's x, yaw and pitch. */
const STAGE = `
import * as three from 'three';
import * as addon from 'three-path-follower';
const [scene, camera] = [new three.Scene(), new three.PerspectiveCamera()];
const path = new addon.WaypointPath([0, 5, 10].map((x) => ({ position: [x, 0, 0], lookAt: [x, 0, -9], name: 'at ' + x })));
const flight = new addon.PathFollower(camera, path);
const timer = { update: () => timer, getDelta: () => 1 / 60 };
let loop;
const renderer = { domElement: document.querySelector('canvas'), render() {}, setAnimationLoop: (next) => (loop = next) };
window.run = (seconds) => {
  for (let frame = 0; frame < 60 * seconds; frame++) loop();
  const { x, y } = camera.rotation.clone().reorder('YXZ');
  return [camera.position.x, y, x].map((value) => Math.round(100 * value) / 100 + 0);
};
`;

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

async function openRecipe(name) {
  const folder = mkdtempSync('node_modules/.recipe-');
  const entry = resolve(join(folder, 'recipe.js'));
  writeFileSync(entry, STAGE + sampleAt('docs/steering.md', name));
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { 'three-path-follower': resolve('src/index.ts') } },
    build: { write: false, lib: { entry, formats: ['iife'], name: 'recipe' } },
  }).finally(() => rmSync(folder, { recursive: true }));
  const page = await browser.newPage({ viewport: { width: 800, height: 500 }, hasTouch: true });
  await page.setContent(`<!doctype html>${PAGE}`);
  await page.addScriptTag({ content: output[0].code });
  return { page, run: (seconds) => page.evaluate(`run(${seconds})`) };
}

test('a viewer of the tour looks round by mouse, keys and touch, and the page stays put', async () => {
  const { page, run } = await openRecipe('A tour with Next and Previous');
  await page.click('#nextButton');
  await page.mouse.move(500, 200);
  await page.mouse.down();
  // The drag carries on outside the canvas.
  await page.mouse.move(700, 280, { steps: 4 });
  expect(await run(4)).toEqual([5, 0.5, 0.2]);
  await page.mouse.up();
  expect(await run(3)).toEqual([5, 0, 0]);

  for (const key of ['ArrowRight', 'ArrowDown']) await page.keyboard.down(key);
  expect(await run(3)).toEqual([5, -1.57, -0.79]);
  for (const key of ['ArrowRight', 'ArrowDown']) await page.keyboard.up(key);
  expect(await run(3)).toEqual([5, 0, 0]);

  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: 300, y: 300 });
  for (const y of [260, 220, 180]) await touch('touchMove', { x: 200, y });
  await expect.poll(() => run(1)).toEqual([5, -0.25, -0.3]);
  await touch('touchEnd');
  expect([await run(3), await page.evaluate('scrollY')]).toEqual([[5, 0, 0], 0]);
});

test('ScrollTrigger takes the camera along as the page scrolls, and the caption follows', async () => {
  const { page, run } = await openRecipe('GSAP ScrollTrigger');
  for (const [scroll, x] of [
    [9999, 10],
    [0, 0],
  ]) {
    await page.evaluate(`scrollTo(0, ${scroll})`);
    await expect.poll(() => run(2)).toEqual([x, 0, 0]);
    expect(await page.textContent('#caption')).toBe(`at ${x}`);
  }
});
