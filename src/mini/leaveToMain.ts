/** Refuses what `three-path-follower/mini` leaves out. */
export function needsMainEntry(what: string): never {
  throw new TypeError(`${what} is not in three-path-follower/mini: import from the main entry, 'three-path-follower'`);
}

/**
 * Gives a class of `/mini` methods that only say where to find them, and returns its table with options that do the
 * same. Methods whose names start with `from` are static.
 */
export function leaveToMain<Table>(
  owner: { prototype: object },
  methods: string,
  table: Record<string, object>,
  options: string,
): Table {
  for (const name of methods.split(' '))
    Object.defineProperty(name.startsWith('from') ? owner : owner.prototype, name, {
      value: () => needsMainEntry(name),
      configurable: true,
      writable: true,
    });
  const read = (given: unknown, name: string): unknown => given && needsMainEntry(name);
  return {
    ...table,
    ...Object.fromEntries(options.split(' ').map((name) => [name, { ...table[name], read }])),
  } as Table;
}
