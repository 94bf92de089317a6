import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Debian's names. The last three draw WebGL in software, so that no GPU is needed. */
const PACKAGES = 'firefox-esr webkit2gtk-driver xvfb libgl1-mesa-dri libegl1 libgles2';

function findOnPath(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));
}

const findPrograms = () => ({
  firefox: process.env.FIREFOX_PATH || findOnPath('firefox-esr', 'firefox'),
  WebKitWebDriver: findOnPath('WebKitWebDriver'),
  Xvfb: findOnPath('Xvfb'),
});

const listMissing = () => Object.entries(findPrograms()).flatMap(([name, file]) => (file ? [] : name));

/** The paths of the browsers and of a display server. Root on Debian installs them first if any is missing. */
export function ensurePrograms() {
  if (listMissing().length > 0 && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    const install = `DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${PACKAGES}`;
    execSync(`apt-get update && ${install}`, { stdio: 'inherit' });
  }
  const missing = listMissing();
  if (missing.length > 0) throw new Error(`Not on PATH: ${missing.join(', ')}. On Debian, install ${PACKAGES}.`);
  return findPrograms();
}
