import { join } from 'node:path';
import { build, type Plugin, preview } from 'vite';
import { vi } from 'vitest';
import { stopClock } from '../browser/clock.js';

/** Runs in the page, and lists in `pageErrors` all that is thrown, is logged as an error, or fails to load. */
function collectErrors() {
  const errors: string[] = [];
  const describe = ({ message, target }) => message ?? `Could not load ${target.src ?? target.href}`;
  addEventListener('error', (event) => errors.push(describe(event)), { capture: true });
  addEventListener('unhandledrejection', ({ reason }) => errors.push(`${reason}\n${reason?.stack}`));
  console.error = (...values) => errors.push(values.join(' '));
  Object.assign(window, { pageErrors: errors });
}

/** WebKit's driver can neither read the console nor run a script before the page's own, so the pages carry these. */
function addTestScripts(): Plugin {
  const scripts = [`(${collectErrors})()`];
  stopClock({ addInitScript: (script, argument) => scripts.push(`(${script})(${argument})`) });
  return {
    name: 'add-test-scripts',
    transformIndexHtml: () => scripts.map((children) => ({ tag: 'script', children, injectTo: 'head' })),
  };
}

/** Builds the demo into `outDir`, with this folder's page in `library/`, and serves it. */
export async function serveSite(outDir: string) {
  vi.stubEnv('NODE_ENV', 'production');
  const shared = { base: './', logLevel: 'error', plugins: [addTestScripts()] } as const;
  await build({ ...shared, mode: 'no-docs', build: { outDir } });
  await build({
    ...shared,
    configFile: false,
    root: 'test/browsers/library',
    build: { outDir: join(outDir, 'library') },
  });
  return preview({ configFile: false, appType: 'mpa', build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
}
