import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The headless shell comes first, as it opens a page without building a window round it. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-quic',
  // An emulated GPU is needed for WebGL alone. It paints the rest of a page far more slowly than the processor does.
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
];

function findChromium() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROME_PATH is ${chosen}, which does not exist`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return chosen || [...onPath, chromium.executablePath()].find((file) => existsSync(file));
}

/** The path of a Chromium, which is installed first if the machine has none. */
export function ensureChromium() {
  if (!findChromium()) {
    const rootOnDebian = process.getuid?.() === 0 && existsSync('/etc/debian_version');
    const install = rootOnDebian
      ? 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium-headless-shell'
      : 'npx playwright-core install chromium';
    execSync(install, { stdio: 'inherit' });
  }
  const found = findChromium();
  if (!found) throw new Error('No Chromium was found or installed. Set CHROME_PATH to one.');
  return found;
}

/** Starts a headless Chromium whose WebGL runs in software, so that no GPU is needed. */
export function launchChromium() {
  return chromium.launch({ executablePath: ensureChromium(), args: FLAGS });
}
