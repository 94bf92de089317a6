import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { preview } from 'vite';
import type { TestProject } from 'vitest/node';
import { ensureChromium } from './chromium.js';

/** Builds the site once, as users do, and serves it from a sub-folder, where any absolute address would break. */
export default async function setup(project: TestProject) {
  ensureChromium();
  const outDir = mkdtempSync(join(tmpdir(), 'three-path-follower-'));
  const env = { ...process.env, NODE_ENV: 'production' };
  const flags = ['--outDir', outDir, '--emptyOutDir'];
  execFileSync('npm', ['run', 'build:demo', '--', ...flags], { cwd: project.config.root, env });
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    base: '/some/folder/',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  project.provide('siteUrl', server.resolvedUrls.local[0]);
  project.provide('siteFolder', outDir);
  return async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  };
}
