import type { BrowserContext, Page } from 'playwright-core';

/** Frames a second. */
const RATE = 30;

/**
 * Runs in the page, before its own scripts. Playwright's clock would draw every frame, which is slow without a GPU, and
 * would stop the timeouts on which downloads and video encoding wait.
 */
function installClock(rate: number) {
  const browserFrame = requestAnimationFrame.bind(window);
  const requests = new Map<number, FrameRequestCallback>();
  let lastId = 0;
  let now = 0;
  let drawing = true;

  performance.now = () => now;
  window.cancelAnimationFrame = (id) => requests.delete(id);
  window.requestAnimationFrame = (callback) => {
    requests.set(++lastId, callback);
    return lastId;
  };

  const gl = WebGL2RenderingContext.prototype;
  for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = gl[name];
    gl[name] = function (...values) {
      if (drawing) draw.apply(this, values);
    };
  }

  /** One frame. Pass `true` to have it painted, as before reading pixels or taking a screenshot. */
  function step(drawn = false) {
    now += 1000 / rate;
    const due = [...requests.values()];
    requests.clear();
    drawing = drawn;
    for (const callback of due) callback(now);
    drawing = true;
  }

  // Scroll events and resize observers wait for a frame of the browser's own.
  const settle = () => new Promise((resolve) => browserFrame(() => setTimeout(resolve)));
  Object.assign(window, { testClock: { step, settle } });
}

/** In this context's pages, `performance.now` and animation frames stand still until a function below steps them. */
export const stopClock = (context: BrowserContext) => context.addInitScript(installClock, RATE);

/** Steps `count` frames. They do all of their work, except that WebGL paints nothing. */
export function frames(page: Page, count = 1) {
  return page.evaluate(async (left) => {
    await testClock.settle();
    while (left-- > 0) testClock.step();
  }, count);
}

/** Steps through `seconds` of the page's time. */
export const play = (page: Page, seconds: number) => frames(page, Math.ceil(seconds * RATE));

/** Steps until `condition`, which runs in the page, holds. It throws if that takes over `seconds` of the page's time. */
export async function playUntil(page: Page, condition: () => unknown, seconds = 10) {
  const holds = await page.evaluateHandle(`() => (${condition})()`);
  const met = await holds.evaluate(async (holds, left) => {
    await testClock.settle();
    while (!holds() && left-- > 0) testClock.step();
    return holds();
  }, seconds * RATE);
  if (!met) throw new Error(`After ${seconds} s, this is still false: ${condition}`);
}

/** Waits for work that no clock drives, such as reading a file. `condition` runs in the page. */
export const waitFor = (page: Page, condition, argument?) => page.waitForFunction(condition, argument, { polling: 20 });
