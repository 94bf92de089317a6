import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { sampleAt } from '../support/docs.js';
import { launchChromium } from './chromium.js';
import { frames, play, stopClock, waitFor } from './clock.js';
import { useDemo } from './pages.js';

const open = useDemo();

test('the page aims at its airship, rests when that stops, and wakes to fly to a view', async () => {
  const page = await open('react.html');
  await waitFor(page, () => window.demo);
  await play(page, 5);
  const miss = await page.evaluate(() => {
    const [lamp, airship] = ['lamp', 'airship'].map((name) => demo.scene.getObjectByName(name));
    return lamp.getWorldDirection(lamp.position.clone()).angleTo(airship.position.clone().sub(lamp.position));
  });
  expect(miss).toBeLessThan(1e-6);

  await page.getByLabel('Speed').fill('0');
  await play(page, 3);
  const count = await page.textContent('#frames');
  await play(page, 2);
  expect(Number(count)).toBeGreaterThan(100);
  expect(await page.textContent('#frames')).toBe(count);

  await page.getByRole('button', { name: 'Jetty' }).dispatchEvent('click');
  await play(page, 5);
  expect(await page.evaluate(() => demo.camera.position.distanceTo({ x: 12, y: 6, z: 25 }))).toBeLessThan(1e-6);
  expect(Number(await page.textContent('#frames'))).toBeGreaterThan(Number(count) + 10);
});

test('the lit button brings back a viewer who has orbited away', async () => {
  const page = await open('react.html');
  await waitFor(page, () => window.demo);
  await play(page, 5);
  const getGap = () => page.evaluate(() => demo.camera.position.distanceTo({ x: 26, y: 17, z: 50 }));
  await page.mouse.move(500, 300);
  await page.mouse.down();
  await page.mouse.move(600, 320);
  await page.mouse.up();
  await play(page, 3);
  expect(await getGap()).toBeGreaterThan(10);
  await page.getByRole('button', { name: 'Island', pressed: true }).dispatchEvent('click');
  await play(page, 6);
  expect(await getGap()).toBeLessThan(1e-3);
});

const SCROLL_APP = `${sampleAt('docs/react.md', 'Scroll').replace('= useScroll()', '= (window.drei = useScroll())')}
import { Canvas } from '@react-three/fiber';
import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { WaypointPath } from 'three-path-follower';
const path = new WaypointPath([[0, 0, 0], [100, 0, 0]]);
function App() {
  const [, renderAgain] = useState();
  window.renderAgain = () => renderAgain({});
  return <Canvas frameloop="demand" onCreated={(state) => { window.fiber = state; }}><Story path={path} /></Canvas>;
}
createRoot(document.querySelector('main')).render(<StrictMode><App /></StrictMode>);`;

async function openScrollApp({ isClockStopped }) {
  // Inside the project, so that imports resolve.
  const root = resolve(mkdtempSync('node_modules/.scroll-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'main.jsx'), SCROLL_APP);
  writeFileSync(
    join(root, 'index.html'),
    '<main style="height: 400px"></main><script type="module" src="main.jsx"></script>',
  );
  const alias = {
    'three-path-follower/react': resolve('src/react/index.ts'),
    'three-path-follower': resolve('src/index.ts'),
  };
  await build({
    configFile: false,
    root,
    logLevel: 'error',
    resolve: { alias },
    oxc: { jsx: { runtime: 'automatic' } },
  });
  const server = await preview({ configFile: false, root, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const context = await browser.newContext();
  if (isClockStopped) await stopClock(context);
  const page = await context.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  await waitFor(page, () => window.fiber && document.querySelector('[style*="sticky"]'));
  return page;
}

test("the manual's ScrollControls recipe follows the scroll bar on demand, with no leap, and then rests", async () => {
  const page = await openScrollApp({ isClockStopped: true });
  const x = () => page.evaluate(() => fiber.camera.position.x);
  const renders = () => page.evaluate(() => fiber.gl.info.render.frame);
  // ScrollControls take a few frames and renders to start listening.
  for (let turn = 0; turn < 3; turn++) await play(page, 1);
  // They scroll one pixel in, of 1,600.
  expect(await x()).toBeCloseTo(100 / 1600, 3);

  await page.evaluate(() => {
    const scroller = document.querySelector('[style*="sticky"]').parentElement;
    scroller.scrollTop = 0.75 * (scroller.scrollHeight - scroller.clientHeight);
  });
  await frames(page, 3);
  expect(await x()).toBeGreaterThan(1);
  expect(await x()).toBeLessThan(20);
  await play(page, 3);
  expect(await x()).toBeCloseTo((100 * 1200) / 1599, 3);
  const count = await renders();
  await play(page, 1);
  expect(await renders()).toBe(count);
});

test("in real time, the wheel moves the camera and drei's own offset, also after the Canvas renders again", async () => {
  const page = await openScrollApp({ isClockStopped: false });
  await page.mouse.move(200, 200);
  for (const share of [0.25, 0.5, 0.75]) {
    // ScrollControls ignore a scroll in the frame after they start to listen.
    await page.waitForTimeout(500);
    await page.mouse.wheel(0, 400);
    await expect
      .poll(() => page.evaluate(() => fiber.camera.position.x / 100), { timeout: 10_000 })
      .toBeCloseTo(share, 2);
    await expect.poll(() => page.evaluate(() => drei.offset), { timeout: 10_000 }).toBeCloseTo(share, 2);
    await page.evaluate(() => renderAgain());
  }
});
