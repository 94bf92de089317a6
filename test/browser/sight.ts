import type { Page } from 'playwright-core';

/** How many colours a painted frame has, in a thumbnail of it. */
export const countColours = (page: Page) =>
  page.evaluate(() => {
    testClock.step(true);
    const pen = new OffscreenCanvas(16, 16).getContext('2d');
    pen.drawImage(document.querySelector('.stage > canvas'), 0, 0, 16, 16);
    return new Set(new Uint32Array(pen.getImageData(0, 0, 16, 16).data.buffer)).size;
  });

/** Where `demo.camera` shows a world point, in pixels of the viewport. `point` runs in the page. */
export async function findOnScreen(page: Page, point: () => unknown) {
  const [x, y] = await page.evaluate<number[]>(`(${point})().clone().project(demo.camera).toArray()`);
  const box = await page.locator('.stage > canvas').boundingBox();
  return [box.x + (box.width * (1 + x)) / 2, box.y + (box.height * (1 - y)) / 2] as const;
}
