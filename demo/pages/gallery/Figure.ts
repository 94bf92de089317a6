import { Vector3 } from 'three';
import { create } from '../../shared/dom.js';
import { addControls } from '../common/controls.js';
import { createHandle, type HandleOptions } from './handle.js';
import { type Axes, INKS, Plot } from './Plot.js';

/** One card of the gallery. */
export interface Figure {
  title: string;
  lesson: string;
  /** What it plots, in the order of the inks, each with a sentence on what it does. */
  key: Record<string, string>;
  axes: Axes;
  /** The points that can be dragged, by their labels. */
  handles: Record<string, [x: number, y: number]>;
  /** The axes along which they move. Default 'xy'. */
  along?: HandleOptions['along'];
  sliders?: Record<string, [value: number, min: number, max: number, step?: number]>;
  /** Whether it is redrawn on every frame, and not only when something is moved. */
  animated?: boolean;
  /** `points` are the handles', `values` the sliders', and `time` is in seconds. Returns a line to show under the plot. */
  draw(plot: Plot, points: Vector3[], values: Record<string, number>, time: number): string;
}

/** The axes of a figure that shows positions, with one scale both ways. */
export const PLANE: Axes = { x: ['x', 0, 6], y: ['y', 0, 4] };

/** A number as a reader wants it: to two places at the most. */
export const brief = (value: number): string => `${Number(value.toFixed(2))}`;

/** Calls a function, and writes the call out with its result. */
export function spell<Values extends number[]>(
  name: string,
  call: (...values: Values) => number,
  ...values: Values
): string {
  return `${name}(${values.map(brief).join(', ')}) = ${brief(call(...values))}`;
}

function createKey(key: Figure['key']): HTMLElement {
  const entries = Object.entries(key).map(([name, meaning], ink) => {
    const entry = create('li', {}, create('code', {}, name), ` ${meaning}`);
    entry.style.setProperty('--ink', INKS[ink]);
    return entry;
  });
  return create('ul', {}, ...entries);
}

export function createFigure(figure: Figure): HTMLElement {
  const { title, lesson, key, axes, handles, along = 'xy', sliders = {}, animated, draw } = figure;
  const plot = new Plot(axes);
  plot.element.ariaLabel = `A plot of ${Object.keys(key).join(', ')}`;
  const points = Object.values(handles).map(([x, y]) => new Vector3(x, y, 0));
  const values: Record<string, number> = {};
  const reading = create('samp');

  function redraw(): void {
    plot.clear();
    reading.textContent = draw(plot, points, values, performance.now() / 1000);
  }

  function animate(): void {
    redraw();
    requestAnimationFrame(animate);
  }

  const controls = create('div', {}, reading);
  const gui = addControls(controls).onChange(redraw);
  for (const [name, [value, min, max, step = 0.01]] of Object.entries(sliders)) {
    values[name] = value;
    gui.add(values, name, min, max, step);
  }
  if (Object.keys(sliders).length === 0) gui.destroy();
  if (animated) animate();
  else redraw();

  const dots = Object.keys(handles).map((name, i) => createHandle(plot, points[i], { name, along, onMove: redraw }));
  const picture = create('div', { className: 'plot' }, plot.element, ...dots);
  const words = [create('h3', {}, title), create('p', {}, lesson)];
  return create('article', { className: 'card' }, ...words, picture, controls, createKey(key));
}
