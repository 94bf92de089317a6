import { fillGaps, usualStep } from './fillGaps.js';
import { fitSpline } from './fitSpline.js';
import { mendOutliers, spreadStaleFixes } from './glitches.js';
import type { LeastSquaresSpline } from './LeastSquaresSpline.js';
import { estimateNoise, FEWEST_FOR_NOISE, growthOf, NO_NOISE, type Noise } from './noise.js';
import type { Recording } from './Recording.js';
import type { Series } from './Series.js';
import { gatherCrawls, gatherStandstills } from './standstills.js';
import { turnsAsDrawn } from './turns.js';

/** Clean input is followed to within this share of its size, or this share of its mean step if that is less. */
const SIZE_SHARE = 1e-4;
const STEP_SHARE = 0.02;
/** Scatter of over this share of a step could as well be the bends of a sparse route. */
const COARSE = 0.1;
/** A receiver's drift is this many times as rough between samples that are four apart. White noise is no rougher. */
const DRIFT = 2;
/** Noise is never as smooth as this share between samples that are four apart. A short wave can be. */
const WAVE = 0.4;
/** With no clock, scatter may be taken for drift only if it is under this share of the route's size. */
const SMALL = 0.015;
/** Corners that stray by under this share of the route's size are the stairs of pixels or tiles, and no street plan. */
const PIXEL = 0.002;
/** With no clock, scatter over this share of the route's size is its shape. Under this many samples, less is enough. */
const ALL_OVER = 0.08;
const ENOUGH_SAMPLES = 160;
/** The weight that holds the ends and the marked samples in place, however loose the tolerance. */
const PINNED = 1e6;

/** Where a recording goes. */
export interface Route {
  /** The recording, with its glitches mended and its gaps filled. */
  readonly recording: Recording;
  /** Undefined if it never moves. */
  readonly spline: LeastSquaresSpline | undefined;
  /** The spline's parameter at each sample, which is about its distance along. It is level through a standstill. */
  readonly parameters: Float64Array;
  /** The samples that its shape needs as waypoints. */
  readonly knots: readonly number[];
  /** The tolerance that was given, or else the noise. */
  readonly tolerance: number;
}

/** Fits a recording's positions. It mends `raw.points` in place. */
export function fitRoute(raw: Recording, closed: boolean, given: number | undefined): Route {
  const { noise, finest, isPaced, scatter } = cleanUp(raw, given);
  const recording = fillGaps(raw, closed, Math.max(noise.level, finest));
  const { points, marked } = recording;
  const tolerance = given ?? Math.max(noise.level, finest);

  const seedsOf = (parameters: Float64Array): number[] =>
    [...marked, ...standstillEdges(parameters)].sort((a, b) => a - b);

  // Noise lengthens every step. A first fit, in time if the pace is even, says how far along each sample really is.
  const smooth = (): { fitted: Series; steps: Float64Array } => {
    if (closed) closeSeam(points);
    const steps = isPaced ? whileMoving(recording, meanStep(raw.points)) : points.distancesAlong();
    if (noise.level <= finest || steps[points.count - 1] === 0) return { fitted: points, steps };
    return {
      fitted: fitSpline({ series: points, parameters: steps, closed }, seedsOf(steps), finest, noise).spline.fitted,
      steps,
    };
  };
  let { fitted, steps } = smooth();
  const crawled =
    isPaced && fitted !== points ? gatherCrawls(points, fitted, steps, noise.level * Math.sqrt(noise.span)) : 0;
  if (crawled > finest ** 2) ({ fitted } = smooth());
  const parameters = fitted.distancesAlong();
  if (parameters[points.count - 1] === 0) return { recording, spline: undefined, parameters, knots: [], tolerance };

  const weights = new Float64Array(points.count).fill(1);
  for (const pin of [0, ...marked, points.count - 1]) {
    points.values.set(fitted.at(pin), 3 * pin);
    weights[pin] = PINNED;
  }
  const samples = { series: points, parameters, closed, weights };
  // The scatter round standstills has used up some of a given tolerance.
  const left = Math.sqrt(Math.max(tolerance ** 2 - (scatter + crawled) / points.count, tolerance ** 2 / 4));
  const fit = given
    ? fitSpline(samples, seedsOf(parameters), left)
    : fitSpline(samples, seedsOf(parameters), finest, noise);
  return { recording, parameters, tolerance, ...fit };
}

/**
 * Mends glitches, and moves each standstill's samples to one point. `scatter` is the sum of those moves' squares, and
 * `finest` the smallest detail worth following. That and the noise count only up to a tolerance that is `given`.
 */
