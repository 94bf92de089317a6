import { spawn } from 'node:child_process';
import { once } from 'node:events';
import puppeteer from 'puppeteer-core';
import { Builder } from 'selenium-webdriver';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';

/** Milliseconds. */
const PATIENCE = 90_000;

/** One tab, whichever library drives it. */
export interface Tab {
  goto(url: string): Promise<unknown>;
  /** Calls `script` in the page, and awaits it. */
  evaluate<Result>(script: (...values) => Result, ...values: unknown[]): Promise<Awaited<Result>>;
  click(selector: string): Promise<void>;
  /** A PNG, in base 64. */
  screenshot(): Promise<string>;
  close(): Promise<void>;
}

/** Starts a display that no one sees. WebKit has no headless mode. */
export async function startDisplay(xvfb: string) {
  const args = ['-displayfd', '1', '-screen', '0', '1280x800x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn(xvfb, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(PATIENCE) });
  return { name: `:${Number(number)}`, close: () => server.kill() };
}

/** Playwright drives only its own builds of Firefox, and Selenium needs geckodriver, which Debian does not have. */
export async function launchFirefox(executablePath: string, env: NodeJS.ProcessEnv): Promise<Tab> {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    env,
    headless: false,
    timeout: PATIENCE,
    extraPrefsFirefox: {
      // With no names resolved, none of its background services can connect.
      'network.dns.disabled': true,
      'webgl.force-enabled': true,
    },
  });
  const [page] = await browser.pages();
  return {
    goto: (url) => page.goto(url, { timeout: PATIENCE }),
    evaluate: (script, ...values) => page.evaluate(script, ...values),
    click: (selector) => page.click(selector),
    screenshot: () => page.screenshot({ encoding: 'base64' }),
    close: () => browser.close(),
  };
}

/** The driver opens WebKit's MiniBrowser, which has no background services. */
export async function launchWebKit(executablePath: string, env: NodeJS.ProcessEnv): Promise<Tab> {
  const port = await findFreePort('127.0.0.1');
  const args = ['--host=127.0.0.1', `--port=${port}`];
  const service = new DriverService(executablePath, { hostname: '127.0.0.1', port, args, env });
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(await service.start(PATIENCE))
    .withCapabilities({ browserName: 'MiniBrowser', timeouts: { script: PATIENCE, pageLoad: PATIENCE } })
    .build();
  return {
    goto: (url) => driver.get(url),
    evaluate: (script, ...values) => driver.executeScript(script, ...values),
    click: (css) => driver.findElement({ css }).click(),
    screenshot: () => driver.takeScreenshot(),
    close: () => driver.quit().finally(() => service.kill()),
  };
}
