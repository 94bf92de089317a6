import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const CLASS = /^\s*(?:export )?(?:default )?(?:abstract )?class (\w+)/gm;

test('no class name is used twice in src and demo', () => {
  const files = ['src', 'demo']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /\.tsx?$/.test(file));
  const classes = files.flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(CLASS)].map(([, name]) => ({ name, file })),
  );
  expect(classes.map(({ name }) => name)).toEqual(expect.arrayContaining(['PathFollower', 'Studio']));
  expect(classes.filter((one) => classes.some((other) => other !== one && other.name === one.name))).toEqual([]);
});
