import { exec } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
const run = promisify(exec);

/** The project's package.json. */
export const readManifest = async () => JSON.parse(await readFile(join(PROJECT, 'package.json'), 'utf8'));

/**
 * The package as a tarball, with its types but without source maps, which would be most of its weight. It is built
 * afresh in a folder of its own, so `dist` is neither trusted nor changed.
 */
export async function packLibrary(): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), 'three-path-follower-'));
  try {
    const dist = join(folder, 'dist');
    const options = { cwd: PROJECT, env: { ...process.env, NODE_ENV: 'production' } };
    // It shares no files with any other build, so it need not wait for Vite's lock on the project.
    const flags = '--mode library --sourcemap false --no-emptyOutDir --bypass-lock';
    await Promise.all([
      run(`npx vite build ${flags} --outDir "${dist}"`, options),
      run(`npx tsc -p src --outDir "${join(dist, 'types')}"`, options),
    ]);
    const { scripts, devDependencies, workspaces, ...manifest } = await readManifest();
    await writeFile(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
    for (const file of ['LICENSE', 'README.md']) await cp(join(PROJECT, file), join(folder, file));
    const { stdout } = await run('npm pack --json', { cwd: folder });
    return await readFile(join(folder, JSON.parse(stdout)[0].filename));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
