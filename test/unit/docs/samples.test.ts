import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, samplesIn } from '../../support/docs.js';
import { testFileOf } from './stage.js';

const samples = PAGES.flatMap(samplesIn);

/** The names of the samples that a test file runs. */
function samplesRunBy(file) {
  const source = existsSync(file) ? readFileSync(file, 'utf8') : '';
  return [...source.matchAll(/^[^/\n]*\brunSample\(\s*(['"])(.+?)\1/gm)].map((match) => match[2]);
}

test('every sample is run by the test file of its page', () => {
  expect(samples.length).toBeGreaterThan(20);
  const unchecked = samples.filter(({ page, name }) => !samplesRunBy(testFileOf(page)).includes(name));
  expect(unchecked.map(({ page, name }) => `${testFileOf(page)} needs a test of runSample('${name}')`)).toEqual([]);
});

test('every sample compiles against the types', () => {
  // Inside the project, so that imports resolve.
  const folder = mkdtempSync('node_modules/.samples-');
  try {
    samples.forEach(({ page, language, code }, i) => {
      writeFileSync(
        join(folder, `${page.replace(/\W/g, '-')}-${i}.${language.replace('j', 't')}`),
        `${code}\nexport {};`,
      );
    });
    const compilerOptions = { noImplicitAny: false, noUnusedLocals: false };
    const files = [...readdirSync(folder), resolve('test/unit/docs/names.d.ts')];
    writeFileSync(
      join(folder, 'tsconfig.json'),
      JSON.stringify({ extends: resolve('tsconfig.json'), compilerOptions, files, include: [] }),
    );
    const { status, stdout } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], {
      encoding: 'utf8',
    });
    expect([stdout, status]).toEqual(['', 0]);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map((match) => match[1]);
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});

test.each(['', '/mini', '/core', '/formats', '/editor', '/react'])(
  'the docs name everything that the entry "%s" exports',
  async (entry) => {
    const text = PAGES.map((page) => readFileSync(page, 'utf8')).join('\n');
    const exported = Object.keys(await import(/* @vite-ignore */ `three-path-follower${entry}`));
    expect(exported.length).toBeGreaterThan(1);
    expect(exported.filter((name) => !new RegExp(`\`(new )?${name}\\b`).test(text))).toEqual([]);
  },
);
