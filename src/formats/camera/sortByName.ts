import type { Draft } from '../file/Route.js';

/** Puts photographs in the order of their names, with 9 before 10. That is the order in which they were taken. */
export function sortByName(photos: Draft[]): void {
  const { compare } = new Intl.Collator('en', { numeric: true });
  photos.sort((a, b) => compare(a.name ?? '', b.name ?? ''));
}
