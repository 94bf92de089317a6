import { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { Frame, STEEP } from '../math/Frame.js';
import { Memo } from '../math/Memo.js';
import { Quat } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';
import { type VectorCubic, vectorAt } from '../math/vectorCubic.js';
import { listedStops } from '../path/KeyStops.js';
import { type Gap, KeyRow, type Neighbour, slopeBeside } from '../path/keys.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';
import { rolledStops } from '../path/UprightFrames.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { DollyZoom } from '../scene/tracking.js';
import type { KeySpacing } from '../timing/KeySpacing.js';
import type { TimeSample } from '../timing/TimeSample.js';
import { Aim } from './Aim.js';
import type { Spot } from './Placement.js';
import type { Tracking } from './planTracking.js';
import { RotationKeys } from './RotationKeys.js';
import { SmoothTurn } from './SmoothTurn.js';
import { targetCurve } from './targetCurve.js';

/** The share of a leg over which a turn rate is measured. */
const INSTANT = 1e-6;

const probe = /* @__PURE__ */ new Frame();
const facing = /* @__PURE__ */ new Quat();
const turn = /* @__PURE__ */ new Turn();
const subject = /* @__PURE__ */ new Vector3();
const sight = /* @__PURE__ */ new Vector3();

/** An orientation for each share of a gap. */
export interface Blend {
  at(share: number, target: Quat): Quat;
}

/** A leg turns by a blend, keeps to a point, or both. With neither, it faces ahead. */
interface LegAim {
  readonly blend: Blend | undefined;
  readonly tracking: Tracking | undefined;
  readonly keepSize: DollyZoom | undefined;
}

/** Turns smoothly through the waypoints' orientations, and keeps to the points that they look at where those are close. */
export class KeyedAim extends Aim {
  override readonly turns = true;
  override readonly isKeyed = true;
  readonly #geometry: PathGeometry;
  readonly #keys: RotationKeys;
  readonly #spacing: KeySpacing;
  readonly #row: KeyRow<Quat>;
  readonly #targets: Memo<VectorCubic>;
  readonly #legs = new Memo((leg): LegAim => {
    const tracking = this.#keys.trackingOn(leg);
    const blends = this.#weightOn(leg) < 1 || tracking?.looseness;
    return {
      tracking,
      keepSize: tracking && this.#keys.dollyOn(leg)?.keepSize,
      blend: blends
        ? this.blendOn(
            leg,
            this.#row.gapOn(leg, (stop) => this.#keyAt(stop)),
          )
        : undefined,
    };
  });

  constructor({ placement, nose, tracks }: RotationKeys, spacing: KeySpacing) {
    super(placement, nose);
    const keys = new RotationKeys(placement, nose, tracks, ({ leg, distance }) =>
      vectorAt(this.#targets.get(leg), spacing.shareAt(leg, distance)),
    );
    this.#geometry = placement.frames.geometry;
    this.#keys = keys;
    this.#spacing = spacing;
    this.#targets = targetCurve(this.#geometry, spacing, (leg, end) => {
      const [from, to] = this.#beside(leg, end, (_, place) => place.position);
      return to.sub(from).divideScalar(INSTANT);
    });
    this.#row = new KeyRow(
      this.#geometry,
      spacing,
      keys,
      (stop) => keys.at(stop),
      (gap, share) => this.blendOver(gap).at(share, new Quat()),
    );
  }

  override sample(cursor: TimeSample, pose: WorkingPose): void {
    const { blend, tracking, keepSize } = this.#legs.get(cursor.leg);
    pose.position.copy(this.place(cursor));
    cursor.subject = tracking && subject;
    blend?.at(cursor.share, pose.quaternion);
    if (blend && !tracking) return;
    const range = this.#aim(cursor, cursor.place, pose.quaternion);
    keepSize?.(pose, range, cursor.leg + cursor.share);
  }

  override subjectAt(cursor: TimeSample, ease?: (share: number) => number): Vector3 | undefined {
    return !ease && this.#keys.hasTargets(cursor.leg)
      ? vectorAt(this.#targets.get(cursor.leg), cursor.share)
      : this.#keys.subjectAt(cursor.leg, cursor.share, ease ?? smoothstep);
  }

  /** How closely a leg keeps to what it faces, from 0 to 1. At a key, the leg that does so more sets the rate. */
  #weightOn(leg: number): number {
    const keys = this.#keys;
    return keys.trackingOn(leg)?.weight ?? (keys.facesAhead(leg) && !this.#geometry.endOfLeg(leg).spin ? 1 : 0);
  }

  /** Turns a rotation from its leg's blend toward what the leg faces, and returns how far off that is. */
  #aim(spot: Spot, place: PathSample, target: Quat): number {
    const { tracking } = this.#legs.get(spot.leg);
    const { up, nose } = this;
    const point = tracking && subject.copy(vectorAt(this.#targets.get(spot.leg), spot.share));
    const range = point ? sight.subVectors(point, place.position).length() : 0;
    const loose = tracking?.looseness;
    this.#keys.facing(point, spot, place, facing);
    if (loose) nose.align(place.swingLeft(sight.copy(nose.left).applyQuaternion(target), loose), facing);
    if (tracking && tracking.weight < 1) turn.between(target, facing, this).scale(tracking.weight).applyTo(target, up);
    else target.copy(facing);
    return range;
  }

  /** The key at any stop. One that is filled in beside a `lookAt` takes the roll and the up that lie between the keys. */
  #keyAt(stop: number): Quat {
    const keys = this.#keys;
    const key = this.#row.at(stop);
    const { geometry, roll, ups } = this.placement.frames;
    const [from, to] = roll || ups ? [keys.before(stop), keys.after(stop)] : [stop, stop];
    const looksAt = (end: number): boolean => Number.isFinite(end) && !geometry.stop(end).quaternion;
    if (from === to || !(looksAt(from) || looksAt(to))) return key;
    const nextRolled = listedStops(geometry, rolledStops(geometry)).after(Math.max(from + 1, -geometry.legCount));
    if (nextRolled >= to) return key;
    const top = ups?.atStop(stop) ?? this.up;
    if (Math.abs(probe.forward.copy(this.nose.forward).applyQuaternion(key).dot(top)) > STEEP) return key;
    return this.nose.align(probe.level(top).lean(roll?.atStop(stop) ?? 0), new Quat());
  }

  /** The blend between two keys that may be several legs apart. */
  protected blendOver(gap: Gap<Quat>): Blend {
    const { from, to, before, after } = gap;
    const whole = this.#turn(from, to);
    const leaving = slopeOf(whole, before, this.#turn(before?.key ?? from, from));
    return new SmoothTurn(from, whole, leaving, slopeOf(whole, after, this.#turn(to, after?.key ?? to)), this.up);
  }

  /** On a leg, it also has the spin built in, and meets a neighbour that keeps to what it faces. */
  protected blendOn(leg: number, gap: Gap<Quat>): Blend {
    const whole = this.#turnOn(leg, gap.from, gap.to);
    const rate = (neighbour: Neighbour<Quat> | undefined, beside: number): Turn => {
      if (!neighbour?.span) return slopeOf(whole, neighbour, whole);
      const next =
        beside > leg ? this.#turnOn(beside, gap.to, neighbour.key) : this.#turnOn(beside, neighbour.key, gap.from);
      const slope = slopeOf(whole, neighbour, next);
      // Once each leg has been drawn toward its point, this gives both the same rate.
      const own = this.#weightOn(leg);
      const other = this.#weightOn(beside);
      if (!(other > own)) return slope;
      const share = (other - own) / (other * (1 - own));
      const { yaw, body } = this.#rateOn(beside, beside < leg ? 1 : 0).scale(1 / neighbour.span);
      slope.yaw = lerp(slope.yaw, yaw, share);
      slope.body.lerp(body, share);
      return slope;
    };
    return new SmoothTurn(gap.from, whole, rate(gap.before, leg - 1), rate(gap.after, leg + 1), this.up);
  }

  /** A leg's whole turn, with its spin. */
  #turnOn(leg: number, from: Quat, to: Quat): Turn {
    const turn = this.#turn(from, to);
    turn.yaw += 2 * Math.PI * (this.#geometry.endOfLeg(leg).spin ?? 0);
    return turn;
  }

  #turn(from: Quat, to: Quat): Turn {
    return new Turn().between(from, to, this);
  }

  /** The turn rate, for one unit of the share, at the start (0) or the end (1) of a leg that keeps to what it faces. */
  #rateOn(leg: number, end: number): Turn {
    const [from, to] = this.#beside(leg, end, (spot, place) => {
      const rotation = new Quat();
      this.#legs.get(spot.leg).blend?.at(spot.share, rotation);
      this.#aim(spot, place, rotation);
      return rotation;
    });
    return this.#turn(from, to).scale(1 / INSTANT);
  }

  /** Reads something at two spots an instant apart, just inside an end of a leg. */
  #beside<Value>(anyLeg: number, end: number, read: (spot: Spot, place: PathSample) => Value): Value[] {
    const leg = this.#geometry.wrapLeg(anyLeg);
    return (end ? [1 - 2 * INSTANT, 1 - INSTANT] : [INSTANT, 2 * INSTANT]).map((share) => {
      const spot = { distance: this.#spacing.distanceAt(leg, share), leg, share };
      const place = new PathSample();
      this.placement.place(spot, place);
      return read(spot, place);
    });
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
