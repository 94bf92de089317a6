/** Neighbours in a list that an edit has left as they were: `count` of them, which were at `from` and are now at `to`. */
export interface Run {
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

/** The part of a run that now lies from `first` up to `end`, as a list of none or one. */
export function clipRun({ from, to, count }: Run, first: number, end: number): Run[] {
  const start = Math.max(to, first);
  const left = Math.min(to + count, end) - start;
  return left > 0 ? [{ from: from + start - to, to: start, count: left }] : [];
}

/** Joins, in order, what `keep` gives for each run and what `add` pushes for each index up to `count` that is in none. */
export function joinRuns(
  runs: readonly Run[],
  count: number,
  keep: (run: Run) => number[],
  add: (index: number, list: number[]) => void,
): number[] {
  const parts: number[][] = [];
  let index = 0;
  for (const run of [...runs, undefined]) {
    // A literal would be shared with lists of lengths, and then hold indices as floats too.
    const made = Array.of<number>();
    while (index < (run?.to ?? count)) add(index++, made);
    parts.push(made, run ? keep(run) : []);
    index += run?.count ?? 0;
  }
  return ([] as number[]).concat(...parts);
}
