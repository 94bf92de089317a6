import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { join, resolve } from 'node:path';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { sampleAt } from '../support/docs.js';
import { seeded } from '../support/random.js';
import { launchChromium } from './chromium.js';

/** Waypoints a to e lie 10 apart along x, so x says where the camera is. `settle` gives it once it has come to rest. */
const STAGE = `
import Lenis from 'lenis';
import { PerspectiveCamera } from 'three';
import * as main from 'three-path-follower';
import * as mini from 'three-path-follower/mini';
const camera = new PerspectiveCamera();
const line = (fields = {}) => [...'abcde'].map((name, i) => ({ name, position: [10 * i, 0, 0], lookAt: [10 * i, 0, -9], ...fields[name] }));
const ring = () => [[9, 0], [0, 9], [-9, 0], [0, -9]].map(([x, z], i) => ({ name: 'abcd'[i], position: [x, 0, z], lookAt: [0, 0, 0] }));
const drawn = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))));
function start(path = line(), options = {}, tourOptions = {}, entry = mini) {
  window.follower = new entry.PathFollower(camera, path, options);
  window.events = [];
  follower.addEventListener('waypoint', ({ name, direction }) => events.push(direction < 0 ? '-' + name : name));
  window.tour = new entry.ScrollTour(follower, tourOptions);
}
async function settle() {
  await drawn();
  for (let frame = 0; frame < 240; frame++) follower.update(1 / 60);
  return camera.position.x;
}
function landingPage() {
  ${sampleAt('README.md', 'Use (2)').replace(/^import .*/, 'const { PathFollower, ScrollTour } = mini;')}
  window.follower = follower;
}
Object.assign(window, { Lenis, main, mini, camera, line, ring, drawn, start, settle, landingPage });`;

let browser: Browser;
let server: Server;
let html = '';
const errors = [];

beforeAll(async () => {
  const folder = mkdtempSync('node_modules/.scroll-');
  const entry = resolve(join(folder, 'stage.js'));
  writeFileSync(entry, STAGE);
  const alias = {
    'three-path-follower/mini': resolve('src/mini/index.ts'),
    'three-path-follower': resolve('src/index.ts'),
  };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    build: { write: false, lib: { entry, formats: ['iife'], name: 'stage' } },
  }).finally(() => rmSync(folder, { recursive: true }));
  server = createServer(({ url }, response) => {
    response.setHeader('content-type', `text/${url.endsWith('.js') ? 'javascript' : 'html'}; charset=utf-8`);
    if (url === '/slow.js') setTimeout(() => response.end(), 400);
    else response.end(url === '/stage.js' ? output[0].code : html);
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  browser = await launchChromium();
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  expect(errors.splice(0)).toEqual([]);
});
afterAll(async () => {
  await browser?.close();
  server?.close();
});

