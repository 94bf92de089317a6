import { clipRun, type Run } from '../spline/runs.js';

/** One change to a list of waypoints: at `index`, some were removed and some added. One of each is a change in place. */
export interface Edit {
  readonly index: number;
  readonly removed: number;
  readonly added: number;
}

/** Where the waypoint at an index is after some edits, or −1 if it was removed. */
export function indexAfter(edits: readonly Edit[], start: number): number {
  let at = start;
  for (const { index, removed, added } of edits) {
    if (at >= index + removed) at += added - removed;
    else if (at >= index + added) return -1;
  }
  return at;
}

/** The runs of a list of `count` waypoints that some edits leave untouched. */
export function untouchedRuns(edits: readonly Edit[], count: number): Run[] {
  let runs: Run[] = [{ from: 0, to: 0, count }];
  for (const { index, removed, added } of edits)
    runs = runs.flatMap((run) => [
      ...clipRun(run, 0, index),
      ...clipRun({ ...run, to: run.to + added - removed }, index + added, Infinity),
    ]);
  return runs;
}
