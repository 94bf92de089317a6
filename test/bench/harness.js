import { Bench } from 'tinybench';

const ROUNDS = 3;

/** Only Node can measure the heap. */
export const v8 = globalThis.process?.getBuiltinModule('node:v8');

const formatTime = (ns) =>
  ns < 1e3 ? `${ns.toFixed(1)} ns` : ns < 1e6 ? `${(ns / 1e3).toFixed(1)} µs` : `${(ns / 1e6).toFixed(1)} ms`;

/** Nanoseconds an operation for each entrant: its best median over rounds that take turns, so that noise hits all alike. */
function time(entrants, operations) {
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    const bench = new Bench({
      time: 120,
      iterations: 3,
      warmupTime: round ? 20 : 250,
      warmupIterations: 1,
      throws: true,
    });
    for (const [name, run] of Object.entries(entrants)) bench.add(name, run, { async: false });
    for (const { name, result } of bench.runSync()) {
      best[name] = Math.min(best[name] ?? Infinity, (result.latency.p50 * 1e6) / operations);
    }
  }
  return best;
}

/**
 * Times `ours` beside each of `peers` and prints the fastest peer's time over ours. Each function does `operations`
 * operations a call. Returns our nanoseconds an operation.
 */
export function race(title, { ours, peers = {}, operations = 1, target }) {
  const { ours: ourTime, ...peerTimes } = time({ ours, ...peers }, operations);
  const columns = Object.entries(peerTimes).map(([name, ns]) => `${name} ${formatTime(ns)}`);
  if (columns.length) {
    const ratio = Math.min(...Object.values(peerTimes)) / ourTime;
    const verdict = target ? ` (target ${target}x${ratio < target ? ', MISSED' : ''})` : '';
    columns.push(`${ratio.toPrecision(3)}x${verdict}`);
  }
  report(title, [`ours ${formatTime(ourTime)}`, ...columns].join(' | '));
  return ourTime;
}

export function report(title, text) {
  console.log(`${title.padEnd(56)} ${text}`);
}

const youngBytes = () => v8.getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

/**
 * Prints the bytes that a call allocates, over a million calls after warm-up: no objects, but the engine may box a few
 * numbers, at 16 bytes each. `run` makes `calls` calls. It is read in batches too small to fill the young generation,
 * and a batch that a collection still spoils is run again.
 */
export function allocation(title, run, calls) {
  if (!v8) return report(title, 'measured only in Node');
  const batches = Math.ceil(1e6 / calls);
  for (const start = performance.now(); performance.now() - start < 1500; ) run();
  const measure = (work) => {
    let total = 0;
    for (let done = 0; done < batches; ) {
      const before = youngBytes();
      work();
      const grown = youngBytes() - before;
      if (grown < 0) continue;
      total += grown;
      done++;
    }
    return total;
  };
  const bytes = Math.max(0, measure(run) - measure(() => {})) / (batches * calls);
  report(title, `${bytes.toFixed(0)} bytes a call`);
}