/** Opens a page on a screen 600 pixels high. */
async function open(body, script = 'start()', { hash = '', ...options } = {}) {
  html = `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0">${body}
    <script>onerror = (message) => console.error(message)</script><script src="/stage.js"></script><script>${script}</script>`;
  const page = await browser.newPage({ viewport: { width: 400, height: 600 }, ...options });
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/${hash}`);
  await page.evaluate('drawn()');
  return page;
}

const stop = (name, height, style = '') =>
  `<section id="${name}" data-stop="${name}" style="height: ${height}px; ${style}"></section>`;
const gap = (height) => `<div style="height: ${height}px"></div>`;
const stops = (names) => [...names].map((name) => stop(name, 600)).join('');
/** The camera is at a at 0, at b from 600 to 1800, at c at 2200, and at e from 3000, which is the end. */
const UNEVEN = stop('a', 600) + stop('b', 1800) + stop('c', 200) + gap(400) + stop('e', 600);

const settle = (page, script = '') => page.evaluate(`${script}; settle()`);
const fades = (page) =>
  page.$$eval('[data-stop]', (all) => all.map(({ style }) => +(+style.getPropertyValue('--at-stop')).toFixed(2)));

/** Scrolls to each position, and expects the camera's x there: exactly at a waypoint, and within a pixel between two. */
async function expectRoute(page, route, scroller = 'window') {
  for (const [top, x] of route)
    expect(await settle(page, `${scroller}.scrollTo(0, ${top})`), `at ${top}`).toBeCloseTo(x, x % 10 ? 1 : 6);
}
const ROUTE = [
  [0, 0],
  [300, 5],
  [600, 10],
  [1200, 10],
  [1800, 10],
  [2000, 15],
  [2200, 20],
  [2800, 35],
  [3000, 40],
  [900, 10],
  [0, 0],
];

describe('where the camera is', () => {
  test.each(['mini', 'main'])('with the %s entry, it meets stops of any height and travels between', async (entry) => {
    await expectRoute(await open(UNEVEN, `start(line(), {}, {}, ${entry})`), ROUTE);
  });

  test.each(['', 'transform: scale(0.8)', 'zoom: 0.8'])(
    'an element scrolls as the window does, wherever it lies and whatever its border or size: %s',
    async (style) => {
      const box = `<div id="box" style="height: 600px; overflow: auto; border: 25px solid; ${style}">${UNEVEN}</div>`;
      const page = await open(gap(170) + box + gap(900), 'start(line(), {}, { scroller: box }); scrollTo(0, 80)');
      await expectRoute(page, ROUTE, 'box');
    },
  );

  test.each([
    ['document.body', `<style>html, body { height: 100%; overflow-x: hidden }</style>${UNEVEN}`],
    ['document.body', `<style>html, body { height: 100%; overflow-x: hidden } body { margin: 8px }</style>${UNEVEN}`],
    ['app', `<div id="app" style="height: 100vh; overflow: auto"><main>${UNEVEN}</main></div>`],
  ])('it finds %s, which scrolls in place of the window', async (scroller, body) => {
    const page = await open(body);
    for (const [top, x] of Object.entries({ 1500: 10, 2200: 20, 3000: 40 }))
      expect(await settle(page, `${scroller}.scrollTop = ${top}`)).toBeCloseTo(x, 6);
    expect(await settle(page, `${scroller}.scrollTop = 0`)).toBeCloseTo(0, 6);
  });

  test.each(['html { scroll-padding-top: 70px }', 'section { scroll-margin-top: 70px }'])(
    'a link arrives at its stop, and fires its event, under a header with %s',
    async (rule) => {
      const header = `<style>${rule}</style><header style="position: sticky; top: 0; height: 70px"></header>`;
      const page = await open(header + stop('a', 600) + stop('b', 1500) + stop('c', 530) + stops('de'));
      for (const name of 'bdcea') {
        expect(await settle(page, `location.hash = '${name}'`)).toBeCloseTo(10 * 'abcde'.indexOf(name), 6);
        expect(await page.evaluate('events.at(-1)')).toContain(name);
      }
    },
  );

  test('on random pages with holds, cuts and easing, it is at each stop that is scrolled into the middle', async () => {
    const { between, unit } = seeded(7);
    for (let trial = 0; trial < 8; trial++) {
      const middle = [...'bcd'].map((name) => gap(between(0, 200)) + stop(name, between(40, 1500))).join('');
      // A view between two cuts needs a hold to be seen at all.
      const field = (i) => ({
        hold: i % 2 && unit() < 0.5 ? 0 : between(0.1, 3),
        cut: i !== 2 && i !== 4 && unit() < 0.6,
      });
      const fields = JSON.stringify(Object.fromEntries([...'abcde'].map((name, i) => [name, field(i)])));
      const options = { easing: trial % 2 ? 'smoothstep' : 'linear', loop: ['once', 'repeat', 'pingpong'][trial % 3] };
      const page = await open(stops('a') + middle + stops('e'), `start(line(${fields}), ${JSON.stringify(options)})`);
      for (const name of 'bcdedcba') {
        const x = await settle(page, `${name}.scrollIntoView({ block: 'center' })`);
        expect(x, `${name} in trial ${trial}`).toBeCloseTo(10 * 'abcde'.indexOf(name), 6);
      }
      await page.close();
    }
  });

  test('a hold takes no scrolling, and a cut comes half way', async () => {
    const page = await open(
      stops('abc'),
      'start(line({ a: { hold: 4 }, c: { cut: true } }), { acceleration: Infinity })',
    );
    await expectRoute(page, [
      [150, 2.5],
      [450, 7.5],
      [880, 10],
      [920, 20],
      [880, 10],
    ]);
    expect(await page.evaluate('scrollTo(0, 920); drawn().then(() => camera.position.x)')).toBeCloseTo(20, 6);
  });

  test('short stops at the ends of the page, which cannot be centred, are each visited', async () => {
    const page = await open(stop('a', 100) + stop('b', 100) + stop('c', 900) + stop('d', 100) + stop('e', 100));
    // a and b would be centred at −250 and −150, so the 200 pixels before c stand for 450.
    await expectRoute(page, [
      [0, 0],
      [122, 15],
      [200, 20],
      [500, 20],
      [577, 24.96],
      [700, 40],
    ]);
  });

  test('a page that is too short to scroll shows its first stop', async () => {
    expect(await settle(await open(stop('b', 100) + stop('c', 100)))).toBeCloseTo(10, 6);
  });

  test('a sticky stop keeps the camera for as long as it sticks, also after a reload', async () => {
    const pinned = `<div style="height: 1800px">${stop('b', 600, 'position: sticky; top: 0')}</div>`;
    const page = await open(stops('a') + pinned + stops('c'));
    await expectRoute(page, [
      [300, 5],
      [600, 10],
      [1800, 10],
      [2100, 15],
      [1200, 10],
    ]);
    await page.reload();
    await expectRoute(page, [
      [1800, 10],
      [300, 5],
      [2400, 20],
    ]);
  });

  test('it travels between sticky cards that slide over one another', async () => {
    const page = await open([...'abc'].map((name) => stop(name, 600, 'position: sticky; top: 0')).join(''));
    await expectRoute(page, [
      [150, 2.5],
      [600, 10],
      [900, 15],
      [1200, 20],
      [300, 5],
    ]);
  });

  test('stops that are side by side leave the top of the page to the first', async () => {
    const row = `<div style="display: flex">${stop('b', 600, 'flex: 1')}${stop('c', 600, 'flex: 1')}</div>`;
    await expectRoute(await open(stops('a') + row + stops('d')), [
      [0, 0],
      [300, 5],
      [900, 25],
    ]);
  });

  test('with no stops, the page is one pass', async () => {
    await expectRoute(await open(gap(4600)), [
      [0, 0],
      [500, 5],
      [2500, 25],
      [4000, 40],
    ]);
  });

  test.each([
    ['abca', 'repeat', 'a b c d a'],
    ['abca', 'once', 'a b c d a'],
    ['acac', 'repeat', 'a b c d a b c'],
    ['ad', 'repeat', 'a b c d'],
    ['dcb', 'repeat', '-c -b'],
  ])('on a closed path, the stops %s with the loop %s pass %s', async (names, loop, passed) => {
    const page = await open(
      stops(names),
      `start(new mini.WaypointPath(ring(), { closed: true }), { loop: '${loop}' })`,
    );
    const first = await settle(page);
    for (let top = 300; top <= 600 * names.length; top += 300) await settle(page, `scrollTo(0, ${top})`);
    expect(await page.evaluate('events.join(" ")')).toBe(passed);
    expect(await settle(page, 'scrollTo(0, 0)')).toBeCloseTo(first, 6);
  });
});

test('--at-stop is 1 at a stop, and passes evenly to the next', async () => {
  const page = await open(UNEVEN);
  for (const [top, expected] of [
    [0, [1, 0, 0, 0]],
    [150, [0.75, 0.25, 0, 0]],
    [1500, [0, 1, 0, 0]],
    [2600, [0, 0, 0.5, 0.5]],
    [3000, [0, 0, 0, 1]],
  ]) {
    await settle(page, `scrollTo(0, ${top})`);
    expect(await fades(page)).toEqual(expected);
  }
});

describe('starting', () => {
  const WATCH = `start(); window.seen = new Set();
    (function frame() { follower.update(1 / 60); seen.add(Math.round(camera.position.x)); requestAnimationFrame(frame); })()`;

  test.each([
    ['at once', UNEVEN, WATCH],
    ['with smooth scrolling', `<style>html { scroll-behavior: smooth }</style>${UNEVEN}`, WATCH],
    [
      'while it is still loading',
      stops('a'),
      `${WATCH}</script><script src="/slow.js"></script>${stop('b', 1800) + stops('ce')}<script>`,
    ],
  ])('a reloaded page that is laid out %s starts in its place, with no flight', async (_, body, script) => {
    const page = await open(body, script);
    await settle(page, "scrollTo({ top: 1500, behavior: 'instant' })");
    await page.reload();
    expect(await settle(page), `at ${await page.evaluate('scrollY')}`).toBeCloseTo(10, 6);
    expect(await page.evaluate('[...seen].filter(Boolean)')).toEqual([10]);
  });

  test('a visitor who scrolls while the page is still loading is eased along', async () => {
    const page = await open(UNEVEN, "Object.defineProperty(document, 'readyState', { value: 'interactive' }); start()");
    await page.mouse.wheel(0, 600);
    await page.waitForFunction('scrollY === 600');
    const x = await page.evaluate('drawn().then(() => (follower.update(0.05), camera.position.x))');
    expect(x).toBeGreaterThan(0);
    expect(x).toBeLessThan(5);
  });

  test('a page opened at a link starts there, and then eases', async () => {
    const page = await open(UNEVEN, 'start()', { hash: '#e' });
    expect(await page.evaluate('camera.position.x')).toBeCloseTo(40, 6);
    const x = await page.evaluate('scrollTo(0, 0); drawn().then(() => (follower.update(0.1), camera.position.x))');
    expect(x).toBeGreaterThan(25);
    expect(x).toBeLessThan(39);
  });
});

describe('changes', () => {
  test.each([
    ['a section grows', "a.style.height = '900px'", 5],
    ['something else grows by a style sheet', "document.styleSheets[0].insertRule('#spacer { height: 600px }')", 5],
    ['a margin changes', "b.style.marginTop = '600px'", 5],
    ['a stop is hidden', 'b.hidden = true', 20],
    ['a stop is removed', 'b.remove()', 20],
    ['a stop is added', `a.insertAdjacentHTML('afterend', '${stop('d', 600)}')`, 30],
    ['a stop is renamed', "b.dataset.stop = 'e'", 40],
    ['the path is edited', 'follower.path.setWaypoints(line({ b: { position: [3, 0, 0] } }).slice(0, 3))', 3],
    ['the pace changes', 'follower.speed = 1', 10],
  ])('it finds its place when %s', async (_, change, x) => {
    const content = `<div style="height: 100%">${stops('a')}<div id="spacer"></div>${stops('bc')}</div>`;
    const body = `<style>#box { height: 600px; overflow: auto; overflow-anchor: none }</style><div id="box">${content}</div>`;
    const page = await open(body, 'start(line(), {}, { scroller: box })');
    await expectRoute(page, [[600, 10]], 'box');
    expect(await settle(page, change)).toBeCloseTo(x, 1);
  });

  test('a path that is filled later is followed from then on', async () => {
    const page = await open(UNEVEN, 'start([])');
    await settle(page, 'scrollTo(0, 1000)');
    expect(await settle(page, 'follower.path.setWaypoints(line())')).toBeCloseTo(10, 6);
  });

  test("a phone's address bar moves nothing, and the end can be reached with it or without", async () => {
    const page = await open(stops('ab') + stop('c', 300) + stop('e', 200), 'start()', { isMobile: true });
    // As on a phone, the window grows while the box that the page is laid out in stays.
    const hideBar = "window.innerHeight = 656; dispatchEvent(new Event('resize'))";
    await expectRoute(page, [
      [1100, 40],
      [300, 5],
    ]);
    const before = await settle(page);
    expect(await settle(page, hideBar)).toBe(before);
    await expectRoute(page, [
      [600, 10],
      [1044, 40],
    ]);
  });

  test('a new size of the screen is followed', async () => {
    const page = await open(UNEVEN);
    await expectRoute(page, [[2000, 15]]);
    await page.setViewportSize({ width: 600, height: 400 });
    expect(await settle(page)).toBeCloseTo(10, 6);
  });

  test('a page at rest is not measured, and a follower that is told to play is left to', async () => {
    const page = await open(UNEVEN);
    await settle(page, 'scrollTo(0, 300)');
    await settle(page, 'window.count = 0; a.getClientRects = () => [++count]');
    expect(await page.evaluate('count')).toBe(0);
    expect(await settle(page, "follower.play(); b.className = 'new'")).toBeGreaterThan(15);
    expect(await page.evaluate('count')).toBe(1);
  });
});

