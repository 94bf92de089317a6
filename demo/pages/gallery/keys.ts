/** The arguments of a four-point function: a leg's ends `b` and `c`, their neighbours, and the share of the leg. */
export type Leg<Key> = [a: Key, b: Key, c: Key, d: Key, t: number];

/** The leg at `x`, where key i is at x = i and the keys repeat. */
export function legAt<Key>(keys: Key[], x: number): Leg<Key> {
  const leg = Math.floor(x);
  const key = (step: number): Key => keys[(leg + step + keys.length) % keys.length];
  return [key(-1), key(0), key(1), key(2), x - leg];
}
