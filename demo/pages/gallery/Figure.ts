import { create } from '../../shared/dom.js';
import { addControls } from '../common/controls.js';
import { INKS, Plot } from './Plot.js';

/** One card of the gallery. */
export interface Figure {
  title: string;
  /** The functions that it plots, in the order of their inks. */
  legend: string[];
  sliders: Record<string, [value: number, min: number, max: number, step?: number]>;
  /** Whether it is redrawn on every frame, and not only when a slider moves. */
  animated?: boolean;
  /** `values` are the sliders', and `time` is in seconds. */
  draw(plot: Plot, values: Record<string, number>, time: number): void;
}

export function addFigure(parent: HTMLElement, { title, legend, sliders, animated, draw }: Figure): void {
  const canvas = create('canvas', { role: 'img', ariaLabel: `A plot of ${legend.join(', ')}` });
  const keys = legend.map((name, ink) => {
    const key = create('code', {}, name);
    key.style.color = INKS[ink];
    return key;
  });
  const card = create('section', { className: 'card' }, create('h2', {}, title), canvas, create('p', {}, ...keys));
  parent.append(card);

  const values: Record<string, number> = {};
  const redraw = (): void => draw(new Plot(canvas), values, performance.now() / 1000);
  const gui = addControls(card).onChange(redraw);
  for (const [name, [value, min, max, step = 0.01]] of Object.entries(sliders)) {
    values[name] = value;
    gui.add(values, name, min, max, step);
  }
  new ResizeObserver(redraw).observe(canvas);

  const animate = (): void => {
    redraw();
    requestAnimationFrame(animate);
  };
  if (animated) animate();
}
