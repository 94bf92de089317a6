/** Refuses what `three-path-follower/mini` leaves out. */
export function needsMainEntry(what: string): never {
  throw new TypeError(`${what} is not in three-path-follower/mini: import from the main entry, 'three-path-follower'`);
}

/** Gives a class of `/mini` methods that only say where to find them, and returns options that do the same. */
export function leaveToMain({ prototype }: { prototype: object }, methods: string, options: string): object {
  for (const name of methods.split(' '))
    Object.defineProperty(prototype, name, { value: () => needsMainEntry(name), configurable: true, writable: true });
  const option = { read: (given: unknown, name: string): unknown => given && needsMainEntry(name) };
  return Object.fromEntries(options.split(' ').map((name) => [name, option]));
}
