import { Quaternion } from 'three';
import { blendRotation, slerpRotation } from '../../adapters/rotation.js';
import { fillKeys } from '../../core/fillKeys.js';
import type { Spacing } from '../../core/monotone.js';
import { angleBetween } from '../../core/rotation.js';
import type { Waypoint } from '../../path/waypoint.js';
import type { RotationMode } from '../settings.js';
import type { Timeline } from '../timing/Timeline.js';
import type { RotationKeys } from './RotationKeys.js';
import { type LegShare, SmoothTurns, type TurnExtras } from './SmoothTurns.js';
import { Turn } from './Turn.js';

/** An orientation for every share of every leg. */
export interface RotationCurve {
  at(where: LegShare, target: Quaternion): Quaternion;
}

/** Slerp, or the four-key blend, on each leg by itself. */
class PlainTurns implements RotationCurve {
  /** The keys, with one more before and after. */
  readonly #keys: Quaternion[];
  readonly #blends: boolean;

  constructor(keys: readonly Quaternion[], closed: boolean, blends: boolean) {
    const last = keys.length - 1;
    this.#keys = [keys[closed ? last - 1 : 0], ...keys, keys[closed ? 1 : last]].map((key) => key.clone());
    this.#blends = blends;
  }

  at({ leg, share }: LegShare, target: Quaternion): Quaternion {
    const keys = this.#keys;
    return this.#blends
      ? blendRotation(keys[leg], keys[leg + 1], keys[leg + 2], keys[leg + 3], share, target)
      : slerpRotation(keys[leg + 1], keys[leg + 2], share, target);
  }
}

/**
 * The rotation through the waypoints' orientations. `centredAt` gives the orientation, at a planned time, on a leg
 * that keeps a subject centred: the legs beside it take their turn rate from there.
 */
export function keyedRotation(
  rotationKeys: RotationKeys,
  stops: readonly Waypoint[],
  timeline: Timeline,
  mode: RotationMode,
  centredAt: (planned: number) => Quaternion,
): RotationCurve {
  const { spacing } = timeline;
  const curveThrough = (keys: Quaternion[], gaps: Spacing, extras?: TurnExtras): RotationCurve =>
    mode === 'smooth'
      ? new SmoothTurns(keys, gaps, rotationKeys, extras)
      : new PlainTurns(keys, gaps.closed, mode === 'blend');
  const keys = fillKeys(rotationKeys.keys, spacing, (given, gaps) => {
    const curve = curveThrough(given, gaps);
    return (leg, share) => curve.at({ leg, share }, new Quaternion());
  });

  const legs = spacing.spans.length;
  const { subjects } = rotationKeys;
  const spinOn = (leg: number): number => stops[leg + 1].spin ?? 0;
  const rateAt = (key: number): Turn | undefined => {
    const [before, after] = spacing.closed ? [(key + legs - 1) % legs, key % legs] : [key - 1, key];
    if (before < 0 || after === legs || !subjects[before] === !subjects[after] || spacing.restsAt(key)) return;
    const [centred, free] = subjects[before] ? [before, after] : [after, before];
    // A leg between equal keys stays still, even at the cost of a step in the rate.
    if (!spinOn(free) && angleBetween(keys[free], keys[free + 1]) < 1e-9) return;
    const step = 1e-6 * spacing.spans[centred];
    if (!(step > 0)) return;
    const planned = centred === before ? timeline.arrivals[before + 1] - 2 * step : timeline.departures[after] + step;
    return new Turn().between(centredAt(planned), centredAt(planned + step), rotationKeys).scale(1 / step);
  };
  return curveThrough(keys, spacing, { spinOn, rateAt });
}
