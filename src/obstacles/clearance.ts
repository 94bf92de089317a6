import type { Vector3 } from 'three';
import type { PathGeometry } from '../path/PathGeometry.js';
import { Bezier } from './Bezier.js';
import type { Surfaces } from './Surfaces.js';

/** The place where a path comes nearest to the obstacles. */
export interface Clearance {
  /** How far it is from them: 0 where it passes through one, and `Infinity` if there are none. */
  gap: number;
  /** How far along the path it is. */
  distance: number;
  /** The point of the path. */
  point: Vector3;
}

/** A part of a path that is too near the obstacles, between two distances along it. */
export interface TightStretch {
  /** Where it starts, in scene units along the path. */
  from: number;
  /** Where it ends. */
  to: number;
}

/** A gap may fall short by this share, so that one that is just the clearance passes in spite of rounding. */
export const SLACK = 1e-9;
/** The least gap is found to this share of itself. */
const PRECISION = 1e-7;
/** After this many halvings, a piece of a leg is a point. */
const DEEPEST = 40;
/** The ends of a stretch are found to this share of the clearance. */
const STRETCH_PRECISION = 0.01;

/** Halves every piece that might come nearer than the best point so far, until none might. */
export function findTightest(surfaces: Surfaces, geometry: PathGeometry): Clearance {
  let pieces = Bezier.legsOf(geometry);
  let tightest: Clearance = { gap: Infinity, distance: 0, point: pieces[0].points[0] };
  const visit = (point: Vector3, distance: number): void => {
    const gap = surfaces.gapAt(point);
    if (gap < tightest.gap) tightest = { gap, distance, point };
  };
  for (const [index, { position }] of geometry.waypoints.entries()) visit(position.clone(), geometry.distanceOf(index));
  const touching = 1e-10 * geometry.spline.length;
  for (let depth = 0; depth < DEEPEST && tightest.gap > touching; depth++) {
    const toBeat = tightest.gap * (1 - PRECISION) - touching;
    pieces = pieces.filter((piece) => piece.size > 0 && !surfaces.isClear(piece.points, toBeat));
    for (const piece of pieces) visit(piece.pointAt(piece.middle), piece.distanceAt(piece.middle));
    pieces = pieces.flatMap((piece) => piece.halves());
  }
  if (tightest.gap <= touching) tightest.gap = 0;
  return tightest;
}

/** A parameter at which a curve is nearer than `clearance`, if there is one. */
export function findBreach(surfaces: Surfaces, curve: Bezier, clearance: number): number | undefined {
  const least = clearance * (1 - SLACK);
  let pieces = [curve];
  for (let depth = 0; depth < DEEPEST && pieces.length > 0; depth++) {
    // Asking less of the hulls than of the points ends the search on a curve that runs along at just the clearance.
    pieces = pieces.filter((piece) => !surfaces.isClear(piece.points, least * (1 - SLACK)));
    const breach = pieces.find((piece) => surfaces.gapAt(piece.pointAt(piece.middle)) < least);
    if (breach) return breach.middle;
    pieces = pieces.flatMap((piece) => piece.halves());
  }
  return pieces[0]?.middle;
}

/** The stretches that are nearer than `clearance`, in order. */
export function findTightStretches(surfaces: Surfaces, geometry: PathGeometry, clearance: number): TightStretch[] {
  const stretches: TightStretch[] = [];
  const least = clearance * (1 - SLACK);
  const visit = (piece: Bezier): void => {
    if (surfaces.isClear(piece.points, least)) return;
    const nearest = piece.points[0].clone();
    surfaces.gapAt(piece.pointAt(piece.middle), nearest);
    if (!piece.points.every((point) => point.distanceTo(nearest) < least)) {
      if (piece.size > STRETCH_PRECISION * clearance) {
        piece.halves().forEach(visit);
        return;
      }
      if (findBreach(surfaces, piece, clearance) === undefined) return;
    }
    const [from, to] = [piece.distanceAt(piece.from), piece.distanceAt(piece.to)];
    const last = stretches[stretches.length - 1];
    if (last && from - last.to <= STRETCH_PRECISION * clearance) last.to = to;
    else stretches.push({ from, to });
  };
  Bezier.legsOf(geometry).forEach(visit);
  return stretches;
}
