/** The time is cut into this many spells, and one more is under way. */
const SPELLS = 4;

/** The least of the shares that have been noted in the last while. A small change in any of them makes a small change in it. */
export class RecentLeast {
  value = 1;
  /** The least in each spell, newest first, and the seconds that the newest has run. */
  readonly #spells = new Float64Array(SPELLS + 1).fill(1);
  #elapsed = 0;

  forget(): void {
    this.#spells.fill(1);
    this.value = 1;
  }

  /** Notes a share after `delta` seconds. It counts for about `seconds`. */
  note(share: number, delta: number, seconds: number): void {
    const spells = this.#spells;
    const length = seconds / SPELLS;
    this.#elapsed += delta;
    for (let ended = 0; this.#elapsed >= length && ended <= SPELLS; ended++) {
      spells.copyWithin(1, 0)[0] = 1;
      this.#elapsed = ended < SPELLS ? this.#elapsed - length : 0;
    }
    this.value = spells[0] = Math.min(spells[0], share);
    for (let i = 1; i <= SPELLS; i++) this.value = Math.min(this.value, spells[i]);
  }
}
