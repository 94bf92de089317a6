import { lastWhere } from '../../math/search.js';
import type { Channel, Sample } from './channels.js';

/** The share of the tolerance that the samples may use. The rest is for what lies between them. */
const MARGIN = 0.92;
/** The most keys in one track. */
const MAX_KEYS = 1_000_000;

/** A sample as a track stores it. */
const asKey = ({ time, value }: Sample): Sample => ({ time, value: value.map(Math.fround) });

/** Picks keys from a stream of samples, each as far from the last as the tolerance allows. */
export class KeyPicker {
  readonly #channel: Channel;
  readonly #keys: Sample[];
  /** The samples since the last key. */
  readonly #pending: Sample[] = [];
  /** Keys are picked only when the pending samples have doubled, or a long straight run would take quadratic time. */
  #lookAtCount = 2;

  constructor(channel: Channel, first: Sample) {
    this.#channel = channel;
    this.#keys = [asKey(first)];
  }

  /** Takes the next sample in time. */
  add(sample: Sample): void {
    if (this.#pending.push(sample) < this.#lookAtCount) return;
    this.#catchUp();
    this.#lookAtCount = 2 * this.#pending.length;
  }

  /** The keys, of which the last sample is one. */
  finish(): Sample[] {
    this.#catchUp();
    return [...this.#keys, ...this.#pending.slice(-1).map(asKey)];
  }

  /** Picks keys until the newest sample is within reach. */
  #catchUp(): void {
    const pending = this.#pending;
    while (pending.length > 1 && !this.#reaches(pending.length - 1)) {
      const reached = lastWhere((index) => this.#reaches(index), 0, pending.length - 2);
      if (this.#keys.push(asKey(pending[reached])) > MAX_KEYS)
        throw new RangeError(`${this.#channel.property} needs more than ${MAX_KEYS} keys: give a larger tolerance`);
      pending.splice(0, reached + 1);
    }
  }

  /** Whether the pending sample at `index` could be the next key. */
  #reaches(index: number): boolean {
    const [from, to] = [this.#keys[this.#keys.length - 1], asKey(this.#pending[index])];
    for (let i = index - 1; i >= 0; i--) if (this.#channel.misfit(from, to, this.#pending[i]) > MARGIN) return false;
    return this.#channel.canJoin(from, to);
  }
}
