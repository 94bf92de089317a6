import { Matrix4, type OrthographicCamera, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import type { Frame } from '../math/Frame.js';
import { solveRising } from '../math/solve.js';
import { type Lens, type Margins, Viewport } from '../scene/Viewport.js';
import type { Slice } from './Outline.js';

/** The nearest vertex is this many times as far off as the near plane, at least. */
const NEAR_MARGIN = 1.1;

/** Where a camera goes to show some slices, in their own coordinates: x to its right, y up, and z ahead. */
export interface Fit {
  readonly position: Vector3;
  /** The z half way through them. */
  readonly middle: number;
  /** The zoom that an orthographic camera needs. */
  readonly zoom: number | undefined;
}

/**
 * Fits slices into a viewport, as large as they go and centred. An orthographic camera stays at a z of 0 if it can. Throws a
 * `RangeError` if they reach beyond `far`.
 */
export function fitSlices(
  slices: readonly Slice[],
  lens: Lens,
  viewport: Viewport,
  margins: Margins,
  far: number,
): Fit {
  const [nearest, furthest] = [slices[0][4], slices[slices.length - 1][5]];
  // An orthographic camera may see behind itself, but it needs a point ahead to look at.
  const closest = nearest - (lens.near > 0 ? NEAR_MARGIN * lens.near : (furthest - nearest) / 2);
  const { left, right, bottom, top } = new Viewport().inset(viewport, margins);
  const axes = [
    { at: 0, middle: (left + right) / 2, half: Math.abs(right - left) / 2 },
    { at: 2, middle: (bottom + top) / 2, half: Math.abs(top - bottom) / 2 },
  ];
  /** The furthest that they reach to one side of a plane that leans by `slope` along z. */
  const reach = (at: number, side: number, slope: number): number =>
    slices.reduce(
      (most, slice) => Math.max(most, side * (slice[side > 0 ? at + 1 : at] - slope * slice[side * slope > 0 ? 4 : 5])),
      -Infinity,
    );

  let zoom: number | undefined;
  let across: number[];
  let z: number;
  if (viewport.isFlat) {
    const scale = Math.min(...axes.map(({ at, half }) => (2 * half) / (reach(at, 1, 0) + reach(at, -1, 0))));
    const factor = scale < Infinity ? scale : 1;
    const { left, right, bottom, top } = lens as OrthographicCamera;
    // A zoom leaves the middle of the camera's own frustum where it is.
    const fixed = [(left + right) / 2, (bottom + top) / 2];
    across = axes.map(
      ({ at, middle }, i) => (reach(at, 1, 0) - reach(at, -1, 0)) / 2 - lerp(fixed[i], middle, 1 / factor),
    );
    zoom = lens.zoom * factor;
    z = Math.min(Math.max(0, lerp(furthest, closest, 0.01) - 0.99 * far), closest);
  } else {
    /** Where two planes meet that touch them on either side, and lean apart by `half` each. */
    const apexOf = ({ at, middle }: (typeof axes)[0], half: number): number =>
      -(reach(at, 1, middle + half) + reach(at, -1, middle - half)) / (2 * half);
    z = Math.min(closest, ...axes.map((axis) => apexOf(axis, axis.half)));
    across = axes.map((axis) => {
      // The axis that has room to spare is centred in a narrower view, whose apex is just as far back.
      const half = 1 / solveRising((inverse) => -apexOf(axis, 1 / inverse), -z, 1 / axis.half, 1e6 / axis.half);
      return reach(axis.at, 1, axis.middle + half) + (axis.middle + half) * z;
    });
  }
  if (furthest - z > far) {
    const needed = +(furthest - z).toPrecision(4);
    throw new RangeError(`the camera's far is ${far}, but must be over ${needed} to show all of the subject`);
  }
  return { position: new Vector3(across[0], across[1], z), middle: (nearest + furthest) / 2, zoom };
}

/** The matrix that takes the world into a frame's view from `origin`: x to its right, y up, and z ahead. */
export function intoView({ left, up, forward }: Pick<Frame, 'left' | 'up' | 'forward'>, origin: Vector3): Matrix4 {
  return new Matrix4().makeBasis(left.clone().negate(), up, forward).setPosition(origin).invert();
}