test('under reduced motion it cuts from stop to stop, and says where, until the setting is changed', async () => {
  const page = await open(UNEVEN, 'start()', { reducedMotion: 'reduce' });
  for (const [top, x] of [
    [280, 0],
    [320, 10],
    [1900, 10],
    [3000, 40],
    [1950, 10],
  ]) {
    expect(await page.evaluate(`scrollTo(0, ${top}); drawn().then(() => camera.position.x)`)).toBeCloseTo(x, 6);
    expect(await settle(page)).toBeCloseTo(x, 6);
  }
  expect(await page.evaluate('events')).toEqual(['b', 'e', '-b']);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  expect(await settle(page)).toBeCloseTo(13.75, 1);
});

test.each([
  ['the window', UNEVEN, '{}', '{}'],
  [
    'a wrapper',
    `<div id="box" style="height: 600px; overflow: auto"><div>${UNEVEN}</div></div>`,
    '{ wrapper: box, content: box.firstChild }',
    '{ scroller: box }',
  ],
])('it follows Lenis on %s', async (_, body, lenis, options) => {
  const script = `window.lenis = new Lenis({ autoRaf: true, ...${lenis} }); start(line(), { smoothing: 0 }, ${options});
    window.seen = []; (function frame() { follower.update(1 / 60); seen.push(camera.position.x); requestAnimationFrame(frame); })()`;
  const page = await open(body, script);
  await page.mouse.move(200, 300);
  await page.mouse.wheel(0, 2200);
  await page.waitForFunction('lenis.scroll > 2199 && !lenis.isScrolling');
  expect(await settle(page)).toBeCloseTo(20, 6);
  const seen = await page.evaluate('seen');
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(new Set(seen).size).toBeGreaterThan(5);
});

