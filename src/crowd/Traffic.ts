import { wrap } from '../core/range.js';
import { checkSigned, LARGEST } from '../input/check.js';
import type { PlaceMap } from '../path/PlaceMap.js';
import { lengthen } from './Slots.js';

/** What the arrays hold for a slot that is still to come. It counts as 0, but shows that the program has written nothing. */
const UNSET = -0;

/** The state of a crowd's instances, in arrays with one entry for each slot. */
export class Traffic {
  distances = new Float64Array(0);
  speeds = new Float64Array(0);
  /** The speeds at which they really move: `speeds` itself, unless they keep a gap. */
  currentSpeeds = this.speeds;
  offsets = new Float64Array(0);
  heights = new Float64Array(0);
  /** 1 for an instance that faces along the path, and −1 against it. One at rest faces as it last did. */
  facings = new Int8Array(0);
  /** How many slots have had an instance. */
  count = 0;
  /** The greatest speed, offset and height that `survey` found, whatever their signs. */
  fastest = 0;
  widest = 0;
  highest = 0;

  /** Lengthens the arrays, unless they have that many entries. */
  reserve(size: number): void {
    if (size <= this.distances.length) return;
    for (const name of ['distances', 'speeds', 'offsets'] as const)
      this[name] = lengthen(this[name], new Float64Array(size).fill(UNSET));
    this.heights = lengthen(this.heights, new Float64Array(size));
    this.facings = lengthen(this.facings, new Int8Array(size).fill(1));
  }

  /** Takes in the slots up to `count`, and spreads them along a path. What the program has written for them stays. */
  admit(count: number, length: number, speed: number, lanes: readonly number[]): void {
    const { distances, speeds, offsets, count: had } = this;
    for (let index = had; index < count; index++) {
      if (Object.is(distances[index], UNSET)) distances[index] = length * spread(index, had, count, lanes.length);
      if (Object.is(speeds[index], UNSET)) speeds[index] = speed;
      if (Object.is(offsets[index], UNSET)) offsets[index] = lanes[index % lanes.length];
    }
    this.count = count;
  }

  /** Spreads the instances along a path that has only now got some length, unless the program has placed them. */
  spreadOut(length: number, laneCount: number): void {
    const { distances, count } = this;
    if (distances.some((distance) => distance !== 0)) return;
    for (let index = 0; index < count; index++) distances[index] = length * spread(index, 0, count, laneCount);
  }

  /** Keeps each instance's place through an edit of a path that had this length. */
  carry(places: PlaceMap, oldLength: number): void {
    const { distances } = this;
    for (let index = 0; index < this.count; index++) {
      const distance = distances[index];
      if (Number.isFinite(distance))
        distances[index] = places.distance(distance === oldLength ? distance : wrap(distance, oldLength));
    }
  }

  /** Finds the extremes among the first `count` slots and which way each faces, and refuses a bad number there. */
  survey(count: number, removed: Uint8Array): void {
    const { distances, speeds, offsets, heights, facings } = this;
    let fastest = 0;
    let widest = 0;
    let highest = 0;
    let farthest = 0;
    for (let index = 0; index < count; index++) {
      if (removed[index] === 1) continue;
      const velocity = speeds[index];
      if (velocity > 0) facings[index] = 1;
      else if (velocity < 0) facings[index] = -1;
      fastest = Math.max(fastest, Math.abs(velocity));
      widest = Math.max(widest, Math.abs(offsets[index]));
      highest = Math.max(highest, Math.abs(heights[index]));
      farthest = Math.max(farthest, Math.abs(distances[index]));
    }
    const isSound = Math.max(fastest, widest, highest, farthest) <= LARGEST;
    for (let index = 0; !isSound && index < count; index++) if (!removed[index]) this.#check(index);
    this.fastest = fastest;
    this.widest = widest;
    this.highest = highest;
  }

  #check(index: number): void {
    for (const name of ['distances', 'speeds', 'offsets', 'heights'] as const)
      checkSigned(this[name][index], `${name}[${index}]`);
  }
}

/** The share of the path at which a new instance starts: evenly spaced within its lane, and staggered across lanes. */
function spread(index: number, had: number, count: number, laneCount: number): number {
  const lanes = Math.min(laneCount, count - had);
  const inItsLane = Math.ceil((count - had - ((index - had) % lanes)) / lanes);
  return (index - had + (had && 0.5)) / (lanes * inItsLane);
}
