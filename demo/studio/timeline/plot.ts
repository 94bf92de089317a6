import { MathUtils } from 'three';
import type { PathFollower } from 'three-path-follower';
import { find } from '../../shared/dom.js';
import { follow, type ShotContent } from '../ShotDocument.js';
import { measureMotion } from './motion.js';

/** In CSS pixels. */
const PIXELS_A_SAMPLE = 2;
const LABEL_HEIGHT = 16;
const LEAST_MARK_GAP = 7;
const LEAST_LABEL_GAP = 22;

const colorOf = (name: string): string => getComputedStyle(document.body).getPropertyValue(name);
const short = (value: number): number => Number(value.toPrecision(3));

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
    pen.lineTo(((i + 0.5) / values.length) * width, MathUtils.lerp(height - 3, LABEL_HEIGHT + 2, value / top));
  }
  pen.strokeStyle = colorOf(color);
  pen.lineWidth = dash.length ? 1.25 : 2;
  pen.setLineDash(dash);
  pen.stroke();
}

/** A line at each waypoint's arrival, with its number and name. Those that would crowd the last one are left out. */
function drawMarks(pen: CanvasRenderingContext2D, follower: PathFollower): void {
  const { clientWidth: width, clientHeight: height } = pen.canvas;
  const { waypoints } = follower.path;
  const places = waypoints.map((_, index) => (follower.getWaypointTime(index) / follower.duration) * width);
  const [line, text] = [colorOf('--widget'), colorOf('--muted')];
  pen.font = '11px system-ui, sans-serif';
  let markFrom = 0;
  let labelFrom = 0;
  for (const [index, x] of places.entries()) {
    if (x < markFrom) continue;
    markFrom = x + LEAST_MARK_GAP;
    const labelled = x >= labelFrom;
    pen.fillStyle = line;
    pen.fillRect(Math.round(x), labelled ? 0 : height - 6, 1, height);
    if (!labelled) continue;
    const named = `${index + 1} ${waypoints[index].name ?? ''}`;
    const label = pen.measureText(named).width + 8 < (places[index + 1] ?? width) - x ? named : `${index + 1}`;
    pen.fillStyle = text;
    if (x + pen.measureText(label).width + 4 < width) pen.fillText(label, x + 4, 12);
    labelFrom = x + LEAST_LABEL_GAP * label.split(' ')[0].length;
  }
}

/** Plots a shot's speed and turn rate over one pass, with the turn rate that the other rotation mode would give. */
export function plotShot(canvas: HTMLCanvasElement, { path, options }: ShotContent): void {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);

  // Without its shake, which would drown the shot's own motion.
  const follower = follow({ path, options: { ...options, shake: null } });
  const { rotation, duration } = follower;
  find('.legend').style.visibility = duration > 0 ? '' : 'hidden';
  if (!(duration > 0)) return;
  const count = Math.ceil((canvas.clientWidth + 1) / PIXELS_A_SAMPLE);
  const { speeds, turnRates } = measureMotion(follower, count);
  drawMarks(pen, follower);
  follower.rotation = rotation === 'slerp' ? 'smooth' : 'slerp';
  const otherRates = measureMotion(follower, count).turnRates;

  const topTurn = topOf([...turnRates, ...otherRates]);
  drawCurve(pen, otherRates, topTurn, '--muted', [2, 3]);
  drawCurve(pen, speeds, 1.2 * topOf(speeds), '--accent');
  drawCurve(pen, turnRates, topTurn, '--cool');
  const peak = (rates: number[]): string => `peak ${Math.round(MathUtils.radToDeg(Math.max(...rates)))}°/s`;
  find('#speed-legend').textContent = `speed, peak ${short(Math.max(...speeds))}`;
  find('#turn-legend').textContent = `${rotation} turn, ${peak(turnRates)}`;
  find('#other-legend').textContent = `${follower.rotation} turn, ${peak(otherRates)}`;
}
