import { checkSigned, outOfRange, wrongType } from '../../input/check.js';

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** A number as programs write it. Unlike `Number`, it refuses `''` and `0x10`. */
export function readDecimal(text: string | undefined, label: string): number {
  if (!text?.trim()) throw new TypeError(`${label} is missing`);
  return DECIMAL.test(text.trim()) ? checkSigned(Number(text), label) : wrongType(label, text, 'a number');
}

/** Returns an array, or throws. */
export const checkList = (value: unknown, label: string): unknown[] =>
  Array.isArray(value) ? value : wrongType(label, value, 'a list');

/** Returns an array of finite numbers, with as many as `count` if that is given, or throws. */
export function checkNumbers(value: unknown, label: string, count?: number): number[] {
  const list = checkList(value, label);
  if (count !== undefined && list.length !== count)
    outOfRange(`the count of numbers in ${label}`, list.length, `${count}`);
  return list.map((entry, index) => checkSigned(entry, `${label}[${index}]`));
}
