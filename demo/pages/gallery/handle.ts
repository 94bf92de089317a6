import { MathUtils, type Vector3 } from 'three';
import { create } from '../../shared/dom.js';
import type { Plot, Point } from './Plot.js';

const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};
/** The share of an axis that one press of an arrow key covers. */
const NUDGE = 0.025;

export interface HandleOptions {
  name: string;
  /** The axes along which it moves. */
  along: 'x' | 'y' | 'xy';
  onMove(): void;
}

/** A dot to lay over `plot`, which moves `point` within the axes by mouse, touch and the arrow keys. */
export function createHandle(plot: Plot, point: Vector3, { name, along, onMove }: HandleOptions): HTMLElement {
  const handle = create('button', { type: 'button', className: `handle ${along}`, title: `Drag ${name}` }, name);
  const { x: across, y: up } = plot.axes;

  function place(): void {
    const { x, y } = plot.locate(point);
    Object.assign(handle.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  }

  function moveTo({ x, y }: Point): void {
    if (along !== 'y') point.x = MathUtils.clamp(x, across[1], across[2]);
    if (along !== 'x') point.y = MathUtils.clamp(y, up[1], up[2]);
    place();
    onMove();
  }

  handle.addEventListener('pointerdown', ({ pointerId }) => handle.setPointerCapture(pointerId));
  handle.addEventListener('pointermove', (event) => {
    if (handle.hasPointerCapture(event.pointerId)) moveTo(plot.pointAt(event));
  });
  handle.addEventListener('keydown', (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [x, y] = ARROWS[event.key];
    moveTo({ x: point.x + x * NUDGE * (across[2] - across[1]), y: point.y + y * NUDGE * (up[2] - up[1]) });
  });
  place();
  return handle;
}
