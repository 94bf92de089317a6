import { smoothstep } from '../core/easings.js';
import type { Quat } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';
import type { PathFrames } from '../path/PathFrames.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { PathSample } from '../path/PathSample.js';
import type { ModelAxes } from '../scene/ModelAxes.js';
import type { WorkingPose } from '../scene/Pose.js';
import { bankAngle } from './aim/alongPath.js';
import { placementFor, planAim } from './aim/planAim.js';
import { RotationCurve } from './aim/RotationCurve.js';
import { KeyedValues } from './KeyedValues.js';
import type { Placement } from './Placement.js';
import { agreeOn, type OrientationMode, type ShotSettings } from './settings.js';
import type { TimeSample } from './TimeSample.js';
import { KeySpacing } from './timing/KeySpacing.js';
import type { PassClock } from './timing/PassClock.js';
import { planTiming, type TimingPlan } from './timing/planTiming.js';
import type { Timeline } from './timing/Timeline.js';

/** The settings, other than those of pace, that bear on how an object faces along its path. */
const FACING_SETTINGS = [
  'orientation',
  'nose',
  'top',
  'offset',
  'lookAhead',
  'wheelbase',
  'bank',
  'turnSpeed',
  'loop',
] as const;

const spin = /* @__PURE__ */ new Turn();

/** What blends between the waypoints. The pace has no bearing on it. */
interface Blends {
  readonly spacing: KeySpacing;
  readonly rotation: RotationCurve | undefined;
  readonly values: KeyedValues;
}

/** How a driver that passes holds by is moving. Corners are then turned on the way, and `bank` takes this speed. */
export interface Steering {
  readonly speed: number;
  /** How many times the planned speeds are doubled to ease the bends for it. */
  readonly doublings: number;
}

/**
 * A pose, in the path's coordinates, for every time. It has no history, needs no object and never changes, so it stays
 * valid after its path is edited, and any number of followers can share it.
 */
export class Shot {
  readonly geometry: PathGeometry;
  readonly settings: ShotSettings;
  readonly frames: PathFrames;
  readonly axes: ModelAxes;
  readonly orientation: OrientationMode;
  /** Whether it sets the object's rotation. */
  readonly turns: boolean;
  readonly plan: TimingPlan;
  readonly timeline: Timeline;
  readonly clock: PassClock;
  readonly placement: Placement;
  /** The same for steering that outruns the plan, by its `doublings`. */
  readonly #quickPlacements: Placement[] = [];
  readonly #blends: Blends | undefined;
  /** Whether spins have to be added on top: `'smooth'` rotation has them built in. */
  readonly #addsSpin: boolean;
  readonly #leansOrShifts: boolean;

  /** It takes over from `donor` whatever the differences between them leave as it was. */
  constructor(geometry: PathGeometry, settings: ShotSettings, donor?: Shot) {
    const aim = planAim(geometry, settings, donor?.plan.aim);
    const plan = planTiming(aim, donor?.plan);
    this.geometry = geometry;
    this.settings = settings;
    this.frames = aim.frames;
    this.axes = aim.axes;
    this.orientation = aim.orientation;
    this.turns = aim.turns;
    this.plan = plan;
    this.timeline = plan.timeline;
    this.clock = plan.clock;
    this.placement = aim.keys?.placement ?? placementAt(plan);
    this.#blends = donor && blendAlike(plan, donor.plan) ? donor.#blends : blendsOf(plan);
    this.#leansOrShifts = !!(aim.frames.roll || settings.bank || settings.offset);
    this.#addsSpin = aim.spins && aim.turns && !(aim.keys && settings.rotation === 'smooth');
  }

  /** Whether it faces along the same path as another shot, and in the same way but for the pace that its bends are eased for. */
  easesBendsAnew(other: Shot): boolean {
    const facesAlike = this.frames === other.frames && agreeOn(FACING_SETTINGS, this.settings, other.settings);
    return facesAlike && this.turns && !this.plan.aim.keys;
  }

  /** Fills in a sample's pass, progress, eased time and distance from its time. */
  sampleTime(time: TimeSample): TimeSample {
    this.clock.sample(time);
    this.timeline.sample(time);
    return time;
  }

  /** The planned speed at a sampled time, in units a second. */
  speedAt(time: TimeSample): number {
    return this.timeline.speedAt(time.easedTime) * this.clock.rateAt(time);
  }

