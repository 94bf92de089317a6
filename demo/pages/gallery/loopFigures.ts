import { quadraticLoop, SmoothNoiseLoop } from 'three-path-follower/core';
import type { Figure } from './Figure.js';
import { INPUT, type Point } from './Plot.js';

/** The point at a radius, after a number of turns. */
function polar(turns: number, radius: number): Point {
  return { x: radius * Math.cos(2 * Math.PI * turns), y: radius * Math.sin(2 * Math.PI * turns) };
}

export const LOOP_FIGURES: Figure[] = [
  {
    title: 'Noise that joins up',
    legend: ['SmoothNoiseLoop'],
    sliders: { points: [17, 3, 60, 1], life: [1.5, 0.2, 5], seed: [0, 0, 20, 1] },
    animated: true,
    draw(plot, { points, life, seed }, time) {
      const noise = new SmoothNoiseLoop({ points, life, seed });
      plot.plane(1.45);
      plot.curve(INPUT, (x) => polar(x, 1));
      plot.curve(0, (x) => polar(x, 1 + 0.55 * noise.sample(x, time)));
    },
  },
  {
    title: 'A closed curve of parabolas',
    legend: ['quadraticLoop'],
    sliders: { first: [1.25, 0.8, 1.4], second: [0.8, 0.7, 1.2] },
    draw(plot, { first, second }) {
      const values = [first, second, 0.9, 1.2, 1, 0.75, 1.1];
      const loop = quadraticLoop(values);
      plot.plane(1.6);
      plot.curve(0, (x) => polar(x, loop(x)));
      plot.dots(
        INPUT,
        values.map((value, i) => polar(i / values.length, value)),
      );
    },
  },
];
