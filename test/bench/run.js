import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { arch, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { REVISION } from 'three';
import { PORTABLE, runInBrowser } from './inBrowser.js';

// `npm run bench -- path turret` runs only those suites, and `--in firefox` runs them in a browser. Each gets its own
// process, so that none warms another.
const { values, positionals: wanted } = parseArgs({ options: { in: { type: 'string' } }, allowPositionals: true });
const all = readdirSync(new URL('.', import.meta.url)).flatMap((file) => file.match(/.*(?=\.bench\.js$)/) ?? []);
const suites = (values.in ? PORTABLE : all).filter(
  (suite) => wanted.length === 0 || wanted.some((name) => suite.startsWith(name)),
);
if (suites.length === 0) throw new Error(`No benchmark that runs there is named ${wanted.join(' or ')}`);

console.log(
  `${values.in ?? `Node ${process.version}`}, three r${REVISION}, ${cpus().length} × ${cpus()[0].model} (${arch()})`,
);
for (const suite of suites) {
  console.log(`\n${suite}`);
  const file = fileURLToPath(new URL(`${suite}.bench.js`, import.meta.url));
  if (values.in) await runInBrowser(values.in, file);
  else if (spawnSync(process.execPath, ['--expose-gc', file], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
