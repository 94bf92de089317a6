import { smoothstep } from '../core/easings.js';
import type { Quat } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';
import { KeyedNumber } from '../path/keys.js';
import type { PathFrames } from '../path/PathFrames.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import type { WorkingPose } from '../scene/Pose.js';
import { bankAngle } from './aim/alongPath.js';
import { Heading } from './aim/Heading.js';
import { LegTurns } from './aim/LegTurns.js';
import { RotationCurve } from './aim/RotationCurve.js';
import { aimedStops, RotationKeys } from './aim/RotationKeys.js';
import { Placement } from './Placement.js';
import { agreeOn, type OrientationMode, type ShotSettings } from './settings.js';
import type { TimeSample } from './TimeSample.js';
import { KeySpacing } from './timing/KeySpacing.js';
import { LegTiming } from './timing/LegTiming.js';
import { PassClock } from './timing/PassClock.js';
import { planTimeline, type TimelinePlan } from './timing/planTimeline.js';
import { type CuttingRules, Sections } from './timing/Sections.js';
import type { Ends, Timeline } from './timing/Timeline.js';

/** The settings that the waypoints' orientations depend on. */
const KEY_SETTINGS = ['nose', 'top', 'up', 'rotation', 'offset', 'lookAhead'] as const;

const spin = /* @__PURE__ */ new Turn();
const trailing = /* @__PURE__ */ new PathSample();

/** What blends between the waypoints. The pace has no bearing on it. */
interface Blends {
  readonly spacing: KeySpacing;
  readonly rotation: RotationCurve | undefined;
  readonly fov: KeyedNumber | undefined;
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
  readonly plan: TimelinePlan;
  readonly timeline: Timeline;
  readonly clock: PassClock;
  readonly placement: Placement;
  readonly #keys: RotationKeys | undefined;
  readonly #ends: Ends;
  readonly #blends: Blends | undefined;
  /** Whether spins have to be added on top: `'smooth'` rotation has them built in. */
  readonly #addsSpin: boolean;
  readonly #leansOrShifts: boolean;

