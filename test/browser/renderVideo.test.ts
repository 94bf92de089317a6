import { fileURLToPath } from 'node:url';
import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';
import type { Browser, Page } from 'playwright-core';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sampleAt } from '../support/docs.js';
import { launchChromium } from './chromium.js';
import { decodeFrames, hueOf, middleOf } from './video.js';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The manual's recipe in an app of three coloured walls, with a cut to each. */
const APP = `import * as THREE from 'three';
import { Sequence } from 'three-path-follower';
${sampleAt('docs/video.md', 'Film a sequence')}
const [renderer, scene, camera, caption] = [new THREE.WebGLRenderer(), new THREE.Scene(), new THREE.PerspectiveCamera(), {}];
const film = new Sequence(camera, ['red', 'lime', 'blue'].map((color, i) => {
  scene.add(new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new THREE.MeshBasicMaterial({ color })).translateX(10 * i));
  return { path: [{ position: [10 * i, 0, 2], lookAt: [10 * i, 0, 0] }], duration: 0.1 };
}));
Object.assign(window, { record, renderVideo, caption });`;

let server: ViteDevServer;
let browser: Browser;
let page: Page;

beforeAll(async () => {
  server = await createServer({
    configFile: false,
    logLevel: 'error',
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
    resolve: {
      alias: [
        { find: /^three-path-follower$/, replacement: at('../../src/index.ts') },
        { find: 'three-path-follower/video', replacement: at('../../src/video/index.ts') },
        { find: /^mediabunny$/, replacement: at('../../node_modules/mediabunny/dist/bundles/mediabunny.mjs') },
      ],
    },
    plugins: [
      { name: 'app', resolveId: (id) => (id === '/app.js' ? id : null), load: (id) => (id === '/app.js' ? APP : null) },
    ],
  });
  const [url] = (await server.listen()).resolvedUrls.local;
  browser = await launchChromium();
  page = await browser.newPage();
  await page.route(url, (route) =>
    route.fulfill({ contentType: 'text/html', body: '<script type="module" src="/app.js"></script>' }),
  );
  await page.goto(url);
  await page.waitForFunction(() => window.record);
  await page.evaluate(() => {
    window.bytesOf = async (blob) => new Uint8Array(await (await blob).arrayBuffer());
    window.canvas = Object.assign(document.createElement('canvas'), { width: 150, height: 90 });
    /** Lights one of fifteen stripes for each bit of a number. */
    window.paint = (number) => {
      const pen = canvas.getContext('2d');
      for (let bit = 0; bit < 15; bit++) {
        pen.fillStyle = (number >> bit) & 1 ? 'white' : 'black';
        pen.fillRect((bit * canvas.width) / 15, 0, canvas.width / 15, canvas.height);
      }
    };
  });
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
});

const trackOf = (bytes) => new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS }).getPrimaryVideoTrack();
const numberIn = (picture) => picture.slice(60, 75).reduce((sum, [level], bit) => sum + (+(level > 128) << bit), 0);

test.each([24, 30000 / 1001, 60])('at %f a second, frame n shows time n / fps, and is stamped with it', async (fps) => {
  const { bytes, progress } = await page.evaluate(async (fps) => {
    const progress = [];
    const draw = async (time) => {
      await new Promise((resolve) => setTimeout(resolve, 3));
      paint(Math.round(1000 * time));
    };
    const onProgress = (share) => progress.push(share);
    return { bytes: await bytesOf(renderVideo(canvas, draw, { duration: 1.5, fps, onProgress })), progress };
  }, fps);
  const track = await trackOf(bytes);
  const times = Array.from({ length: Math.round(1.5 * fps) }, (_, frame) => frame / fps);
  const stamps = [];
  for await (const { timestamp } of new EncodedPacketSink(track).packets()) stamps.push(timestamp);
  expect(stamps.sort((a, b) => a - b)).toEqual(times.map((time) => expect.closeTo(time, 9)));
  expect(await track.computeDuration()).toBeCloseTo(times.length / fps, 9);
  expect((await decodeFrames(page, track)).map(numberIn)).toEqual(times.map((time) => Math.round(1000 * time)));
  expect(progress).toEqual(times.map((_, frame) => (frame + 1) / times.length));
});

test.each([
  [{}, [150, 90]],
  [{ width: 300 }, [300, 180]],
  [{ height: 46 }, [76, 46]],
  [{ width: 3840, height: 2160 }, [3840, 2160]],
])('the size %o makes a video of %j, with all of the canvas in it', async (size, expected) => {
  const film = (size) => bytesOf(renderVideo(canvas, () => paint(0b011_0000_1100_0110), { duration: 0.05, ...size }));
  const track = await trackOf(await page.evaluate(film, size));
  expect([track.displayWidth, track.displayHeight]).toEqual(expected);
  expect((await decodeFrames(page, track)).map(numberIn)).toEqual(Array(2).fill(0b011_0000_1100_0110));
});

test("the manual's recipe films a WebGL scene, with each cut on its frame", async () => {
  const track = await trackOf(await page.evaluate(() => bytesOf(record(320, 180))));
  const hues = (await decodeFrames(page, track)).map((picture) => hueOf(middleOf(picture)));
  expect(hues).toEqual(['red', 'green', 'blue'].flatMap((hue) => [hue, hue, hue]));
  expect([track.displayWidth, await page.evaluate(() => caption.textContent)]).toEqual([320, '100%']);
});

test.each(['cancel', 'throw'])('a %s at the third frame draws no more, and closes the encoder', async (how) => {
  const outcome = await page.evaluate(async (how) => {
    const [job, encoders, { configure }] = [new AbortController(), new Set(), VideoEncoder.prototype];
    VideoEncoder.prototype.configure = function (config) {
      encoders.add(this);
      configure.call(this, config);
    };
    let frames = 0;
    const draw = () => {
      paint(++frames);
      if (frames === 3 && how === 'throw') throw new SyntaxError();
      if (frames === 3) job.abort();
    };
    const { name } = await renderVideo(canvas, draw, { duration: 9, signal: job.signal }).catch((error) => error);
    VideoEncoder.prototype.configure = configure;
    return [name, frames, [...new Set([...encoders].map(({ state }) => state))]];
  }, how);
  expect(outcome).toEqual([how === 'throw' ? 'SyntaxError' : 'AbortError', 3, ['closed']]);
});

test('a cancel does not wait for a draw that is stuck', async () => {
  const name = await page.evaluate(() => {
    const job = new AbortController();
    const draw = () => new Promise(() => setTimeout(() => job.abort()));
    return renderVideo(canvas, draw, { duration: 1, signal: job.signal }).catch((error) => error.name);
  });
  expect(name).toBe('AbortError');
});

test('a size that the browser cannot encode is refused in plain words, before anything is drawn', async () => {
  const tooLarge = () => renderVideo(canvas, () => window.notThere(), { duration: 1, width: 32_000, height: 32_000 });
  await expect(page.evaluate(tooLarge)).rejects.toThrow('this browser cannot encode 32000 × 32000 video at 30 frames');
});
