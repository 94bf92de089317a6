import { lerp, rescale } from 'three-path-follower/core';

/** The colours of a figure's functions, in order. */
export const INKS = ['#ffb454', '#6fd3f7', '#ff8fb1', '#9be08f', '#b9a4ff', '#e9ecf5'];
/** The ink of what the functions are given, as against what they give back. */
export const INPUT = -1;

export type Point = { x: number; y: number };
type Range = [min: number, max: number];

/** In CSS pixels. */
const MARGIN = 12;
const SAMPLES = 300;

/** `count` equal steps from 0 to 1, with both ends. */
export function steps(count: number): number[] {
  return Array.from({ length: count + 1 }, (_, i) => i / count);
}

/** Draws on a canvas in a figure's own coordinates, with y up. Making one clears the canvas. */
export class Plot {
  readonly #context: CanvasRenderingContext2D;
  readonly #width: number;
  readonly #height: number;
  #x: Range = [0, 1];
  #y: Range = [0, 1];

  constructor(canvas: HTMLCanvasElement) {
    this.#width = canvas.clientWidth;
    this.#height = canvas.clientHeight;
    canvas.width = this.#width * devicePixelRatio;
    canvas.height = this.#height * devicePixelRatio;
    this.#context = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    this.#context.lineJoin = 'round';
  }

  /** Sets the ranges in view, and rules a line at each whole number. */
  axes(x: Range, y: Range): void {
    this.#x = x;
    this.#y = y;
    for (let at = Math.ceil(x[0]); at <= x[1]; at++)
      this.#stroke(
        y.map((end) => ({ x: at, y: end })),
        '#ffffff1c',
        1,
      );
    for (let at = Math.ceil(y[0]); at <= y[1]; at++)
      this.#stroke(
        x.map((end) => ({ x: end, y: at })),
        '#ffffff1c',
        1,
      );
  }

  /** Axes with one scale both ways, which reach `radius` above and below the height `middle`. */
  plane(radius: number, middle = 0): void {
    const across = (radius * (this.#width - 2 * MARGIN)) / (this.#height - 2 * MARGIN);
    this.axes([-across, across], [middle - radius, middle + radius]);
  }

  /** Plots y against x, right across the view. */
  graph(ink: number, yAt: (x: number) => number): void {
    this.curve(ink, (t) => {
      const x = lerp(...this.#x, t);
      return { x, y: yAt(x) };
    });
  }

  /** Traces a point as t goes from 0 to 1. */
  curve(ink: number, pointAt: (t: number) => Point): void {
    this.line(ink, steps(SAMPLES).map(pointAt));
  }

  line(ink: number, points: Point[]): void {
    if (ink === INPUT) this.#stroke(points, '#69718a', 1);
    else this.#stroke(points, INKS[ink], 2);
  }

  dots(ink: number, points: Point[]): void {
    const context = this.#context;
    context.fillStyle = ink === INPUT ? '#fff' : INKS[ink];
    for (const point of points) {
      context.beginPath();
      context.arc(...this.#toPixels(point), 3.5, 0, 2 * Math.PI);
      context.fill();
    }
  }

  /** Fills the canvas with tiles, from blue where the value is 0 to amber where it is 1. u runs right and v up. */
  shade(valueAt: (u: number, v: number) => number): void {
    const [columns, rows] = [24, 14];
    const [width, height] = [this.#width / columns, this.#height / rows];
    for (const u of steps(columns - 1)) {
      for (const v of steps(rows - 1)) {
        const value = valueAt(u, v);
        this.#context.fillStyle = `rgb(${lerp(24, 255, value)} ${lerp(52, 180, value)} ${lerp(140, 84, value)})`;
        this.#context.fillRect(u * (this.#width - width), (1 - v) * (this.#height - height), width - 1, height - 1);
      }
    }
  }

  #stroke(points: Point[], color: string, width: number): void {
    const context = Object.assign(this.#context, { strokeStyle: color, lineWidth: width });
    context.beginPath();
    for (const point of points) context.lineTo(...this.#toPixels(point));
    context.stroke();
  }

  #toPixels({ x, y }: Point): [number, number] {
    return [
      rescale(...this.#x, MARGIN, this.#width - MARGIN, x),
      rescale(...this.#y, this.#height - MARGIN, MARGIN, y),
    ];
  }
}
