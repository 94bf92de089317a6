import { Box3, Vector3 } from 'three';

/** Two groups stand apart if the gap between them is over this share of the larger one's size. */
const APART = 0.2;
/** Things are divided in two at most this many times over, so there are at most 16 groups. */
const DIVISIONS = 4;

interface Boxed {
  readonly box: Box3;
}

/** Divides things into groups that stand apart, each time at the widest gap along any axis. */
export function groupsOf<Thing extends Boxed>(things: Thing[], divisions = DIVISIONS): Thing[][] {
  let widest = 0;
  let halves: Thing[][] = [];
  for (const axis of divisions > 0 ? (['x', 'y', 'z'] as const) : []) {
    const row = [...things].sort((a, b) => a.box.min[axis] - b.box.min[axis]);
    let reached = row[0].box.max[axis];
    for (const [index, { box }] of row.entries()) {
      const gap = box.min[axis] - reached;
      if (gap > widest) [widest, halves] = [gap, [row.slice(0, index), row.slice(index)]];
      reached = Math.max(reached, box.max[axis]);
    }
  }
  const standApart =
    widest > 0 && halves.every((half) => widest > APART * boxRound(half).getSize(new Vector3()).length());
  return standApart ? halves.flatMap((half) => groupsOf(half, divisions - 1)) : [things];
}

/** The box that holds some things' boxes. */
export function boxRound(things: readonly Boxed[]): Box3 {
  return things.reduce((sum, { box }) => sum.union(box), new Box3());
}
