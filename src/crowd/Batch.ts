/** Few enough that a batch stays in the processor's nearest cache. */
export const BATCH_SIZE = 256;
/** These change no index or span that fits in memory. They tell the compiler that sums with one cannot overflow. */
export const INDEX_MASK = 0x3ff_ffff;
export const SPAN_MASK = 0x3fff_ffff;

/**
 * Some instances that go through the stages of an update together. Each sum for one instance waits on the one before,
 * and only a short loop lets the processor work on several instances at once.
 */
export class Batch {
  size = 0;
  readonly indices = new Int32Array(BATCH_SIZE);
  /** Where each one's pose is: a span of the store, and a share of it. */
  readonly spans = new Int32Array(BATCH_SIZE);
  readonly shares = new Float64Array(BATCH_SIZE);
  /**
   * Each stage has a quick loop for the usual case, which lists here the places that need its slow loop. One loop with a
   * call in it would be far slower, even if the call were never made.
   */
  readonly missed = new Int32Array(BATCH_SIZE);

  /** Takes the instances in as many slots from `first` up to `end` as it can hold, and returns where the next batch starts. */
  gather(first: number, end: number, removed: Uint8Array): number {
    const { indices } = this;
    const stop = Math.min(end, first + BATCH_SIZE);
    let size = 0;
    for (let index = first; index < stop; index++) {
      indices[size] = index;
      size += 1 - removed[index];
    }
    this.size = size;
    return stop;
  }
}
