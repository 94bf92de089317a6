import {
  bilerp,
  type EasingName,
  easings,
  lerp,
  lerpCosine,
  rescale,
  rescaleClamped,
  targetStep,
  trilerp,
} from 'three-path-follower/core';
import { brief, type Figure, spell } from './Figure.js';
import { type Axes, INPUT } from './Plot.js';

const SQUARE: Axes = { x: ['u', 0, 1], y: ['v', 0, 1] };

const EASINGS: Record<EasingName, string> = {
  linear: 'keeps one pace.',
  cosine: 'starts and ends at rest.',
  quadIn: 'starts at rest and speeds up.',
  quadOut: 'slows down to rest.',
  smoothstep: 'is a cubic that is close to cosine.',
  smootherstep: 'also starts and ends with no acceleration.',
};

export const NUMBER_FIGURES: Figure[] = [
  {
    title: 'From one value to another',
    lesson: 'Both give exactly a at t = 0 and b at t = 1. They differ on the way, and beyond the ends.',
    key: { lerp: 'goes at one pace, and carries on past the ends.', lerpCosine: 'eases in and out, and folds back.' },
    axes: { x: ['t', -0.5, 1.5], y: ['value', 0, 4] },
    handles: { a: [0, 1], b: [1, 3] },
    along: 'y',
    sliders: { t: [0.25, -0.5, 1.5] },
    draw(plot, [{ y: a }, { y: b }], { t }) {
      [lerp, lerpCosine].forEach((blend, ink) => {
        plot.graph(ink, (x) => blend(a, b, x));
        plot.dots(ink, [{ x: t, y: blend(a, b, t) }]);
      });
      return spell('lerp', lerp, a, b, t);
    },
  },
  {
    title: 'From one range to another',
    lesson: 'Here 1 to 3 becomes a to b. Drag b below a, and the range runs backwards.',
    key: { rescale: 'carries on outside the range.', rescaleClamped: 'stays between a and b.' },
    axes: { x: ['value', 0, 4], y: ['result', 0, 4] },
    handles: { a: [1, 1], b: [3, 2.8] },
    along: 'y',
    sliders: { value: [3.5, 0, 4] },
    draw(plot, [{ y: a }, { y: b }], { value }) {
      [rescale, rescaleClamped].forEach((map, ink) => {
        plot.graph(ink, (x) => map(1, 3, a, b, x));
        plot.dots(ink, [{ x: value, y: map(1, 3, a, b, value) }]);
      });
      return spell('rescale', rescale, 1, 3, a, b, value);
    },
  },
  {
    title: 'Chasing a target',
    lesson: 'The target is a for 15 calls, and then b. Each dot is the result of one call.',
    key: { targetStep: 'moves by at most one step, lands exactly, and stays between min and max.' },
    axes: { x: ['calls', 0, 30], y: ['value', 0, 4] },
    handles: { a: [7.5, 3.6], b: [22.5, 1] },
    along: 'y',
    sliders: { step: [0.3, 0.05, 1], max: [3, 1, 4] },
    draw(plot, [{ y: a }, { y: b }], { step, max }) {
      const targetAt = (call: number): number => (call <= 15 ? a : b);
      const chase = [{ x: 0, y: 0 }];
      for (let x = 1; x <= 30; x++) chase.push({ x, y: targetStep(chase[x - 1].y, targetAt(x), 0, max, step) });
      plot.graph(INPUT, targetAt);
      plot.dots(0, chase);
      return spell('targetStep', targetStep, 0, a, 0, max, step);
    },
  },
  {
    title: 'Easings',
    lesson: 'An easing turns the share of the time that has passed into the share of the way. Steeper is faster.',
    key: EASINGS,
    axes: { x: ['t', 0, 1], y: ['share of the way', 0, 1] },
    handles: { t: [0.3, 0] },
    along: 'x',
    draw(plot, [{ x: t }]) {
      plot.line(
        INPUT,
        [0, 1].map((y) => ({ x: t, y })),
      );
      (Object.keys(EASINGS) as EasingName[]).forEach((name, ink) => {
        plot.graph(ink, easings[name]);
        plot.dots(ink, [{ x: t, y: easings[name](t) }]);
      });
      return spell('easings.smoothstep', easings.smoothstep, t);
    },
  },
  {
    title: 'Across a square',
    lesson: 'Each corner has a value, from blue at 0 to amber at 1. Drag p to read the blend there.',
    key: { bilerp: 'blends four corners, along u and then v. Use it to read between the cells of a height map.' },
    axes: SQUARE,
    handles: { p: [0.3, 0.6] },
    sliders: { v00: [1, 0, 1], v10: [0, 0, 1], v01: [0, 0, 1], v11: [0.8, 0, 1] },
    draw(plot, [p], { v00, v10, v01, v11 }) {
      plot.shade((u, v) => bilerp(v00, v10, v01, v11, u, v));
      return spell('bilerp', bilerp, v00, v10, v01, v11, p.x, p.y);
    },
  },
  {
    title: 'A slice through a cube',
    lesson: 'The slice is at depth w. The front face is amber at its top right, and the back face along its bottom.',
    key: { trilerp: 'blends eight corners, along u, v and then w. Use it to read a grid of wind or fog.' },
    axes: SQUARE,
    handles: { p: [0.7, 0.6] },
    sliders: { w: [0.1, 0, 1] },
    draw(plot, [p], { w }) {
      const valueAt = (u: number, v: number): number => trilerp(0, 0, 0, 1, 1, 1, 0, 0, u, v, w);
      plot.shade(valueAt);
      return `trilerp(…, ${[p.x, p.y, w].map(brief).join(', ')}) = ${brief(valueAt(p.x, p.y))}`;
    },
  },
];
