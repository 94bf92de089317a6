import type { LegShare } from '../../math/Cubics.js';
import { fillKeys } from '../../math/fillKeys.js';
import { type Spacing, spanTo } from '../../math/monotone.js';
import { angleBetween, Quat } from '../../math/Quat.js';
import { Turn } from '../../math/Turn.js';
import type { Waypoint } from '../../path/waypoint.js';
import type { RotationMode } from '../settings.js';
import type { RotationKeys } from './RotationKeys.js';
import { SmoothTurns, type TurnExtras } from './SmoothTurns.js';

/** The share of a leg over which a turn rate is measured. */
const INSTANT = 1e-6;

/** An orientation for every share of every leg. */
export interface RotationCurve {
  at(where: LegShare, target: Quat): Quat;
}

/** Slerp, or the four-key blend, on each leg by itself. */
class PlainTurns implements RotationCurve {
  /** The keys, with one more before and after. */
  readonly #keys: Quat[];
  readonly #blends: boolean;

  constructor(keys: readonly Quat[], closed: boolean, blends: boolean) {
    const last = keys.length - 1;
    this.#keys = [keys[closed ? last - 1 : 0], ...keys, keys[closed ? 1 : last]];
    this.#blends = blends;
  }

  at({ leg, share }: LegShare, target: Quat): Quat {
    const keys = this.#keys;
    return this.#blends
      ? target.setBlend(keys[leg], keys[leg + 1], keys[leg + 2], keys[leg + 3], share)
      : target.setToward(keys[leg + 1], keys[leg + 2], share);
  }
}

/**
 * The rotation through the waypoints' orientations. `centredAt` gives the orientation, at a share of a leg
 * that keeps a subject centred: the legs beside it take their turn rate from there.
 */
export function keyedRotation(
  rotationKeys: RotationKeys,
  stops: readonly Waypoint[],
  spacing: Spacing,
  mode: RotationMode,
  centredAt: (leg: number, share: number) => Quat,
): RotationCurve {
  const curveThrough = (keys: Quat[], gaps: Spacing, extras?: TurnExtras): RotationCurve =>
    mode === 'smooth'
      ? new SmoothTurns(keys, gaps, rotationKeys, extras)
      : new PlainTurns(keys, gaps.closed, mode === 'blend');
  const keys = fillKeys(rotationKeys.keys, spacing, (given, gaps) => {
    const curve = curveThrough(given, gaps);
    return (leg, share) => curve.at({ leg, share }, new Quat());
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
    const span = centred === before ? spanTo(key, before, spacing) : spacing.spans[after];
    if (!(span > 0)) return;
    const share = centred === before ? 1 - 2 * INSTANT : INSTANT;
    const turn = new Turn().between(centredAt(centred, share), centredAt(centred, share + INSTANT), rotationKeys);
    return turn.scale(1 / (INSTANT * span));
  };
  return curveThrough(keys, spacing, { spinOn, rateAt });
}
