import { Vector3 } from 'three';
import { expect } from 'vitest';
import { turnBetween } from './angles.js';

export * from './angles.js';

export function expectPoint(actual, expected, within = 1e-9) {
  const wanted = Array.isArray(expected) ? new Vector3(...expected) : expected;
  const gap = actual.distanceTo(wanted);
  // Spelling out the numbers costs more than the check, so it is done only for a failure.
  const message = gap <= within ? undefined : `${actual.toArray()} against ${wanted.toArray()}`;
  expect(gap, message).toBeLessThanOrEqual(within);
}

export function expectRotation(actual, expected, within = 1e-9) {
  expect(turnBetween(actual, expected)).toBeLessThanOrEqual(within);
}
