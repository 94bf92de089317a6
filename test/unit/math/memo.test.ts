import { expect, test } from 'vitest';
import { Memo } from '../../../src/math/Memo.js';

test('a memo works each value out once, until it holds too many to keep', () => {
  let calls = 0;
  const squares = new Memo((index) => {
    calls++;
    return index * index;
  });
  expect([3, 4, 3, 3].map((index) => squares.get(index))).toEqual([9, 16, 9, 9]);
  expect(calls).toBe(2);

  for (let index = 5; index < 100_000; index++) squares.get(index);
  calls = 0;
  expect([squares.get(99_998), squares.get(3)]).toEqual([99_998 ** 2, 9]);
  expect(calls).toBe(1);
});
