import type { Vector3 } from 'three';
import { Memo } from '../../math/Memo.js';
import { Quat } from '../../math/Quat.js';
import { Turn } from '../../math/Turn.js';
import { type Gap, KeyRow, type Neighbour, slopeBeside } from '../../path/keys.js';
import { PathSample } from '../../path/PathSample.js';
import type { RotationMode } from '../settings.js';
import type { KeySpacing } from '../timing/KeySpacing.js';
import type { RotationKeys } from './RotationKeys.js';
import { SmoothTurn } from './SmoothTurn.js';

/** The share of a leg over which a turn rate is measured. */
const INSTANT = 1e-6;

const probe = /* @__PURE__ */ new PathSample();

/** An orientation for each share of a gap. */
interface Blend {
  at(share: number, target: Quat): Quat;
}

/** The rotation through the waypoints' orientations. */
export class RotationCurve {
  readonly #keys: RotationKeys;
  readonly #spacing: KeySpacing;
  readonly #mode: RotationMode;
  readonly #row: KeyRow<Quat>;
  /** Each leg has a point that it keeps dead centre, or else a blend. */
  readonly #subjects = new Memo((leg) => this.#keys.subjectOn(leg) as Vector3);
  readonly #blends = new Memo((leg) => (this.#keys.subjectOn(leg) ? undefined : this.#blendOn(leg)));
  readonly #recent: { leg: number; turn: Turn }[] = [];

  constructor(keys: RotationKeys, spacing: KeySpacing, mode: RotationMode) {
    this.#keys = keys;
    this.#spacing = spacing;
    this.#mode = mode;
    this.#row = new KeyRow(
      keys.placement.frames.geometry,
      spacing,
      keys,
      (stop) => keys.at(stop),
      (gap, share) => this.#blendOver(gap).at(share, new Quat()),
    );
  }

  /** The orientation at a share of a leg's span, where the sample has been placed. */
  at(leg: number, share: number, sample: PathSample, target: Quat): Quat {
    const blend = this.#blends.get(leg);
    if (blend) return blend.at(share, target);
    return this.#keys.facing(sample, this.#subjects.get(leg), this.#keys.placement.rollAt(sample, leg, share), target);
  }

  /** The blend between two keys that may be several legs apart. */
  #blendOver(gap: Gap<Quat>): Blend {
    const { from, to, before, after } = gap;
    if (this.#mode === 'slerp') return { at: (share, target) => target.setToward(from, to, share) };
    if (this.#mode === 'blend')
      return { at: (share, target) => target.setBlend(before?.key ?? from, from, to, after?.key ?? to, share) };
    const whole = this.#turn(from, to);
    const leaving = slopeOf(whole, before, this.#turn(before?.key ?? from, from));
    return new SmoothTurn(from, whole, leaving, slopeOf(whole, after, this.#turn(to, after?.key ?? to)), this.#keys.up);
  }

  /** On a leg, `'smooth'` also has the spin built in, and meets a neighbour that keeps a subject centred. */
  #blendOn(leg: number): Blend {
    const gap = this.#row.gapOn(leg);
    if (this.#mode !== 'smooth') return this.#blendOver(gap);
    const whole = this.#turnOn(leg, gap.from, gap.to);
    // A leg between equal keys stays still, even at the cost of a step in the rate.
    const isStill = Math.abs(whole.yaw) + whole.body.manhattanLength() < 1e-9;
    const rate = (neighbour: Neighbour<Quat> | undefined, beside: number): Turn => {
      if (!neighbour?.span) return slopeOf(whole, neighbour, whole);
      if (!isStill && this.#keys.subjectOn(beside))
        return this.#rateOn(beside, beside > leg ? INSTANT : 1 - 2 * INSTANT).scale(1 / neighbour.span);
      return slopeOf(
        whole,
        neighbour,
        beside > leg ? this.#turnOn(beside, gap.to, neighbour.key) : this.#turnOn(beside, neighbour.key, gap.from),
      );
    };
    return new SmoothTurn(gap.from, whole, rate(gap.before, leg - 1), rate(gap.after, leg + 1), this.#keys.up);
  }

  /** A leg's whole turn, with its spin. Three legs in a row need each, so the last few are kept. */
  #turnOn(leg: number, from: Quat, to: Quat): Turn {
    const slot = (leg + 4) % 4;
    if (this.#recent[slot]?.leg !== leg) {
      const turn = this.#turn(from, to);
      turn.yaw += 2 * Math.PI * (this.#keys.placement.frames.geometry.endOfLeg(leg).spin ?? 0);
      this.#recent[slot] = { leg, turn };
    }
    return this.#recent[slot].turn;
  }

  #turn(from: Quat, to: Quat): Turn {
    return new Turn().between(from, to, this.#keys);
  }

  /** The turn rate, for one unit of the share, on a leg that keeps a subject centred. */
  #rateOn(anyLeg: number, start: number): Turn {
    const { placement } = this.#keys;
    const leg = placement.frames.geometry.wrapLeg(anyLeg);
    const [from, to] = [start, start + INSTANT].map((share) => {
      placement.placeOnLeg(this.#spacing.distanceAt(leg, share), leg, share, probe);
      return this.#keys.facing(
        probe,
        this.#keys.subjectOn(leg) as Vector3,
        placement.rollAt(probe, leg, share),
        new Quat(),
      );
    });
    return this.#turn(from, to).scale(1 / INSTANT);
  }
}

/** The rate at one end of a turn that keeps each part of it from passing a key. */
function slopeOf(whole: Turn, neighbour: Neighbour<Quat> | undefined, beside: Turn): Turn {
  const slope = new Turn();
  slope.yaw = slopeBeside(whole.yaw, neighbour, beside.yaw);
  slope.body.x = slopeBeside(whole.body.x, neighbour, beside.body.x);
  slope.body.y = slopeBeside(whole.body.y, neighbour, beside.body.y);
  slope.body.z = slopeBeside(whole.body.z, neighbour, beside.body.z);
  return slope;
}
