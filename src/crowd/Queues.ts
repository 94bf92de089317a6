import { clamp } from '../core/range.js';
import { bisect } from '../math/search.js';
import { keepOnPath, type Stride } from './advance.js';
import { lengthen, type Slots } from './Slots.js';
import { SortedList } from './SortedList.js';
import type { Traffic } from './Traffic.js';

/** Lanes further out than this count as one, so that a key has digits left for the distance. */
const MOST_LANES = 1e4;

/** A crowd's instances in queues, one for each lane and direction. Each is in a row, with its front first. */
export class Queues extends SortedList {
  /** For each place in the list, the length of lane up to the instance ahead. It is measured anew at each step. */
  spacings = new Float64Array(0);
  /** 1 for each slot that is in the list. */
  #listed = new Uint8Array(0);
  /** The order in which the instances were spawned. */
  #tickets = new Float64Array(0);
  #lastTicket = 0;
  #lanes: readonly number[] = [];
  #sortedLanes: readonly number[] = [];

  /** Puts a slot's new instance behind all others at the same distance. */
  rejoin(index: number, capacity: number): void {
    this.reserve(capacity);
    this.#listed[index] = 0;
    this.#tickets[index] = ++this.#lastTicket;
  }

  override reserve(capacity: number): void {
    if (capacity <= this.#listed.length) return;
    super.reserve(capacity);
    this.spacings = new Float64Array(capacity);
    this.#listed = lengthen(this.#listed, new Uint8Array(capacity));
    this.#tickets = lengthen(this.#tickets, new Float64Array(capacity));
  }

  /** Sorts the living instances. Beyond the outermost of `lanes`, each `width` is another lane. */
  arrange(
    traffic: Traffic,
    slots: Slots,
    lanes: readonly number[],
    width: number,
    length: number,
    stride: Stride,
  ): void {
    const { distances, offsets, facings } = traffic;
    if (lanes !== this.#lanes) this.#sortedLanes = [...lanes].sort((a, b) => a - b);
    this.#lanes = lanes;
    this.reserve(distances.length);
    this.#list(slots);
    const { indices, keys, size } = this;
    const onward = stride.delta < 0 ? -1 : 1;
    // A distance takes up under half of a key's unit, which keeps queues apart whatever the rounding.
    const perLength = 0.49 / length;
    let offset = NaN;
    let lane = 0;
    for (let at = 0; at < size; at++) {
      const index = indices[at];
      if (offsets[index] !== offset) {
        offset = offsets[index];
        lane = this.#laneOf(offset, width);
      }
      keepOnPath(index, distances, length, stride.repeats);
      // The whole part of a key is the queue, and the rest grows toward its back.
      const share = distances[index] * perLength;
      keys[at] = 2 * lane + (facings[index] === onward ? 0.5 - share : 1 + share);
    }
    this.sort();
  }

  /** Leaves out the instances that are in one phase, until the queues are next arranged. Returns how many those are. */
  omit(phases: Uint8Array, phase: number): number {
    const { indices, keys, size } = this;
    let kept = 0;
    for (let at = 0; at < size; at++) {
      if (phases[indices[at]] === phase) this.#listed[indices[at]] = 0;
      else {
        keys[kept] = keys[at];
        indices[kept++] = indices[at];
      }
    }
    this.size = kept;
    return size - kept;
  }

  /** Where the queue that starts at a place in the list ends. */
  endOf(first: number): number {
    return bisect(this.keys, Math.floor(this.keys[first]) + 0.75, first, this.size - 1) + 1;
  }

  /** Drops the instances that are gone, and adds new ones at the back, in the order of their spawning. */
  #list(slots: Slots): void {
    const { indices, keys } = this;
    const listed = this.#listed;
    let size = 0;
    for (let at = 0; at < this.size; at++) {
      const index = indices[at];
      if (listed[index] === 1 && slots.has(index)) indices[size++] = index;
      else listed[index] = 0;
    }
    const kept = size;
    for (let index = 0, { count } = slots; size < count && index < count; index++) {
      if (listed[index] === 1 || !slots.has(index)) continue;
      listed[index] = 1;
      keys[size] = this.#tickets[index];
      indices[size++] = index;
    }
    this.size = size;
    this.sort(kept);
  }

  #laneOf(offset: number, width: number): number {
    const lanes = this.#sortedLanes;
    const lane = bisect(lanes, offset, 0, lanes.length - 1);
    const past = offset - lanes[lane];
    if (past < 0 || lane === lanes.length - 1) return lane + Math.round(clamp(past / width, -MOST_LANES, MOST_LANES));
    return past < lanes[lane + 1] - offset ? lane : lane + 1;
  }
}
