import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { arch, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { REVISION } from 'three';

// `npm run bench -- path turret` runs only those suites. Each gets its own process, so that none warms another.
const wanted = process.argv.slice(2);
const suites = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith('.bench.js'))
  .filter((file) => wanted.length === 0 || wanted.some((name) => file.startsWith(name)));
if (suites.length === 0) throw new Error(`No benchmark is named ${wanted.join(' or ')}`);

console.log(`Node ${process.version}, three r${REVISION}, ${cpus().length} × ${cpus()[0].model} (${arch()})`);
for (const suite of suites) {
  console.log(`\n${suite.replace('.bench.js', '')}`);
  const file = fileURLToPath(new URL(suite, import.meta.url));
  if (spawnSync(process.execPath, ['--expose-gc', file], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
