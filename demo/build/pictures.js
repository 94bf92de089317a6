// Takes the pictures in the index of examples again: `node demo/build/pictures.js [NAME...]`.
import { fileURLToPath } from 'node:url';
import { createServer, runnerImport } from 'vite';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const load = async (path) => (await runnerImport(at(path))).module;
const { EXAMPLES } = await load('../shared/examples.ts');
const { launchChromium } = await load('../../test/browser/chromium.ts');
const { frames, play, stopClock } = await load('../../test/browser/clock.ts');

const SCENE_ONLY = `body { --menu-height: 0px !important }
  .menu, .exhibit > .card, .stage > :not(canvas, :has(canvas)), .product, .gallery > header { display: none !important }`;
/** How long to play first, where two seconds does not come to a telling moment. */
const SECONDS = { cutscene: 8, flyover: 22, turrets: 9, react: 5 };

const server = await createServer({ configFile: at('../../vite.config.ts'), mode: 'no-docs', server: { watch: null } });
await server.listen();
const browser = await launchChromium();
try {
  const context = await browser.newContext({ viewport: { width: 800, height: 500 }, deviceScaleFactor: 0.6 });
  await stopClock(context);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(EXAMPLES)) {
    const page = await context.newPage();
    await page.goto(`${server.resolvedUrls.local[0]}${name}.html`, { waitUntil: 'networkidle', timeout: 120_000 });
    await page.addStyleTag({ content: SCENE_ONLY });
    await frames(page);
    await play(page, SECONDS[name] ?? 2);
    await page.evaluate(() => testClock.step(true));
    await page.screenshot({ path: at(`../shared/pictures/${name}.jpg`), quality: 80 });
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
