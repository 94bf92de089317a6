import { smoothstep } from '../core/easings.js';
import type { Quat } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';
import { type PathFrames, rolledStops } from '../path/PathFrames.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import type { WorkingPose } from '../scene/Pose.js';
import { bankAngle } from './aim/alongPath.js';
import { Heading } from './aim/Heading.js';
import { LegTurns } from './aim/LegTurns.js';
import { RotationCurve } from './aim/RotationCurve.js';
import { aimedStops, RotationKeys } from './aim/RotationKeys.js';
import { KeyedValues } from './KeyedValues.js';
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
const KEY_SETTINGS = ['nose', 'top', 'isCamera', 'rotation', 'offset', 'lookAhead', 'wheelbase', 'turnSpeed'] as const;

const KEYED_LEG_SECONDS = 2;

const spin = /* @__PURE__ */ new Turn();
const trailing = /* @__PURE__ */ new PathSample();

/** What blends between the waypoints. The pace has no bearing on it. */
interface Blends {
  readonly spacing: KeySpacing;
  readonly rotation: RotationCurve | undefined;
  readonly values: KeyedValues;
}

/** How a driver that passes holds by is moving. Corners are then turned on the way, and `bank` takes this speed. */
export interface Steering {
  readonly speed: number;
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
    this.frames = geometry.framesAbout(
      geometry.settings.up ??
        (settings.isCamera && settings.top.lengthSq() > 0 ? settings.top.clone().normalize() : geometry.up),
    );
    this.axes =
      donor && agreeOn(['nose', 'top'], settings, donor.settings)
        ? donor.axes
        : new ModelAxes(settings.nose, settings.top);
    this.orientation = settings.orientation ?? (isAimed ? 'waypoints' : 'path');
    // A path that goes nowhere has no heading to give.
    const isAimless =
      geometry.spline.length === 0 &&
      !(isAimed && this.orientation === 'waypoints') &&
      !rolledStops(geometry).length &&
      !spins(geometry);
    this.turns = this.orientation !== 'none' && !isAimless;

    const isKeyed = isAimed && this.orientation === 'waypoints';
    const alike = donor && this.#turnsAs(donor, isKeyed) ? donor : undefined;
    const twin = alike?.geometry === geometry ? alike : undefined;
    if (isKeyed)
      this.#keys = twin ? twin.#keys : new RotationKeys(this.#place(true), this.axes, settings.rotation === 'smooth');
    const sections = this.#cutSections(loop === 'pingpong', alike?.timeline.sections);

