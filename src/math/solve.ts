/**
 * Where a rising function reaches `goal` between `low` and `high`, or the nearer of those if it does not.
 * False position, with the Illinois halving that keeps one end from sticking.
 */
export function solveRising(rising: (x: number) => number, goal: number, low: number, high: number): number {
  let below = rising(low) - goal;
  if (below >= 0) return low;
  let above = rising(high) - goal;
  if (above <= 0) return high;
  const close = Math.max(1e-15 * (above - below), 4e-16 * Math.abs(goal));
  let x = low;
  for (let tries = 0, lastMiss = 0; tries < 100; tries++) {
    x = low + ((high - low) * below) / (below - above);
    const miss = rising(x) - goal;
    if (!(Math.abs(miss) > close)) break;
    const stuck = miss * lastMiss > 0 ? 0.5 : 1;
    if (miss < 0) [low, below, above] = [x, miss, above * stuck];
    else [high, above, below] = [x, miss, below * stuck];
    lastMiss = miss;
  }
  return x;
}
