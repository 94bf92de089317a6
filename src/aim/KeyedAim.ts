import type { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { STEEP } from '../math/Frame.js';
import { Memo } from '../math/Memo.js';
import { Quat } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';
import { listedStops } from '../path/KeyStops.js';
import { type Gap, KeyRow, type Neighbour, slopeBeside } from '../path/keys.js';
import { PathSample } from '../path/PathSample.js';
import { rolledStops } from '../path/UprightFrames.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { KeySpacing } from '../timing/KeySpacing.js';
import type { TimeSample } from '../timing/TimeSample.js';
import { Aim } from './Aim.js';
import type { LookAt, RotationKeys } from './RotationKeys.js';
import { SmoothTurn } from './SmoothTurn.js';

/** The share of a leg over which a turn rate is measured. */
const INSTANT = 1e-6;

const probe = /* @__PURE__ */ new PathSample();

/** An orientation for each share of a gap. */
export interface Blend {
  at(share: number, target: Quat): Quat;
}

/** Turns smoothly through the waypoints' orientations. */
export class KeyedAim extends Aim {
  override readonly turns = true;
  override readonly isKeyed = true;
  readonly #keys: RotationKeys;
  readonly #spacing: KeySpacing;
  readonly #row: KeyRow<Quat>;
  /** Each leg has something that it faces all along, or else a blend. */
  readonly #aims = new Memo((leg) => this.#keys.aimOn(leg) as LookAt);
  readonly #blends = new Memo((leg) =>
    this.#keys.aimOn(leg)
      ? undefined
      : this.blendOn(
          leg,
          this.#row.gapOn(leg, (stop) => this.#keyAt(stop)),
        ),
  );

  constructor(keys: RotationKeys, spacing: KeySpacing) {
    super(keys.placement, keys.nose);
    this.#keys = keys;
    this.#spacing = spacing;
    this.#row = new KeyRow(
      keys.placement.frames.geometry,
      spacing,
      keys,
      (stop) => keys.at(stop),
      (gap, share) => this.blendOver(gap).at(share, new Quat()),
    );
  }

  override sample(cursor: TimeSample, pose: WorkingPose): void {
    const blend = this.#blends.get(cursor.leg);
    pose.position.copy(this.place(cursor));
    if (blend) blend.at(cursor.share, pose.quaternion);
    else this.#keys.facing(this.#aims.get(cursor.leg), cursor, cursor.place, pose.quaternion);
  }

  override subjectAt(cursor: TimeSample, ease: (share: number) => number = smoothstep): Vector3 | undefined {
    return this.#keys.subjectAt(cursor, ease);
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
  protected blendOver(gap: Gap<Quat>): Blend {
    const { from, to, before, after } = gap;
    const whole = this.#turn(from, to);
    const leaving = slopeOf(whole, before, this.#turn(before?.key ?? from, from));
    return new SmoothTurn(from, whole, leaving, slopeOf(whole, after, this.#turn(to, after?.key ?? to)), this.#keys.up);
  }

  /** On a leg, it also has the spin built in, and meets a neighbour that faces something all along. */
  protected blendOn(leg: number, gap: Gap<Quat>): Blend {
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

  /** A leg's whole turn, with its spin. */
  #turnOn(leg: number, from: Quat, to: Quat): Turn {
    const turn = this.#turn(from, to);
    turn.yaw += 2 * Math.PI * (this.placement.frames.geometry.endOfLeg(leg).spin ?? 0);
    return turn;
  }

  #turn(from: Quat, to: Quat): Turn {
    return new Turn().between(from, to, this.#keys);
  }

  /** The turn rate, for one unit of the share, on a leg that faces something all along. */
  #rateOn(anyLeg: number, start: number): Turn {
    const placement = this.#keys.placement;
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
