import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PerspectiveCamera } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { parsePath } from 'three-path-follower/formats';
import { report } from './harness.js';

// The peak is the whole process's, so this is a suite of its own, and the table is written a little at a time.
const ROWS = 1_000_000;
const BATCH = 1000;

/** A row of 199 bytes: a timed pose of a climbing, turning flight. */
function rowAt(row) {
  const angle = row / 400;
  const pose = [9 * Math.cos(angle), 7 * Math.sin(angle), angle, 0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
  const cells = [1.4e9 + row / 200, ...pose].map((value) => value.toExponential(17));
  return `${cells.join(' ').padEnd(198)}\n`;
}

function readLargestTable() {
  const folder = mkdtempSync(join(tmpdir(), 'three-path-follower-'));
  try {
    const file = join(folder, 'poses.txt');
    for (let first = 0; first < ROWS; first += BATCH)
      appendFileSync(file, Array.from({ length: BATCH }, (_, row) => rowAt(first + row)).join(''));
    return readFileSync(file, 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const reportPeak = (stage) =>
  report(`peak memory, ${stage}`, `${(process.resourceUsage().maxRSS / 1e6).toFixed(2)} GB`);

/** Neither the text nor the parser's waypoints outlive this call, as in an app that opens a file. */
function openPath() {
  const { waypoints } = parsePath(readLargestTable());
  reportPeak('once 199 MB are parsed');
  return new WaypointPath(waypoints);
}

const path = openPath();
reportPeak('with a path');
new PathFollower(new PerspectiveCamera(), path).update(1 / 60);
reportPeak('with a follower');
