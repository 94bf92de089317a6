import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { launchChromium } from './chromium.js';
import { stopClock } from './clock.js';

/**
 * Call once at the top of a test file. Returns `open(file, options)`, which opens a page of the built demo with empty
 * storage and a stopped clock; the options are those of a Playwright context. Pages close after each test, which fails
 * if one of them logged an error or threw, unless the error matches the option `expectedErrors`.
 */
export function useDemo() {
  let browser: Browser;
  const errors: string[] = [];

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async function open(
    file: string,
    { expectedErrors, ...options }: BrowserContextOptions & { expectedErrors?: RegExp } = {},
  ) {
    const context = await browser.newContext({ viewport: { width: 800, height: 500 }, ...options });
    context.setDefaultTimeout(60_000);
    const report = (error: string) => expectedErrors?.test(error) || errors.push(error);
    context.on('weberror', (error) => report(String(error.error().stack)));
    context.on('console', (message) => {
      if (message.type() === 'error') report(`${message.text()} (${message.location().url})`);
    });
    await stopClock(context);
    const page = await context.newPage();
    await page.goto(inject('siteUrl') + file);
    return page;
  };
}
