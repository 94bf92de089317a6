import type { Vector3 } from 'three';
import type { PathFollower } from '../follow/PathFollower.js';

/** A value, or a React ref that holds it, or will. */
export type OrRef<Value> = Value | { readonly current: Value | null | undefined };

/** Options of which some may be given as refs. */
export type WithRefs<Options, Names extends keyof Options> = {
  [Name in keyof Options]: Name extends Names ? OrRef<Options[Name]> : Options[Name];
};

/** A ref, and what it held when it was read. */
export interface RefReading {
  readonly ref: { readonly current: unknown };
  readonly value: unknown;
}

type Fields = Record<string, unknown>;
type Shake = NonNullable<PathFollower['shake']>;

const isRecord = (value: unknown): value is Fields => (value as object | null)?.constructor === Object;
export const isVector = (value: unknown): value is Vector3 => (value as Vector3 | null)?.isVector3 === true;

/** Whether a value is nothing but its content. A path's waypoints are, down to their frozen quaternions. */
function isData(value: unknown): value is Fields {
  if (typeof value !== 'object' || value === null) return false;
  return (
    Array.isArray(value) || ArrayBuffer.isView(value) || isRecord(value) || isVector(value) || Object.isFrozen(value)
  );
}

/** Compares data by content, and anything else, such as an object of the scene, by identity. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (!(isData(a) && isData(b))) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && isSame(a[key], b[key]));
}

/** The props that are themselves sets of options. Any other record, such as a point, is read live and must not be copied. */
const GROUPS = ['options', 'yaw', 'pitch'];

/** A copy of props with each ref replaced by what it holds, or by `null` if it is empty. The refs are added to `readings`. */
export function readRefs(props: object, readings: RefReading[]): Fields {
  const read = (name: string, given: unknown): unknown => {
    if (name === 'shots' && Array.isArray(given)) return given.map((shot) => read('options', shot));
    if (!isRecord(given)) return given;
    if (!('current' in given)) return GROUPS.includes(name) ? readRefs(given, readings) : given;
    readings.push({ ref: given as RefReading['ref'], value: given.current });
    return given.current ?? null;
  };
  return Object.fromEntries(Object.entries(props).map(([name, given]) => [name, read(name, given)]));
}

/**
 * Sets the options that differ from one render to the next, and gives the default to those that are gone. The others
 * are left alone, so that a render does not undo a call such as `aimAt`.
 */
export function setChanged(owner: { set(options: never): unknown }, before: object, after: object): void {
  const changes: Fields = {};
  for (const name of Object.keys({ ...before, ...after })) {
    const [old, next, held] = [before, after, owner].map((fields) => (fields as Fields)[name]);
    // An owner that holds on to a vector sees later edits of it, so it needs the new one even if the two are equal.
    if (!isSame(old, next) || (isVector(next) && held === old)) changes[name] = next;
  }
  if (Array.isArray(changes.modifiers))
    carryOn((before as Fields).modifiers as Stateful[] | undefined, changes.modifiers as Stateful[]);
  if (changes.shake) carryOn([(before as Fields).shake as Stateful], [changes.shake]);
  owner.set(changes as never);
}

/** A modifier that can take over the state of an earlier one, such as the speed of its easing. */
export interface Stateful {
  inherit?(earlier: Stateful): void;
}

/** A modifier that is made afresh by each render goes on from the one of its class that it replaces. */
export function carryOn(old: readonly Stateful[] | undefined, modifiers: readonly Stateful[]): void {
  const replaced = new Set(old?.filter((each) => !modifiers.includes(each)));
  for (const modifier of modifiers) {
    const earlier = [...replaced].find((each) => each?.constructor === modifier?.constructor);
    if (earlier && !old?.includes(modifier) && replaced.delete(earlier)) inherit(modifier, earlier);
  }
}

function inherit(later: Stateful, earlier: Stateful): void {
  const { isShake, impulses, impulseCount, shownTime } = earlier as Shake;
  // A new shake takes over the old one's jolts, so that a render does not cut them short.
  if (isShake && !(later as Shake).impulseCount) Object.assign(later, { impulses, impulseCount, shownTime });
  later.inherit?.(earlier);
}
