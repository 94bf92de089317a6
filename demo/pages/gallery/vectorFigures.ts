import { Vector3 } from 'three';
import {
  bilerpVector,
  catmullRomVector,
  cubicVector,
  hermiteVector,
  lerpVector,
  lerpVectorCosine,
  slerpVector,
  stepVector,
  trilerpVector,
} from 'three-path-follower';
import { brief, type Figure, PLANE } from './Figure.js';
import { legAt } from './keys.js';
import { INPUT, type Point, steps } from './Plot.js';

const pair = ({ x, y }: Point): string => `(${brief(x)}, ${brief(y)})`;

export const VECTOR_FIGURES: Figure[] = [
  {
    title: 'Across, or round',
    lesson: 'Three ways from a to b. The dot of each shows how far it has come at t.',
    key: {
      lerpVector: 'goes straight, at one pace.',
      lerpVectorCosine: 'takes the same line, and eases in and out.',
      slerpVector: 'swings round the origin at an even rate.',
    },
    axes: { x: ['x', -3, 3], y: ['y', -1, 3] },
    handles: { a: [2.6, 0.3], b: [-1.8, 1.6] },
    sliders: { t: [0.25, 0, 1] },
    draw(plot, [a, b], { t }) {
      plot.line(INPUT, [a, new Vector3(), b]);
      plot.curve(0, (share) => lerpVector(a, b, share));
      plot.curve(2, (share) => slerpVector(a, b, share));
      for (const [ink, blend] of [lerpVector, lerpVectorCosine, slerpVector].entries())
        plot.dots(ink, [blend(a, b, t)]);
      return `slerpVector(a, b, ${brief(t)}) = ${pair(slerpVector(a, b, t))}`;
    },
  },
  {
    title: 'Round a circuit',
    lesson: 'Each leg is one call, with the points before and after it. The legs join with no corner.',
    key: {
      hermiteVector: 'takes a tension and a bias.',
      catmullRomVector: 'has both at 0.',
      cubicVector: 'swings wider, with twice the slopes.',
    },
    axes: PLANE,
    handles: { a: [0.9, 1], b: [1.6, 3.1], c: [3.2, 2.2], d: [5, 3.1], e: [4.6, 0.9] },
    sliders: { tension: [0.7, -1, 1], bias: [0, -1, 1] },
    draw(plot, points, { tension, bias }) {
      const shaped = (x: number): Vector3 => hermiteVector(...legAt(points, x), tension, bias);
      plot.curve(2, (t) => cubicVector(...legAt(points, t * points.length)));
      plot.curve(1, (t) => catmullRomVector(...legAt(points, t * points.length)));
      plot.curve(0, (t) => shaped(t * points.length));
      return `Half way from b to c: ${pair(shaped(1.5))}`;
    },
  },
  {
    title: 'Step by step',
    lesson: 'Each dot is one call on the way from a to b. The last step is shorter, so it never overshoots.',
    key: { stepVector: 'moves by at most maxDistance. For a speed, pass it times the seconds of the frame.' },
    axes: PLANE,
    handles: { a: [0.7, 0.8], b: [5.2, 3.2] },
    sliders: { maxDistance: [0.7, 0.1, 2] },
    draw(plot, [a, b], { maxDistance }) {
      const trail = [a];
      for (let at = a; !at.equals(b); trail.push(at)) at = stepVector(at, b, maxDistance);
      plot.line(INPUT, [a, b]);
      plot.dots(0, trail);
      return `Calls to reach b: ${trail.length - 1}`;
    },
  },
  {
    title: 'Within four corners, or eight',
    lesson: 'Drag the corners to bend the grid. The box has them as its front face, and w is the depth in it.',
    key: {
      bilerpVector: 'finds a point on a patch from its four corners.',
      trilerpVector: 'finds a point in a box from its eight.',
    },
    axes: PLANE,
    handles: { a: [0.5, 0.4], b: [3.4, 0.6], c: [0.8, 2.4], d: [2.8, 2.6] },
    sliders: { w: [0.7, 0, 1] },
    draw(plot, [a, b, c, d], { w }) {
      const [e, f, g, h] = [a, b, c, d].map((corner) => new Vector3(2.4, 1.1, 0).add(corner));
      const onFront = (u: number, v: number): Vector3 => bilerpVector(a, b, c, d, u, v);
      const onSlice = (u: number, v: number): Vector3 => trilerpVector(a, b, c, d, e, f, g, h, u, v, w);
      for (const edges of [
        [a, e, f, b],
        [c, g, h, d],
        [e, g],
        [f, h],
      ])
        plot.line(INPUT, edges);
      for (const share of steps(4)) {
        [onFront, onSlice].forEach((pointAt, ink) => {
          plot.line(ink, [pointAt(share, 0), pointAt(share, 1)]);
          plot.line(ink, [pointAt(0, share), pointAt(1, share)]);
        });
      }
      return `The middle of the slice: ${pair(onSlice(0.5, 0.5))}`;
    },
  },
];
