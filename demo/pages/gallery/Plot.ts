import { lerp, rescale } from 'three-path-follower/core';

/** The colours of a figure's functions, in order. */
export const INKS = ['#ffb454', '#6fd3f7', '#ff8fb1', '#9be08f', '#b9a4ff', '#e9ecf5'];
/** The ink of what the functions are given, as against what they give back. */
export const INPUT = -1;

export type Point = { x: number; y: number };
export type Axis = [label: string, min: number, max: number];
export type Axes = Record<'x' | 'y', Axis>;

// In the picture's own units. The area within the axes is 3 wide to 2 high.
const [WIDTH, HEIGHT] = [360, 252];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 348, 12, 216];
const SAMPLES = 200;

/** `count` equal steps from 0 to 1, with both ends. */
export function steps(count: number): number[] {
  return Array.from({ length: count + 1 }, (_, i) => i / count);
}

/** Round numbers along an axis, eight at the most. */
function ticks([, min, max]: Axis): number[] {
  const gap = [0.25, 0.5, 1, 5, 45, 90].find((gap) => (max - min) / gap < 8) ?? max - min;
  const first = Math.ceil(min / gap);
  return Array.from({ length: Math.floor(max / gap) - first + 1 }, (_, i) => (first + i) * gap);
}

function shape(tag: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

/** A picture with numbered axes, drawn on in a figure's own coordinates, with y up. */
export class Plot {
  readonly element = shape('svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img' });
  readonly axes: Axes;
  readonly #drawing: SVGElement;

  constructor(axes: Axes) {
    this.axes = axes;
    // An inner picture with the same coordinates cuts off whatever passes the axes.
    const area = { x: LEFT - 4, y: TOP - 4, width: RIGHT - LEFT + 8, height: BOTTOM - TOP + 8 };
    this.#drawing = shape('svg', { ...area, viewBox: Object.values(area).join(' '), class: 'drawing' });
    this.element.append(...this.#rule(), this.#drawing);
  }

  clear(): void {
    this.#drawing.replaceChildren();
  }

  /** Plots y against x: right across the view, or between two values of x. */
  graph(ink: number, yAt: (x: number) => number, from = this.axes.x[1], to = this.axes.x[2]): void {
    this.curve(ink, (t) => ({ x: lerp(from, to, t), y: yAt(lerp(from, to, t)) }));
  }

  /** Traces a point as t goes from 0 to 1. */
  curve(ink: number, pointAt: (t: number) => Point): void {
    this.line(ink, steps(SAMPLES).map(pointAt));
  }

  line(ink: number, points: Point[]): void {
    const pixels = points.map((point) => Object.values(this.#toPixels(point))).join(' ');
    const pen: Record<string, string> = ink === INPUT ? { class: 'given' } : { stroke: INKS[ink] };
    this.#drawing.append(shape('polyline', { points: pixels, ...pen }));
  }

  dots(ink: number, points: Point[]): void {
    for (const { x, y } of points.map((point) => this.#toPixels(point))) {
      this.#drawing.append(shape('circle', { cx: x, cy: y, r: 3, fill: ink === INPUT ? '#fff' : INKS[ink] }));
    }
  }

  /** Fills the axes with tiles, from blue where the value is 0 to amber where it is 1. u runs right and v up. */
  shade(valueAt: (u: number, v: number) => number): void {
    const [columns, rows] = [18, 12];
    const [width, height] = [(RIGHT - LEFT) / columns, (BOTTOM - TOP) / rows];
    for (const u of steps(columns - 1)) {
      for (const v of steps(rows - 1)) {
        const value = valueAt(u, v);
        const fill = `rgb(${lerp(24, 255, value)} ${lerp(52, 180, value)} ${lerp(140, 84, value)})`;
        const corner = { x: lerp(LEFT, RIGHT - width, u), y: lerp(BOTTOM - height, TOP, v) };
        this.#drawing.append(shape('rect', { ...corner, width: width - 0.5, height: height - 0.5, fill }));
      }
    }
  }

  /** Where a point is in the picture, in shares of its width and height from the top left. */
  locate(point: Point): Point {
    const { x, y } = this.#toPixels(point);
    return { x: x / WIDTH, y: y / HEIGHT };
  }

  /** The point under the pointer. */
  pointAt({ clientX, clientY }: PointerEvent): Point {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    const { x, y } = this.axes;
    return {
      x: rescale(LEFT, RIGHT, x[1], x[2], rescale(left, right, 0, WIDTH, clientX)),
      y: rescale(BOTTOM, TOP, y[1], y[2], rescale(top, bottom, 0, HEIGHT, clientY)),
    };
  }

  #rule(): SVGElement[] {
    const { x: across, y: up } = this.axes;
    return [
      ...ticks(across).flatMap((value) => {
        const { x } = this.#toPixels({ x: value, y: 0 });
        return [shape('path', { d: `M${x} ${TOP}V${BOTTOM}` }), shape('text', { x, y: BOTTOM + 15 }, `${value}`)];
      }),
      ...ticks(up).flatMap((value) => {
        const { y } = this.#toPixels({ x: 0, y: value });
        const number = shape('text', { x: LEFT - 7, y: y + 3.5, class: 'beside' }, `${value}`);
        return [shape('path', { d: `M${LEFT} ${y}H${RIGHT}` }), number];
      }),
      shape('path', { d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}`, class: 'axes' }),
      shape('text', { x: (LEFT + RIGHT) / 2, y: HEIGHT - 6, class: 'label' }, across[0]),
      shape('text', { transform: `translate(12 ${(TOP + BOTTOM) / 2}) rotate(-90)`, class: 'label' }, up[0]),
    ];
  }

  #toPixels(point: Point): Point {
    const { x, y } = this.axes;
    return { x: rescale(x[1], x[2], LEFT, RIGHT, point.x), y: rescale(y[1], y[2], BOTTOM, TOP, point.y) };
  }
}
