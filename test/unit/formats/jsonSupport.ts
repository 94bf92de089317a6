import { readFileSync } from 'node:fs';

/** A version 1 file. These are never rewritten: every later release has to open them as they are. */
export const savedFile = (name) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/saved/${name}-v1.json`, import.meta.url), 'utf8'));

/** What comes back from a file. */
export const throughText = (value) => JSON.parse(JSON.stringify(value));

/** A pose as a flat list of numbers. */
export const numbersOf = ({ position, quaternion, fov }) => [...position.toArray(), ...quaternion.toArray(), fov];