    const rests = (loop === 'pingpong' || (acceleration !== undefined && loop !== 'wait')) && acceleration !== Infinity;
    this.#ends = closed && loop === 'repeat' ? 'joined' : rests ? 'rest' : 'free';
    const sameRuns = twin && twin.timeline.sections === sections && twin.#ends === this.#ends ? twin : undefined;
    const samePace = sameRuns && agreeOn(['speed', 'duration', 'acceleration'], settings, sameRuns.settings);
    this.plan = samePace ? sameRuns.plan : planTimeline(sections, this.#ends, settings);
    this.timeline = this.plan.timeline;
    this.clock = new PassClock(this.timeline, this.plan.duration, loop, settings.easing);

    const sameRamps = sameRuns && acceleration === sameRuns.settings.acceleration;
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

  /**
   * The pose at a sample's time, which leaves `place` where the object is. Unless it `turns`, the quaternion is not set.
   * A driver that passes holds by gives its `steering`.
   */
  sample(time: TimeSample, place: PathSample, pose: WorkingPose, steering?: Steering): void {
    const rotation = this.#blends?.rotation;
    const { placement } = this;
    if (rotation || !this.turns) {
      this.samplePosition(time, place, pose, steering);
      rotation?.at(time, place, pose.quaternion);
    } else {
      this.#sampleLens(time, pose);
      placement.locate(time, place);
      if (this.#leansOrShifts)
        this.axes.align(
          this.#lean(
            placement.heading.face(place, steering ? undefined : time),
            placement.rollAt(time, place),
            time,
            steering,
          ),
          pose.quaternion,
        );
      else this.axes.adapt(placement.heading.rotationAt(place, pose.quaternion, steering ? undefined : time));
      pose.position.copy(place.position);
    }
    if (this.#addsSpin && this.turns)
      this.#spin(time.leg, rotation ? time.share : smoothstep(time.share), pose.quaternion);
  }

  /** The same without the quaternion. */
  samplePosition(time: TimeSample, place: PathSample, pose: WorkingPose, steering?: Steering): void {
    this.#sampleLens(time, pose);
    pose.position.copy(this.placement.place(time, place, steering || this.#keys ? undefined : time));
  }

  /** Sets the waypoints' named values in `target`, at a time whose pose has been sampled. */
  sampleValues(time: TimeSample, target: Record<string, number>): void {
    this.#blends?.values.sampleNamed(time, target);
  }

  /** The pose of a trailer that runs a distance behind a sampled time. Beyond an open end it lines up along the tangent. */
  sampleTrailer(time: TimeSample, behind: number, axes: ModelAxes, pose: WorkingPose, steering?: Steering): void {
    const { spline } = this.geometry;
    const distance = time.distance - behind;
    spline.locate(distance, trailing);
    this.placement.settle(trailing, spline.closed ? 0 : distance - trailing.distance);
    axes.align(
      this.#lean(this.placement.heading.face(trailing), this.frames.rollAt(trailing), time, steering),
      pose.quaternion,
    );
    pose.position.copy(trailing.position);
    pose.fov = pose.zoom = 0;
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

  /** Whether another shot's waypoints turn the view as this one's do. */
  #turnsAs(other: Shot, isKeyed: boolean): boolean {
    return (
      other.turns === this.turns &&
      !!other.#keys === isKeyed &&
      (!isKeyed || agreeOn(KEY_SETTINGS, this.settings, other.settings))
    );
  }

  /** No pace may bear on keys, so theirs takes each leg to be passed in the same time. */
  #place(isKeyed: boolean): Placement {
    const { geometry, settings } = this;
    const { turnSpeed, isCamera, wheelbase } = settings;
    const rate = isKeyed ? 0 : this.timeline.seconds / this.plan.duration;
    const facesAhead =
      !isKeyed ||
      (settings.lookAhead > 0 && geometry.stopsWith('lookAt').some((stop) => geometry.stop(stop).lookAt === 'ahead'));
    const heading = new Heading(this.frames, {
      lookAhead: facesAhead ? settings.lookAhead : 0,
      wheelbase,
      offset: settings.offset,
      isFlat: this.orientation === 'yaw',
      isCamera,
      turnSpeed,
      speedAt: (distance, leg) =>
        isKeyed
          ? geometry.legLength(leg) / KEYED_LEG_SECONDS
          : rate * this.timeline.speedAt(this.timeline.timeAt(distance)),
      waitBetween: isKeyed ? undefined : (first, last) => this.#waitBetween(first, last),
    });
    return new Placement(heading, settings.offset, wheelbase);
  }

  #waitBetween(first: number, last: number): [start: number, end: number, seconds: number] {
    const { geometry, timeline } = this;
    // A closed path waits at its seam when the next lap starts.
    const lap = last >= geometry.legCount ? timeline.seconds : 0;
    const start = timeline.arrivalAt(lap > 0 || first < 0 ? 0 : first);
    const end = timeline.departureFrom(geometry.wrapLeg(last));
    return [lap + start, lap + end, ((end - start) * this.plan.duration) / timeline.seconds];
  }

  #cutSections(sharesEndHolds: boolean, earlier: Sections | undefined): Sections {
    const { geometry } = this;
    const { speed, duration, turnSpeed, lateralAcceleration = Infinity } = this.settings;
    const rules: CuttingRules = {
      turnSpeed,
      lateralAcceleration,
      borrows: speed === undefined && duration === undefined && LegTiming.setsPace(geometry),
      sharesEndHolds,
      fillsTime:
        speed === undefined &&
        geometry.spline.length === 0 &&
        !(geometry.hasCuts && (geometry.stopsWith('hold').length > 0 || LegTiming.setsPace(geometry))),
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
    if (!(this.#keys || KeyedValues.areOn(geometry) || this.frames.roll || geometry.hasCuts || spins(geometry))) return;
    const spacing = new KeySpacing(this.timeline.sections, this.#ends, settings.acceleration);
    const rotation = this.#keys && new RotationCurve(this.#keys, spacing, settings.rotation);
    return { spacing, rotation, values: new KeyedValues(geometry, spacing) };
  }
}

function spins(geometry: PathGeometry): boolean {
  return geometry.stopsWith('spin').length > 0 || !!geometry.endOfLeg(geometry.legCount - 1).spin;
}
