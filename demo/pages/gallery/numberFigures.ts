import {
  bilerp,
  catmullRom,
  cubic,
  easings,
  hermite,
  lerp,
  lerpCosine,
  rescale,
  rescaleClamped,
  targetStep,
  trilerp,
} from 'three-path-follower/core';
import type { Figure } from './Figure.js';
import { legAt, marks } from './keys.js';
import { INPUT, steps } from './Plot.js';

export const NUMBER_FIGURES: Figure[] = [
  {
    title: 'Curves through four points',
    legend: ['hermite', 'catmullRom', 'cubic'],
    sliders: { tension: [0.5, -1, 1], bias: [0.6, -1, 1] },
    draw(plot, { tension, bias }) {
      const keys = [0.3, 1, 2.7, 2.2, 0.4, 1.4];
      plot.axes([0, 5], [0, 3]);
      plot.graph(2, (x) => cubic(...legAt(keys, x)));
      plot.graph(1, (x) => catmullRom(...legAt(keys, x)));
      plot.graph(0, (x) => hermite(...legAt(keys, x), tension, bias));
      plot.dots(INPUT, marks(keys));
    },
  },
  {
    title: 'Easings',
    legend: Object.keys(easings),
    sliders: { t: [0.3, 0, 1] },
    draw(plot, { t }) {
      plot.axes([0, 1], [0, 1]);
      Object.values(easings).forEach((easing, ink) => {
        plot.graph(ink, easing);
        plot.dots(ink, [{ x: t, y: easing(t) }]);
      });
    },
  },
  {
    title: 'From one value to the next',
    legend: ['lerp', 'lerpCosine'],
    sliders: { second: [2.8, 0, 3], third: [0.6, 0, 3] },
    draw(plot, { second, third }) {
      const keys = [0.2, second, third, 2.2];
      plot.axes([0, 3], [0, 3]);
      [lerp, lerpCosine].forEach((blend, ink) => {
        plot.graph(ink, (x) => {
          const [, from, to, , t] = legAt(keys, x);
          return blend(from, to, t);
        });
      });
      plot.dots(INPUT, marks(keys));
    },
  },
  {
    title: 'Across a square',
    legend: ['bilerp'],
    sliders: { v00: [1, 0, 1], v11: [0.8, 0, 1] },
    draw: (plot, { v00, v11 }) => plot.shade((u, v) => bilerp(v00, 0, 0, v11, u, v)),
  },
  {
    title: 'A slice through a cube',
    legend: ['trilerp'],
    sliders: { w: [0.1, 0, 1] },
    draw: (plot, { w }) => plot.shade((u, v) => trilerp(0, 0.3, 0.5, 1, 1, 1, 0, 0, u, v, w)),
  },
  {
    title: 'From one range to another',
    legend: ['rescale', 'rescaleClamped'],
    sliders: { toMin: [0.7, 0, 3], toMax: [2.3, 0, 3] },
    draw(plot, { toMin, toMax }) {
      plot.axes([0, 4], [0, 3]);
      plot.graph(0, (x) => rescale(1, 3, toMin, toMax, x));
      plot.graph(1, (x) => rescaleClamped(1, 3, toMin, toMax, x));
      plot.dots(INPUT, [
        { x: 1, y: toMin },
        { x: 3, y: toMax },
      ]);
    },
  },
  {
    title: 'Chasing a target, within limits',
    legend: ['targetStep'],
    sliders: { step: [0.08, 0.01, 0.4], max: [2.4, 1, 3] },
    draw(plot, { step, max }) {
      const targetAt = (x: number): number => [2.8, 0.5, 2, 0.2][Math.min(Math.floor(x), 3)];
      let y = 0;
      const chase = steps(160).map((t) => {
        y = targetStep(y, targetAt(4 * t), 0, max, step);
        return { x: 4 * t, y };
      });
      plot.axes([0, 4], [0, 3]);
      plot.graph(INPUT, targetAt);
      plot.line(0, chase);
    },
  },
];
