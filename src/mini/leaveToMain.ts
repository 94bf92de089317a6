/** Refuses what `three-path-follower/mini` leaves out. */
export function needsMainEntry(what: string): never {
  throw new TypeError(`${what} is not in three-path-follower/mini: import from the main entry, 'three-path-follower'`);
}

/** Gives a class of `/mini` methods that only say where to find them, and returns its table with options that do the same. */
export function leaveToMain<Table>(
  { prototype }: { prototype: object },
  methods: string,
  table: object,
  options: string,
): Table {
  for (const name of methods.split(' '))
    Object.defineProperty(prototype, name, { value: () => needsMainEntry(name), configurable: true, writable: true });
  const option = { read: (given: unknown, name: string): unknown => given && needsMainEntry(name) };
  return { ...table, ...Object.fromEntries(options.split(' ').map((name) => [name, option])) } as Table;
}
