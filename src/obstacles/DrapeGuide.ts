import type { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { Bezier } from './Bezier.js';
import type { Guide, Span } from './Draft.js';
import { distanceToLine } from './distances.js';
import type { Ground } from './Ground.js';
import type { Layer } from './Surfaces.js';

/** How far a chord may be from the curve that it stands for, as a share of the tolerance. */
export const FLATNESS = 0.05;
/** A span is compared with its guide at this many places. */
const PROBES = 8;

/** Guides a draft along the given path, moved up or down. A share of a leg is that leg's spline parameter. */
export abstract class DrapeGuide implements Guide {
  readonly shortensHandles = true;
  readonly given: PathGeometry;
  protected readonly ground: Ground;
  protected readonly legs: readonly Bezier[];
  protected readonly height: number;
  protected readonly tolerance: number;

  constructor(ground: Ground, given: PathGeometry, height: number, tolerance: number) {
    this.ground = ground;
    this.given = given;
    this.legs = Bezier.legsOf(given);
    this.height = height;
    this.tolerance = tolerance;
  }

  /** Where a given waypoint goes: its own `position`, if it stays. */
  abstract place(index: number): Vector3;
  abstract pointAt(leg: number, share: number): Vector3;
  abstract findFault(span: Span): number | undefined;

  givenAt(leg: number, share: number): Vector3 {
    return this.legs[leg].pointAt(share);
  }

  /** What the path keeps its height above, at a point of a leg. */
  groundAt(_leg: number, point: Vector3): Layer | undefined {
    return this.ground.at(point);
  }

  protected raised(point: Vector3, amount: number): Vector3 {
    return point.clone().addScaledVector(this.ground.up, amount);
  }

  /** How far a span is above the wanted height, wherever that may be least or greatest. It is undefined over no ground. */
  protected survey({ leg, from, to, curve }: Span): { share: number; excess: number | undefined }[] {
    const { ground } = this;
    return ground.stationsOn(curve, FLATNESS * this.tolerance).map(({ t, point }) => {
      const share = lerp(from, to, t);
      // The given path's level tells which storey is meant.
      const drop = this.givenAt(leg, share).sub(point).dot(ground.up);
      const layer = this.groundAt(leg, this.raised(point, drop));
      return { share, excess: layer && -drop - layer.height - this.height };
    });
  }

  /** Whether a span goes further than `limit` from the line that `lineAt` traces, once `project` is applied to both. */
  protected strays(
    span: Span,
    lineAt: (share: number) => Vector3,
    limit: number,
    project = (point: Vector3): Vector3 => point,
  ): boolean {
    const steps = Array.from({ length: 2 * PROBES + 1 }, (_, i) => i / (2 * PROBES));
    const line = steps.map((t) => project(lineAt(lerp(span.from, span.to, t))));
    return steps.some((t, i) => i % 2 === 1 && distanceToLine(project(span.curve.pointAt(t)), line) > limit);
  }
}
