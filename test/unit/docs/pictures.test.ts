import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PICTURES } from '../../../docs/pictures/pictures.js';

const NUMBER = /-?\d+(?:\.\d+)?/g;

test.each(Object.keys(PICTURES))('%s shows what the library does; if not, run `npm run pictures`', async (file) => {
  const [drawn, kept] = [
    `${await PICTURES[file]()}`,
    readFileSync(`docs/pictures/${file}`, 'utf8').replaceAll('\r', ''),
  ];
  expect(drawn.replace(NUMBER, '0')).toBe(kept.replace(NUMBER, '0'));
  const numbers = kept.match(NUMBER);
  const pixelsOff = drawn.match(NUMBER).map((number, i) => Math.abs(number - numbers[i]));
  expect(Math.max(...pixelsOff)).toBeLessThan(1);
});
