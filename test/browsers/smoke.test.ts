import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { launchFirefox, launchWebKit, startDisplay, type Tab } from './launch.js';
import * as jobs from './library/jobs.js';
import { ensurePrograms } from './programs.js';
import { serveSite } from './site.js';

const PAGES = readdirSync('demo').filter((file) => file.endsWith('.html'));

/** What sets going the pages that wait for their viewer. */
const NUDGES: Record<string, (tab: Tab) => Promise<unknown>> = {
  'chase.html': (tab) =>
    tab.evaluate(() => document.body.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW', bubbles: true }))),
  'museum.html': (tab) => tab.click('#next'),
  'tour.html': (tab) => tab.evaluate(() => scrollBy(0, innerHeight)),
};

/** A slow machine only waits longer: the pages' clocks stand still between steps. */
const EVENTUALLY = { timeout: 90_000, interval: 100 };

let programs: ReturnType<typeof ensurePrograms>;
let env: NodeJS.ProcessEnv;
let url: string;

beforeAll(async () => {
  programs = ensurePrograms();
  const scratch = mkdtempSync(join(tmpdir(), 'three-path-follower-'));
  const server = await serveSite(join(scratch, 'site'));
  const display = await startDisplay(programs.Xvfb);
  url = server.resolvedUrls.local[0];
  // With no more than this, the browsers see nothing of the user's desktop, settings or proxy.
  env = { PATH: process.env.PATH, HOME: scratch, DISPLAY: display.name, LIBGL_ALWAYS_SOFTWARE: '1', NO_AT_BRIDGE: '1' };
  return async () => {
    display.close();
    await server.close();
    rmSync(scratch, { recursive: true, maxRetries: 10 });
  };
});

/** Runs in the page. Plays half a second, and gives its marks: a thumbnail's pixels, and the shapes of any plots. */
async function playAndLook() {
  await testClock.settle();
  for (let frame = 1; frame <= 15; frame++) testClock.step(frame === 15);
  const pixels = [...document.querySelectorAll('.stage canvas')].flatMap((canvas) => {
    const pen = new OffscreenCanvas(32, 32).getContext('2d');
    pen.drawImage(canvas, 0, 0, 32, 32);
    return [...new Uint32Array(pen.getImageData(0, 0, 32, 32).data.buffer)];
  });
  const shapes = [...document.querySelectorAll('.plot svg :not(g)')].filter((shape) => shape.getBBox().width > 0);
  return [...pixels, ...shapes.map((shape) => shape.outerHTML)];
}

describe.each([
  ['Firefox', () => launchFirefox(programs.firefox, env)],
  ['WebKit', () => launchWebKit(programs.WebKitWebDriver, env)],
])('in %s', (browser, launch) => {
  let tab: Tab;

  beforeAll(async () => {
    tab = await launch();
    return () => tab.close();
  });

  afterEach(async () => {
    expect(await tab.evaluate(() => pageErrors)).toEqual([]);
  });

  test.each(Object.entries(jobs))('%s gives the numbers that it gives in Node', async (name, job) => {
    await tab.goto(`${url}library/`);
    await expect.poll(() => tab.evaluate(() => 'jobs' in window), EVENTUALLY).toBe(true);
    const expected = (await job()).map((number) => expect.closeTo(number, 6));
    expect(await tab.evaluate((name) => window.jobs[name](), name)).toEqual(expected);
  });

  test.each(PAGES)('%s draws and moves', async (file) => {
    await tab.goto(url + file);
    const look = async () => {
      const marks = await tab.evaluate(playAndLook);
      expect(new Set(marks).size, 'different marks drawn').toBeGreaterThan(30);
      return marks;
    };
    const first = await vi.waitFor(look, EVENTUALLY);
    await NUDGES[file]?.(tab);
    const countChanges = async () => (await look()).filter((mark, i) => mark !== first[i]).length;
    await expect.poll(countChanges, EVENTUALLY).toBeGreaterThan(2);

    const folder = process.env.SCREENSHOTS;
    if (folder) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, `${browser}-${file.replace('.html', '.png')}`), await tab.screenshot(), 'base64');
    }
  });
});
