import type { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { Memo } from '../math/Memo.js';
import type { Quat } from '../math/Quat.js';
import type { PathFrames } from '../path/PathFrames.js';
import type { PathSample } from '../path/PathSample.js';
import type { ModelAxes } from '../scene/ModelAxes.js';
import type { WorkingPose } from '../scene/Pose.js';
import { easedSpeed, plannedSpeed } from '../timing/speeds.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { Aim } from './Aim.js';
import { bankAngle } from './alongPath.js';
import { RidingPlacement } from './RidingPlacement.js';
import { type AimSettings, hasHeading, hasSpins, type Model } from './settings.js';

/** Faces along the path, with its roll, bank and spins. */
export class PathAim extends Aim {
  declare readonly placement: RidingPlacement;
  override readonly turns: boolean;
  readonly #timing: Timing;
  readonly #settings: AimSettings & Model;
  readonly #leansOrShifts: boolean;
  readonly #spins: boolean;
  /** Placements for a pace that outruns the plan, by its `speedFactor`. */
  readonly #quicker: Memo<RidingPlacement> | undefined;

  /** Its bends are eased for the timing's speeds, unless it is given a `placement`. */
  constructor(
    frames: PathFrames,
    nose: ModelAxes,
    timing: Timing,
    settings: AimSettings & Model,
    placement?: RidingPlacement,
  ) {
    super(placement ?? placementAt(frames, settings, timing, 1), nose);
    this.turns = !!placement || (settings.orientation !== 'none' && hasHeading(frames.geometry));
    this.#timing = timing;
    this.#settings = settings;
    this.#leansOrShifts = !!(frames.roll || settings.bank || settings.offset);
    this.#spins = hasSpins(frames.geometry);
    if (!placement) this.#quicker = new Memo((factor) => placementAt(frames, settings, timing, factor));
  }

  override place(cursor: TimeSample): Vector3 {
    return this.#placementAt(cursor).place(cursor, cursor.place, cursor.pace ? undefined : cursor);
  }

  override sample(cursor: TimeSample, pose: WorkingPose): void {
    const place = cursor.place;
    const placement = this.#placementAt(cursor);
    const waits = cursor.pace ? undefined : cursor;
    placement.locate(cursor, place);
    if (!this.#leansOrShifts) placement.heading.rotationAt(place, pose.quaternion, waits);
    else
      this.#lean(placement.heading.face(place, waits), placement.rollAt(cursor, place), cursor).toQuaternion(
        pose.quaternion,
      );
    this.nose.adapt(pose.quaternion);
    pose.position.copy(place.position);
    if (this.#spins) addSpin(this, cursor.leg, smoothstep(cursor.share), pose.quaternion);
  }

  /** The pose of a model that runs a distance behind a sampled time. Beyond an open end it lines up along the tangent. */
  sampleBehind(cursor: TimeSample, behind: number, nose: ModelAxes, place: PathSample, pose: WorkingPose): void {
    const frames = this.placement.frames;
    const spline = frames.geometry.spline;
    const distance = cursor.distance - behind;
    spline.locate(distance, place);
    this.placement.settle(place, spline.closed ? 0 : distance - place.distance);
    nose.align(
      this.#lean(this.#placementAt(cursor).heading.face(place), frames.rollAt(place), cursor),
      pose.quaternion,
    );
    pose.position.copy(place.position);
    pose.fov = pose.zoom = 0;
  }

  #placementAt({ pace }: TimeSample): RidingPlacement {
    return (pace && pace.speedFactor > 1 && this.#quicker?.get(pace.speedFactor)) || this.placement;
  }

  /** Rolls and banks a sample that has its heading, and adds the offset. */
  #lean(place: PathSample, roll: number, cursor: TimeSample): PathSample {
    const placement = this.placement;
    const { bank, orientation } = this.#settings;
    const banked =
      bank && bank * bankAngle(placement.frames, place, cursor.pace?.speed() ?? plannedSpeed(this.#timing, cursor));
    placement.shift(place.lean(banked + (orientation === 'yaw' ? 0 : roll)));
    return place;
  }
}

/** Adds a share of a leg's `spin` to a rotation. */
export function addSpin({ placement, up }: Aim, leg: number, share: number, target: Quat): Quat {
  return target.setTurned(target, up, 2 * Math.PI * (placement.frames.geometry.endOfLeg(leg).spin ?? 0) * share);
}

/** A placement whose bends are eased for a multiple of a timing's speeds. */
function placementAt(
  frames: PathFrames,
  settings: AimSettings & Model,
  { timeline, clock, speed }: Timing,
  factor: number,
): RidingPlacement {
  const legCount = frames.geometry.legCount;
  const rate = clock.rate;
  return new RidingPlacement(frames, settings, {
    cruise: factor * speed,
    speedAt: (distance) => factor * rate * easedSpeed(timeline, timeline.timeAt(distance)),
    waitBetween(first, last) {
      // A closed path waits at its seam when the next lap starts.
      const lap = last >= legCount ? timeline.seconds : 0;
      const start = timeline.arrivalAt(lap > 0 || first < 0 ? 0 : first);
      const end = timeline.departureFrom(last % legCount);
      return [lap + start, lap + end, (end - start) / rate];
    },
  });
}