test('after dispose, nothing follows the page and the variable is gone', async () => {
  const page = await open(UNEVEN);
  await expectRoute(page, [[600, 10]]);
  await settle(page, "a.className = 'new'; Promise.resolve().then(() => tour.dispose())");
  expect(await settle(page, "scrollTo(0, 3000); a.style.height = '10px'; follower.speed = 2")).toBeCloseTo(10, 6);
  expect(await page.evaluate("document.querySelector('[style*=at-stop]')")).toBe(null);
  // Disposing of it again leaves its successor alone.
  await settle(page, 'const old = tour; window.tour = new mini.ScrollTour(follower); old.dispose()');
  expect(await settle(page, 'follower.path.setWaypoints([...line(), [90, 0, 0]])')).toBeCloseTo(40, 6);
});

test.each([
  ["c.dataset.stop = 'spout'", 'follower', 'RangeError: the waypoint is "spout", but must be one of a, b, c, d, e'],
  [
    "c.dataset.stop = ''; c.hidden = true",
    'follower',
    'RangeError: the waypoint is "", but must be one of a, b, c, d, e',
  ],
  ['', 'camera', 'TypeError: follower is an object, but must be a PathFollower'],
  ['', 'follower, { scroller: null }', 'TypeError: scroller is null, but must be the window or an element'],
  ['', "follower, { scroller: '#box' }", 'TypeError: scroller is "#box", but must be the window or an element'],
  ['', 'follower, { scroler: a }', 'TypeError: a key of options is "scroler", but must be one of scroller'],
])('bad input is refused, and changes nothing: %s %s', async (change, values, message) => {
  const page = await open(UNEVEN, `window.follower = new mini.PathFollower(camera, line()); ${change}`);
  expect(await page.evaluate(`try { new mini.ScrollTour(${values}) } catch (error) { String(error) }`)).toBe(message);
  await settle(page, 'scrollTo(0, 3000)');
  expect(await page.evaluate('follower.playing')).toBe(true);
  expect(await fades(page)).toEqual([0, 0, 0, 0]);
});

test("the README's landing page shows each view with its words", async () => {
  const [, body] = readFileSync('README.md', 'utf8').match(/```html\n(<style>section[^`]+)```/);
  const page = await open(body, 'landingPage()');
  for (const [name, x] of Object.entries({ front: 0, spout: 3, lid: 0 })) {
    const section = page.locator(`[data-stop=${name}]`);
    await section.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    expect(await settle(page)).toBeCloseTo(x, 6);
    expect(await section.evaluate((element) => getComputedStyle(element).opacity)).toBe('1');
    expect((await section.getByRole('heading').boundingBox()).y).toBeGreaterThanOrEqual(0);
  }
});
