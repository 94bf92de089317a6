import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { Frame, frameOf } from '../math/Frame.js';
import { angleBetween } from '../math/Quat.js';
import { WorkingPose } from '../scene/Pose.js';
import { slopeAt } from '../spline/Spline.js';
import {
  AT_END,
  AT_START,
  BEND,
  FROM,
  INVERSE_LENGTH,
  poseAt,
  QX,
  SPAN_SIZE,
  type SpanStore,
  SWING,
  stretchAt,
  TERMS,
  TO,
  writeTerm,
  X,
} from './SpanStore.js';

/** A span is halved at most this often. If it still does not fit, the frames jump there. */
const HALVINGS = 16;
/** The shares of a span at which its cubics are fitted, and at which they are then checked. */
const NODES = [0, 1 / 4, 3 / 4, 1];
const CHECKS = [1 / 2, 1 / 8, 7 / 8, 3 / 8, 5 / 8, 1 / 24, 23 / 24];
/** How far from steady a lane's length for each unit of path may be along a span, as a share of it. */
const SAG = 0.005;
/** The share of a span over which a rate of change is measured. */
const STEP = 1e-4;

const span = /* @__PURE__ */ new Float64Array(SPAN_SIZE);
const midway = /* @__PURE__ */ new Float64Array(2);
const fitted = /* @__PURE__ */ new WorkingPose();
const frame = /* @__PURE__ */ new Frame();
const tangent = /* @__PURE__ */ new Vector3();
const change = /* @__PURE__ */ new Vector3();

/** A leg to be cut into spans. */
interface SpanSource {
  readonly length: number;
  /** How far a position may be off, and a rotation in radians. */
  readonly tolerance: number;
  readonly angleTolerance: number;
  /** The greatest offset of a lane. */
  readonly width: number;
  /** The pose at a distance from the leg's start, which the next call may overwrite. */
  exactAt(distance: number): WorkingPose;
}

/** Adds a leg's spans to a store, in order. Each is halved until it fits. */
export function fitSpans(
  source: SpanSource,
  store: SpanStore,
  from = 0,
  to = source.length,
  halvings = HALVINGS,
): void {
  fitCubics(source, from, to);
  if (halvings > 0 && !(fits(source) && measureEnds(source.width))) {
    fitSpans(source, store, from, (from + to) / 2, halvings - 1);
    fitSpans(source, store, (from + to) / 2, to, halvings - 1);
    return;
  }
  // No lane is measured across a jump.
  if (halvings === 0) span.fill(0, AT_START, X);
  store.add(span);
}

function fitCubics(source: SpanSource, from: number, to: number): void {
  span[FROM] = from;
  span[TO] = to;
  span[INVERSE_LENGTH] = 1 / (to - from);
  for (let node = 0; node < NODES.length; node++) {
    writeTerm(source.exactAt(lerp(from, to, NODES[node])), span, 0, node);
    // A quaternion and its opposite are one rotation. This takes the one that is nearer the last.
    let dot = 0;
    for (let at = QX + node; node > 0 && at < SPAN_SIZE; at += TERMS) dot += span[at] * span[at - 1];
    for (let at = QX + node; dot < 0 && at < SPAN_SIZE; at += TERMS) span[at] *= -1;
  }
  // Lagrange's formula turns the values at the nodes into terms.
  for (let at = X; at < SPAN_SIZE; at += TERMS) {
    const early = span[at + 1] - span[at];
    const late = span[at + 2] - span[at];
    const end = span[at + 3] - span[at];
    span[at + 1] = (24 * early - 8 * late + 3 * end) / 3;
    span[at + 2] = (-56 * early + 40 * late - 16 * end) / 3;
    span[at + 3] = (32 * early - 32 * late + 16 * end) / 3;
  }
}

function fits(source: SpanSource): boolean {
  for (const share of CHECKS) {
    const exact = source.exactAt(lerp(span[FROM], span[TO], share));
    const { position, quaternion } = poseAt(span, 0, share, fitted);
    if (position.distanceTo(exact.position) > source.tolerance) return false;
    if (angleBetween(quaternion, exact.quaternion) > source.angleTolerance) return false;
  }
  return true;
}

/** Fills in the span's numbers for lanes, and returns whether the outermost lanes change steadily between its ends. */
function measureEnds(width: number): boolean {
  measureLanes(0, span, AT_START);
  measureLanes(1, span, AT_END);
  for (let third = 1; width > 0 && third < 3; third++) {
    measureLanes(third / 3, midway, 0);
    for (let offset = -width; offset <= width; offset += 2 * width) {
      const steady = lerp(stretchAt(span, AT_START, offset), stretchAt(span, AT_END, offset), third / 3);
      if (Math.abs(stretchAt(midway, 0, offset) - steady) > SAG * Math.max(steady, 0.05)) return false;
    }
  }
  return true;
}

/** Writes `BEND` and `SWING` at a share of the span. */
function measureLanes(share: number, target: Float64Array, at: number): void {
  change.copy(leftAt(share + STEP)).sub(leftAt(share - STEP));
  change.multiplyScalar(span[INVERSE_LENGTH] / (2 * STEP));
  for (let axis = 0; axis < 3; axis++) tangent.setComponent(axis, slopeAt(span, X + axis * TERMS, share));
  target[at + BEND] = 2 * change.dot(tangent.normalize());
  target[at + SWING] = change.lengthSq();
}

function leftAt(share: number): Vector3 {
  return frameOf(poseAt(span, 0, share, fitted).quaternion, frame).left;
}
