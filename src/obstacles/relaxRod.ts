import { CatmullRomCurve3, Vector3 } from 'three';
import { polylineLength } from '../math/polyline.js';
import type { Surfaces } from './Surfaces.js';

const ROUNDS = 16;
const SWEEPS = 24;

const arriving = /* @__PURE__ */ new Vector3();
const leaving = /* @__PURE__ */ new Vector3();
const move = /* @__PURE__ */ new Vector3();

/** What a rod, a springy row of beads, has to keep to. */
export interface RodLimits {
  readonly surfaces: Surfaces;
  readonly up: Vector3;
  /** The gap that it keeps, and the radius that its bends open to if there is room. */
  readonly gap: number;
  readonly radius: number;
  /** How far apart its beads are. */
  readonly spacing: number;
}

interface Bead {
  readonly point: Vector3;
  /** 0 if it is pinned, and 1 if not. */
  readonly mobility: number;
  /** Where it was last measured, the nearest point of any surface from there, and how far that is. */
  readonly home: Vector3;
  readonly contact: Vector3;
  readonly gap: number;
}

/**
 * Lets some lines spring open sideways where they bend too tightly, so a hairpin becomes a loop. Each starts where the one
 * before it ends, and those points are pinned.
 */
export function relaxRod(slack: Vector3[][], limits: RodLimits): Vector3[][] {
  let lines = slack;
  for (let round = 0; round < ROUNDS; round++) {
    lines = lines.map((line) => respace(line, limits.spacing));
    const beads = lines.flatMap((line, index) =>
      line.map((point, i) => beadAt(point, i > 0 && i < line.length - 1 ? 1 : 0, limits)).slice(index > 0 ? 1 : 0),
    );
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (let i = 1; i < beads.length - 1; i++) unbend(beads[i - 1], beads[i], beads[i + 1], limits);
      for (const bead of beads) pushOut(bead, limits);
      beads.reverse();
    }
  }
  return lines;
}

function beadAt(point: Vector3, mobility: number, { surfaces }: RodLimits): Bead {
  const contact = new Vector3();
  return { point, mobility, home: point.clone(), contact, gap: surfaces.gapAt(point, contact) };
}

/** Takes away the turn at `middle` that is over the limit, by the least move of the three beads. */
function unbend(before: Bead, middle: Bead, after: Bead, { up, radius, spacing }: RodLimits): void {
  const behind = arriving.subVectors(middle.point, before.point).cross(up).length();
  const ahead = leaving.subVectors(after.point, middle.point).cross(up).length();
  // A climb that is nearly sheer has no heading.
  if (Math.min(behind, ahead) < spacing / 5) return;
  const turn = Math.atan2(move.crossVectors(arriving, leaving).dot(up), arriving.dot(leaving));
  const excess = Math.min(Math.abs(turn) - (behind + ahead) / (2 * radius), 0.5);
  arriving.divideScalar(behind * behind);
  leaving.divideScalar(ahead * ahead);
  move.addVectors(arriving, leaving);
  const give = before.mobility / behind ** 2 + after.mobility / ahead ** 2 + middle.mobility * move.lengthSq();
  if (excess <= 0 || give === 0) return;
  const push = (Math.sign(turn) * excess) / give;
  before.point.addScaledVector(arriving, push * before.mobility);
  after.point.addScaledVector(leaving, push * after.mobility);
  middle.point.addScaledVector(move, -push * middle.mobility);
}

/** Moves a bead sideways until it has the gap from its nearest surface. */
function pushOut({ point, mobility, home, contact, gap: known }: Bead, { up, gap }: RodLimits): void {
  // Only the space within its gap is known to be empty.
  const strayed = point.distanceTo(home) / (0.8 * known);
  if (strayed > 1) point.lerp(home, 1 - 1 / strayed);
  const lack = gap * gap - move.subVectors(point, contact).lengthSq();
  if (lack <= 0 || mobility === 0) return;
  const out = move.addScaledVector(up, -move.dot(up)).length();
  if (out > gap / 3) point.addScaledVector(move, Math.sqrt(out * out + lack) / out - 1);
}

/** Spaces beads evenly along a curve through them. On the chords between them, a loop would shrink in each round. */
function respace(line: Vector3[], spacing: number): Vector3[] {
  const count = Math.max(1, Math.round(polylineLength(line) / spacing));
  const curve = new CatmullRomCurve3(line);
  curve.arcLengthDivisions = 2 * line.length;
  return curve.getSpacedPoints(count);
}