function cleanUp(
  recording: Recording,
  given: number | undefined,
): { noise: Noise; finest: number; isPaced: boolean; scatter: number } {
  const { points, clock, marked } = recording;
  const isRecorded = points.count >= FEWEST_FOR_NOISE;
  const { noise, isPaced } = noiseOf(recording);
  const span = noise.span * (isRecorded && clock ? spreadStaleFixes(points, clock, noise.level) : 1);
  const detail = finestFor(recording);
  // Only its speed shows a point to be stray. Without a clock, that takes the even pace and the scatter of a logger.
  if (isRecorded && (clock || (isPaced && noise.level > COARSE * usualStep(points)))) {
    // In clean input, a detour no longer than its other steps is meant.
    const scatter = noise.level > detail ? noise.level : usualStep(points) / 2;
    mendOutliers(points, paceOf(recording), scatter, marked);
  }
  const [level, finest] = [noise.level, detail].map((size) => Math.min(size, given ?? Infinity));
  const reach = Math.max(5 * level, given ?? meanStep(points) / 2);
  const scatter =
    isRecorded && (clock || isPaced) ? gatherStandstills(points, paceOf(recording), Math.max(level, finest), reach) : 0;
  return { noise: { level, span }, finest, isPaced, scatter };
}

/** The first and last sample of each run with one parameter. */
export function standstillEdges(parameters: Float64Array): number[] {
  const edges: number[] = [];
  for (let index = 0; index < parameters.length; index++)
    if ((parameters[index - 1] === parameters[index]) !== (parameters[index + 1] === parameters[index]))
      edges.push(index);
  return edges;
}

const meanStep = (points: Series): number => points.distancesAlong()[points.count - 1] / points.count;

function finestFor({ points, origin }: Recording): number {
  return Math.max(Math.min(SIZE_SHARE * points.size(), STEP_SHARE * meanStep(points)), 1e-12 * origin.length());
}

/** The clock, or for want of one the samples' numbers. */
function paceOf({ clock, points }: Recording): Float64Array {
  return clock ?? new Float64Array(points.count).map((_, index) => index);
}

/** The noise, and whether the motion `isPaced`: smooth in time, rather than only along its length. */
function noiseOf(recording: Recording): { noise: Noise; isPaced: boolean } {
  const { points, clock } = recording;
  const [pace, along] = [paceOf(recording), points.distancesAlong()];
  // Measured along the length, the noise in the direction of travel is hidden. That explains no more than this factor.
  const [inTime, inLength] = [pace, along].map((parameters) => estimateNoise(points, parameters, 1).level);
  const isPaced = inTime < 2.5 * inLength;
  const noise = estimateNoise(points, isPaced ? pace : along);
  const share = noise.level / points.size();
  // With no clock to say that it stood still, points that are scattered all over their box are a drawing. So is lesser
  // scatter in a few points, which cannot tell it from the hairpins of a road.
  let isDrawn = !clock && share > ALL_OVER * Math.min(points.count / ENOUGH_SAMPLES, 1);
  if (!isDrawn && inLength > COARSE * usualStep(points)) {
    // Coarse scatter has to behave as noise does. Drift is much like a drawing, so it needs a clock, or to be small.
    const limit = (clock || share < SMALL ? DRIFT : 1.1) * (1 + 2 / Math.sqrt(points.count));
    const growth = growthOf(points, isPaced ? pace : along);
    isDrawn = growth > limit || growth < WAVE || (!clock && share > PIXEL && turnsAsDrawn(points));
  }
  return isDrawn ? { noise: NO_NOISE, isPaced: false } : { noise, isPaced };
}

/** A clock that stops through each standstill. With no clock, the steps that fill a gap count by their length. */
function whileMoving({ points, clock, sources }: Recording, usual: number): Float64Array {
  const moving = new Float64Array(points.count);

  for (let index = 1; index < points.count; index++) {
    const length = points.distance(index - 1, index);
    const step = clock ? clock[index] - clock[index - 1] : sources[index] && sources[index - 1] ? 1 : length / usual;
    moving[index] = moving[index - 1] + (length > 0 ? step : 0);
  }
  return moving;
}

/** Makes a lap end where it starts again, together with any standstill at its end. */
function closeSeam(points: Series): void {
  const last = points.count - 1;
  let first = last;
  while (first > 1 && points.distance(first - 1, last) === 0) first--;
  for (let index = first; index <= last; index++) points.setBetween(index, 0, 0, 0);
}
