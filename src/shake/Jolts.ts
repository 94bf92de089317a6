/** A jolt of strength 1 peaks after this many seconds, at this many times the steady shake's largest offset. */
const RISE = 0.08;
const SIZE = 3;
/** Seconds after which there is nothing left of one. */
const LIFE = 2;

/** The jolts that are dying away, on a shake's clock. */
export class Jolts {
  /** The time last shown, which is when a new jolt strikes. */
  #now = 0;
  #jolts: { time: number; readonly strength: number }[] = [];

  strike(strength: number): void {
    this.#jolts = [...this.#jolts.filter(({ time }) => this.#now - time < LIFE), { time: this.#now, strength }];
  }

  /** Moves to a time. Going back forgets the jolts that have yet to happen, so that a replay does not double them. */
  show({ time }: { readonly time: number }): void {
    while (time < this.#now && this.#jolts.length > 0 && this.#jolts[this.#jolts.length - 1].time >= time)
      this.#jolts.pop();
    this.#now = time;
  }

  /** Lets them die away for `remaining` seconds while the clock stands still. */
  age({ remaining }: { readonly remaining: number }): void {
    for (let i = 0; i < this.#jolts.length; i++) this.#jolts[i].time -= Math.max(remaining, 0);
  }

  /** Adds them to each channel of `offsets`. */
  addTo(offsets: Float64Array, { time }: { readonly time: number }): void {
    for (let i = 0; i < this.#jolts.length; i++) {
      const age = time - this.#jolts[i].time;
      if (age <= 0 || age >= LIFE) continue;
      const size = SIZE * this.#jolts[i].strength * (age / RISE) * Math.exp(1 - age / RISE);
      // Each axis rings at its own pitch, so that a jolt is a rattle and not a nod.
      for (let channel = 0; channel < offsets.length; channel++)
        offsets[channel] += size * Math.sin(age * (37 + 4.3 * channel) + 2 * channel);
    }
  }
}
