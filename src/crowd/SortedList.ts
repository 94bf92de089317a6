import { bisect } from '../math/search.js';
import { lengthen } from './Slots.js';

/** Indices in the order of their keys. Sorting it makes no objects, and is quick when few keys are out of order. */
export class SortedList {
  size = 0;
  indices = new Int32Array(0);
  keys = new Float64Array(0);
  #spareIndices = new Int32Array(0);
  #spareKeys = new Float64Array(0);

  reserve(capacity: number): void {
    this.indices = lengthen(this.indices, new Int32Array(capacity));
    this.keys = new Float64Array(capacity);
    this.#spareIndices = new Int32Array(capacity);
    this.#spareKeys = new Float64Array(capacity);
  }

  /** Sorts those from `first` on. It is a merge sort, so equal keys stay in their order. */
  sort(first = 0): void {
    const { keys, size } = this;
    for (let run = 1; first + run < size; run *= 2)
      for (let middle = first + run; middle < size; middle += 2 * run)
        if (keys[middle - 1] > keys[middle]) this.#merge(middle - run, middle, Math.min(middle + run, size));
  }

  #merge(start: number, middle: number, end: number): void {
    const { keys, indices } = this;
    const spareKeys = this.#spareKeys;
    const spareIndices = this.#spareIndices;
    const first = bisect(keys, keys[middle], start - 1, middle - 1) + 1;
    for (let at = first; at < middle; at++) {
      spareKeys[at] = keys[at];
      spareIndices[at] = indices[at];
    }
    for (let at = first, left = first, right = middle; left < middle; at++) {
      const takesRight = right < end && keys[right] < spareKeys[left];
      keys[at] = takesRight ? keys[right] : spareKeys[left];
      indices[at] = takesRight ? indices[right++] : spareIndices[left++];
    }
  }
}
