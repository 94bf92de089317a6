import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'vite';

/** The suites that need nothing of Node. */
export const PORTABLE = ['adapters', 'edits', 'follower', 'instances', 'network', 'path', 'turret'];

const LAUNCHERS = {
  chromium: (profile, url) =>
    spawn(
      process.env.CHROME_PATH ?? 'chromium',
      [
        ...[
          '--headless',
          '--disable-gpu',
          '--no-first-run',
          '--disable-background-networking',
          '--disable-component-update',
        ],
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        ...['--remote-debugging-port=0', `--user-data-dir=${profile}`, url],
      ],
      { stdio: 'ignore' },
    ),
  firefox(profile, url) {
    writeFileSync(join(profile, 'user.js'), 'user_pref("network.dns.disabled", true);\n');
    return spawn(process.env.FIREFOX_PATH ?? 'firefox', ['--headless', '--no-remote', '--profile', profile, url], {
      stdio: 'ignore',
    });
  },
};

// A worker is never stopped for running long. Isolation gives its clock microseconds.
const PAGE = '<script>new Worker("worker.js", { type: "module" })</script>';
const WORKER = `
  const send = (path, body) => { const request = new XMLHttpRequest(); request.open('POST', path, false); request.send(body); };
  console.log = (line) => send('log', line);
  import('./suite.js').then(() => send('done', ''), (error) => send('done', String(error)));`;
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** Runs a suite's file in a browser, and prints what it logs. */
export async function runInBrowser(browser, file) {
  if (!LAUNCHERS[browser]) throw new Error(`The browser is ${browser}, but must be chromium or firefox`);
  const rolldownOptions = { input: file, external: /^node:/, output: { topLevelVar: false } };
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: false, modulePreload: false, rolldownOptions },
  });
  const files = { '/': PAGE, '/worker.js': WORKER, '/suite.js': output[0].code };
  const server = createServer(async (request, response) => {
    if (request.url === '/log') console.log(await text(request));
    if (request.url === '/done') server.emit('done', await text(request));
    response.writeHead(200, { ...ISOLATED, 'Content-Type': request.url === '/' ? 'text/html' : 'text/javascript' });
    response.end(files[request.url]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const profile = mkdtempSync(join(tmpdir(), 'three-path-follower-'));
  const child = LAUNCHERS[browser](profile, `http://127.0.0.1:${server.address().port}/`);
  const exited = once(child, 'exit');
  try {
    const [failure] = await Promise.race([once(server, 'done'), exited.then(() => [`${browser} stopped early`])]);
    if (failure) throw new Error(failure);
  } finally {
    child.kill();
    server.close().closeAllConnections();
    await exited;
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
