import { Vector3 } from 'three';
import { expect } from 'vitest';
import { turnBetween } from './angles.js';

export * from './angles.js';

export function expectPoint(actual, expected, within = 1e-9) {
  const wanted = Array.isArray(expected) ? new Vector3(...expected) : expected;
  expect(actual.distanceTo(wanted), `${actual.toArray()} against ${wanted.toArray()}`).toBeLessThanOrEqual(within);
}

export function expectRotation(actual, expected, within = 1e-9) {
  expect(turnBetween(actual, expected)).toBeLessThanOrEqual(within);
}
