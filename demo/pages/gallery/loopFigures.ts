import { quadraticLoop, SmoothNoiseLoop } from 'three-path-follower/core';
import { type Figure, spell } from './Figure.js';
import { INPUT } from './Plot.js';

export const LOOP_FIGURES: Figure[] = [
  {
    title: 'A loop through your values',
    lesson: 'The curve repeats as x passes 1, with no corner. Moving one value moves all of it.',
    key: { quadraticLoop: 'joins an odd number of values with parabolas. It can swing far outside them.' },
    axes: { x: ['x', 0, 2], y: ['value', -2, 2] },
    handles: { a: [0, 0], b: [0.2, 1.2], c: [0.4, 0.3], d: [0.6, -0.3], e: [0.8, -1.1] },
    along: 'y',
    draw(plot, points) {
      const loop = quadraticLoop(points.map(({ y }) => y));
      plot.graph(0, loop);
      plot.dots(
        INPUT,
        points.map(({ x, y }) => ({ x: x + 1, y })),
      );
      return spell('loop', loop, 0.5);
    },
  },
  {
    title: 'Noise that joins up',
    lesson: 'It repeats as x passes 1, and drifts with time. Drag x: its twin one lap later has the same value.',
    key: { SmoothNoiseLoop: 'is smooth in x and in time, and stays within ±1. Use it for wobbles and blobs.' },
    axes: { x: ['x', 0, 2], y: ['value', -1, 1] },
    handles: { x: [0.3, -1] },
    along: 'x',
    sliders: { points: [9, 3, 30, 1], life: [2, 0.2, 5], seed: [0, 0, 20, 1] },
    animated: true,
    draw(plot, [{ x }], { points, life, seed }, time) {
      const noise = new SmoothNoiseLoop({ points, life, seed });
      const now = (at: number): number => noise.sample(at, time);
      plot.graph(0, now);
      plot.dots(
        INPUT,
        [x % 1, (x % 1) + 1].map((twin) => ({ x: twin, y: now(twin) })),
      );
      return spell('noise.sample', noise.sample.bind(noise), x, time);
    },
  },
];
