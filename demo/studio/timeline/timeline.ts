import type { PathEditor } from 'three-path-follower/editor';
import { create, find } from '../../shared/dom.js';
import type { Clearance } from '../authoring/Clearance.js';
import type { Studio } from '../Studio.js';
import { whenChanged } from '../whenChanged.js';
import { place, showHandles } from './handles.js';
import { plotShot } from './plot.js';
import { Schedule } from './Schedule.js';

/** After slow work, it rests this many times as long as that took, so that a drag on a long path stays smooth. */
const REST = 20;
/** Milliseconds. Quicker work needs no rest, and none is longer than the other figure. */
const QUICK = 4;
const LONGEST_REST = 2000;
const MOST_MARKS = 200;

/** Like `whenChanged`, with a rest after each run. A finished edit, or another shot, ends the rest. */
function whenChangedAndRested(editor: PathEditor, read: () => readonly unknown[], action: () => void): () => void {
  let restUntil = 0;
  editor.addEventListener('commit', () => (restUntil = 0));
  const run = whenChanged(read, () => {
    const start = performance.now();
    action();
    const end = performance.now();
    restUntil = end + Math.min(REST * (end - start - QUICK), LONGEST_REST);
  });
  return () => performance.now() >= restUntil && run();
}

/** Marks where the path is too near the scenery, and offers to fly round it. */
function showTightStretches(clearance: Clearance, schedule: Schedule): void {
  const stretches = clearance.findTightStretches();
  const every = Math.ceil(stretches.length / MOST_MARKS);
  const marks = stretches
    .filter((_, i) => i % every === 0)
    .map(({ from, to }) => place(create('div'), schedule, schedule.timeAtDistance(from), schedule.timeAtDistance(to)));
  find('.tight').replaceChildren(...marks);
  find('#route').hidden = stretches.length === 0;
}

/** Wires up the scrubber, the clock, the handles and the plot. Returns what brings them up to date on each frame. */
export function addTimeline(studio: Studio, clearance: Clearance): () => void {
  const { shot, editor, world } = studio;
  const scrubber = find<HTMLInputElement>('#scrubber');
  const canvas = find<HTMLCanvasElement>('.track canvas');
  const clock = find('#clock');
  scrubber.addEventListener('input', () => {
    shot.follower.pause().progress = scrubber.valueAsNumber;
  });

  let resizes = 0;
  new ResizeObserver(() => resizes++).observe(canvas);
  const refreshers = [
    whenChangedAndRested(
      editor,
      () => [shot.path.revision, shot.options, resizes, editor.selected],
      () => showHandles(studio, new Schedule(shot)),
    ),
    whenChangedAndRested(
      editor,
      () => [shot.path.revision, shot.options, resizes],
      () => plotShot(canvas, new Schedule(shot)),
    ),
    whenChangedAndRested(
      editor,
      () => [shot.path.revision, shot.options, world.solids, shot.notes],
      () => showTightStretches(clearance, new Schedule(shot)),
    ),
  ];

  return () => {
    const { progress, duration } = shot.follower;
    for (const refresh of refreshers) refresh();
    scrubber.valueAsNumber = progress;
    clock.textContent = `${(progress * duration).toFixed(1)} / ${duration.toFixed(1)} s`;
  };
}
