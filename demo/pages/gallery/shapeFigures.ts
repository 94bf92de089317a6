import type { Vector3 } from 'three';
import { catmullRom, cubic, hermite } from 'three-path-follower';
import { brief, type Figure, PLANE, spell } from './Figure.js';
import { INPUT, type Plot } from './Plot.js';
import { pathThrough, valueBetween } from './recipe.js';

const WAYPOINTS: Figure['handles'] = { 1: [0.5, 0.6], 2: [1.4, 3], 3: [3.4, 3], 4: [3.6, 0.9], 5: [5.5, 1.6] };

/** Draws a shaped path over the plain one, with its slope at each waypoint between the ends. */
function drawPath(plot: Plot, points: Vector3[], tension: number, bias: number): string {
  const [plain, path] = [pathThrough(points, 0, 0), pathThrough(points, tension, bias)];
  const legs = points.length - 1;
  plot.line(INPUT, points);
  plot.curve(1, (t) => plain.getPoint(t));
  plot.curve(0, (t) => path.getPoint(t));
  for (let i = 1; i < legs; i++) {
    // A third of the slope, which is where a Bézier curve would have its handle.
    const ends = [-1, 1].map((side) => points[i].clone().lerp(path.getPoint((i + side * 1e-4) / legs), 1e4 / 3));
    plot.line(2, ends);
    plot.dots(2, ends);
  }
  return `{ tension: ${brief(tension)}, bias: ${brief(bias)} } is ${brief(path.length)} long`;
}

export const SHAPE_FIGURES: Figure[] = [
  {
    title: 'Tension: how tight the bends are',
    lesson:
      'Tension shortens the slope at each waypoint. At 1 the legs are straight, and below 0 the curve swings wide.',
    key: {
      WaypointPath: 'passes through every waypoint, at any tension.',
      'tension: 0': 'is the default, a Catmull-Rom curve.',
      slope: 'is the way and the pace through a waypoint.',
    },
    axes: PLANE,
    handles: WAYPOINTS,
    sliders: { tension: [-0.8, -1, 1] },
    draw: (plot, points, { tension }) => drawPath(plot, points, tension, 0),
  },
  {
    title: 'Bias: where the bends are',
    lesson: 'Bias turns the slope. At 1 the path arrives straight and turns after the waypoint. At −1 it turns before.',
    key: {
      WaypointPath: 'overshoots above 0, and prepares below 0.',
      'bias: 0': 'is the default, and shares each turn out.',
      slope: 'lines up with the earlier leg or the later one.',
    },
    axes: PLANE,
    handles: WAYPOINTS,
    sliders: { bias: [0.9, -1, 1] },
    draw: (plot, points, { bias }) => drawPath(plot, points, 0, bias),
  },
  {
    title: 'Both, on four numbers',
    lesson:
      'Each leg of a path is a curve like this. It runs from b to c, and a and d only set the slopes at its ends.',
    key: {
      hermite: 'takes a tension and a bias.',
      catmullRom: 'is hermite with both at 0.',
      cubic: 'has twice its slopes, as at tension −1.',
    },
    axes: { x: ['t', -1, 2], y: ['value', 0, 4] },
    handles: { a: [-1, 0.2], b: [0, 3], c: [1, 2.8], d: [2, 0.2] },
    along: 'y',
    sliders: { tension: [0, -1, 1], bias: [-1, -1, 1], t: [0.3, 0, 1] },
    draw(plot, points, { tension, bias, t }) {
      const [a, b, c, d] = points.map(({ y }) => y);
      const shaped = (x: number): number => valueBetween([a, b, c, d], x, tension, bias);
      plot.line(INPUT, points);
      plot.graph(2, (x) => cubic(a, b, c, d, x), 0, 1);
      plot.graph(1, (x) => catmullRom(a, b, c, d, x), 0, 1);
      plot.graph(0, shaped, 0, 1);
      plot.dots(0, [{ x: t, y: shaped(t) }]);
      return spell('hermite', hermite, a, b, c, d, t, tension, bias);
    },
  },
];
