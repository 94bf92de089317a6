import { Vector3 } from 'three';
import { checkKeys, refuseNull } from './check.js';
import { readDirection, readPoint } from './points.js';

const scratch = /* @__PURE__ */ new Vector3();

/** One option of a class: its check, default, equality and saved form. */
export interface Option<Value> {
  /** Checks what was given and returns what to keep of it, or throws an error that names `label`. */
  read(given: unknown, label: string): Value;
  /** What `null` and `undefined` give. Left out where there is none, or where it depends on something else. */
  readonly default?: Value;
  /** Whether what was given is the value that is kept already. It may throw as `read` does. Default: `===`. */
  equals?(kept: NonNullable<Value>, given: unknown, label: string): boolean;
  /** Plain data for a file, or undefined if the value has none. Default: a vector's array, and `Infinity` as text. */
  save?(kept: NonNullable<Value>): unknown;
  /** The inverse of `save`. */
  open?(saved: unknown, label: string): unknown;
  /** Nothing is worked out ahead from it, so its property writes it in place, which may be done every frame. */
  readonly direct?: boolean;
}

/** The options of a class, by name. `Settings` are their checked values. */
export type OptionTable<Settings> = { readonly [Name in keyof Settings]-?: Option<Settings[Name]> };

/** An object with options. Its `set` makes several changes at once, all or none. */
interface Configurable<Settings> {
  readonly settings: Settings;
  set(options: never): unknown;
}

const namesOf = <Settings>(table: OptionTable<Settings>): (keyof Settings & string)[] =>
  Object.keys(table) as (keyof Settings & string)[];

function readOption<Value>(option: Option<Value>, given: unknown, label: string): Value {
  return given == null ? (option.default as Value) : option.read(given, label);
}

/** Whether giving this to an option would leave it as it is. */
function isUnchanged<Value>(option: Option<Value>, kept: Value, given: unknown, label: string): boolean {
  const value = given ?? option.default;
  return kept === value || (kept != null && value != null && option.equals?.(kept, value, label) === true);
}

/** Checks options, and fills in the defaults. A misspelt one is refused. `prefix` starts their names in errors. */
export function readOptions<Settings>(table: OptionTable<Settings>, options: object, prefix = ''): Settings {
  const names = namesOf(table);
  checkKeys(options, `${prefix}options`, names);
  const settings = {} as Settings;
  for (const name of names) settings[name] = readOption(table[name], (options as Settings)[name], prefix + name);
  return settings;
}

/** Checks options, and gives those that differ from `settings`, or undefined if none does. */
export function readChanges<Settings>(
  table: OptionTable<Settings>,
  settings: Settings,
  options: object,
  prefix = '',
): Partial<Settings> | undefined {
  checkKeys(options, `${prefix}options`, namesOf(table));
  let changes: Partial<Settings> | undefined;
  for (const name of Object.keys(options) as (keyof Settings & string)[]) {
    const given = (options as Settings)[name];
    if (isUnchanged(table[name], settings[name], given, prefix + name)) continue;
    changes ??= {};
    changes[name] = readOption(table[name], given, prefix + name);
  }
  return changes;
}

/**
 * Makes each option a live property, and returns the table. `getters` stand in for those whose default depends on
 * something else. Call it, marked pure, for a private static field that the class uses: then a bundler can still drop the class.
 */
export function declareOptions<Settings, Owner extends Configurable<Settings>>(
  { prototype }: { readonly prototype: Owner },
  table: OptionTable<Settings>,
  getters: { [Name in keyof Settings]?: (owner: Owner) => unknown } = {},
): OptionTable<Settings> {
  for (const name of namesOf(table)) {
    const option = table[name];
    const getter = getters[name];
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: Owner): unknown {
        return getter ? getter(this) : this.settings[name];
      },
      set(this: Owner, given: unknown): void {
        if (isUnchanged(option, this.settings[name], given, name)) return;
        if (option.direct) this.settings[name] = readOption(option, given, name);
        else this.set({ [name]: given } as never);
      },
    });
  }
  return table;
}

/** The settings as plain data, without those that are unset. The names of any that have no saved form go in `unsaved`. */
export function saveOptions<Settings>(
  table: OptionTable<Settings>,
  settings: Settings,
  unsaved: string[] = [],
): Record<string, unknown> {
  const saved: Record<string, unknown> = {};
  for (const name of namesOf(table)) {
    const kept = settings[name];
    if (kept == null) continue;
    const plain = (table[name].save ?? toPlain)(kept);
    if (plain === undefined) unsaved.push(name);
    else saved[name] = plain;
  }
  return saved;
}

/** The options that `saveOptions` saved, still to be checked by `readOptions`. */
export function openOptions<Settings>(table: OptionTable<Settings>, saved: unknown): Record<string, unknown> {
  checkKeys(saved, 'options', namesOf(table));
  const open = ([name, plain]: [string, unknown]): [string, unknown] => {
    refuseNull(plain, name);
    const option = table[name as keyof Settings];
    return [name, option.open ? option.open(plain, name) : plain === 'Infinity' ? Infinity : plain];
  };
  return Object.fromEntries(Object.entries(saved as object).map(open));
}

/** A vector or quaternion as an array, `Infinity` as text, and anything else as it is. */
export function toPlain(value: unknown): unknown {
  return value === Infinity
    ? 'Infinity'
    : typeof (value as Vector3).toArray === 'function'
      ? (value as Vector3).toArray()
      : value;
}

/** An option that is a point or a vector. It is copied, and reads back frozen. */
export const POINT_OPTION: Option<Vector3> = {
  read: (given, label) => Object.freeze(readPoint(given, label)) as Vector3,
  equals: (kept, given, label) => kept.equals(readPoint(given, label, scratch)),
};

/** An option that is a direction of any length. It reads back as a frozen unit vector. */
export const DIRECTION_OPTION: Option<Vector3> = {
  read: (given, label) => Object.freeze(readDirection(given, label)) as Vector3,
  equals: (kept, given, label) => kept.equals(readPoint(given, label, scratch)) || kept.equals(scratch.normalize()),
};
