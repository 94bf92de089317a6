import { STEEP } from '../../math/Frame.js';
import { Memo } from '../../math/Memo.js';
import { Quat } from '../../math/Quat.js';
import { Turn } from '../../math/Turn.js';
import { listedStops } from '../../path/KeyStops.js';
import { type Gap, KeyRow, type Neighbour, slopeBeside } from '../../path/keys.js';
import { PathSample } from '../../path/PathSample.js';
import { rolledStops } from '../../path/UprightFrames.js';
import type { Spot } from '../Placement.js';
import type { RotationMode } from '../settings.js';
import type { KeySpacing } from '../timing/KeySpacing.js';
import type { Aim, RotationKeys } from './RotationKeys.js';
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
  /** Each leg has something that it faces all along, or else a blend. */
  readonly #aims = new Memo((leg) => this.#keys.aimOn(leg) as Aim);
  readonly #blends = new Memo((leg) => (this.#keys.aimOn(leg) ? undefined : this.#blendOn(leg)));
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

  /** The orientation at a spot, where the sample has been placed. */
  at(spot: Spot, sample: PathSample, target: Quat): Quat {
    const blend = this.#blends.get(spot.leg);
    return blend ? blend.at(spot.share, target) : this.#keys.facing(this.#aims.get(spot.leg), spot, sample, target);
  }

  /** The key at any stop. One that is filled in beside a `lookAt` takes the roll and the up that lie between the keys. */
  #keyAt(stop: number): Quat {
    const keys = this.#keys;
    const key = this.#row.at(stop);
    const { geometry, roll, ups, up } = keys.placement.frames;
    const [from, to] = roll || ups ? [keys.before(stop), keys.after(stop)] : [stop, stop];
    if (from === to || ![from, to].some((end) => Number.isFinite(end) && !geometry.stop(end).quaternion)) return key;
    if (!(listedStops(geometry, rolledStops(geometry)).after(Math.max(from + 1, -geometry.legCount)) < to)) return key;
    const top = ups?.atStop(stop) ?? up;
    if (Math.abs(probe.forward.copy(keys.nose.forward).applyQuaternion(key).dot(top)) > STEEP) return key;
    return keys.nose.align(probe.level(top).lean(roll?.atStop(stop) ?? 0), new Quat());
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

  /** On a leg, `'smooth'` also has the spin built in, and meets a neighbour that faces something all along. */
  #blendOn(leg: number): Blend {
    const gap = this.#row.gapOn(leg, (stop) => this.#keyAt(stop));
    if (this.#mode !== 'smooth') return this.#blendOver(gap);
    const whole = this.#turnOn(leg, gap.from, gap.to);
    const rate = (neighbour: Neighbour<Quat> | undefined, beside: number): Turn => {
      if (!neighbour?.span) return slopeOf(whole, neighbour, whole);
      if (this.#keys.aimOn(beside))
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

  /** The turn rate, for one unit of the share, on a leg that faces something all along. */
  #rateOn(anyLeg: number, start: number): Turn {
    const { placement } = this.#keys;
    const leg = placement.frames.geometry.wrapLeg(anyLeg);
    const [from, to] = [start, start + INSTANT].map((share) => {
      const spot = { distance: this.#spacing.distanceAt(leg, share), leg, share };
      placement.place(spot, probe);
      return this.#keys.facing(this.#aims.get(leg), spot, probe, new Quat());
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
