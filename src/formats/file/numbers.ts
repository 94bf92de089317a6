import { checkSigned, wrongType } from '../../input/check.js';

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** A number as programs write it. Unlike `Number`, it refuses `''` and `0x10`. */
export function readDecimal(text: string | undefined, label: string): number {
  if (!text?.trim()) throw new TypeError(`${label} is missing`);
  return DECIMAL.test(text.trim()) ? checkSigned(Number(text), label) : wrongType(label, text, 'a number');
}

/** Returns an array, or throws. */
export const checkList = (value: unknown, label: string): unknown[] =>
  Array.isArray(value) ? value : wrongType(label, value, 'a list');

/** Returns an array of finite numbers, or throws. */
export const checkNumbers = (value: unknown, label: string): number[] =>
  checkList(value, label).map((entry, index) => checkSigned(entry, `${label}[${index}]`));
