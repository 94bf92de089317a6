import { MathUtils } from 'three';
import { find } from '../../shared/dom.js';
import { tidy } from '../values.js';
import { chooseShown } from './handles.js';
import { measureMotion } from './motion.js';
import type { Schedule } from './Schedule.js';

/** In CSS pixels. */
const PIXELS_A_SAMPLE = 2;
const MARGIN = 4;

const colorOf = (name: string): string => getComputedStyle(document.body).getPropertyValue(name);
/** The value at the top of the plot. A lone spike may run off it, so as not to flatten the rest. */
function topOf(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => b - a);
  return Math.max(Math.min(sorted[0], 3 * sorted[Math.floor(sorted.length / 50)]), 1e-6);
}

function drawCurve(
  pen: CanvasRenderingContext2D,
  values: readonly number[],
  top: number,
  color: string,
  dash: number[] = [],
): void {
  const { clientWidth: width, clientHeight: height } = pen.canvas;
  pen.beginPath();
  for (const [i, value] of values.entries()) {
    pen.lineTo(((i + 0.5) / values.length) * width, MathUtils.lerp(height - MARGIN, MARGIN, value / top));
  }
  pen.strokeStyle = colorOf(color);
  pen.lineWidth = dash.length ? 1.25 : 2;
  pen.setLineDash(dash);
  pen.stroke();
}

/** A line under each waypoint's handle. */
function drawMarks(pen: CanvasRenderingContext2D, schedule: Schedule): void {
  const { clientWidth: width, clientHeight: height } = pen.canvas;
  pen.fillStyle = colorOf('--widget');
  for (const index of chooseShown(schedule, width, null)) {
    pen.fillRect(Math.round((schedule.arrivalAt(index) / schedule.duration) * width), 0, 1, height);
  }
}

/** Plots a shot's speed and turn rate over one pass, with the turn rate that the other rotation mode would give. */
export function plotShot(canvas: HTMLCanvasElement, schedule: Schedule): void {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);

  const { follower } = schedule;
  const { rotation, duration } = follower;
  find('.legend').style.visibility = duration > 0 ? '' : 'hidden';
  if (!(duration > 0)) return;
  const count = Math.ceil((canvas.clientWidth + 1) / PIXELS_A_SAMPLE);
  const { speeds, turnRates } = measureMotion(follower, count);
  drawMarks(pen, schedule);
  follower.rotation = rotation === 'slerp' ? 'smooth' : 'slerp';
  const otherRates = measureMotion(follower, count).turnRates;

  const topTurn = topOf([...turnRates, ...otherRates]);
  drawCurve(pen, otherRates, topTurn, '--muted', [2, 3]);
  drawCurve(pen, speeds, 1.2 * topOf(speeds), '--accent');
  drawCurve(pen, turnRates, topTurn, '--cool');
  const peak = (rates: number[]): string => `peak ${Math.round(MathUtils.radToDeg(Math.max(...rates)))}°/s`;
  find('#speed-legend').textContent = `speed, peak ${tidy(Math.max(...speeds), 3)}`;
  find('#turn-legend').textContent = `${rotation} turn, ${peak(turnRates)}`;
  find('#other-legend').textContent = `${follower.rotation} turn, ${peak(otherRates)}`;
}
