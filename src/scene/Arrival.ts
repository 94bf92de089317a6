/** The promise of a move: `true` on arrival, or `false` if something else took over. */
export class Arrival {
  /** Only the first call counts. */
  settle!: (arrived: boolean) => void;
  readonly promise = new Promise<boolean>((resolve) => {
    this.settle = resolve;
  });
}
