import { readFile } from 'node:fs/promises';
import { frames, waitFor } from './clock.js';
import { useDemo } from './pages.js';

/** Like `useDemo`, but returns what opens the studio and waits until it is running. */
export function useStudio() {
  const open = useDemo();
  return async (options = {}) => ready(await open('index.html', options));
}

export async function ready(page) {
  await waitFor(page, () => window.studio);
  await frames(page, 2);
  return page;
}

export async function reload(page) {
  await page.reload();
  await ready(page);
}

export const savedShot = (page) => page.evaluate(() => JSON.parse(JSON.stringify(studio.shot)));
export const waypointCount = (page) => page.evaluate(() => studio.shot.path.waypoints.length);
export const control = (page, label) => page.getByLabel(label, { exact: true });

export async function press(page, name) {
  await page.getByRole('button', { name, exact: true }).click();
  await frames(page);
}

/** Opens a folder of the panel. */
export async function unfold(page, title) {
  await page.getByText(title, { exact: true }).click();
  await frames(page);
}

/** Types a value into a panel control, as a user does. */
export async function enter(page, label, value) {
  await control(page, label).fill(String(value));
  await control(page, label).press('Enter');
  await frames(page);
}

/** The window's pixel for the point of the path at three's parameter `t`. */
export function pixelAt(page, t) {
  return page.evaluate((t) => {
    const { x, y } = studio.shot.path.getPoint(t).project(studio.stage.camera);
    const box = studio.stage.renderer.domElement.getBoundingClientRect();
    return { x: box.left + ((x + 1) * box.width) / 2, y: box.top + ((1 - y) * box.height) / 2 };
  }, t);
}

export const file = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

/** Waits until the preview of a file has done its work, and returns its dialog. */
export async function preview(page) {
  await page.locator('#preview[aria-busy=false]').waitFor();
  return page.locator('#preview');
}

/**
 * Opens files through the picker, and resolves to the first `count` notices that come of it. Each preview is accepted as
 * it is, or if it shows a problem, cancelled, with the problem as its notice.
 */
export async function openFiles(page, files, count = 1) {
  await page.evaluate(() => {
    // Good news fades, perhaps before a slow machine can read it, so it is noted as it comes.
    const seen = [];
    window.seen = seen;
    const note = (changes) =>
      seen.push(
        ...changes.flatMap(({ addedNodes }) => [...addedNodes].flatMap((node) => (node.role ? node.textContent : []))),
      );
    new MutationObserver(note).observe(document.querySelector('.notices'), { childList: true });
  });
  await page.setInputFiles('#picker', files);
  const next = (count) => seen.length >= count || (document.querySelector('#preview[aria-busy=false]') && 'preview');
  while ((await (await waitFor(page, next, count)).jsonValue()) === 'preview') {
    const [problem] = await page.locator('#preview [role=alert]').allTextContents();
    await page
      .locator('#preview')
      .getByRole('button', { name: problem ? 'Cancel' : 'Open', exact: true })
      .click();
    if (problem) await page.evaluate((problem) => seen.push(problem), problem);
  }
  await frames(page);
  return page.evaluate(() => seen);
}

/** The content of the file that `action` downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return readFile(await download.path());
}

/** A table of a timed climbing spiral, far from the origin. */
export function recording(rows) {
  const row = (_, i) => [i / 50, 5000 + 300 * Math.cos(i / 400), i / 100, -9000 + 300 * Math.sin(i / 400)].join();
  return ['t,x,y,z', ...Array.from({ length: rows }, row)].join('\n');
}

/** A `.gltf` of one triangle, and the buffer file that it needs. */
export function triangleModel() {
  const corners = new Float32Array([0, 0, 0, 9, 0, 0, 0, 9, 0]);
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, name: 'sail' }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [9, 9, 0] }],
    bufferViews: [{ buffer: 0, byteLength: corners.byteLength }],
    buffers: [{ uri: 'data/sail%20cloth.bin', byteLength: corners.byteLength }],
  };
  return [file('sail.gltf', JSON.stringify(gltf)), file('sail cloth.bin', corners.buffer)];
}

/** Whether the triangle model is on the stage. */
export const hasSail = (page) => page.evaluate(() => Boolean(studio.stage.scene.getObjectByName('sail')));
