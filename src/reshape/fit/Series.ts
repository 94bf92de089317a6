/** Samples that each have the same few numbers, such as x, y and z, stored in one flat array. */
export class Series {
  readonly count: number;
  readonly width: number;
  readonly values: Float64Array;

  constructor(count: number, width: number, values: Float64Array = new Float64Array(count * width)) {
    this.count = count;
    this.width = width;
    this.values = values;
  }

  /** A view of the samples from `first` up to `end`. */
  slice(first: number, end: number): Series {
    return new Series(end - first, this.width, this.values.subarray(first * this.width, end * this.width));
  }

  /** A view of one sample. */
  at(index: number): Float64Array {
    return this.values.subarray(index * this.width, (index + 1) * this.width);
  }

  /** The distance from one sample to another, which may be in another series. */
  distance(index: number, other: number, { values: others }: Series = this): number {
    const { values, width } = this;
    let sum = 0;
    for (let axis = 0; axis < width; axis++) sum += (values[index * width + axis] - others[other * width + axis]) ** 2;
    return Math.sqrt(sum);
  }

  /** Moves a sample to a share of the way between two others. */
  setBetween(index: number, from: number, to: number, share: number): void {
    const { values, width } = this;
    for (let axis = 0; axis < width; axis++) {
      const start = values[from * width + axis];
      values[index * width + axis] = start + share * (values[to * width + axis] - start);
    }
  }

  /** The distance to each sample along the straight lines between them. */
  distancesAlong(): Float64Array {
    const along = new Float64Array(this.count);
    for (let index = 1; index < this.count; index++) along[index] = along[index - 1] + this.distance(index - 1, index);
    return along;
  }

  /** The least and the greatest value on each axis, as two samples. */
  bounds(): Series {
    const { values, width } = this;
    const bounds = new Float64Array(2 * width).fill(Infinity).fill(-Infinity, width);
    for (let at = 0; at < values.length; at++) {
      const axis = at % width;
      bounds[axis] = Math.min(bounds[axis], values[at]);
      bounds[width + axis] = Math.max(bounds[width + axis], values[at]);
    }
    return new Series(2, width, bounds);
  }

  /** The diagonal of the box round the samples. */
  size(): number {
    return this.bounds().distance(0, 1);
  }
}