  /** It takes over from `donor` whatever the differences between them leave as it was. */
  constructor(geometry: PathGeometry, settings: ShotSettings, donor?: Shot) {
    const { closed } = geometry;
    const { acceleration, loop = closed ? 'repeat' : 'once' } = settings;
    const isAimed = aimedStops(geometry).length > 0;
    this.geometry = geometry;
    this.settings = settings;
    this.frames = geometry.framesAbout(geometry.settings.up ?? settings.up ?? geometry.up);
    this.axes =
      donor && agreeOn(['nose', 'top'], settings, donor.settings)
        ? donor.axes
        : new ModelAxes(settings.nose, settings.top);
    this.orientation = settings.orientation ?? (isAimed ? 'waypoints' : 'path');
    this.turns = this.orientation !== 'none';

    const isKeyed = isAimed && this.orientation === 'waypoints';
    const alike = donor && this.#turnsAs(donor, isKeyed) ? donor : undefined;
    const twin = alike?.geometry === geometry ? alike : undefined;
    if (isKeyed)
      this.#keys = twin ? twin.#keys : new RotationKeys(this.#place(true), this.axes, settings.rotation === 'smooth');
    const sections = this.#cutSections(loop === 'pingpong', alike?.timeline.sections);

    const rests = (loop === 'pingpong' || acceleration !== undefined) && acceleration !== Infinity;
    this.#ends = closed && loop === 'repeat' ? 'joined' : rests ? 'rest' : 'free';
    const sameRuns = twin && twin.timeline.sections === sections && twin.#ends === this.#ends ? twin : undefined;
    const samePace = sameRuns && agreeOn(['speed', 'duration', 'acceleration'], settings, sameRuns.settings);
    this.plan = samePace ? sameRuns.plan : planTimeline(sections, this.#ends, settings);
    this.timeline = this.plan.timeline;
    this.clock = new PassClock(this.timeline, this.plan.duration, loop, settings.easing);

    const sameRamps = sameRuns && (acceleration === Infinity) === (sameRuns.settings.acceleration === Infinity);
    this.#blends = sameRamps ? sameRuns.#blends : this.#makeBlends();
    this.placement = this.#keys?.placement ?? this.#place(false);
    this.#leansOrShifts = !!(this.frames.roll || settings.bank || settings.offset);
    this.#addsSpin = !(isKeyed && settings.rotation === 'smooth') && spins(geometry);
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

  /** The pose at a sample's time, which leaves `place` where the object is. Unless it `turns`, the quaternion is not set. */
  sample(time: TimeSample, place: PathSample, pose: WorkingPose): void {
    const rotation = this.#blends?.rotation;
    if (rotation || !this.turns) {
      this.samplePosition(time, place, pose);
      rotation?.at(time.leg, time.share, place, pose.quaternion);
    } else {
      this.#sampleLens(time, pose);
      this.placement.locate(time.distance, place);
      if (this.#leansOrShifts)
        this.#faceAlong(time, this.placement.rollAt(place, time.leg, time.share), place, this.axes, pose.quaternion);
      else this.axes.adapt(this.placement.heading.rotationAt(place, pose.quaternion));
      pose.position.copy(place.position);
    }
    if (this.#addsSpin && this.turns)
      this.#spin(time.leg, rotation ? time.share : smoothstep(time.share), pose.quaternion);
  }

  /** The same without the quaternion. */
  samplePosition(time: TimeSample, place: PathSample, pose: WorkingPose): void {
    this.#sampleLens(time, pose);
    pose.position.copy(this.placement.placeOnLeg(time.distance, time.leg, time.share, place));
  }

  /** The pose of a trailer that runs a distance behind a sampled time. */
  sampleTrailer(time: TimeSample, behind: number, axes: ModelAxes, pose: WorkingPose): void {
    this.placement.locate(time.distance - behind, trailing);
    this.#faceAlong(time, this.frames.rollAt(trailing), trailing, axes, pose.quaternion);
    pose.position.copy(trailing.position);
    pose.fov = 0;
  }

  /** Fills in the time sample, and what blends between the waypoints but their orientation. */
  #sampleLens(time: TimeSample, pose: WorkingPose): void {
    const blends = this.#blends;
    this.sampleTime(time);
    if (blends) {
      blends.spacing.sampleLeg(this.timeline, time);
    }
    pose.fov = blends?.fov ? blends.fov.at(time.leg, time.share) : 0;
  }

  #faceAlong(time: TimeSample, roll: number, place: PathSample, axes: ModelAxes, target: Quat): void {
    const { bank } = this.settings;
    this.placement.heading.face(place);
    const banked = bank === 0 ? 0 : bank * bankAngle(this.frames, place, this.speedAt(time));
    this.placement.shift(place.lean(banked + (this.orientation === 'yaw' ? 0 : roll)));
    axes.align(place, target);
  }

  #spin(leg: number, share: number, target: Quat): void {
    spin.yaw = 2 * Math.PI * (this.geometry.endOfLeg(leg).spin ?? 0) * share;
    spin.applyTo(target, this.frames.up);
  }

  /** Whether another shot's waypoints turn the view as this one's do. */
  #turnsAs(other: Shot, isKeyed: boolean): boolean {
    return (
      other.turns === this.turns &&
      !!other.#keys === isKeyed &&
      (!isKeyed || agreeOn(KEY_SETTINGS, this.settings, other.settings))
    );
  }

  #place(isKeyed: boolean): Placement {
    const { lookAhead, offset } = this.settings;
    return new Placement(
      new Heading(this.frames, { lookAhead: isKeyed ? 0 : lookAhead, isFlat: this.orientation === 'yaw' }),
      offset,
    );
  }

  #cutSections(sharesEndHolds: boolean, earlier: Sections | undefined): Sections {
    const { geometry } = this;
    const { speed, duration, turnSpeed, lateralAcceleration = Infinity } = this.settings;
    const rules: CuttingRules = {
      turnSpeed,
      lateralAcceleration,
      borrows: speed === undefined && duration === undefined && LegTiming.setsPace(geometry),
      sharesEndHolds,
      fillsTime: speed === undefined && geometry.spline.length === 0,
    };
    const sameRules =
      earlier && Object.entries(rules).every(([name, rule]) => rule === earlier.rules[name as keyof CuttingRules]);
    if (sameRules && earlier.geometry === geometry) return earlier;
    return new Sections(
      geometry,
      rules,
      new LegTurns(this.frames, this.#keys, this.turns),
      sameRules ? earlier : undefined,
    );
  }

  #makeBlends(): Blends | undefined {
    const { geometry, settings } = this;
    const fovs = geometry.stopsWith('fov');
    if (!(this.#keys || fovs.length > 0 || this.frames.roll || spins(geometry))) return;
    const spacing = new KeySpacing(this.timeline.sections, this.#ends, settings.acceleration !== Infinity);
    return {
      spacing,
      rotation: this.#keys && new RotationCurve(this.#keys, spacing, settings.rotation),
      fov:
        fovs.length > 0
          ? new KeyedNumber(geometry, spacing, fovs, (stop) => geometry.stop(stop).fov as number)
          : undefined,
    };
  }
}

function spins(geometry: PathGeometry): boolean {
  return geometry.stopsWith('spin').length > 0 || !!geometry.endOfLeg(geometry.legCount - 1).spin;
}
