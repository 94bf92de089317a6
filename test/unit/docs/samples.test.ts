import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { runCode, samplesIn } from '../../support/docs.js';
import { FREE_NAME_TYPES, makeStage } from './stage.js';

const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];
const samples = pages.flatMap((page) => samplesIn(page).map((sample) => ({ page, ...sample })));

test.each(samples)('the sample in $page under $heading runs, and leaves the camera sound', async ({ code }) => {
  const { names, run } = makeStage();
  await runCode(code, names);
  run(0.5);
  expect(names.camera.position.length()).toBeLessThan(1e3);
  expect(names.camera.quaternion.length()).toBeCloseTo(1, 6);
});

test('every sample compiles against the types', () => {
  // Inside the project, so that imports resolve.
  const folder = mkdtempSync('node_modules/.samples-');
  try {
    samples.forEach(({ page, code }, i) => {
      writeFileSync(join(folder, `${page.replace(/\W/g, '-')}-${i}.ts`), `${code}\nexport {};`);
    });
    writeFileSync(join(folder, 'names.d.ts'), FREE_NAME_TYPES);
    const compilerOptions = { noImplicitAny: false, noUnusedLocals: false };
    const files = readdirSync(folder);
    writeFileSync(
      join(folder, 'tsconfig.json'),
      JSON.stringify({ extends: resolve('tsconfig.json'), compilerOptions, files, include: [] }),
    );
    const { status, stdout } = spawnSync(`npx tsc -p ${folder}`, { shell: true, encoding: 'utf8' });
    expect([stdout, status]).toEqual(['', 0]);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test.each(pages)('the links in %s lead somewhere', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map((match) => match[1]);
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});

test.each(['', '/core', '/formats', '/editor'])(
  'the docs name everything that the entry "%s" exports',
  async (entry) => {
    const text = pages.map((page) => readFileSync(page, 'utf8')).join('\n');
    const exported = Object.keys(await import(/* @vite-ignore */ `three-path-follower${entry}`));
    expect(exported.length).toBeGreaterThan(1);
    expect(exported.filter((name) => !new RegExp(`\`(new )?${name}\\b`).test(text))).toEqual([]);
  },
);
