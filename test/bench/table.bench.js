import { csvParseRows } from 'd3-dsv';
import { WaypointPath } from 'three-path-follower';
import { parseWaypointTable } from 'three-path-follower/formats';
import { race, report } from './harness.js';

const SIZES = [20_000, 200_000];

/** A 200 Hz recording of a climbing, turning flight, with nanosecond stamps. */
function recording(rows) {
  const lines = Array.from({ length: rows }, (_, row) => {
    const angle = row / 400;
    const pose = [9 * Math.cos(angle), 7 * Math.sin(angle), angle, Math.cos(angle / 2), 0, 0, Math.sin(angle / 2)];
    return [1_400_000_000_000_000_000n + 5_000_000n * BigInt(row), ...pose.map((value) => value.toFixed(6))].join();
  });
  return `#timestamp,p_x,p_y,p_z,q_w,q_x,q_y,q_z\n${lines.join('\n')}\n`;
}

/** The bytes that the result of `make` keeps alive. */
function retained(make) {
  const used = () => {
    gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const held = [make()];
  const withResult = used();
  held.pop();
  return withResult - used();
}

/** Asking for the length makes sure that the path has been measured. */
function buildPath(text) {
  const path = new WaypointPath(parseWaypointTable(text));
  return { path, length: path.length };
}

const texts = SIZES.map(recording);

for (const [job, run] of Object.entries({ parse: parseWaypointTable, 'parse and build': buildPath })) {
  const [small, large] = SIZES.map((rows, size) => {
    const title = `${job}, ${rows.toLocaleString('en')} rows`;
    const ours = () => run(texts[size]);
    // The library's own splitting, with no check at all, is the floor for parsing.
    const peers =
      job === 'parse' ? { 'bare d3-dsv': () => csvParseRows(texts[size], (cells) => cells.map(Number)) } : {};
    const time = race(`${title}, a row`, { ours, peers, operations: rows });
    const bytes = retained(ours) / rows;
    report(`${title}, memory kept`, `${bytes.toFixed(0)} bytes a row`);
    return { time, bytes };
  });
  const growth = (measure) => `${(large[measure] / small[measure]).toFixed(2)}x`;
  report(
    `${job}, cost of a row at ten times the size`,
    `time ${growth('time')} | memory ${growth('bytes')} (1 is linear)`,
  );
}

const tooLong = '0,0,0\n'.repeat(1_000_001);
race('refuse 1,000,001 rows', {
  ours() {
    try {
      parseWaypointTable(tooLong);
    } catch (error) {
      if (error instanceof RangeError) return;
    }
    throw new Error('The table was not refused for its size');
  },
});
