import { find } from '../../shared/dom.js';
import type { ShotDocument } from '../ShotDocument.js';
import { whenChanged } from '../whenChanged.js';
import { plotShot } from './plot.js';

/** After plotting, it rests this many times as long as that took, so that a drag on a long path stays smooth. */
const REST = 20;

/** Wires up the scrubber, the clock and the plot. Returns the function that brings them up to date on each frame. */
export function addTimeline(shot: ShotDocument): () => void {
  const scrubber = find<HTMLInputElement>('#scrubber');
  const canvas = find<HTMLCanvasElement>('.track canvas');
  const clock = find('#clock');
  scrubber.addEventListener('input', () => {
    shot.follower.pause().progress = scrubber.valueAsNumber;
  });

  let resizes = 0;
  new ResizeObserver(() => resizes++).observe(canvas);
  let restUntil = 0;
  const plot = whenChanged(
    () => [shot.path.revision, shot.options, resizes],
    () => {
      const start = performance.now();
      plotShot(canvas, shot);
      const end = performance.now();
      restUntil = end + Math.min(REST * (end - start), 2000);
    },
  );

  return () => {
    const { progress, duration } = shot.follower;
    if (performance.now() >= restUntil) plot();
    scrubber.valueAsNumber = progress;
    clock.textContent = `${(progress * duration).toFixed(1)} / ${duration.toFixed(1)} s`;
  };
}