  /**
   * The pose at a sample's time, which leaves `place` where the object is. Unless it `turns`, the quaternion is not set.
   * A driver that passes holds by gives its `steering`.
   */
  sample(time: TimeSample, place: PathSample, pose: WorkingPose, steering?: Steering): void {
    const rotation = this.#blends?.rotation;
    if (rotation || !this.turns) {
      this.samplePosition(time, place, pose, steering);
      rotation?.at(time, place, pose.quaternion);
    } else {
      const placement = this.#placementFor(steering);
      const waits = steering ? undefined : time;
      this.#sampleLens(time, pose);
      placement.locate(time, place);
      if (this.#leansOrShifts)
        this.#lean(placement.heading.face(place, waits), placement.rollAt(time, place), time, steering).toQuaternion(
          pose.quaternion,
        );
      else placement.heading.rotationAt(place, pose.quaternion, waits);
      this.axes.adapt(pose.quaternion);
      pose.position.copy(place.position);
    }
    if (this.#addsSpin) this.#spin(time.leg, rotation ? time.share : smoothstep(time.share), pose.quaternion);
  }

  /** The same without the quaternion. */
  samplePosition(time: TimeSample, place: PathSample, pose: WorkingPose, steering?: Steering): void {
    this.#sampleLens(time, pose);
    pose.position.copy(this.#placementFor(steering).place(time, place, steering ? undefined : time));
  }

  /** Sets the waypoints' named values in `target`, at a time whose pose has been sampled. */
  sampleValues(time: TimeSample, target: Record<string, number>): void {
    this.#blends?.values.sampleNamed(time, target);
  }

  /** The pose of a trailer that runs a distance behind a sampled time. Beyond an open end it lines up along the tangent. */
  sampleTrailer(
    time: TimeSample,
    behind: number,
    axes: ModelAxes,
    trailing: PathSample,
    pose: WorkingPose,
    steering?: Steering,
  ): void {
    const { spline } = this.geometry;
    const distance = time.distance - behind;
    spline.locate(distance, trailing);
    this.placement.settle(trailing, spline.closed ? 0 : distance - trailing.distance);
    axes.align(
      this.#lean(this.#placementFor(steering).heading.face(trailing), this.frames.rollAt(trailing), time, steering),
      pose.quaternion,
    );
    pose.position.copy(trailing.position);
    pose.fov = pose.zoom = 0;
  }

  #placementFor(steering: Steering | undefined): Placement {
    if (!steering?.doublings || this.plan.aim.keys) return this.placement;
    this.#quickPlacements[steering.doublings] ??= placementAt(this.plan, 2 ** steering.doublings);
    return this.#quickPlacements[steering.doublings];
  }

  /** Fills in the time sample, and the lens. */
  #sampleLens(time: TimeSample, pose: WorkingPose): void {
    const blends = this.#blends;
    this.sampleTime(time);
    pose.fov = pose.zoom = 0;
    blends?.spacing.sampleLeg(this.timeline, time);
    blends?.values.sampleLens(time, pose);
  }

  /** Rolls and banks a sample that has its heading, and adds the offset. */
  #lean(place: PathSample, roll: number, time: TimeSample, steering: Steering | undefined): PathSample {
    const { bank } = this.settings;
    const banked =
      bank === 0 ? 0 : bank * bankAngle(this.frames, place, steering ? steering.speed : this.speedAt(time));
    this.placement.shift(place.lean(banked + (this.orientation === 'yaw' ? 0 : roll)));
    return place;
  }

  #spin(leg: number, share: number, target: Quat): void {
    spin.yaw = 2 * Math.PI * (this.geometry.endOfLeg(leg).spin ?? 0) * share;
    spin.applyTo(target, this.frames.up);
  }
}

/** The placement of an object that faces along its path, whose bends are eased for a multiple of a plan's speeds. */
function placementAt({ aim, timeline, duration }: TimingPlan, speedUp = 1): Placement {
  const { legCount } = aim.frames.geometry;
  const rate = timeline.seconds / duration;
  return placementFor(aim.frames, aim.settings, {
    speedAt: (distance) => speedUp * rate * timeline.speedAt(timeline.timeAt(distance)),
    waitBetween(first, last) {
      // A closed path waits at its seam when the next lap starts.
      const lap = last >= legCount ? timeline.seconds : 0;
      const start = timeline.arrivalAt(lap > 0 || first < 0 ? 0 : first);
      const end = timeline.departureFrom(last % legCount);
      return [lap + start, lap + end, (end - start) / rate];
    },
  });
}

function blendsOf({ aim, timeline, ends }: TimingPlan): Blends | undefined {
  const { keys, frames, spins, settings } = aim;
  const { geometry } = frames;
  if (!(keys || spins || frames.roll || geometry.hasCuts || KeyedValues.areOn(geometry))) return;
  const spacing = new KeySpacing(timeline.sections, ends, settings.acceleration);
  return {
    spacing,
    rotation: keys && new RotationCurve(keys, spacing, settings.rotation),
    values: new KeyedValues(geometry, spacing),
  };
}

function blendAlike(a: TimingPlan, b: TimingPlan): boolean {
  const sameSpacing = a.timeline.sections === b.timeline.sections && a.ends === b.ends;
  return sameSpacing && a.aim.keys === b.aim.keys && a.aim.settings.acceleration === b.aim.settings.acceleration;
}
